package cartwheel.grid;

import static org.junit.jupiter.api.Assertions.fail;

import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import java.util.function.ToLongBiFunction;
import mpi.grid.Block;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;

/** Values made from global coordinates, so that any misplaced cell shows. */
final class Pattern {
  private final Halo halo;
  private final Grid grid;
  private final int salt;

  Pattern(Halo halo, int salt) {
    this.halo = halo;
    this.salt = salt;
    grid = halo.grid();
  }

  /** The place of a value in the whole grid, in C order, after wrapping. */
  int position(int[] cell, int value) {
    int position = 0;
    for (int axis = 0; axis < cell.length; axis++) {
      position = position * grid.size(axis) + Math.floorMod(cell[axis], grid.size(axis));
    }
    return position * halo.values() + value;
  }

  /** The value at a position. The files that NumPy writes for the tests use the same formula. */
  int valueAt(int position) {
    return (int) ((position * 7919L + salt) % 100_003) - 50_000;
  }

  /** What a rank's ghost holds at first: unlike its owner, and unlike other ranks' ghosts. */
  int stale(int rank, int[] cell, int value) {
    return Math.floorMod((Arrays.hashCode(cell) * 31 + value) * 613 + rank * 101 + salt, 9973)
        - 5000;
  }

  private int initial(int[] cell, int value) {
    return grid.block().contains(cell)
        ? valueAt(position(cell, value))
        : stale(grid.rank(), cell, value);
  }

  /** Whether a cell near a block is one of the ghosts that the halo ties to an owner. */
  boolean isLiveGhost(Block block, int[] cell) {
    int outside = 0;
    for (int axis = 0; axis < cell.length; axis++) {
      if (!grid.isPeriodic(axis) && (cell[axis] < 0 || cell[axis] >= grid.size(axis))) {
        return false;
      }
      outside += cell[axis] < block.start(axis) || cell[axis] >= block.end(axis) ? 1 : 0;
    }
    return outside == 1 || (outside > 1 && halo.stencil() == Stencil.BOX);
  }

  /** Visits each value of each cell and ghost of a block. */
  void forEach(Block block, ObjIntConsumer<int[]> visit) {
    visitFrom(0, new int[grid.axes()], block, visit);
  }

  private void visitFrom(int axis, int[] cell, Block block, ObjIntConsumer<int[]> visit) {
    if (axis == cell.length) {
      for (int value = 0; value < halo.values(); value++) {
        visit.accept(cell, value);
      }
      return;
    }
    int width = halo.width(axis);
    for (cell[axis] = block.start(axis) - width;
        cell[axis] < block.end(axis) + width;
        cell[axis]++) {
      visitFrom(axis + 1, cell, block, visit);
    }
  }

  Field fill(Field field) {
    forEach(
        grid.block(), (cell, value) -> field.set(halo.index(cell) + value, initial(cell, value)));
    return field;
  }

  Field doubles() {
    return fill(new Field(double.class, Field.Storage.ARRAY, halo.length()));
  }

  void assertUnchanged(Field field) {
    assertHolds(field, this::initial);
  }

  /** Asserts that the owned cells are this pattern's, and the ghosts still another's. */
  void assertOwnedOver(Pattern earlier, Field field) {
    assertHolds(
        field,
        (cell, value) -> (grid.block().contains(cell) ? this : earlier).initial(cell, value));
  }

  void assertExchanged(Field field) {
    assertExchangedOver(this, field);
  }

  /** Asserts that the live ghosts are this pattern's, and all else another's. */
  void assertExchangedOver(Pattern rest, Field field) {
    assertHolds(
        field,
        (cell, value) ->
            isLiveGhost(grid.block(), cell)
                ? valueAt(position(cell, value))
                : rest.initial(cell, value));
  }

  void assertHolds(Field field, ToLongBiFunction<int[], Integer> expected) {
    forEach(
        grid.block(),
        (cell, value) -> {
          long wanted = field.narrow(expected.applyAsLong(cell, value));
          long found = field.get(halo.index(cell) + value);
          if (wanted != found) {
            fail(
                String.format(
                    "%s, %s, salt %d, %s: value %d of cell %s is %d, not %d",
                    grid,
                    halo.stencil(),
                    salt,
                    field.data.getClass().getSimpleName(),
                    value,
                    Arrays.toString(cell),
                    found,
                    wanted));
          }
        });
  }
}
