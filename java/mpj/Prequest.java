package mpi;

import static mpi.internal.Constants.ERR_REQUEST;

import java.util.function.Supplier;
import mpi.internal.Failures;
import mpi.internal.face.messages.Transfer;
import org.jspecify.annotations.Nullable;

/** A send or a receive that can be started many times. A send reads its array at each start. */
public class Prequest extends Request {
  /** Null once freed. */
  private @Nullable Supplier<Transfer> start;

  Prequest(Supplier<Transfer> start) {
    super(null);
    this.start = start;
  }

  /** Starts the request. The last start must have been waited for, unless it is over already. */
  public void Start() throws MPIException {
    if (start == null) {
      throw Failures.raise(ERR_REQUEST, "the request has been freed");
    }
    if (active != null && Test() == null) {
      throw Failures.raise(ERR_REQUEST, "the request is still active; wait for it first");
    }
    active = start.get();
  }

  /** Starts the requests in order, and skips nulls. */
  public static void Startall(Prequest[] array_of_request) throws MPIException {
    for (Prequest request : given(array_of_request)) {
      if (request != null) {
        request.Start();
      }
    }
  }

  /** Tells whether the request has been freed. */
  @Override
  public boolean Is_null() throws MPIException {
    return start == null;
  }

  @Override
  public void Free() throws MPIException {
    start = null;
    super.Free();
  }
}
