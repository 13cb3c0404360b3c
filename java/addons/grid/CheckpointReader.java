package mpi.grid;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Agreement;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;

/** Reads one checkpoint: each rank reads contiguous tiles and hands the cells to their owners. */
final class CheckpointReader {
  private final Ranks comm;
  private final Layout layout;
  private final Path path;

  CheckpointReader(Ranks comm, Layout layout, Path path) {
    this.comm = comm;
    this.layout = layout;
    this.path = path;
  }

  void read(Object field) throws MPIException {
    ElementType type = CheckpointFiles.agree(comm, layout, field, path, true);
    Path absolute = Path.of(Agreement.broadcast(comm, path.toAbsolutePath().toString(), 0));
    Agreement.together(comm, () -> requireReadable(absolute));
    try (SharedFile file = new SharedFile(comm, absolute, /* writes= */ false)) {
      long[] size = {Agreement.result(comm, file::getSize)};
      comm.bcast(size, 1, 0);
      NpyHeader header = readHeader(file, size[0]);
      requireMatch(header, type, size[0]);
      readTiles(file, header, field, type);
    }
  }

  private void requireReadable(Path file) throws MPIException {
    try {
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        throw new FileSystemException(null, null, CheckpointFiles.NOT_A_FILE);
      }
      FileChannel.open(file).close();
    } catch (IOException e) {
      throw CheckpointFiles.failure("cannot read " + path, e);
    }
  }

  /** Every rank parses the same bytes, so all throw or none. */
  private NpyHeader readHeader(SharedFile file, long size) throws MPIException {
    byte[] start = new byte[(int) Math.min(size, NpyHeader.MAX_BYTES)];
    Agreement.together(comm, () -> readAt(file, 0, start, layout.rank == 0 ? start.length : 0));
    comm.bcast(start, start.length, 0);
    try {
      return NpyHeader.parse(start);
    } catch (IOException e) {
      throw Errors.of(Constants.ERR_IO, path + " " + e.getMessage());
    }
  }

  private void requireMatch(NpyHeader header, ElementType type, long size) throws MPIException {
    if (!type.canRead(header.typeCode())) {
      throw Errors.of(
          Constants.ERR_TYPE,
          String.format(
              "%s holds elements of type '%s', but a field of %ss needs '%s'",
              path, header.descr, type, type.descr()));
    }
    if (!Arrays.equals(header.shape, layout.storedShape())) {
      throw Errors.of(
          Constants.ERR_DIMS,
          String.format(
              "%s has shape %s, but the field has shape %s",
              path, NpyHeader.tuple(header.shape), NpyHeader.tuple(layout.storedShape())));
    }
    if ((size - header.length) / type.bytes < layout.whole().cells()) {
      long needed = header.length + layout.whole().cells() * type.bytes;
      throw Errors.of(
          Constants.ERR_IO, path + " is too short: it has " + size + " bytes, but needs " + needed);
    }
  }

  private void readTiles(SharedFile file, NpyHeader header, Object field, ElementType type)
      throws MPIException {
    Tiling tiling = CheckpointFiles.tiling(layout, type, header.fortranOrder);
    byte[] bytes = Agreement.result(comm, () -> new byte[tiling.capacity() * type.bytes]);
    Redistribution redistribution = new Redistribution(comm, layout, type, header.fortranOrder);
    for (long round = 0; round < tiling.rounds(); round++) {
      Tiles tiles = tiling.round(round);
      Block tile = tiles.of(layout.rank);
      long offset = tile == null ? 0 : header.length + tiling.offset(tile) * type.bytes;
      int count = tile == null ? 0 : (int) tile.cells() * type.bytes;
      Agreement.together(comm, () -> readAt(file, offset, bytes, count));
      if (!header.byteOrder().equals(ByteOrder.nativeOrder())) {
        swapBytes(bytes, count, type.bytes);
      }
      redistribution.fromTiles(bytes, tiles, field);
    }
  }

  private void readAt(SharedFile file, long offset, byte[] bytes, int count) throws MPIException {
    if (count > 0 && file.readAt(offset, bytes, count) != count) {
      throw Errors.of(Constants.ERR_IO, path + " is too short: it shrank while it was being read");
    }
  }

  private static void swapBytes(byte[] bytes, int count, int width) {
    for (int element = 0; element < count; element += width) {
      for (int low = element, high = element + width - 1; low < high; low++, high--) {
        byte kept = bytes[low];
        bytes[low] = bytes[high];
        bytes[high] = kept;
      }
    }
  }
}
