package mpi.grid;

import java.util.Arrays;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Errors;

/** Where one rank's cells and ghosts lie in a field: in C order, with a cell's values together. */
final class Layout {
  final Decomposition decomposition;
  final int rank;
  final int[] widths;
  final int values;
  final int length;

  /** The owned cells, with the values as a last axis. */
  final Block owned;

  /** The owned cells and the ghosts, with the values as a last axis. */
  final Block padded;

  private final int[] lowest;
  private final int[] extents;
  private final int[] strides;

  /** Checks against the smallest and the largest block, so it throws on all ranks or none. */
  Layout(Decomposition decomposition, int rank, int[] widths, int values) throws MPIException {
    check(decomposition, widths, values);
    this.decomposition = decomposition;
    this.rank = rank;
    this.widths = widths;
    this.values = values;
    Block block = decomposition.block(rank);
    lowest = new int[widths.length];
    extents = new int[widths.length];
    Arrays.setAll(lowest, axis -> block.start(axis) - widths[axis]);
    Arrays.setAll(extents, axis -> block.size(axis) + 2 * widths[axis]);
    owned = block.withAxis(values);
    padded = new Block(lowest, extents).withAxis(values);
    strides = Arrays.copyOf(Shapes.strides(padded.sizes()), widths.length);
    length = (int) padded.cells();
  }

  private static void check(Decomposition decomposition, int[] widths, int values)
      throws MPIException {
    if (widths.length != decomposition.axes()) {
      throw Errors.of(
          Constants.ERR_ARG,
          widths.length + " widths for a grid of " + decomposition.axes() + " axes");
    }
    if (values < 1) {
      throw Errors.of(Constants.ERR_ARG, "values is " + values + ", but a cell needs at least 1");
    }
    Block largest = decomposition.block(0);
    double length = values;
    for (int axis = 0; axis < widths.length; axis++) {
      String width = "width " + widths[axis] + " on axis " + axis;
      if (widths[axis] < 0) {
        throw Errors.of(Constants.ERR_ARG, width + " is negative");
      }
      if (widths[axis] > decomposition.shortest(axis)) {
        throw Errors.of(
            Constants.ERR_ARG,
            String.format(
                "%s is wider than the smallest block, which has %s of the %s cells on %s ranks",
                width,
                decomposition.shortest(axis),
                decomposition.sizes[axis],
                decomposition.processes[axis]));
      }
      if (widths[axis] > Integer.MAX_VALUE - decomposition.sizes[axis]) {
        throw Errors.of(
            Constants.ERR_ARG, width + " puts ghosts at coordinates too large for an int");
      }
      length *= largest.size(axis) + 2.0 * widths[axis];
    }
    if (length > Integer.MAX_VALUE) {
      throw Errors.of(
          Constants.ERR_ARG,
          String.format(
              "a block of %s cells needs %.0f elements, more than an array holds; use more ranks",
              Shapes.text(largest.sizes()), length));
    }
  }

  /** The whole grid, with the values as a last axis. */
  Block whole() {
    return new Block(new int[widths.length], decomposition.sizes).withAxis(values);
  }

  /** The shape of a checkpoint. A single value a cell gets no axis. */
  long[] storedShape() {
    return Arrays.stream(values == 1 ? decomposition.sizes : whole().sizes())
        .asLongStream()
        .toArray();
  }

  int stride(int axis) {
    return strides[axis];
  }

  /** One axis's share of an index. */
  int offset(int axis, int coordinate) {
    int local = coordinate - lowest[axis];
    if (local < 0 || local >= extents[axis]) {
      throw outside(axis, coordinate);
    }
    return local * strides[axis];
  }

  private IndexOutOfBoundsException outside(int axis, int coordinate) {
    return new IndexOutOfBoundsException(
        String.format(
            "Halo.index: coordinate %s on axis %s is not on rank %s, which holds %s with its"
                + " ghosts",
            coordinate, axis, rank, new Block(lowest, extents)));
  }
}
