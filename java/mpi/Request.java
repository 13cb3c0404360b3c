package mpi;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A nonblocking operation. Leave its buffers alone until a wait or a test reports that it is over;
 * received data is there from then on. If the operation failed, that call throws.
 *
 * <p>Completion turns a request null, and waiting for it again is harmless. The calls on arrays end
 * every request that they would have reported before they throw the first failure.
 */
public class Request implements Freeable, AutoCloseable {
  final Operation operation;

  Request(Operation operation) {
    this.operation = operation;
  }

  /** Takes over an operation that a native has started, reading one buffer and writing another. */
  static Request started(long address, @Nullable Object source, @Nullable Object target) {
    return started(new Operation(address, false, source, target, null));
  }

  static Request started(Operation operation) {
    ActiveRequests.add(operation);
    return new Request(operation);
  }

  /** Tells whether the request has completed or been freed. */
  public final boolean isNull() {
    Operation.State state = operation.state();
    return state == Operation.State.NULL || state == Operation.State.ABANDONED;
  }

  /** Waits until the operation is over. */
  public final void waitFor() throws MPIException {
    operation.complete();
  }

  /** Waits until the operation is over, and returns its status. */
  public final Status waitStatus() throws MPIException {
    operation.await();
    return operation.status(false);
  }

  /** Completes the request if the operation is over, and tells whether it is. */
  public final boolean test() throws MPIException {
    boolean over = operation.poll();
    if (over) {
      operation.complete();
    }
    return over;
  }

  /** As {@link #test}, returning the status, or null if the operation is not over. */
  public final @Nullable Status testStatus() throws MPIException {
    return operation.poll() ? operation.status(false) : null;
  }

  /** As {@link #testStatus}, but leaves the request to be completed later. */
  public final @Nullable Status getStatus() throws MPIException {
    return operation.poll() ? operation.status(true) : null;
  }

  /**
   * Tries to cancel a receive; a send always goes on. The request must still be completed, and
   * {@link Status#isCancelled} then tells whether it was cancelled.
   */
  public final void cancel() throws MPIException {
    operation.cancel();
  }

  /** Gives up the request. An active operation goes on, but its outcome is never reported. */
  @Override
  public void free() throws MPIException {
    operation.free();
  }

  /** As {@link #free}; it does not wait. */
  @Override
  public void close() throws MPIException {
    if (!isNull()) {
      free();
    }
  }

  /** Waits until all operations are over. */
  public static void waitAll(Request[] requests) throws MPIException {
    Completions.check(requests);
    Completions.finish(requests, null, null);
  }

  /** As {@link #waitAll}, returning a status for each request. */
  public static Status[] waitAllStatus(Request[] requests) throws MPIException {
    Completions.all(requests, true);
    return Completions.statuses(requests, null);
  }

  /** Completes all requests if all are over, and otherwise none. Tells which. */
  public static boolean testAll(Request[] requests) throws MPIException {
    boolean over = Completions.all(requests, false);
    if (over) {
      Completions.finish(requests, null, null);
    }
    return over;
  }

  /** As {@link #testAll}, returning the statuses, or null if not all are over. */
  public static Status @Nullable [] testAllStatus(Request[] requests) throws MPIException {
    return Completions.all(requests, false) ? Completions.statuses(requests, null) : null;
  }

  /** Completes one request and returns its index, or {@link MPI#UNDEFINED} if none is active. */
  public static int waitAny(Request[] requests) throws MPIException {
    return finishAt(requests, Completions.any(requests, true));
  }

  /** As {@link #waitAny}, with the index in the status. */
  public static Status waitAnyStatus(Request[] requests) throws MPIException {
    return statusAt(requests, Completions.any(requests, true));
  }

  /** Completes one request that is over and returns its index, or {@link MPI#UNDEFINED}. */
  public static int testAny(Request[] requests) throws MPIException {
    return finishAt(requests, Completions.any(requests, false));
  }

  /** As {@link #waitAnyStatus}, but returns null instead of waiting. */
  public static @Nullable Status testAnyStatus(Request[] requests) throws MPIException {
    int index = Completions.any(requests, false);
    return index == Completions.NONE_YET ? null : statusAt(requests, index);
  }

  /** Completes at least one request and returns their indices, or null if none is active. */
  public static int @Nullable [] waitSome(Request[] requests) throws MPIException {
    return finishAt(requests, Completions.some(requests, true));
  }

  /** As {@link #waitSome}, with each index in a status. */
  public static Status @Nullable [] waitSomeStatus(Request[] requests) throws MPIException {
    int[] indices = Completions.some(requests, true);
    return indices == null ? null : Completions.statuses(requests, indices);
  }

  /** As {@link #waitSome}, but returns an empty array instead of waiting. */
  public static int @Nullable [] testSome(Request[] requests) throws MPIException {
    return finishAt(requests, Completions.some(requests, false));
  }

  /** As {@link #testSome}, with each index in a status. */
  public static Status @Nullable [] testSomeStatus(Request[] requests) throws MPIException {
    int[] indices = Completions.some(requests, false);
    return indices == null ? null : Completions.statuses(requests, indices);
  }

  private static int finishAt(Request[] requests, int index) throws MPIException {
    if (index < 0) {
      return MPI.UNDEFINED;
    }
    requests[index].operation.complete();
    return index;
  }

  private static int @Nullable [] finishAt(Request[] requests, int @Nullable [] indices)
      throws MPIException {
    if (indices != null) {
      Completions.finish(requests, indices, null);
    }
    return indices;
  }

  private static Status statusAt(Request[] requests, int index) throws MPIException {
    return (index < 0 ? Status.empty() : requests[index].operation.status(false)).at(index);
  }

  @Override
  public String toString() {
    String state = isNull() ? "null" : operation.state().name().toLowerCase(Locale.ROOT);
    return getClass().getSimpleName() + "[" + state + "]";
  }
}
