package mpi.grid;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How the cells of a grid are dealt to the ranks of a process grid, numbered in C order. */
final class Decomposition {
  /** Keeps every sum of face areas, and the bytes of a field, within a long. */
  static final long MAX_CELLS = 1L << 56;

  static final int NO_RANK = -1;

  final int[] sizes;
  final boolean[] periodic;
  final int[] processes;

  Decomposition(int[] sizes, boolean[] periodic, int[] processes) {
    this.sizes = sizes;
    this.periodic = periodic;
    this.processes = processes;
  }

  /**
   * The process grid with the least halo surface, or null if none gives each rank a cell. Entries
   * of {@code fixed} that are not 0 stay. Ties cut earlier axes, whose faces are closer to
   * contiguous. Periodicity adds the same two outer faces to every candidate, so it has no say.
   */
  static int @Nullable [] chooseProcesses(int[] sizes, int[] fixed, int ranks) {
    long cells = Shapes.product(sizes);
    return Factoring.cheapest(
        ranks,
        sizes.length,
        (axis, parts) ->
            parts > sizes[axis] || (fixed[axis] != 0 && parts != fixed[axis])
                ? Factoring.FORBIDDEN
                : (parts - 1) * (cells / sizes[axis]));
  }

  int axes() {
    return sizes.length;
  }

  int ranks() {
    return (int) Shapes.product(processes);
  }

  /** The cells of the shortest block along an axis. The first few blocks may have one more. */
  int shortest(int axis) {
    return sizes[axis] / processes[axis];
  }

  /** The cells on a face of the smallest block, for each axis that the face is across. */
  long[] faceAreas() {
    int[] smallest = block(ranks() - 1).sizes();
    long[] areas = new long[axes()];
    Arrays.setAll(areas, axis -> Shapes.product(smallest) / smallest[axis]);
    return areas;
  }

  Block block(int rank) {
    int[] at = Shapes.coordinates(rank, processes);
    int[] start = new int[axes()];
    int[] size = new int[axes()];
    for (int axis = 0; axis < axes(); axis++) {
      start[axis] = start(axis, at[axis]);
      size[axis] = start(axis, at[axis] + 1) - start[axis];
    }
    return new Block(start, size);
  }

  /** The first cell of a part along an axis. The part after the last gives the size. */
  int start(int axis, int part) {
    return part * shortest(axis) + Math.min(part, sizes[axis] % processes[axis]);
  }

  /** The rank that owns a cell, or {@link #NO_RANK} beyond an open edge. */
  int owner(int[] cell) {
    int[] at = new int[axes()];
    for (int axis = 0; axis < axes(); axis++) {
      int wrapped = Math.floorMod(cell[axis], sizes[axis]);
      if (wrapped != cell[axis] && !periodic[axis]) {
        return NO_RANK;
      }
      int longer = sizes[axis] % processes[axis];
      at[axis] =
          wrapped < start(axis, longer)
              ? wrapped / (shortest(axis) + 1)
              : (wrapped - longer) / shortest(axis);
    }
    return (int) Shapes.index(at, processes);
  }

  /** The rank that lies {@code steps} from another, or {@link #NO_RANK} beyond an open edge. */
  int neighbour(int rank, int[] steps) {
    int[] at = Shapes.coordinates(rank, processes);
    for (int axis = 0; axis < axes(); axis++) {
      int moved = at[axis] + steps[axis];
      at[axis] = Math.floorMod(moved, processes[axis]);
      if (at[axis] != moved && !periodic[axis]) {
        return NO_RANK;
      }
    }
    return (int) Shapes.index(at, processes);
  }
}
