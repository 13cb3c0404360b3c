package mpi.internal;

import mpi.internal.bridge.Codes.Quorum;
import mpi.internal.bridge.KeptBuffers;
import mpi.internal.bridge.Mailbox;
import mpi.internal.natives.RequestNatives;

/** Ends requests that the library holds by their numbers. */
public final class Requests {
  private Requests() {}

  /** Ends them all, even if it throws. The mailbox then has their reports. */
  public static void waitAll(long... requests) {
    Mailbox mailbox = Mailbox.current();
    mailbox.listRequests(requests.length);
    for (int i = 0; i < requests.length; i++) {
      mailbox.setRequest(i, requests[i]);
    }
    try {
      RequestNatives.complete(requests.length, Quorum.ALL, true, false, false);
    } finally {
      for (int at = 0; at < mailbox.reportCount(); at++) {
        mailbox.settle(mailbox.report(at));
      }
    }
  }

  public static void free(long request) {
    if (RequestNatives.free(request)) {
      KeptBuffers.forget(request);
    }
  }
}
