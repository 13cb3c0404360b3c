package mpi.tasks;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The calls of an executor that wait for several tasks. None leaves a task in the queue. */
final class Invocations {
  private Invocations() {}

  static <T extends @Nullable Object> List<Future<T>> all(
      Master master, Collection<? extends Callable<T>> tasks, long nanos)
      throws InterruptedException {
    long start = System.nanoTime();
    List<TaskFuture<T>> futures = new ArrayList<>();
    try {
      submit(master, "invokeAll", tasks, futures);
      for (Future<T> future : futures) {
        try {
          future.get(Math.max(0, nanos) - (System.nanoTime() - start), NANOSECONDS);
        } catch (ExecutionException | CancellationException keptInTheFuture) {
          // The caller will find it there.
        } catch (TimeoutException late) {
          break;
        }
      }
      return new ArrayList<>(futures);
    } finally {
      futures.forEach(TaskFuture::abandon);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes to the first.
  static <T extends @Nullable Object> T any(
      Master master, Collection<? extends Callable<T>> tasks, long nanos)
      throws InterruptedException, ExecutionException, TimeoutException {
    if (tasks.isEmpty()) {
      throw new IllegalArgumentException("TaskPool.invokeAny: tasks is empty");
    }
    List<TaskFuture<T>> futures = new ArrayList<>();
    try {
      submit(master, "invokeAny", tasks, futures);
      CompletableFuture<T> first = new CompletableFuture<>();
      AtomicInteger left = new AtomicInteger(futures.size());
      for (TaskFuture<T> future : futures) {
        future.whenComplete(
            (result, failure) -> {
              if (failure == null) {
                first.complete(result);
              } else if (left.decrementAndGet() == 0) {
                first.completeExceptionally(failure);
              }
            });
      }
      return first.get(nanos, NANOSECONDS);
    } finally {
      futures.forEach(TaskFuture::abandon);
    }
  }

  private static <T extends @Nullable Object> void submit(
      Master master,
      String call,
      Collection<? extends Callable<T>> tasks,
      List<TaskFuture<T>> futures) {
    for (Callable<T> task : tasks) {
      futures.add(master.submit(call, Order.CALL, requireNonNull(task, "a task is null"), null));
    }
  }
}
