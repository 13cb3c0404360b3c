package mpi.grid;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Agreement;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/** What reading and writing a checkpoint share: checks of the arguments, and errors. */
final class CheckpointFiles {
  /** The most that a rank holds of a file at a time. */
  static final int TILE_BYTES = 8 << 20;

  static final String NOT_A_FILE = "it is a folder or a device, not a file";

  private CheckpointFiles() {}

  static Path path(Ranks comm, @Nullable String name) throws MPIException {
    return Agreement.result(
        comm,
        () -> {
          if (name == null) {
            throw Errors.of(Constants.ERR_ARG, "path is null");
          }
          try {
            return Path.of(name);
          } catch (InvalidPathException e) {
            throw Errors.of(Constants.ERR_BAD_FILE, "path is not valid: " + e.getMessage(), e);
          }
        });
  }

  /** Returns the field's type, once all ranks have good arguments and the same ones. */
  static ElementType agree(
      Ranks comm, Layout layout, Object field, @Nullable Path path, boolean reading)
      throws MPIException {
    ElementType type =
        Agreement.result(
            comm,
            () -> {
              if (path == null) {
                throw Errors.of(Constants.ERR_ARG, "path is null");
              }
              if (!path.getFileSystem().equals(FileSystems.getDefault())) {
                throw Errors.of(Constants.ERR_BAD_FILE, path.toUri() + " is not an ordinary file");
              }
              return ElementType.check(field, "field", layout.length, reading);
            });
    Agreement.requireSame(
        comm,
        reading ? "a read of " + type + "s from " + path : "a write of " + type + "s to " + path);
    return type;
  }

  static Tiling tiling(Layout layout, ElementType type, boolean fortranOrder) {
    int ranks = layout.decomposition.ranks();
    return new Tiling(layout.whole().sizes(), fortranOrder, ranks, TILE_BYTES / type.bytes);
  }

  /** Turns an error of the operating system into MPI's terms, keeping its words. */
  static MPIException failure(String attempt, IOException error) {
    if (error instanceof NoSuchFileException) {
      return Errors.of(Constants.ERR_NO_SUCH_FILE, attempt + ": no such file or folder", error);
    }
    if (error instanceof AccessDeniedException) {
      return Errors.of(Constants.ERR_ACCESS, attempt + ": permission denied", error);
    }
    String reason =
        String.valueOf(
            error instanceof FileSystemException
                ? ((FileSystemException) error).getReason()
                : error.getMessage());
    return Errors.of(errorClass(reason), attempt + ": " + reason, error);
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
            || reason.contains("name too long")
            || reason.contains("Not a directory");
    return badName ? Constants.ERR_BAD_FILE : Constants.ERR_IO;
  }
}
