package mpi.internal.bridge;

import java.util.Arrays;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import mpi.internal.Lifecycle;
import mpi.internal.Lookout;
import mpi.internal.Requests;
import mpi.internal.bridge.Codes.Form;
import mpi.internal.bridge.Codes.Quorum;
import mpi.internal.natives.RequestNatives;
import org.jspecify.annotations.Nullable;

/** Lets a virtual thread wait in Java, where it frees its carrier, and not in MPI. */
public final class VirtualThreads {
  /** The form that stands in for the blocking one. */
  public static final int FORM = Form.NONBLOCKING;

  /** A constant, so that on an older JDK no test is left in compiled code. */
  private static final @Nullable Class<?> KIND = findKind();

  private VirtualThreads() {}

  private static @Nullable Class<?> findKind() {
    return Class.forName(Thread.class.getModule(), "java.lang.VirtualThread");
  }

  /** Whether this thread should park before it makes a call that would wait. */
  public static boolean parks() {
    return KIND != null && Thread.currentThread().getClass() == KIND && Lifecycle.callsMayOverlap();
  }

  public static boolean parksIn(int form) {
    return form == Form.BLOCKING && parks();
  }

  /** Parks until a wait for a quorum of the requests would return at once. */
  public static void parkFor(int quorum, long... requests) {
    if (quorum == Quorum.ALL) {
      for (long request : requests) {
        parkForAny(request);
      }
    } else {
      parkForAny(Arrays.stream(requests).filter(RequestNatives::isStarted).toArray());
    }
  }

  private static void parkForAny(long... requests) {
    if (requests.length > 0 && RequestNatives.lookOut(requests, false).length == 0) {
      Semaphore over = new Semaphore(0);
      Lookout.watch(requests, over::release);
      over.acquireUninterruptibly();
    }
  }

  /** For a wait that has no request, such as a probe's. */
  public static void parkUntil(BooleanSupplier test) {
    // An interrupt would cut every nap short.
    boolean wasInterrupted = false;
    for (long start = System.nanoTime(); !test.getAsBoolean(); ) {
      wasInterrupted |= Thread.interrupted();
      Lookout.nap(System.nanoTime() - start);
    }
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Ends a request that stands in for a blocking call, and leaves what that would have left. */
  public static long finish(long request) {
    Requests.complete(request, true, false);
    Mailbox mailbox = Mailbox.current();
    mailbox.setStatus(mailbox.report(0));
    return 0;
  }
}
