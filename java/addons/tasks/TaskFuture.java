package mpi.tasks;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One submitted task. */
final class TaskFuture<T extends @Nullable Object> extends PoolFuture<T> implements Work {
  private final Progress progress;
  private final List<ByteBuffer> keys;
  private final @Nullable T resultOfRunnable;
  private final boolean isCallable;

  /** Whoever takes this decides whether the task runs. */
  private final AtomicReference<@Nullable ValueWriter> order;

  private @Nullable Object task;

  TaskFuture(
      Dispatcher dispatcher,
      Progress progress,
      Object task,
      ValueWriter order,
      List<ByteBuffer> keys,
      @Nullable T resultOfRunnable) {
    super(dispatcher);
    this.progress = progress;
    this.task = task;
    this.order = new AtomicReference<>(order);
    this.keys = keys;
    this.resultOfRunnable = resultOfRunnable;
    isCallable = order.packet.stamp() == Order.CALL;
  }

  /** Only a task that is still queued can be cancelled, so true means that it never runs. */
  @Override
  public boolean cancel(boolean mayInterrupt) {
    return order.getAndSet(null) != null ? super.cancel(false) : isCancelled();
  }

  /** Cancels the future even if the task runs, whose result is then dropped. */
  void abandon() {
    order.set(null);
    super.cancel(false);
  }

  @Override
  public @Nullable ValueWriter claim() {
    task = null;
    ValueWriter taken = order.getAndSet(null);
    if (taken == null || isDone()) {
      progress.expect(-1);
      return null;
    }
    return taken;
  }

  @Override
  public List<ByteBuffer> keys() {
    return keys;
  }

  @Override
  public boolean mayCallBack(boolean byPool) {
    // A callback may be added at any moment, and the pool's thread must never be caught in one.
    return byPool || getNumberOfDependents() > 0;
  }

  @Override
  public void finish(Reply reply) {
    progress.finish(1);
    take(reply);
  }

  /** Ends with a reply, which may be the journal's. */
  @SuppressWarnings({"unchecked", "NullAway"}) // It is what the task has returned.
  void take(Reply reply) {
    order.set(null);
    task = null;
    if (reply.failure != null) {
      completeExceptionally(new TaskException(reply.failure, -1));
    } else {
      complete(isCallable ? (T) reply.results.get(0) : resultOfRunnable);
    }
  }

  @Override
  public @Nullable Runnable drop() {
    Object dropped = isDone() ? null : task;
    progress.expect(-1);
    abandon();
    return dropped != null && isCallable
        ? new FutureTask<>((Callable<?>) dropped)
        : (Runnable) dropped;
  }
}
