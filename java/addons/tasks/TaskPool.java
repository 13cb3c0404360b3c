package mpi.tasks;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import mpi.Comm;
import mpi.MPIException;
import org.jspecify.annotations.Nullable;

/**
 * An executor whose workers are the other ranks.
 *
 * <pre>{@code
 * TaskPool.run(MPI.COMM_WORLD, pool -> {
 *   List<Double> areas = pool.map(inputs, x -> integrate(x));
 * });
 * }</pre>
 *
 * <p>Tasks, inputs and results travel as serialized copies, also on one rank. A call throws {@link
 * RejectedExecutionException} at once if its argument cannot be serialized, or if the pool has been
 * shut down. Any threads of rank 0 may use the pool, at any thread level.
 *
 * <p>While tasks are under way the pool calls MPI from a thread of its own. Below {@code
 * THREAD_MULTIPLE} the body should then make only local queries, such as for the rank or the time.
 */
public final class TaskPool implements ExecutorService {
  /**
   * What rank 0 does with a pool.
   *
   * @param <E> what it may throw
   */
  @FunctionalInterface
  public interface Body<E extends Exception> {
    /** Uses the pool, which ends when this has returned and its tasks have finished. */
    void run(TaskPool pool) throws E;
  }

  private final Master master;

  TaskPool(Master master) {
    this.master = master;
  }

  /**
   * Collective. Runs the body on rank 0, while the other ranks run its tasks. A lone rank does
   * both. All return once the body has and all tasks have finished.
   *
   * <p>If the body throws, queued tasks are cancelled and running ones finish. Rank 0 then throws
   * the body's exception, and the others an {@link MPIException} that names it.
   *
   * @param comm an intracommunicator, whose own messages the pool never meets
   */
  public static <E extends Exception> void run(Comm comm, Body<E> body) throws MPIException, E {
    Startup.run(comm, null, body);
  }

  /**
   * Collective. As {@link #run(Comm, Body)}, and writes each result to a journal before the body
   * sees it. A task whose result an earlier run has left there is not run again.
   *
   * @param journal a file that is made if it is missing, or null for none; only rank 0's counts
   */
  public static <E extends Exception> void run(Comm comm, @Nullable Path journal, Body<E> body)
      throws MPIException, E {
    Startup.run(comm, journal, body);
  }

  /** Returns how many tasks can run at once: one less than the ranks, and at least 1. */
  public int workers() {
    return master.dispatcher.workers;
  }

  /**
   * Queues a copy of a task. Its future can be cancelled until a worker has it. If it fails, the
   * future does so with a {@link TaskException}.
   */
  public <T extends @Nullable Object> CompletableFuture<T> submit(Task<T> task) {
    return submit((Callable<T>) task);
  }

  /** As {@link #submit(Task)}, for a task without a result. */
  public CompletableFuture<?> submit(Action task) {
    return submit((Runnable) task);
  }

  /** As {@link #submit(Task)}. The task must be serializable. */
  @Override
  public <T extends @Nullable Object> CompletableFuture<T> submit(Callable<T> task) {
    return master.submit("submit", Order.CALL, requireNonNull(task, "task is null"), null);
  }

  /** As {@link #submit(Action)}. The task must be serializable. */
  @Override
  public CompletableFuture<?> submit(Runnable task) {
    return master.submit("submit", Order.RUN, requireNonNull(task, "task is null"), null);
  }

  /** As {@link #submit(Runnable)}, with a result that stays on this rank. */
  @Override
  public <T extends @Nullable Object> CompletableFuture<T> submit(Runnable task, T result) {
    return master.submit("submit", Order.RUN, requireNonNull(task, "task is null"), result);
  }

  /** Queues a copy of a task. If it fails, its exception is printed on standard error. */
  public void execute(Action task) {
    execute((Runnable) task);
  }

  /** As {@link #execute(Action)}. The task must be serializable. */
  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // An executor has nobody to give it to.
  public void execute(Runnable task) {
    master
        .submit("execute", Order.RUN, requireNonNull(task, "task is null"), null)
        .whenComplete(
            (nothing, failure) -> {
              if (failure instanceof TaskException) {
                System.err.println(Failure.trace(failure));
              }
            });
  }

