package mpi;

import org.jspecify.annotations.Nullable;

/** An error in an MPI call. The job goes on, and a call refused for its arguments has no effect. */
public final class MPIException extends Exception {
  private static final long serialVersionUID = 1L;

  /** Stands for {@code ERR_OTHER}, whose value is known only once an MPI is loaded. */
  private static final int UNCLASSIFIED = Integer.MIN_VALUE;

  /** The error class. */
  private final int errorClass;

  /** The error code. */
  private final int errorCode;

  /** An exception of class {@link MPI#ERR_OTHER}. */
  public MPIException(@Nullable String message) {
    this(UNCLASSIFIED, UNCLASSIFIED, message);
  }

  /** An exception of class {@link MPI#ERR_OTHER} that wraps another. */
  public MPIException(@Nullable Throwable cause) {
    super(cause);
    errorClass = UNCLASSIFIED;
    errorCode = UNCLASSIFIED;
  }

  /** An exception whose class is one of the {@code MPI.ERR_} constants. */
  public MPIException(int errorClass, int errorCode, @Nullable String message) {
    super(message);
    this.errorClass = errorClass;
    this.errorCode = errorCode;
  }

  /** Returns the kind of error: one of the {@code MPI.ERR_} constants. */
  public int getErrorClass() {
    return errorClass == UNCLASSIFIED ? MPI.ERR_OTHER : errorClass;
  }

  /** Returns the MPI library's own code, or the class if the error did not come from there. */
  public int getErrorCode() {
    return errorCode == UNCLASSIFIED ? MPI.ERR_OTHER : errorCode;
  }
}
