package mpi.grid;

import java.util.Arrays;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Errors;

/** Lists of rows that are kept from call to call, so that a steady one allocates nothing. */
final class Scratch {
  static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  private Scratch() {}

  /** The list itself, or a copy with room to spare. */
  static int[] atLeast(int[] list, long length) throws MPIException {
    if (length <= list.length) {
      return list;
    }
    if (length > LONGEST_ARRAY) {
      throw Errors.of(
          Constants.ERR_COUNT,
          "a rank would have to list " + length + " particles, more than an array holds");
    }
    return Arrays.copyOf(list, (int) Math.min(LONGEST_ARRAY, withSpare(length)));
  }

  static long withSpare(long length) {
    return length + length / 4 + 64;
  }
}
