package mpi.internal;

import mpi.internal.bridge.Codes.Progress;
import mpi.internal.bridge.Codes.Quorum;
import mpi.internal.bridge.KeptBuffers;
import mpi.internal.bridge.Mailbox;
import mpi.internal.bridge.Pinning;
import mpi.internal.bridge.VirtualThreads;
import mpi.internal.natives.RequestNatives;

/**
 * Waits for, or tests, requests by their numbers. Afterwards the thread's mailbox has the reports,
 * also if a call throws. One that peeks ends no request.
 */
public final class Requests {
  private Requests() {}

  /** Tells whether the request is over. */
  public static boolean complete(long request, boolean wait, boolean peeks) {
    Mailbox mailbox = Mailbox.current();
    mailbox.listRequests(1);
    mailbox.setRequest(0, request);
    return completeListed(mailbox, request, Quorum.ALL, wait, peeks) == Progress.OVER;
  }

  /** Ends them all, even if it throws. */
  public static void waitAll(long... requests) {
    Mailbox mailbox = Mailbox.current();
    completeListed(mailbox, mailbox.listRequests(requests), Quorum.ALL, true, false);
  }

  /** Waits until one of them is over, and ends none. */
  public static void awaitAny(long... requests) {
    Mailbox mailbox = Mailbox.current();
    completeListed(mailbox, mailbox.listRequests(requests), Quorum.ANY, true, true);
  }

  /** Takes the bits of all numbers in the mailbox's list, and returns a {@link Progress}. */
  public static int completeListed(
      Mailbox mailbox, long bits, int quorum, boolean wait, boolean peeks) {
    if (wait && VirtualThreads.parks()) {
      long[] requests = mailbox.requests();
      try {
        VirtualThreads.parkFor(quorum, requests);
      } finally {
        mailbox.listRequests(requests);
      }
    }
    boolean mayPin = wait && quorum == Quorum.ALL && Pinning.askForWait(bits);
    try {
      return RequestNatives.complete(mailbox.listedRequests(), quorum, wait, peeks, mayPin);
    } finally {
      mailbox.settle();
    }
  }

  public static void free(long request) {
    if (RequestNatives.free(request)) {
      KeptBuffers.forget(request);
    }
  }
}
