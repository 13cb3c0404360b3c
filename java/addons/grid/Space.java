package mpi.grid;

import java.util.Arrays;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Errors;

/** The box that a grid's cells fill, and who owns each point of it. Upper faces are outside. */
final class Space {
  static final int MOST_AXES = 3;

  final Decomposition decomposition;
  final int axes;
  final int rank;

  /** For each axis, where each rank's part begins, and lastly where the box ends. */
  final double[][] edges;

  /** This rank's block. */
  final double[] lower;

  final double[] upper;

  /** Both of these, as the kernels take a box. */
  final double[] block;

  /** Throws on all ranks or none. */
  Space(Decomposition decomposition, int rank, double[] boxLower, double[] boxUpper)
      throws MPIException {
    this.decomposition = decomposition;
    this.rank = rank;
    axes = decomposition.axes();
    if (axes > MOST_AXES) {
      throw Errors.of(
          Constants.ERR_DIMS,
          "the grid has " + axes + " axes, but particles have up to " + MOST_AXES);
    }
    if (boxLower.length != axes || boxUpper.length != axes) {
      throw Errors.of(
          Constants.ERR_ARG,
          "the box has "
              + boxLower.length
              + " lower and "
              + boxUpper.length
              + " upper bounds for "
              + axes
              + " axes");
    }
    edges = new double[axes][];
    lower = new double[axes];
    upper = new double[axes];
    int[] parts = Shapes.coordinates(rank, decomposition.processes);
    for (int axis = 0; axis < axes; axis++) {
      edges[axis] = cut(axis, boxLower[axis], boxUpper[axis]);
      lower[axis] = edges[axis][parts[axis]];
      upper[axis] = edges[axis][parts[axis] + 1];
    }
    block = blockWithout(new double[axes]);
  }

  private double[] cut(int axis, double from, double to) throws MPIException {
    int parts = decomposition.processes[axis];
    double cell = (to - from) / decomposition.sizes[axis];
    double[] cuts = new double[parts + 1];
    Arrays.setAll(cuts, part -> part == parts ? to : from + cell * decomposition.start(axis, part));
    for (int part = 0; part < parts; part++) {
      if (!Double.isFinite(cell) || cuts[part] >= cuts[part + 1]) {
        throw Errors.of(
            Constants.ERR_ARG,
            "the box runs from "
                + from
                + " to "
                + to
                + " on axis "
                + axis
                + ", but each block needs a finite length above 0");
      }
    }
    return cuts;
  }

  double length(int axis) {
    return edges[axis][edges[axis].length - 1] - edges[axis][0];
  }

  /** This rank's block without a margin inside each face: the lower bounds, and then the upper. */
  double[] blockWithout(double[] margins) {
    double[] box = new double[2 * axes];
    for (int axis = 0; axis < axes; axis++) {
      box[axis] = lower[axis] + margins[axis];
      box[axes + axis] = upper[axis] - margins[axis];
    }
    return box;
  }

  /** The rank that owns a finite position, or {@link Decomposition#NO_RANK} beyond an open edge. */
  int owner(double[] positions, int row) {
    int owner = 0;
    for (int axis = 0; axis < axes; axis++) {
      // The search would put -0.0 below an edge at 0.0.
      int found =
          Arrays.binarySearch(edges[axis], wrapped(positions[row * axes + axis], axis) + 0.0);
      int part = found >= 0 ? found : -found - 2;
      if (part < 0 || part >= decomposition.processes[axis]) {
        return Decomposition.NO_RANK;
      }
      owner = owner * decomposition.processes[axis] + part;
    }
    return owner;
  }

  /** Brings {@code count} rows into the box along its periodic axes. */
  void wrap(double[] positions, int first, int count) {
    for (int axis = 0; axis < axes; axis++) {
      for (int row = first; row < first + count; row++) {
        positions[row * axes + axis] = wrapped(positions[row * axes + axis], axis);
      }
    }
  }

  private double wrapped(double coordinate, int axis) {
    double from = edges[axis][0];
    double to = edges[axis][edges[axis].length - 1];
    if ((coordinate >= from && coordinate < to) || !decomposition.periodic[axis]) {
      return coordinate;
    }
    double length = to - from;
    double moved = coordinate < from ? coordinate + length : coordinate - length;
    if (moved < from || moved >= to) {
      double beyond = (coordinate - from) % length;
      moved = from + (beyond < 0 ? beyond + length : beyond);
    }
    // Rounding can put a point from just below the lower face onto the upper one.
    return moved >= from && moved < to ? moved : from;
  }
}
