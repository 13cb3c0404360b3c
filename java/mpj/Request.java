package mpi;

import static mpi.internal.Constants.ERR_REQUEST;

import java.util.ArrayList;
import java.util.List;
import mpi.internal.Failures;
import mpi.internal.bridge.Codes.Quorum;
import mpi.internal.face.Deferred;
import mpi.internal.face.Session;
import mpi.internal.face.messages.Transfer;
import org.jspecify.annotations.Nullable;

/**
 * A send or a receive that has begun. It is active until a wait or a test has reported it. An array
 * of requests may hold nulls, which count as inactive.
 */
public class Request {
  /** Null while inactive. */
  @Nullable Transfer active;

  private @Nullable Status last;

  Request(@Nullable Transfer active) {
    this.active = active;
  }

  /** Waits until the request is over. An inactive one gives its last status again. */
  public Status Wait() throws MPIException {
    advance(new Request[] {this}, Quorum.ALL, true);
    return report();
  }

  /** As {@link #Wait}, but returns null if the request is not over yet. */
  public @Nullable Status Test() throws MPIException {
    advance(new Request[] {this}, Quorum.ALL, false);
    return isPending(this) ? null : report();
  }

  /** Tells whether the request has been reported or freed. */
  public boolean Is_null() throws MPIException {
    return active == null;
  }

  /** Asks to cancel a receive. Wait for it as usual, and see {@link Status#Test_cancelled}. */
  public void Cancel() throws MPIException {
    Transfer transfer = active;
    if (transfer != null) {
      transfer.cancel();
    }
  }

  /** Gives up the request. Its message still travels. */
  public void Free() throws MPIException {
    Transfer transfer = active;
    active = null;
    if (transfer != null) {
      transfer.free();
    }
  }

  /**
   * Waits for one request, whose place is the status's index: {@code UNDEFINED} if none is active.
   */
  public static Status Waitany(Request[] r) throws MPIException {
    Status status = any(r, true);
    return status == null ? new Status() : status;
  }

  /** As {@link #Waitany}, but returns null if no active request is over. */
  public static @Nullable Status Testany(Request[] r) throws MPIException {
    return any(r, false);
  }

  /** Waits for all requests, and returns a status for each slot. */
  public static Status[] Waitall(Request[] r) throws MPIException {
    advance(r, Quorum.ALL, true);
    return reportAll(r, false);
  }

  /** As {@link #Waitall}, but returns null, and reports none, unless all are over. */
  public static Status @Nullable [] Testall(Request[] r) throws MPIException {
    advance(r, Quorum.ALL, false);
    for (Request request : r) {
      if (isPending(request)) {
        return null;
      }
    }
    return reportAll(r, false);
  }

  /**
   * Waits for one active request, if there is any, and returns the statuses of all that are over.
   */
  public static Status[] Waitsome(Request[] r) throws MPIException {
    advance(r, Quorum.SOME, firstOver(r) < 0);
    return reportAll(r, true);
  }

  /** As {@link #Waitsome}, but returns an empty array if none is over yet. */
  public static Status[] Testsome(Request[] r) throws MPIException {
    advance(r, Quorum.SOME, false);
    return reportAll(r, true);
  }

  private static @Nullable Status any(Request[] requests, boolean wait) {
    if (firstOver(requests) < 0) {
      advance(requests, Quorum.ANY, wait);
    }
    int index = firstOver(requests);
    return index < 0 ? null : reportAt(requests, index);
  }

  static <T> T[] given(T[] requests) {
    Session.checkOpen();
    if (requests == null) {
      throw Failures.raise(ERR_REQUEST, "the array of requests is null");
    }
    return requests;
  }

  private static void advance(Request[] requests, int quorum, boolean wait) {
    @Nullable Transfer[] transfers = new Transfer[given(requests).length];
    for (int i = 0; i < transfers.length; i++) {
      transfers[i] = requests[i] == null ? null : requests[i].active;
    }
    Transfer.advance(transfers, quorum, wait);
    Transfer.deliverFreed();
  }

  private static boolean isPending(@Nullable Request request) {
    Transfer transfer = request == null ? null : request.active;
    return transfer != null && !transfer.isOver();
  }

  private static boolean isOver(@Nullable Request request) {
    Transfer transfer = request == null ? null : request.active;
    return transfer != null && transfer.isOver();
  }

  private static int firstOver(Request[] requests) {
    for (int i = 0; i < given(requests).length; i++) {
      if (isOver(requests[i])) {
        return i;
      }
    }
    return -1;
  }

  /** If some have failed, the others are still delivered, and can give their status again. */
  private static Status[] reportAll(Request[] requests, boolean onlyThoseOver) {
    Deferred failures = new Deferred();
    List<Status> statuses = new ArrayList<>(requests.length);
    for (int i = 0; i < requests.length; i++) {
      try {
        if (!onlyThoseOver || isOver(requests[i])) {
          statuses.add(reportAt(requests, i));
        }
      } catch (RuntimeException e) {
        failures.add(e);
      }
    }
    failures.rethrow();
    return statuses.toArray(new Status[statuses.size()]);
  }

  private static Status reportAt(Request[] requests, int index) {
    Status status = requests[index] == null ? new Status() : requests[index].report();
    status.index = index;
    return status;
  }

  private Status report() {
    Transfer over = active;
    if (over != null) {
      active = null;
      last = null;
      over.deliver();
      last = new Status(over);
    }
    return last == null ? new Status() : last;
  }
}
