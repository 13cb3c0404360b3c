package mpi;

import java.util.concurrent.CompletableFuture;
import mpi.internal.Failures;
import mpi.internal.Lifecycle;
import mpi.internal.Requests;
import mpi.internal.bridge.Codes.Progress;
import mpi.internal.bridge.Codes.Quorum;
import mpi.internal.bridge.KeptBuffers;
import mpi.internal.bridge.Mailbox;
import mpi.internal.natives.RequestNatives;
import org.jspecify.annotations.Nullable;

/**
 * A nonblocking operation. Leave its buffers alone until a wait or a test reports that it is over;
 * received data is there from then on. If the operation failed, that call throws.
 *
 * <p>Completion turns a request null, and waiting for it again is harmless. The calls on arrays end
 * every request that they would have reported before they throw the first failure.
 */
public class Request implements Freeable, AutoCloseable {
  /** The request's number in the native library's table. */
  long number;

  /** Whether a future is going to complete it. */
  boolean hasFuture;

  Request(long number) {
    this.number = number;
    KeptBuffers.setOwner(number, this);
  }

  /** Waits or tests, and tells whether the operation is over. Unless {@code peek}, that ends it. */
  private boolean complete(boolean wait, boolean peek) {
    checkNoFuture();
    return completeHere(wait, peek);
  }

  final void checkNoFuture() {
    if (hasFuture) {
      throw Failures.raise(MPI.ERR_REQUEST, "the request belongs to its future; wait for that");
    }
  }

  final boolean completeHere(boolean wait, boolean peek) {
    try {
      return Requests.complete(number, wait, peek);
    } finally {
      Mailbox mailbox = Mailbox.current();
      if (mailbox.reportCount() > 0 && mailbox.indexIfEnded(mailbox.report(0)) == 0) {
        number = Handles.NULL;
      }
    }
  }

  static Status completedStatus() {
    Mailbox mailbox = Mailbox.current();
    return mailbox.reportCount() > 0 ? Status.of(mailbox, mailbox.report(0)) : Status.empty();
  }

  /** Tells whether the request has completed or been freed. */
  public final boolean isNull() {
    return number == Handles.NULL;
  }

  /** Waits until the operation is over. */
  public final void waitFor() throws MPIException {
    complete(true, false);
  }

  /** Waits until the operation is over, and returns its status. */
  public final Status waitStatus() throws MPIException {
    complete(true, false);
    return completedStatus();
  }

  /** Ends the request for its future. A failure takes this method's name. */
  final Status future() throws MPIException {
    completeHere(true, false);
    return completedStatus();
  }

  /** Completes the request if the operation is over, and tells whether it is. */
  public final boolean test() throws MPIException {
    return complete(false, false);
  }

  /** As {@link #test}, returning the status, or null if the operation is not over. */
  public final @Nullable Status testStatus() throws MPIException {
    return complete(false, false) ? completedStatus() : null;
  }

  /** As {@link #testStatus}, but leaves the request to be completed later. */
  public final @Nullable Status getStatus() throws MPIException {
    return complete(false, true) ? completedStatus() : null;
  }

  /**
   * Leaves the request to a future, which gets its status or its {@link MPIException}. Until then
   * the request can only be cancelled. A persistent one can be started again afterwards.
   *
   * <p>The future's actions run on threads of the library. Below {@link MPI#THREAD_MULTIPLE}, it
   * completes only while the program is in no other call.
   */
  public final CompletableFuture<Status> toFuture() throws MPIException {
    Lifecycle.checkRunning();
    checkNoFuture();
    return RequestNatives.isStarted(number)
        ? RequestFuture.of(this)
        : CompletableFuture.completedFuture(Status.empty());
  }

  /**
   * Tries to cancel a receive; a send always goes on. The request must still be completed, and
   * {@link Status#isCancelled} then tells whether it was cancelled.
   */
  public final void cancel() throws MPIException {
    RequestNatives.cancel(number);
  }

  /** Gives up the request. An active operation goes on, but its outcome is never reported. */
  @Override
  public void free() throws MPIException {
    checkNoFuture();
    Requests.free(number);
    number = Handles.NULL;
  }

