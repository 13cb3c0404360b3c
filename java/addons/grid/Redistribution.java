package mpi.grid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.natives.DatatypeNatives;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/**
 * Moves the owned cells of a field to or from tiles: dense boxes of the grid, at most one a rank. A
 * gather has one tile, on its root; a checkpoint has one on every rank in each round.
 */
final class Redistribution {
  private final Ranks comm;
  private final Layout layout;
  private final ElementType type;
  private final boolean fortranOrder;

  Redistribution(Ranks comm, Layout layout, ElementType type, boolean fortranOrder) {
    this.comm = comm;
    this.layout = layout;
    this.type = type;
    this.fortranOrder = fortranOrder;
  }

  void toTiles(Object field, Tiles tiles, @Nullable Object tile) throws MPIException {
    try (Parts from = new Parts();
        Parts to = new Parts()) {
      describe(tiles, from, to);
      move(field, from, tile, to);
    }
  }

  void fromTiles(@Nullable Object tile, Tiles tiles, Object field) throws MPIException {
    try (Parts from = new Parts();
        Parts to = new Parts()) {
      describe(tiles, to, from);
      move(tile, from, field, to);
    }
  }

  private void move(@Nullable Object source, Parts from, @Nullable Object target, Parts to)
      throws MPIException {
    comm.allToAllw(source, from.counts, from.types, target, to.counts, to.types);
  }

  private void describe(Tiles tiles, Parts ofField, Parts ofTile) throws MPIException {
    Block ownTile = tiles.of(layout.rank);
    for (int rank = 0; rank < ofField.counts.length; rank++) {
      Block tile = tiles.of(rank);
      if (tile != null) {
        ofField.add(rank, layout.owned, tile, layout.padded, false);
      }
      if (ownTile != null) {
        Block block = layout.decomposition.block(rank).withAxis(layout.values);
        ofTile.add(rank, block, ownTile, ownTile, fortranOrder);
      }
    }
  }

  /** The part of one buffer that each rank gets or gives. Cells always travel in C order. */
  private final class Parts implements AutoCloseable {
    final int[] counts = new int[layout.decomposition.ranks()];
    final long[] types = new long[counts.length];
    private final List<Long> made = new ArrayList<>();

    Parts() {
      Arrays.fill(types, type.datatype());
    }

    void add(int rank, Block block, Block tile, Block buffer, boolean transposed)
        throws MPIException {
      Block part = block.intersect(tile);
      if (part != null) {
        types[rank] = transposed ? transposed(part, buffer) : subarray(part, buffer);
        DatatypeNatives.commit(types[rank]);
        counts[rank] = 1;
      }
    }

    private long subarray(Block part, Block buffer) throws MPIException {
      return keep(
          DatatypeNatives.subarray(
              buffer.sizes(),
              part.sizes(),
              part.startWithin(buffer),
              Constants.ORDER_C,
              type.datatype()));
    }

    private long transposed(Block part, Block buffer) throws MPIException {
      int[] strides = Shapes.reversed(Shapes.strides(Shapes.reversed(buffer.sizes())));
      int[] start = part.startWithin(buffer);
      long nested = type.datatype();
      int first = 0;
      for (int axis = strides.length - 1; axis >= 0; axis--) {
        int stride = strides[axis] * type.bytes;
        nested = keep(DatatypeNatives.vector(part.size(axis), 1, stride, true, nested));
        first += start[axis] * stride;
      }
      return keep(DatatypeNatives.indexed(new int[] {1}, new int[] {first}, true, nested));
    }

    private long keep(long datatype) {
      made.add(datatype);
      return datatype;
    }

    @Override
    public void close() throws MPIException {
      for (long datatype : made) {
        DatatypeNatives.free(datatype);
      }
    }
  }
}
