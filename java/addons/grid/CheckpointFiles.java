package mpi.grid;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Agreement;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/** What reading and writing a checkpoint share: checks of the arguments, and tiles. */
final class CheckpointFiles {
  /** The most that a rank holds of a file at a time. */
  static final int TILE_BYTES = 8 << 20;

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
              CheckpointOutput.requireOrdinary(path);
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
}
