package mpi;

import mpi.internal.Failures;
import mpi.internal.Lifecycle;
import mpi.internal.Requests;
import mpi.internal.bridge.Codes.Progress;
import mpi.internal.bridge.Codes.Quorum;
import mpi.internal.bridge.Mailbox;
import org.jspecify.annotations.Nullable;

/** Passes an array of requests to the native library, and reads its reports on them. */
final class Completions {
  private static final int MANY = 64;

  private Completions() {}

  /** Returns the bits of all their numbers. */
  static long list(Mailbox mailbox, Request @Nullable [] requests) {
    if (requests == null) {
      throw refuse("requests is null");
    }
    mailbox.listRequests(requests.length);
    long bits = 0;
    for (int i = 0; i < requests.length; i++) {
      long number = numberAt(requests, i);
      mailbox.setRequest(i, number);
      bits |= number;
    }
    return bits;
  }

  /** Checks all, and lists only the first that is not null. Tells whether there is one. */
  private static boolean listFirst(Mailbox mailbox, Request[] requests) {
    int first = 0;
    while (first < requests.length && numberAt(requests, first) == Handles.NULL) {
      first++;
    }
    for (int i = first + 1; i < requests.length; i++) {
      check(requests[i], i);
    }
    if (first == requests.length) {
      return false;
    }
    mailbox.listRequestAt(first, requests[first].number);
    return true;
  }

  private static long numberAt(Request[] requests, int index) {
    Request request = requests[index];
    check(request, index);
    return request.number;
  }

  private static void check(@Nullable Request request, int index) {
    if (request == null) {
      throw refuse("requests[" + index + "] is null; use MPI.REQUEST_NULL");
    }
    if (request.hasFuture) {
      throw refuse("requests[" + index + "] belongs to its future; wait for that");
    }
  }

  private static RuntimeException refuse(String cause) {
    Lifecycle.checkRunning();
    return Failures.raise(MPI.ERR_REQUEST, cause);
  }

  /** Waits for, or tests, a quorum of the requests. Returns a {@link Progress}. */
  static int complete(Request[] requests, int quorum, boolean wait) {
    Mailbox mailbox = Mailbox.current();
    // Requests tend to finish in order, and a test of one takes less than listing many.
    if (quorum == Quorum.ANY
        && requests != null
        && requests.length >= MANY
        && listFirst(mailbox, requests)
        && completeListed(mailbox, requests, 0, quorum, false) == Progress.OVER) {
      return Progress.OVER;
    }
    return completeListed(mailbox, requests, list(mailbox, requests), quorum, wait);
  }

  private static int completeListed(
      Mailbox mailbox, Request[] requests, long bits, int quorum, boolean wait) {
    try {
      return Requests.completeListed(mailbox, bits, quorum, wait, false);
    } finally {
      for (int at = mailbox.reportCount() - 1; at >= 0; at--) {
        int index = mailbox.indexIfEnded(mailbox.report(at));
        if (index >= 0) {
          requests[index].number = Handles.NULL;
        }
      }
    }
  }

  /** As a test, but ends no request. */
  static int peek(Request[] requests, int quorum) {
    Mailbox mailbox = Mailbox.current();
    return Requests.completeListed(mailbox, list(mailbox, requests), quorum, false, true);
  }

  /** A status for each of the requests that the last call has completed all of. */
  static Status[] allStatuses(int length) {
    Mailbox mailbox = Mailbox.current();
    Status[] statuses = new Status[length];
    for (int i = 0, at = 0; i < length; i++) {
      boolean isReported = at < mailbox.reportCount() && mailbox.index(mailbox.report(at)) == i;
      statuses[i] = isReported ? Status.of(mailbox, mailbox.report(at++)) : Status.empty();
    }
    return statuses;
  }

  /** The index of the one request that a call with this progress has completed. */
  static int anyIndex(int progress) {
    Mailbox mailbox = Mailbox.current();
    boolean isReported = progress == Progress.OVER && mailbox.reportCount() > 0;
    return isReported ? mailbox.index(mailbox.report(0)) : MPI.UNDEFINED;
  }

  static Status anyStatus(int progress) {
    int index = anyIndex(progress);
    return index == MPI.UNDEFINED ? Status.empty().at(index) : indexedStatus(0);
  }

  /** The indices of the requests that a call has completed, or null if none was active. */
  static int @Nullable [] someIndices(int progress) {
    if (progress == Progress.NONE_ACTIVE) {
      return null;
    }
    Mailbox mailbox = Mailbox.current();
    int[] indices = new int[mailbox.reportCount()];
    for (int at = 0; at < indices.length; at++) {
      indices[at] = mailbox.index(mailbox.report(at));
    }
    return indices;
  }

  static Status @Nullable [] someStatuses(int progress) {
    if (progress == Progress.NONE_ACTIVE) {
      return null;
    }
    Status[] statuses = new Status[Mailbox.current().reportCount()];
    for (int at = 0; at < statuses.length; at++) {
      statuses[at] = indexedStatus(at);
    }
    return statuses;
  }

  private static Status indexedStatus(int at) {
    Mailbox mailbox = Mailbox.current();
    return Status.of(mailbox, mailbox.report(at)).at(mailbox.index(mailbox.report(at)));
  }
}
