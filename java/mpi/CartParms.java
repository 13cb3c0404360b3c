package mpi;

import java.util.Arrays;

/** A process grid: its shape, which axes wrap around, and where this rank is. */
public final class CartParms {
  private final int[] dims;
  private final boolean[] periods;
  private final int[] coords;

  /** The bit at which each axis starts in packed coordinates, and at which the last one ends. */
  private final int[] bits;

  /** From the lengths, then the periodic flags, then the coordinates. */
  CartParms(int[] joined) {
    int axes = joined.length / 3;
    dims = Arrays.copyOf(joined, axes);
    coords = Arrays.copyOfRange(joined, 2 * axes, 3 * axes);
    periods = new boolean[axes];
    bits = new int[axes + 1];
    for (int axis = 0; axis < axes; axis++) {
      periods[axis] = joined[axes + axis] != 0;
      bits[axis + 1] = bits[axis] + Integer.SIZE - Integer.numberOfLeadingZeros(dims[axis] - 1);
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

  /** Reads the bit fields of {@code plan/cart.rs}. */
  int[] unpack(long packed) {
    // Spelt out for the usual grids, so that the compiler can do without the array.
    if (dims.length == 2) {
      return new int[] {field(packed, 0), field(packed, 1)};
    }
    if (dims.length == 3) {
      return new int[] {field(packed, 0), field(packed, 1), field(packed, 2)};
    }
    int[] unpacked = new int[dims.length];
    for (int axis = 0; axis < unpacked.length; axis++) {
      unpacked[axis] = field(packed, axis);
    }
    return unpacked;
  }

  private int field(long packed, int axis) {
    return (int) ((packed & ((1L << bits[axis + 1]) - 1)) >> bits[axis]);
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
