package mpi;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import mpi.internal.Lookout;
import org.jspecify.annotations.Nullable;

/** The future of one operation. */
final class RequestFuture extends CompletableFuture<Status> {
  /** An action may wait for anything, so none runs on the lookout or queues behind another. */
  private static final Executor ACTIONS =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          500,
          TimeUnit.MILLISECONDS,
          new SynchronousQueue<>(),
          action -> {
            Thread thread = new Thread(null, action, "cartwheel-future", 0, false);
            thread.setDaemon(true);
            return thread;
          });

  private final Request request;
  private final Object turn = new Object();
  private boolean hasEnded;
  private @Nullable Status status;
  private @Nullable Throwable failure;

  private RequestFuture(Request request) {
    this.request = request;
  }

  static RequestFuture of(Request request) {
    RequestFuture future = new RequestFuture(request);
    request.hasFuture = true;
    Lookout.watch(new long[] {request.number}, future::end);
    return future;
  }

  /** If memory is short, the lookout runs this again. */
  private void end() {
    synchronized (turn) {
      if (!hasEnded) {
        try {
          status = request.future();
        } catch (Throwable thrown) {
          failure = thrown;
        }
        hasEnded = true;
        request.hasFuture = false;
      }
    }
    ACTIONS.execute(this::publish);
  }

  private void publish() {
    if (status == null) {
      completeExceptionally(Objects.requireNonNull(failure));
    } else if (status.wasCancelled()) {
      super.cancel(false);
    } else {
      complete(status);
    }
  }

  /** Succeeds only for a receive that no message has matched, so that none is lost. */
  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    return cancelsRequest() ? super.cancel(mayInterruptIfRunning) : isCancelled();
  }

  private boolean cancelsRequest() {
    synchronized (turn) {
      try {
        if (hasEnded) {
          return false;
        }
        request.cancel();
        return request.completeHere(false, true) && Request.completedStatus().wasCancelled();
      } catch (MPIException cannotBeCancelled) {
        return false;
      }
    }
  }
}
