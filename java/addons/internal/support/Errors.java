package mpi.internal.support;

import mpi.MPIException;
import mpi.internal.Failures;

/** The core's exceptions, under the type that the add-ons declare. */
public final class Errors {
  private Errors() {}

  /** An exception with the message {@code Class.method: cause (MPI_ERR_X)}. */
  public static MPIException of(int errorClass, String cause) {
    return (MPIException) Failures.create(errorClass, cause, null);
  }

  /** As {@link #of(int, String)}, caused by another exception. */
  public static MPIException of(int errorClass, String cause, Throwable underlying) {
    return (MPIException) Failures.create(errorClass, cause, underlying);
  }

  /** A message without the call's name before it and the error class after it. */
  public static String causeOf(MPIException failure) {
    return String.valueOf(failure.getMessage())
        .replaceFirst("^[\\w.$<>]+: ", "")
        .replaceFirst(" \\(MPI_ERR_\\w+\\)$", "");
  }
}
