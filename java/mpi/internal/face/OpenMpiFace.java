package mpi.internal.face;

import mpi.MPIException;
import mpi.internal.Face;

/** Gives the core the exceptions of Open MPI's spelling. */
public final class OpenMpiFace implements Face {
  @Override
  public Exception newException(int errorClass, int errorCode, String message) {
    return new MPIException(errorClass, errorCode, message);
  }
}
