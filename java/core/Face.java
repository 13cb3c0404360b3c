package mpi.internal;

/** What the core needs from the spelling of the API that stands on it, which is its one service. */
public interface Face {
  /** The spelling's {@code MPIException}, which may be checked. */
  Exception newException(int errorClass, int errorCode, String message);
}
