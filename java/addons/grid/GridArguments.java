package mpi.grid;

import java.util.Arrays;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Errors;
import org.jspecify.annotations.Nullable;

/** Checks the description of a grid. The ranks have agreed on it, so all of them throw or none. */
final class GridArguments {
  private GridArguments() {}

  /** A copy without the entries past the last axis, which are ignored as in {@code createCart}. */
  static int @Nullable [] first(int axes, int @Nullable [] values) {
    return values == null ? null : Arrays.copyOf(values, Math.min(axes, values.length));
  }

  static boolean @Nullable [] first(int axes, boolean @Nullable [] flags) {
    return flags == null ? null : Arrays.copyOf(flags, Math.min(axes, flags.length));
  }

  static Decomposition decompose(int[] sizes, boolean[] periodic, int[] fixed, int ranks)
      throws MPIException {
    if (sizes.length == 0 || Arrays.stream(sizes).anyMatch(size -> size < 1)) {
      throw Errors.of(
          Constants.ERR_ARG,
          "sizes are " + Arrays.toString(sizes) + ", but a grid needs axes of at least 1 cell");
    }
    requireOneForEachAxis("periodic", periodic.length, sizes.length);
    requireOneForEachAxis("processes", fixed.length, sizes.length);
    String grid = Shapes.text(sizes) + " cells";
    long cells = Shapes.product(sizes);
    if (cells > Decomposition.MAX_CELLS) {
      throw Errors.of(Constants.ERR_ARG, grid + " are more than the 2^56 that a grid can have");
    }
    if (ranks > cells) {
      throw Errors.of(Constants.ERR_DIMS, "there are more ranks, " + ranks + ", than the " + grid);
    }
    int[] processes = Decomposition.chooseProcesses(sizes, fixed, ranks);
    if (processes == null) {
      boolean free = Arrays.stream(fixed).allMatch(count -> count == 0);
      throw Errors.of(
          Constants.ERR_DIMS,
          String.format(
              "no process grid%s has %s ranks and gives each a block of the %s",
              free ? "" : " that matches processes " + Arrays.toString(fixed), ranks, grid));
    }
    return new Decomposition(sizes, periodic, processes);
  }

  private static void requireOneForEachAxis(String name, int given, int axes) throws MPIException {
    if (given != axes) {
      throw Errors.of(Constants.ERR_ARG, name + " has " + given + " entries for " + axes + " axes");
    }
  }
}
