package mpi.internal;

import org.jspecify.annotations.Nullable;

/** Ranges of ranks, as the natives for groups take them. */
public final class Ranges {
  private Ranges() {}

  /** Joins rows of {first, last, stride}. */
  public static int @Nullable [] flatten(int @Nullable [][] ranges) {
    if (ranges == null) {
      return null;
    }
    int[] flat = new int[3 * ranges.length];
    for (int row = 0; row < ranges.length; row++) {
      if (ranges[row] == null || ranges[row].length < 3) {
        throw Failures.raise(Constants.ERR_ARG, "ranges[" + row + "] is not {first, last, stride}");
      }
      System.arraycopy(ranges[row], 0, flat, 3 * row, 3);
    }
    return flat;
  }
}
