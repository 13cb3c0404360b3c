package mpi.grid;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stored array into tiles: boxes that are each one run of the file. Every rank takes a row
 * of consecutive tiles, one a round, so memory stays bounded and the file sees large plain writes.
 */
final class Tiling {
  private final boolean fortranOrder;

  /** The array's shape, slowest axis first. */
  private final int[] stored;

  /** The shape of a full tile, slowest axis first. */
  private final int[] tile;

  private final int[] tilesAlong;
  private final long rounds;

  Tiling(int[] shape, boolean fortranOrder, int ranks, int maxElements) {
    this.fortranOrder = fortranOrder;
    stored = reorder(shape);
    tile = new int[shape.length];
    tilesAlong = new int[shape.length];
    long room = Math.min(maxElements, divideUp(Shapes.product(shape), ranks));
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      tile[axis] = (int) Math.max(1, Math.min(room, stored[axis]));
      tilesAlong[axis] = (int) divideUp(stored[axis], tile[axis]);
      room /= stored[axis];
    }
    rounds = divideUp(Shapes.product(tilesAlong), ranks);
  }

  private static long divideUp(long number, long divisor) {
    return (number - 1) / divisor + 1;
  }

  private int[] reorder(int[] perAxis) {
    return fortranOrder ? Shapes.reversed(perAxis) : perAxis;
  }

  long rounds() {
    return rounds;
  }

  /** The elements of the largest tile. */
  int capacity() {
    return (int) Shapes.product(tile);
  }

  Tiles round(long round) {
    return rank -> tile(rank * rounds + round);
  }

  private @Nullable Block tile(long number) {
    if (number >= Shapes.product(tilesAlong)) {
      return null;
    }
    int[] start = Shapes.coordinates(number, tilesAlong);
    int[] size = new int[start.length];
    Arrays.setAll(start, axis -> start[axis] * tile[axis]);
    Arrays.setAll(size, axis -> Math.min(tile[axis], stored[axis] - start[axis]));
    return new Block(reorder(start), reorder(size));
  }

  /** The number of elements that are stored before a tile. */
  long offset(Block tile) {
    int[] start = new int[stored.length];
    Arrays.setAll(start, tile::start);
    return Shapes.index(reorder(start), stored);
  }
}
