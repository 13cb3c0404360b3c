package mpi;

import mpi.internal.Errors;
import org.jspecify.annotations.Nullable;

/** A send or a receive that can be started again and again, until it is freed. */
public final class Prequest extends Request {
  Prequest(long address, @Nullable Object buffer) {
    super(new Operation(address, true, null, buffer, null));
  }

  /** Starts the operation. A send reads what its buffer holds now. */
  public void start() throws MPIException {
    operation.start();
  }

  /** Starts the operations in order. If one is freed or already active, none starts. */
  public static void startAll(Prequest[] requests) throws MPIException {
    Completions.check(requests);
    for (int i = 0; i < requests.length; i++) {
      if (requests[i].operation.state() != Operation.State.IDLE) {
        String why = requests[i].isNull() ? "] has been freed" : "] is already active";
        throw Errors.of(MPI.ERR_REQUEST, "requests[" + i + why);
      }
    }
    for (Prequest request : requests) {
      request.start();
    }
  }
}
