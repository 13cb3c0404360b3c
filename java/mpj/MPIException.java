package mpi;

import mpi.internal.Constants;
import org.jspecify.annotations.Nullable;

/** A failed call. The library's messages name the call, the cause and MPI's error class. */
public class MPIException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Null if the program has given none. */
  private final @Nullable Integer errorClass;

  /** Makes one without a message. */
  public MPIException() {
    errorClass = null;
  }

  /** Makes one with a message. */
  public MPIException(@Nullable String message) {
    super(message);
    errorClass = null;
  }

  /** Makes one that wraps another exception. */
  public MPIException(@Nullable Throwable cause) {
    super(cause);
    errorClass = null;
  }

  /** Makes one of an error class. */
  public MPIException(int errorClass, @Nullable String message) {
    super(message);
    this.errorClass = errorClass;
  }

  /** Returns the number that the MPI in use has for the error class. */
  public int getErrorClass() {
    return errorClass == null ? Constants.ERR_OTHER : errorClass;
  }
}
