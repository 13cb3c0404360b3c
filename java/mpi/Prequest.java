package mpi;

import mpi.internal.bridge.Mailbox;
import mpi.internal.natives.RequestNatives;

/** A send or a receive that can be started again and again, until it is freed. */
public final class Prequest extends Request {
  Prequest(long number) {
    super(number);
  }

  /** Starts the operation. A send reads what its buffer holds now. */
  public void start() throws MPIException {
    list();
    RequestNatives.start(1, false);
  }

  /** Starts the operations in order. If one is freed or already active, none starts. */
  public static void startAll(Prequest[] requests) throws MPIException {
    Completions.list(Mailbox.current(), requests);
    RequestNatives.start(requests.length, true);
  }
}
