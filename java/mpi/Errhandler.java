package mpi;

import mpi.internal.Errors;
import mpi.internal.Job;
import org.jspecify.annotations.Nullable;

/**
 * What an error does: {@link MPI#ERRORS_RETURN} throws, and is the default; {@link
 * MPI#ERRORS_ARE_FATAL} and {@link MPI#ERRORS_ABORT} print the stack and end the job.
 */
public final class Errhandler {
  static final int RETURN = 0;
  static final int ARE_FATAL = 1;
  static final int ABORT = 2;

  private final int code;

  Errhandler(int code) {
    this.code = code;
  }

  static int code(@Nullable Errhandler errhandler) throws MPIException {
    if (errhandler == null) {
      throw Errors.of(MPI.ERR_ARG, "errhandler is null");
    }
    return errhandler.code;
  }

  void call(int errorCode) {
    if (code != RETURN) {
      MPIException stack = Errors.of(errorCode, "the program reports error code " + errorCode);
      Job.abort("has called a fatal error handler", stack, (errorCode & 0xff) == 0 ? 1 : errorCode);
    }
  }

  @Override
  public String toString() {
    return code == RETURN ? "ERRORS_RETURN" : code == ABORT ? "ERRORS_ABORT" : "ERRORS_ARE_FATAL";
  }
}
