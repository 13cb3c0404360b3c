package mpi;

import java.util.Arrays;
import mpi.internal.Errors;
import org.jspecify.annotations.Nullable;

/** Waits for, or tests, an array of requests. */
final class Completions {
  /** From {@link #any}: some requests are active, and none is over. */
  static final int NONE_YET = -1;

  private Completions() {}

  static void check(Request @Nullable [] requests) throws MPIException {
    Lifecycle.checkRunning();
    if (requests == null) {
      throw Errors.of(MPI.ERR_REQUEST, "requests is null");
    }
    for (int i = 0; i < requests.length; i++) {
      if (requests[i] == null) {
        throw Errors.of(MPI.ERR_REQUEST, "requests[" + i + "] is null; use MPI.REQUEST_NULL");
      }
    }
  }

  /** Tells whether all are over, reporting none. */
  static boolean all(Request[] requests, boolean wait) throws MPIException {
    check(requests);
    for (Request request : requests) {
      if (wait) {
        request.operation.await();
      } else if (!request.operation.poll()) {
        return false;
      }
    }
    return true;
  }

  /** The index of one that is over, {@link #NONE_YET}, or {@code UNDEFINED} if none is active. */
  static int any(Request[] requests, boolean wait) throws MPIException {
    check(requests);
    for (int tries = 0; ; tries++) {
      boolean active = false;
      for (int i = 0; i < requests.length; i++) {
        Operation operation = requests[i].operation;
        if (operation.isStarted()) {
          if (operation.poll()) {
            return i;
          }
          active = true;
        }
      }
      if (!active || !wait) {
        return active ? NONE_YET : MPI.UNDEFINED;
      }
      Operation.pause(tries);
    }
  }

  /** The indices of those that are over, or null if none is active. */
  static int @Nullable [] some(Request[] requests, boolean wait) throws MPIException {
    int first = any(requests, wait);
    if (first < 0) {
      return first == NONE_YET ? new int[0] : null;
    }
    int[] over = new int[requests.length - first];
    int count = 0;
    for (int i = first; i < requests.length; i++) {
      if (requests[i].operation.isStarted() && requests[i].operation.poll()) {
        over[count++] = i;
      }
    }
    return Arrays.copyOf(over, count);
  }

  /**
   * Completes the requests at these indices, or all, filling {@code statuses} if given. If some
   * have failed, it still ends the others, and then throws the first failure.
   */
  static void finish(Request[] requests, int @Nullable [] indices, Status @Nullable [] statuses)
      throws MPIException {
    Throwable failure = null;
    for (int i = 0; i < (indices == null ? requests.length : indices.length); i++) {
      Operation operation = requests[indices == null ? i : indices[i]].operation;
      try {
        if (statuses == null) {
          operation.complete();
        } else {
          statuses[i] = operation.status(false).at(indices == null ? 0 : indices[i]);
        }
      } catch (MPIException | RuntimeException | Error e) {
        if (failure == null) {
          failure = e;
        } else if (!failure.equals(e)) {
          failure.addSuppressed(e);
        }
      }
    }
    UserReduction.rethrow(failure);
  }

  static Status[] statuses(Request[] requests, int @Nullable [] indices) throws MPIException {
    Status[] statuses = new Status[indices == null ? requests.length : indices.length];
    finish(requests, indices, statuses);
    return statuses;
  }
}
