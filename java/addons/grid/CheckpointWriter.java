package mpi.grid;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.Step;
import mpi.internal.support.Agreement;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/**
 * Writes one checkpoint. The ranks trade cells so that each holds a contiguous tile of the file,
 * and write their tiles independently. MPI's collective writes do the same inside, but can hang or
 * report success when the disk fills up under one rank.
 */
final class CheckpointWriter {
  private final Ranks comm;
  private final Layout layout;
  private final Path path;
  private final String attempt;

  private Path partial = Path.of("");
  private @Nullable SharedFile file;

  /** Only rank 0 has one. */
  private @Nullable Replacement replacement;

  CheckpointWriter(Ranks comm, Layout layout, Path path) {
    this.comm = comm;
    this.layout = layout;
    this.path = path;
    attempt = "cannot write " + path;
  }

  void write(Object field) throws MPIException {
    begin(field, /* behind= */ false);
    end();
  }

  /** With {@code behind}, the file's worker takes copies of the tiles, and writes them later. */
  void begin(Object field, boolean behind) throws MPIException {
    ElementType type = CheckpointFiles.agree(comm, layout, field, path, false);
    try {
      partial = Path.of(Agreement.broadcast(comm, Agreement.result(comm, this::create), 0));
      Agreement.together(comm, () -> requireVisible(partial));
      onFile(
          () -> {
            SharedFile opened = new SharedFile(comm, partial, /* writes= */ true);
            file = opened;
            writeTiles(opened, field, type, behind);
          });
    } catch (Throwable e) {
      tidyUp();
      throw e;
    }
  }

  void end() throws MPIException {
    SharedFile opened = Objects.requireNonNull(file);
    try {
      onFile(
          () -> {
            Agreement.together(comm, opened::awaitWrites);
            // A network file system may report a full disk only now.
            Agreement.together(comm, opened::sync);
            Agreement.together(comm, opened::close);
          });
      Agreement.together(comm, this::commit);
    } finally {
      tidyUp();
    }
  }

  boolean isFor(@Nullable Path other) {
    return other != null && absolute(path).equals(absolute(other));
  }

  private static Path absolute(Path path) {
    return path.toAbsolutePath().normalize();
  }

  private void tidyUp() throws MPIException {
    try {
      if (file != null) {
        file.close();
      }
    } finally {
      if (replacement != null) {
        replacement.discard();
      }
    }
  }

  private String create() throws MPIException {
    if (layout.rank != 0) {
      return "";
    }
    try {
      replacement = new Replacement(path);
      return replacement.partial.toString();
    } catch (IOException e) {
      throw CheckpointFiles.failure(attempt, e);
    }
  }

  private void requireVisible(Path partial) throws MPIException {
    try {
      FileChannel.open(partial, StandardOpenOption.WRITE).close();
    } catch (IOException e) {
      throw CheckpointFiles.failure(attempt + ", whose folder every rank must share", e);
    }
  }

  /** Puts the program's name for the file into a failure. */
  private void onFile(Step<MPIException> step) throws MPIException {
    try {
      step.run();
    } catch (MPIException e) {
      String cause = Errors.causeOf(e).replace('"' + partial.toString() + "\": ", "");
      throw Errors.of(e.getErrorClass(), attempt + ": " + cause, e);
    }
  }

  private void writeTiles(SharedFile file, Object field, ElementType type, boolean behind)
      throws MPIException {
    byte[] header = NpyHeader.encode(type.descr(), layout.storedShape());
    Tiling tiling = CheckpointFiles.tiling(layout, type, false);
    byte[] bytes =
        Agreement.result(
            comm,
            () -> {
              writeAt(file, 0, header, layout.rank == 0 ? header.length : 0);
              return new byte[tiling.capacity() * type.bytes];
            });
    Redistribution redistribution = new Redistribution(comm, layout, type, false);
    for (long round = 0; round < tiling.rounds(); round++) {
      Tiles tiles = tiling.round(round);
      redistribution.toTiles(field, tiles, bytes);
      Block tile = tiles.of(layout.rank);
      long offset = tile == null ? 0 : header.length + tiling.offset(tile) * type.bytes;
      int count = tile == null ? 0 : (int) tile.cells() * type.bytes;
      Agreement.together(
          comm,
          behind
              ? () -> file.startWriteAt(offset, bytes, count)
              : () -> writeAt(file, offset, bytes, count));
    }
    if (behind) {
      Agreement.together(comm, file::startSync);
    }
  }

  private static void writeAt(SharedFile file, long offset, byte[] bytes, int count)
      throws MPIException {
    try {
      if (count > 0 && file.writeAt(offset, bytes, count) != count) {
        throw Errors.of(Constants.ERR_IO, "the file took only a part of " + count + " bytes");
      }
    } catch (MPIException e) {
      // The system gives no reason for a write that stops short, but does for one past that point.
      if (e.getErrorClass() == Constants.ERR_IO) {
        file.writeAt(offset + count - 1, bytes, 1);
      }
      throw e;
    }
  }

  private void commit() throws MPIException {
    try {
      if (replacement != null) {
        replacement.commit();
      }
    } catch (IOException e) {
      throw CheckpointFiles.failure(attempt, e);
    }
  }
}
