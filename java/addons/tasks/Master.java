package mpi.tasks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import mpi.MPIException;
import org.jspecify.annotations.Nullable;

/** Rank 0's side of a pool, from its start to the workers' release. */
final class Master {
  private static final long DRAW_MILLIS = 200;
  private static final long SYNC_MILLIS = 1000;
  private static final long SILENT_SECONDS = 2;

  final Dispatcher dispatcher;

  private final Scope scope;
  private final Crew crew;
  private final @Nullable Journal journal;
  private final Progress progress;
  private final ScheduledExecutorService chores =
      Executors.newSingleThreadScheduledExecutor(Threads.named("chores"));
  private long valuesShared;

  @SuppressWarnings("FutureReturnValueIgnored") // They end with the executor.
  Master(Scope scope, Crew crew, @Nullable Journal journal, Progress progress) {
    this.scope = scope;
    this.crew = crew;
    this.journal = journal;
    this.progress = progress;
    dispatcher = new Dispatcher(scope, crew, journal);
    chores.scheduleWithFixedDelay(
        () -> progress.show(dispatcher.hasWork()), DRAW_MILLIS, DRAW_MILLIS, MILLISECONDS);
    if (journal != null) {
      chores.scheduleWithFixedDelay(journal::sync, SYNC_MILLIS, SYNC_MILLIS, MILLISECONDS);
    }
  }

  /** Takes a {@code Callable} for {@link Order#CALL}, and otherwise a {@code Runnable}. */
  <T extends @Nullable Object> TaskFuture<T> submit(
      String call, long kind, Object task, @Nullable T resultOfRunnable) {
    checkOpen(call);
    ValueWriter order = new ValueWriter(scope, kind);
    Refusals.writeOrRefuse(order, task, call, "the task");
    List<ByteBuffer> keys =
        journal == null
            ? List.of()
            : List.of(keyOf(call, "the task", kind == Order.CALL ? "call" : "run", task));
    TaskFuture<T> future =
        new TaskFuture<>(dispatcher, progress, task, order, keys, resultOfRunnable);
    Reply recorded = new Reply();
    if (journal != null && journal.replay(keys.get(0), scope, recorded)) {
      future.take(recorded);
      return future;
    }
    progress.expect(1);
    if (!dispatcher.offer(future)) {
      progress.expect(-1);
      throw Refusals.shutDown(call);
    }
    return future;
  }

  Mapping map(String call, Mapper<?, ?> function, Iterator<?> inputs, long size) {
    return new Mapping(
        call, dispatcher, progress, share(call, "the function", function), inputs, size);
  }

  synchronized <T extends @Nullable Object> Shared<T> share(String call, String role, T value) {
    checkOpen(call);
    String name = nameFor(call, role, value);
    ValueWriter order = new ValueWriter(scope, Order.DEFINE);
    order.writeText(name);
    Refusals.writeOrRefuse(order, value, call, role);
    Shared<T> shared = new Shared<>(name, value, new Definition(name, scope, order, this::retire));
    scope.shared.put(name, shared);
    return shared;
  }

  /** With a journal a name is part of its tasks' keys, so it has to stand for the value. */
  private String nameFor(String call, String role, @Nullable Object value) {
    if (journal == null) {
      return Long.toString(valuesShared++);
    }
    String name = new BigInteger(1, keyOf(call, role, "share", value).array()).toString(16);
    while (scope.shared.containsKey(name)) {
      name += "+";
    }
    return name;
  }

  private void retire(Definition definition) {
    // In this order, so that the name is not given again before the workers are told to drop it.
    dispatcher.retire(definition);
    scope.shared.remove(definition.name);
  }

  private static ByteBuffer keyOf(
      String call, String role, String keyRole, @Nullable Object value) {
    try {
      return Journal.keyOf(keyRole, value);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw Refusals.unserializable(call, role, value, e);
    }
  }

  private void checkOpen(String call) {
    if (dispatcher.isShutDown()) {
      throw Refusals.shutDown(call);
    }
  }

  /** Lets all work finish, and releases the workers. */
  void end() throws MPIException {
    Threads.await(() -> dispatcher.awaitEnd(Long.MAX_VALUE, true));
    try {
      closeDown();
    } catch (MPIException e) {
      dismiss(e);
      throw e;
    }
    if (journal != null) {
      journal.mentionUnused();
    }
    dismiss(null);
  }

  /** Cancels what is queued, lets the rest finish, and releases the workers with the news. */
  void endAfter(Throwable failure) {
    dispatcher.dropQueued();
    Threads.await(
        () -> {
          if (!dispatcher.awaitEnd(SECONDS.toNanos(SILENT_SECONDS), true)) {
            System.err.println(
                "Cartwheel: the body of a TaskPool has failed, and waits for the tasks that are"
                    + " running: "
                    + failure);
          }
          return dispatcher.awaitEnd(Long.MAX_VALUE, true);
        });
    try {
      try {
        closeDown();
      } finally {
        dismiss(failure);
      }
    } catch (MPIException e) {
      failure.addSuppressed(e);
    }
  }

  private void closeDown() throws MPIException {
    dispatcher.endThreads();
    Threads.end(chores);
    progress.close();
    if (journal != null) {
      journal.close();
    }
  }

  private void dismiss(@Nullable Throwable failure) throws MPIException {
    ValueWriter stop = new ValueWriter(scope, Order.STOP);
    if (failure != null) {
      stop.writeText(Failure.trace(failure));
    }
    crew.dismiss(stop.packet);
  }
}
