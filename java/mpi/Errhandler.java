package mpi;

import mpi.internal.Failures;
import mpi.internal.Job;
import mpi.internal.bridge.Codes.Handler;
import org.jspecify.annotations.Nullable;

/**
 * What an error does: {@link MPI#ERRORS_RETURN} throws, and is the default; {@link
 * MPI#ERRORS_ARE_FATAL} and {@link MPI#ERRORS_ABORT} print the stack and end the job.
 */
public final class Errhandler {

  private final int code;

  Errhandler(int code) {
    this.code = code;
  }

  static int code(@Nullable Errhandler errhandler) throws MPIException {
    if (errhandler == null) {
      throw Failures.raise(MPI.ERR_ARG, "errhandler is null");
    }
    return errhandler.code;
  }

  void call(int errorCode) {
    if (code != Handler.RETURN) {
      Exception stack =
          Failures.create(errorCode, "the program reports error code " + errorCode, null);
      Job.abort("has called a fatal error handler", stack, (errorCode & 0xff) == 0 ? 1 : errorCode);
    }
  }

  @Override
  public String toString() {
    return code == Handler.RETURN
        ? "ERRORS_RETURN"
        : code == Handler.ABORT ? "ERRORS_ABORT" : "ERRORS_ARE_FATAL";
  }
}
