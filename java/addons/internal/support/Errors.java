package mpi.internal.support;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.Failures;
import org.jspecify.annotations.Nullable;

/** The core's exceptions, under the type that the add-ons declare. */
public final class Errors {
  public static final String NOT_A_FILE = "it is a folder or a device, not a file";

  private Errors() {}

  /** An exception with the message {@code Class.method: cause (MPI_ERR_X)}. */
  public static MPIException of(int errorClass, String cause) {
    return (MPIException) Failures.create(errorClass, cause, null);
  }

  /** As {@link #of(int, String)}, caused by another exception. */
  public static MPIException of(int errorClass, String cause, Throwable underlying) {
    return (MPIException) Failures.create(errorClass, cause, underlying);
  }

  /** The first of several failures, in which the later ones are suppressed. */
  public static MPIException first(@Nullable MPIException earlier, MPIException later) {
    if (earlier == null) {
      return later;
    }
    Failures.suppress(earlier, later);
    return earlier;
  }

  /** For a rank that has to tell the others that its heap is full. */
  public static MPIException outOfMemory(OutOfMemoryError error) {
    return of(Constants.ERR_NO_MEM, "out of memory: " + error.getMessage(), error);
  }

  /** Turns an error of the operating system into MPI's terms, keeping its words. */
  public static MPIException ofFile(String attempt, IOException error) {
    if (error instanceof NoSuchFileException) {
      return of(Constants.ERR_NO_SUCH_FILE, attempt + ": no such file or folder", error);
    }
    if (error instanceof AccessDeniedException) {
      return of(Constants.ERR_ACCESS, attempt + ": permission denied", error);
    }
    String reason =
        String.valueOf(
            error instanceof FileSystemException
                ? ((FileSystemException) error).getReason()
                : error.getMessage());
    return of(errorClass(reason), attempt + ": " + reason, error);
  }

  /** Java hides errno, and gives only its text. */
  private static int errorClass(String reason) {
    if (reason.contains("No space left")) {
      return Constants.ERR_NO_SPACE;
    } else if (reason.contains("uota exceeded")) {
      return Constants.ERR_QUOTA;
    } else if (reason.contains("Read-only")) {
      return Constants.ERR_READ_ONLY;
    }
    boolean badName =
        reason.equals(NOT_A_FILE)
            || reason.contains("Is a directory")
            || reason.contains("name too long")
            || reason.contains("Not a directory");
    return badName ? Constants.ERR_BAD_FILE : Constants.ERR_IO;
  }

  /** A message without the call's name before it and the error class after it. */
  public static String causeOf(MPIException failure) {
    return String.valueOf(failure.getMessage())
        .replaceFirst("^[\\w.$<>]+: ", "")
        .replaceFirst(" \\(MPI_ERR_\\w+\\)$", "");
  }
}
