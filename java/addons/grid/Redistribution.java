package mpi.grid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.jspecify.annotations.Nullable;

/**
 * Moves the owned cells of a field to or from tiles: dense boxes of the grid, at most one a rank. A
 * gather has one tile, on its root; a checkpoint has one on every rank in each round.
 */
final class Redistribution {
  private final Intracomm comm;
  private final Layout layout;
  private final ElementType type;
  private final boolean fortranOrder;

  Redistribution(Intracomm comm, Layout layout, ElementType type, boolean fortranOrder) {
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
    int[] zeros = new int[from.counts.length];
    comm.allToAllw(source, from.counts, zeros, from.types, target, to.counts, zeros, to.types);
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
    final Datatype[] types = new Datatype[counts.length];
    private final List<Datatype> made = new ArrayList<>();

    Parts() {
      Arrays.fill(types, type.datatype());
    }

    void add(int rank, Block block, Block tile, Block buffer, boolean transposed)
        throws MPIException {
      Block part = block.intersect(tile);
      if (part != null) {
        types[rank] = transposed ? transposed(part, buffer) : subarray(part, buffer);
        types[rank].commit();
        counts[rank] = 1;
      }
    }

    private Datatype subarray(Block part, Block buffer) throws MPIException {
      return keep(
          Datatype.createSubarray(
              buffer.sizes(),
              part.sizes(),
              part.startWithin(buffer),
              MPI.ORDER_C,
              type.datatype()));
    }

    private Datatype transposed(Block part, Block buffer) throws MPIException {
      int[] strides = Shapes.reversed(Shapes.strides(Shapes.reversed(buffer.sizes())));
      int[] start = part.startWithin(buffer);
      Datatype nested = type.datatype();
      int first = 0;
      for (int axis = strides.length - 1; axis >= 0; axis--) {
        int stride = strides[axis] * type.bytes;
        nested = keep(Datatype.createHVector(part.size(axis), 1, stride, nested));
        first += start[axis] * stride;
      }
      return keep(Datatype.createHIndexed(new int[] {1}, new int[] {first}, nested));
    }

    private Datatype keep(Datatype datatype) {
      made.add(datatype);
      return datatype;
    }

    @Override
    public void close() throws MPIException {
      for (Datatype datatype : made) {
        datatype.free();
      }
    }
  }
}
