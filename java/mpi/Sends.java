package mpi;

import mpi.internal.PointNatives;
import org.jspecify.annotations.Nullable;

/** The nonblocking and the persistent send, in each of their {@link Modes}. */
final class Sends {
  private Sends() {}

  static Request start(
      Comm comm, @Nullable Object buf, int count, Datatype type, int dest, int tag, int mode)
      throws MPIException {
    long address =
        PointNatives.postSend(comm.handle, buf, count, Handles.of(type), dest, tag, mode, false);
    return Request.started(address, buf, null);
  }

  static Prequest prepare(
      Comm comm, @Nullable Object buf, int count, Datatype type, int dest, int tag, int mode)
      throws MPIException {
    long address =
        PointNatives.postSend(comm.handle, buf, count, Handles.of(type), dest, tag, mode, true);
    return new Prequest(address, buf);
  }
}
