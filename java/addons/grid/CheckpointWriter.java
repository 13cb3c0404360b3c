package mpi.grid;

import static mpi.grid.CheckpointOutput.writeAt;

import java.nio.file.Path;
import mpi.MPIException;
import mpi.internal.support.Agreement;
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
  private final CheckpointOutput output;

  CheckpointWriter(Ranks comm, Layout layout, Path path) {
    this.comm = comm;
    this.layout = layout;
    this.path = path;
    output = new CheckpointOutput(comm, path);
  }

  void write(Object field) throws MPIException {
    begin(field, /* behind= */ false);
    end();
  }

  /** With {@code behind}, the file's worker takes copies of the tiles, and writes them later. */
  void begin(Object field, boolean behind) throws MPIException {
    ElementType type = CheckpointFiles.agree(comm, layout, field, path, false);
    output.begin(file -> writeTiles(file, field, type, behind));
  }

  void end() throws MPIException {
    output.end(file -> Agreement.together(comm, file::awaitWrites));
  }

  boolean isFor(@Nullable Path other) {
    return other != null && absolute(path).equals(absolute(other));
  }

  private static Path absolute(Path path) {
    return path.toAbsolutePath().normalize();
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
}
