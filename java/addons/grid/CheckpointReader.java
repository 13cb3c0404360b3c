package mpi.grid;

import java.nio.ByteOrder;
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
    CheckpointInput.read(
        comm,
        path,
        input -> {
          requireMatch(input.header, type);
          input.requireItems(layout.whole().cells(), type.bytes);
          readTiles(input, field, type);
        });
  }

  private void requireMatch(NpyHeader header, ElementType type) throws MPIException {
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
  }

  private void readTiles(CheckpointInput input, Object field, ElementType type)
      throws MPIException {
    NpyHeader header = input.header;
    Tiling tiling = CheckpointFiles.tiling(layout, type, header.fortranOrder);
    byte[] bytes = Agreement.result(comm, () -> new byte[tiling.capacity() * type.bytes]);
    Redistribution redistribution = new Redistribution(comm, layout, type, header.fortranOrder);
    for (long round = 0; round < tiling.rounds(); round++) {
      Tiles tiles = tiling.round(round);
      Block tile = tiles.of(layout.rank);
      long offset = tile == null ? 0 : tiling.offset(tile) * type.bytes;
      int count = tile == null ? 0 : (int) tile.cells() * type.bytes;
      Agreement.together(comm, () -> input.readData(offset, bytes, count));
      if (!header.byteOrder().equals(ByteOrder.nativeOrder())) {
        swapBytes(bytes, count, type.bytes);
      }
      redistribution.fromTiles(bytes, tiles, field);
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
