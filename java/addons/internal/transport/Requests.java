package mpi.internal.transport;

import java.util.ArrayDeque;
import java.util.Queue;
import mpi.MPIException;

/** Requests that all have to end. */
final class Requests {
  private final Queue<Long> pending = new ArrayDeque<>();

  void add(long request) {
    if (request != Link.NO_REQUEST) {
      pending.add(request);
    }
  }

  /** The oldest that has not been seen to end, or none. */
  long first() {
    return pending.isEmpty() ? Link.NO_REQUEST : pending.element();
  }

  /** Tells whether all have ended. */
  boolean complete(boolean wait) throws MPIException {
    while (!pending.isEmpty() && Link.complete(pending.element(), wait)) {
      pending.remove();
    }
    return pending.isEmpty();
  }
}