  /** As {@link #free}; it does not wait. A request that belongs to a future is left to that. */
  @Override
  public void close() throws MPIException {
    if (!isNull() && !hasFuture) {
      free();
    }
  }

  /** Waits until all operations are over. */
  public static void waitAll(Request[] requests) throws MPIException {
    Completions.complete(requests, Quorum.ALL, true);
  }

  /** As {@link #waitAll}, returning a status for each request. */
  public static Status[] waitAllStatus(Request[] requests) throws MPIException {
    waitAll(requests);
    return Completions.allStatuses(requests.length);
  }

  /** Completes all requests if all are over, and otherwise none. Tells which. */
  public static boolean testAll(Request[] requests) throws MPIException {
    return Completions.complete(requests, Quorum.ALL, false) == Progress.OVER;
  }

  /** As {@link #testAll}, returning the statuses, or null if not all are over. */
  public static Status @Nullable [] testAllStatus(Request[] requests) throws MPIException {
    return testAll(requests) ? Completions.allStatuses(requests.length) : null;
  }

  /** Completes one request and returns its index, or {@link MPI#UNDEFINED} if none is active. */
  public static int waitAny(Request[] requests) throws MPIException {
    return Completions.anyIndex(Completions.complete(requests, Quorum.ANY, true));
  }

  /** As {@link #waitAny}, with the index in the status. */
  public static Status waitAnyStatus(Request[] requests) throws MPIException {
    return Completions.anyStatus(Completions.complete(requests, Quorum.ANY, true));
  }

  /** Completes one request that is over and returns its index, or {@link MPI#UNDEFINED}. */
  public static int testAny(Request[] requests) throws MPIException {
    return Completions.anyIndex(Completions.complete(requests, Quorum.ANY, false));
  }

  /** As {@link #waitAnyStatus}, but returns null instead of waiting. */
  public static @Nullable Status testAnyStatus(Request[] requests) throws MPIException {
    int progress = Completions.complete(requests, Quorum.ANY, false);
    return progress == Progress.NOT_YET ? null : Completions.anyStatus(progress);
  }

  /** Completes at least one request and returns their indices, or null if none is active. */
  public static int @Nullable [] waitSome(Request[] requests) throws MPIException {
    return Completions.someIndices(Completions.complete(requests, Quorum.SOME, true));
  }

  /** As {@link #waitSome}, with each index in a status. */
  public static Status @Nullable [] waitSomeStatus(Request[] requests) throws MPIException {
    return Completions.someStatuses(Completions.complete(requests, Quorum.SOME, true));
  }

  /** As {@link #waitSome}, but returns an empty array instead of waiting. */
  public static int @Nullable [] testSome(Request[] requests) throws MPIException {
    return Completions.someIndices(Completions.complete(requests, Quorum.SOME, false));
  }

  /** As {@link #testSome}, with each index in a status. */
  public static Status @Nullable [] testSomeStatus(Request[] requests) throws MPIException {
    return Completions.someStatuses(Completions.complete(requests, Quorum.SOME, false));
  }

  /** As {@link #testAllStatus}, but leaves the requests to be completed later. */
  public static Status @Nullable [] getStatusAll(Request[] requests) throws MPIException {
    boolean areOver = Completions.peek(requests, Quorum.ALL) == Progress.OVER;
    return areOver ? Completions.allStatuses(requests.length) : null;
  }

  /** As {@link #testAnyStatus}, but leaves the request to be completed later. */
  public static @Nullable Status getStatusAny(Request[] requests) throws MPIException {
    int progress = Completions.peek(requests, Quorum.ANY);
    return progress == Progress.NOT_YET ? null : Completions.anyStatus(progress);
  }

  /** As {@link #testSomeStatus}, but leaves the requests to be completed later. */
  public static Status @Nullable [] getStatusSome(Request[] requests) throws MPIException {
    return Completions.someStatuses(Completions.peek(requests, Quorum.SOME));
  }

  @Override
  public String toString() {
    return getClass().getSimpleName() + "[" + RequestNatives.state(number) + "]";
  }
}
