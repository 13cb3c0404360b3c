package mpi.grid;

import java.util.Arrays;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A box of cells in global coordinates, such as the cells that one rank owns. Immutable. */
public final class Block {
  private final int[] start;
  private final int[] size;

  Block(int[] start, int[] size) {
    this.start = start;
    this.size = size;
  }

  /** Returns the first coordinate along an axis. */
  public int start(int axis) {
    return start[axis];
  }

  /** Returns the coordinate just past the last one along an axis. */
  public int end(int axis) {
    return start[axis] + size[axis];
  }

  /** Returns the number of cells along an axis. */
  public int size(int axis) {
    return size[axis];
  }

  /** Returns the number of cells in the block. */
  public long cells() {
    return Shapes.product(size);
  }

  /**
   * Returns whether the block holds a cell.
   *
   * @param cell global coordinates, one for each axis
   * @throws IllegalArgumentException if there are more or fewer coordinates than axes
   */
  public boolean contains(int... cell) {
    Shapes.requireCoordinates(cell.length, size.length);
    for (int axis = 0; axis < size.length; axis++) {
      if (cell[axis] < start(axis) || cell[axis] >= end(axis)) {
        return false;
      }
    }
    return true;
  }

  int[] sizes() {
    return size.clone();
  }

  /** The start of this block, counted from the start of one that holds it. */
  int[] startWithin(Block outer) {
    int[] offsets = new int[size.length];
    Arrays.setAll(offsets, axis -> start[axis] - outer.start[axis]);
    return offsets;
  }

  /** The cells in both blocks, or null if there are none. */
  @Nullable Block intersect(Block other) {
    int[] first = new int[size.length];
    int[] count = new int[size.length];
    for (int axis = 0; axis < size.length; axis++) {
      first[axis] = Math.max(start(axis), other.start(axis));
      count[axis] = Math.min(end(axis), other.end(axis)) - first[axis];
      if (count[axis] <= 0) {
        return null;
      }
    }
    return new Block(first, count);
  }

  /** This block with one more axis, which runs from 0 to {@code count}. */
  Block withAxis(int count) {
    return new Block(Shapes.append(start, 0), Shapes.append(size, count));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Block
        && Arrays.equals(start, ((Block) other).start)
        && Arrays.equals(size, ((Block) other).size);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(start) + Arrays.hashCode(size);
  }

  /** Returns the ranges, as in {@code [0, 50) x [32, 64)}. */
  @Override
  public String toString() {
    StringJoiner ranges = new StringJoiner(" x ");
    for (int axis = 0; axis < size.length; axis++) {
      ranges.add("[" + start(axis) + ", " + end(axis) + ")");
    }
    return ranges.toString();
  }
}
