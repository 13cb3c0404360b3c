package mpi.tasks;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A future whose waiters first help the {@link Dispatcher}, as do those of its dependents. */
class PoolFuture<T extends @Nullable Object> extends CompletableFuture<T> {
  private final Dispatcher dispatcher;

  PoolFuture(Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
  }

  @Override
  public <U> CompletableFuture<U> newIncompleteFuture() {
    return new PoolFuture<>(dispatcher);
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    dispatcher.help(this::isDone);
    return super.get();
  }

  @Override
  public T get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    dispatcher.help(this::isDone);
    return super.get(timeout, unit);
  }

  @Override
  public T join() {
    dispatcher.help(this::isDone);
    return super.join();
  }
}
