package mpi.grid;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Lists the directions in which a halo's cells travel, in the same order on every rank. */
final class Routes {
  private final Layout layout;
  private final int[] steps;
  private final IntStream.Builder table = IntStream.builder();

  private Routes(Layout layout) {
    this.layout = layout;
    steps = new int[layout.widths.length];
  }

  /** For each direction: the rank sent to, the rank received from, and the step on each axis. */
  static int[] table(Layout layout, Stencil stencil) {
    Routes routes = new Routes(layout);
    routes.addFrom(0, stencil == Stencil.STAR ? 1 : layout.widths.length);
    return routes.table.build().toArray();
  }

  /** Adds every direction that steps along at most {@code moves} of the axes from this one on. */
  private void addFrom(int axis, int moves) {
    if (axis == steps.length) {
      add();
      return;
    }
    Decomposition grid = layout.decomposition;
    boolean hasNeighbours = grid.periodic[axis] || grid.processes[axis] > 1;
    int reach = moves > 0 && hasNeighbours && layout.widths[axis] > 0 ? 1 : 0;
    for (int step = -reach; step <= reach; step++) {
      steps[axis] = step;
      addFrom(axis + 1, moves - Math.abs(step));
    }
  }

  private void add() {
    if (Arrays.stream(steps).anyMatch(step -> step != 0)) {
      int[] backwards = Arrays.stream(steps).map(step -> -step).toArray();
      table.add(layout.decomposition.neighbour(layout.rank, steps));
      table.add(layout.decomposition.neighbour(layout.rank, backwards));
      Arrays.stream(steps).forEach(table);
    }
  }
}
