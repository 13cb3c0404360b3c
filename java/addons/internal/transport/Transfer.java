package mpi.internal.transport;

import java.util.List;
import mpi.MPIException;
import mpi.internal.Requests;

/** A send or a receive that is under way. */
public abstract class Transfer {
  Transfer() {}

  /** Does what can be done now, or with {@code wait} all. Tells whether it is over. */
  public abstract boolean advance(boolean wait) throws MPIException;

  /** The request that has to end before it can advance, or none if it has to be polled. */
  abstract long awaited();

  /** Waits until one of these may advance. */
  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the scheduler.
  public static void awaitAny(List<Transfer> transfers) throws MPIException {
    long[] requests = new long[transfers.size()];
    for (int i = 0; i < requests.length; i++) {
      requests[i] = transfers.get(i).awaited();
      if (requests[i] == Link.NO_REQUEST) {
        Thread.yield();
        return;
      }
    }
    Requests.awaitAny(requests);
  }
}
