package mpi.grid;

import static java.util.stream.Collectors.toList;
import static mpi.grid.Decomposition.NO_RANK;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.natives.MeshNatives;
import mpi.internal.support.Errors;

/**
 * Finds the particles that other blocks need as ghosts. The list for a block across an edge or a
 * corner is sifted from the list for a block across a face, one axis at a time.
 */
final class GhostSelection {
  /** A cut-off that reaches more blocks than this is taken for a mistake of units. */
  private static final int MOST_BLOCKS = 100_000;

  /** A block within the cut-off, or a periodic image of one. */
  static final class Target {
    final int rank;

    /** What brings a position here next to that block. It has three entries. */
    final double[] shift;

    private final int[] steps;

    /** The block needs those of its parent's particles that are on its side of this plane. */
    private final double plane;

    /** Its part of {@link GhostSelection#rows}. */
    int start;

    int count;

    private Target(int rank, double[] shift, int[] steps, double plane) {
      this.rank = rank;
      this.shift = shift;
      this.steps = steps;
      this.plane = plane;
    }
  }

  /** The targets that are equally many blocks below and above a parent, which one pass serves. */
  private static final class Pair {
    final Target parent;
    final int axis;
    final Target below;
    final Target above;

    Pair(Target parent, int axis, Target below, Target above) {
      this.parent = parent;
      this.axis = axis;
      this.below = below;
      this.above = above;
    }
  }

  private final Space space;

  /** The part of this rank's block from which no ghosts come. */
  private final double[] interior;

  /** This rank's block, with its particles that are near a face. */
  private final Target home;

  /** Each after the pair that holds its parent. */
  private final Pair[] pairs;

  /** In the order of their ranks. */
  final Target[] targets;

  int[] rows = {};

  /** Looks along those axes that have several ranks, or those that have one. */
  GhostSelection(Space space, double cutoff, boolean alongSplitAxes) {
    this.space = space;
    double[] reach = new double[space.axes];
    for (int axis = 0; axis < space.axes && cutoff > 0; axis++) {
      if ((space.decomposition.processes[axis] > 1) == alongSplitAxes) {
        // A little more, so that rounding never hides a pair that the program finds within reach.
        double largest = Math.abs(space.edges[axis][0]) + space.length(axis) + cutoff;
        reach[axis] = cutoff + 8 * Math.ulp(largest);
      }
    }
    interior = space.blockWithout(reach);
    home = new Target(space.rank, new double[Space.MOST_AXES], new int[space.axes], 0);
    List<Target> all = new ArrayList<>(List.of(home));
    List<Pair> found = new ArrayList<>();
    for (int axis = 0; axis < space.axes; axis++) {
      for (Target parent : List.copyOf(all)) {
        for (int distance = 1; reach[axis] > 0; distance++) {
          Target below = target(space, parent, axis, -distance, reach[axis]);
          Target above = target(space, parent, axis, distance, reach[axis]);
          if (!all.addAll(
              Stream.of(below, above).filter(it -> it.rank != NO_RANK).collect(toList()))) {
            break;
          }
          found.add(new Pair(parent, axis, below, above));
        }
      }
    }
    pairs = found.toArray(new Pair[0]);
    targets =
        all.stream().skip(1).sorted(Comparator.comparingInt(it -> it.rank)).toArray(Target[]::new);
  }

  /** Throws on all ranks or none. */
  static void check(Space space, double cutoff) throws MPIException {
    if (!Double.isFinite(cutoff) || cutoff < 0) {
      throw Errors.of(
          Constants.ERR_ARG, "cutoff is " + cutoff + ", not a finite distance of 0 or more");
    }
    Decomposition grid = space.decomposition;
    double blocks = 1;
    for (int axis = 0; axis < space.axes; axis++) {
      double shortest = space.length(axis) / grid.sizes[axis] * grid.shortest(axis);
      double along = 2 * Math.ceil(cutoff / shortest) + 1;
      blocks *= grid.periodic[axis] ? along : Math.min(along, grid.processes[axis]);
    }
    if (blocks > MOST_BLOCKS) {
      throw Errors.of(
          Constants.ERR_ARG,
          "cutoff "
              + cutoff
              + " reaches over "
              + MOST_BLOCKS
              + " blocks and periodic images; is it in the units of the box?");
    }
  }

  /** One that is out of reach, or beyond an open edge, has no rank and gets no particles. */
  private static Target target(Space space, Target parent, int axis, int step, double reach) {
    int parts = space.decomposition.processes[axis];
    int part = Shapes.coordinates(space.rank, space.decomposition.processes)[axis] + step;
    int[] steps = parent.steps.clone();
    steps[axis] = step;
    int rank = space.decomposition.neighbour(space.rank, steps);
    double offset = Math.floorDiv(part, parts) * space.length(axis);
    double nearFace = space.edges[axis][Math.floorMod(part, parts) + (step < 0 ? 1 : 0)] + offset;
    double plane = step < 0 ? nearFace + reach : nearFace - reach;
    double[] shift = parent.shift.clone();
    shift[axis] = -offset;
    boolean isInReach = step < 0 ? plane > space.lower[axis] : plane < space.upper[axis];
    return rank != NO_RANK && isInReach
        ? new Target(rank, shift, steps, plane)
        : new Target(NO_RANK, shift, steps, step * Double.POSITIVE_INFINITY);
  }

  /** Sets each target's rows, from among the first {@code count}. Returns how many all have. */
  int select(double[] positions, int count) throws MPIException {
    rows = Scratch.atLeast(rows, count);
    home.count = MeshNatives.listOutside(positions, count, interior, rows);
    int used = home.count;
    for (Pair pair : pairs) {
      Target parent = pair.parent;
      rows = Scratch.atLeast(rows, used + 2L * parent.count);
      long counts =
          MeshNatives.listBeyondPlanes(
              positions,
              space.axes,
              pair.axis,
              pair.below.plane,
              pair.above.plane,
              rows,
              parent.start,
              parent.count,
              used);
      pair.below.start = used;
      pair.below.count = (int) (counts >>> Integer.SIZE);
      pair.above.start = used + pair.below.count;
      pair.above.count = (int) counts;
      used = pair.above.start + pair.above.count;
    }
    return used - home.count;
  }

  /**
   * Checks the particles of the last selection. One that has strayed could have partners beyond the
   * ghosts, and silently miss them.
   */
  void requireInBlock(ParticleList particles) throws MPIException {
    int stray = MeshNatives.firstOutside(particles.positions(), space.block, rows, home.count);
    if (stray >= 0) {
      particles.requireFinite(stray);
      throw Errors.of(
          Constants.ERR_ARG,
          particles.describe(stray)
              + ", outside its rank's block from "
              + Arrays.toString(space.lower)
              + " to "
              + Arrays.toString(space.upper)
              + "; call migrate first");
    }
  }
}
