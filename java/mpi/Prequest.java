package mpi;

import mpi.internal.bridge.Mailbox;
import mpi.internal.natives.PointNatives;
import mpi.internal.natives.RequestNatives;

/** A send, a receive or a collective that can be started again and again, until it is freed. */
public final class Prequest extends Request {
  Prequest(long number) {
    super(number);
  }

  /** Starts the operation. Unless it is partitioned, it reads what its buffer holds now. */
  public void start() throws MPIException {
    list();
    RequestNatives.start(1, false);
  }

  /** Starts the operations in order. If one is freed or already active, none starts. */
  public static void startAll(Prequest[] requests) throws MPIException {
    Completions.list(Mailbox.current(), requests);
    RequestNatives.start(requests.length, true);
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
