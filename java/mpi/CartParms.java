package mpi;

import java.util.Arrays;

/** A process grid: its shape, which axes wrap around, and where this rank is. */
public final class CartParms {
  private final int[] dims;
  private final boolean[] periods;
  private final int[] coords;

  /** From the lengths, then the periodic flags, then the coordinates. */
  CartParms(int[] joined) {
    int axes = joined.length / 3;
    dims = Arrays.copyOf(joined, axes);
    coords = Arrays.copyOfRange(joined, 2 * axes, 3 * axes);
    periods = new boolean[axes];
    for (int axis = 0; axis < axes; axis++) {
      periods[axis] = joined[axes + axis] != 0;
    }
  }

  /** Returns the number of axes. */
  public int getDimCount() {
    return dims.length;
  }

  /** Returns the number of ranks along axis {@code i}. */
  public int getDim(int i) {
    return dims[i];
  }

  /** Tells whether axis {@code i} wraps around. */
  public boolean getPeriod(int i) {
    return periods[i];
  }

  /** Returns this rank's coordinate on axis {@code i}. */
  public int getCoord(int i) {
    return coords[i];
  }

  String details() {
    return "dims "
        + Arrays.toString(dims)
        + ", periods "
        + Arrays.toString(periods)
        + ", coords "
        + Arrays.toString(coords);
  }

  @Override
  public String toString() {
    return "CartParms[" + details() + "]";
  }
}
