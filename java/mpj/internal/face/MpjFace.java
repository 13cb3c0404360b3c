package mpi.internal.face;

import mpi.MPIException;
import mpi.internal.Face;
import mpi.internal.Job;

/** Gives the core the exceptions of the mpiJava 1.2 spelling. */
public final class MpjFace implements Face {
  @Override
  public Exception newException(int errorClass, int errorCode, String message) {
    MPIException exception = new MPIException(errorClass, message);
    // Here, because this spelling finds many mistakes before the engine sees the communicator.
    if (Communicator.isCallFatal()) {
      Job.abort("has an error under a fatal error handler", exception, errorClass);
    }
    return exception;
  }
}
