package mpi;

import mpi.internal.bridge.Mailbox;
import mpi.internal.bridge.Mirror;
import mpi.internal.natives.PointNatives;
import mpi.internal.natives.RequestNatives;
import org.jspecify.annotations.Nullable;

/** A send, a receive or a collective that can be started again and again, until it is freed. */
public final class Prequest extends Request {
  private final @Nullable Mirror mirror;

  Prequest(long number) {
    this(number, null);
  }

  Prequest(long number, @Nullable Mirror mirror) {
    super(number);
    this.mirror = mirror;
  }

  /** Starts the operation. Unless it is partitioned, it reads what its buffer holds now. */
  public void start() throws MPIException {
    if (mirror != null) {
      mirror.read();
    }
    try {
      PointNatives.startOne(number);
    } catch (Exception refused) {
      afterRefusal();
      throw refused;
    }
  }

  /** Starts the operations in order. If one is freed or already active, none starts. */
  public static void startAll(Prequest[] requests) throws MPIException {
    Completions.list(Mailbox.current(), requests);
    for (Prequest request : requests) {
      if (request.mirror != null) {
        request.mirror.read();
      }
    }
    try {
      RequestNatives.start(requests.length, true);
    } catch (Exception refused) {
      for (Prequest request : requests) {
        request.afterRefusal();
      }
      throw refused;
    }
  }

  private void afterRefusal() {
    if (mirror != null) {
      mirror.afterRefusal();
    }
  }

  /**
   * Lets one partition of a started {@link Comm#pSendInit} go, with what it holds now. Threads may
   * call this at once if the level is {@link MPI#THREAD_MULTIPLE}.
   */
  public void pReady(int partition) throws MPIException {
    PointNatives.readyRange(number, partition, partition);
  }

  /** As {@link #pReady}, for the partitions from {@code low} to {@code high}, both included. */
  public void pReadyRange(int low, int high) throws MPIException {
    PointNatives.readyRange(number, low, high);
  }

  /** As {@link #pReady}, for each of these. If one is refused, none goes. */
  public void pReadyList(int[] partitions) throws MPIException {
    PointNatives.readyList(number, partitions);
  }

  /**
   * Tells whether a partition of a {@link Comm#pRecvInit} is in the buffer, where the program may
   * then use it. The request must still be completed.
   */
  public boolean pArrived(int partition) throws MPIException {
    return PointNatives.hasArrived(number, partition);
  }
}