  /**
   * Applies a function to each input on the workers, and returns the results in the inputs' order.
   * Quick inputs travel in batches, and slow ones singly.
   *
   * @throws TaskException for the first failure to arrive; inputs not yet begun are dropped
   */
  public <T extends @Nullable Object, R extends @Nullable Object> List<R> map(
      Iterable<? extends T> inputs, Mapper<? super T, ? extends R> function) {
    List<R> results = new ArrayList<>();
    try (Mapping mapping = start("map", inputs, function)) {
      while (mapping.advance()) {
        int index = Math.toIntExact(mapping.index());
        R result = mapping.result();
        // Places that are skipped get their own results later.
        while (results.size() <= index) {
          results.add(result);
        }
        results.set(index, result);
      }
    }
    return results;
  }

  /**
   * As {@link #map}, but lazy: the stream gives results as they come, and reads inputs only a
   * little ahead of its consumer. So they may be endless. Closing it drops those not yet begun.
   */
  public <T extends @Nullable Object, R extends @Nullable Object> Stream<R> mapUnordered(
      Iterable<? extends T> inputs, Mapper<? super T, ? extends R> function) {
    return streamOf(start("mapUnordered", inputs, function));
  }

  /** As the other {@code mapUnordered}. Closing the results closes the inputs. */
  public <T extends @Nullable Object, R extends @Nullable Object> Stream<R> mapUnordered(
      Stream<? extends T> inputs, Mapper<? super T, ? extends R> function) {
    Spliterator<? extends T> source = requireNonNull(inputs, "inputs is null").spliterator();
    long size = source.getExactSizeIfKnown();
    requireNonNull(function, "function is null");
    Stream<R> results =
        streamOf(master.map("mapUnordered", function, Spliterators.iterator(source), size));
    return results.onClose(inputs::close);
  }

  /**
   * Takes a copy of a value that many tasks will need. A task that captures the handle costs no
   * more for it, except the first on each worker.
   */
  public <T extends @Nullable Object> Shared<T> share(T value) {
    return master.share("share", "the value", value);
  }

  @Override
  public <T extends @Nullable Object> List<Future<T>> invokeAll(
      Collection<? extends Callable<T>> tasks) throws InterruptedException {
    return Invocations.all(master, tasks, Long.MAX_VALUE);
  }

  @Override
  public <T extends @Nullable Object> List<Future<T>> invokeAll(
      Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException {
    return Invocations.all(master, tasks, unit.toNanos(timeout));
  }

  @Override
  public <T extends @Nullable Object> T invokeAny(Collection<? extends Callable<T>> tasks)
      throws InterruptedException, ExecutionException {
    try {
      return Invocations.any(master, tasks, Long.MAX_VALUE);
    } catch (TimeoutException afterCenturies) {
      throw new AssertionError(afterCenturies);
    }
  }

  @Override
  public <T extends @Nullable Object> T invokeAny(
      Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    return Invocations.any(master, tasks, unit.toNanos(timeout));
  }

  /** Refuses further tasks. The workers stay until the body returns. */
  @Override
  public void shutdown() {
    master.dispatcher.shutDown();
  }

  /** Also cancels the queued tasks, and returns them. Running ones are not interrupted. */
  @Override
  public List<Runnable> shutdownNow() {
    return master.dispatcher.dropQueued();
  }

  @Override
  public boolean isShutdown() {
    return master.dispatcher.isShutDown();
  }

  @Override
  public boolean isTerminated() {
    return isShutdown() && !master.dispatcher.hasWork();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return master.dispatcher.awaitEnd(unit.toNanos(timeout), false);
  }

  @Override
  public String toString() {
    return "TaskPool[" + workers() + " workers" + (isShutdown() ? ", shut down]" : "]");
  }

  private Mapping start(String call, Iterable<?> inputs, Mapper<?, ?> function) {
    requireNonNull(inputs, "inputs is null");
    requireNonNull(function, "function is null");
    long size = inputs instanceof Collection ? ((Collection<?>) inputs).size() : Mapping.UNKNOWN;
    return master.map(call, function, inputs.iterator(), size);
  }

  private static <R extends @Nullable Object> Stream<R> streamOf(Mapping mapping) {
    Spliterator<R> results =
        new Spliterators.AbstractSpliterator<R>(Long.MAX_VALUE, 0) {
          @Override
          public boolean tryAdvance(Consumer<? super R> consumer) {
            boolean hasResult = mapping.advance();
            if (hasResult) {
              consumer.accept(mapping.<R>result());
            }
            return hasResult;
          }
        };
    return StreamSupport.stream(results, false).onClose(mapping::close);
  }
}
