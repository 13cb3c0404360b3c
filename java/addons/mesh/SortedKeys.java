package mpi.mesh;

import java.util.Arrays;

/**
 * Keys in ascending order, each with the place that it came from. Equal keys keep their order.
 *
 * <p>The JDK cannot sort primitives with a payload. This radix sort starts from the highest digit,
 * so that after one pass over a large array the rest happens in the cache.
 */
final class SortedKeys {
  private static final int MOST_DIGIT_BITS = 10;
  private static final int FEW = 24;

  final long[] keys;
  final int[] origins;

  /** Leaves {@code unsorted} as it is. */
  SortedKeys(long[] unsorted) {
    keys = new long[unsorted.length];
    origins = new int[unsorted.length];
    int[] places = new int[unsorted.length];
    Arrays.setAll(places, i -> i);
    sortInto(0, unsorted, places);
  }

  /** Whether the key at {@code i} is the same as the one before. */
  boolean repeats(int i) {
    return i > 0 && keys[i] == keys[i - 1];
  }

  /** Puts some keys and their places, in order, into the result from {@code start} on. */
  private void sortInto(int start, long[] some, int[] places) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (long key : some) {
      least = Math.min(least, key);
      greatest = Math.max(greatest, key);
    }
    int digitBits = Math.min(MOST_DIGIT_BITS, bitLength(some.length));
    int shift = Math.max(0, bitLength(greatest - least) - digitBits);
    int[] ends = new int[(1 << digitBits) + 1];
    for (long key : some) {
      ends[(int) ((key - least) >>> shift) + 1]++;
    }
    ends[0] = start;
    for (int digit = 1; digit < ends.length; digit++) {
      ends[digit] += ends[digit - 1];
    }
    for (int i = 0; i < some.length; i++) {
      int at = ends[(int) ((some[i] - least) >>> shift)]++;
      keys[at] = some[i];
      origins[at] = places[i];
    }
    // With no shift, the keys that share a digit are equal.
    for (int digit = 0; shift > 0 && digit < ends.length - 1; digit++) {
      sortRange(digit == 0 ? start : ends[digit - 1], ends[digit]);
    }
  }

  private void sortRange(int start, int end) {
    if (end - start > FEW) {
      sortInto(
          start, Arrays.copyOfRange(keys, start, end), Arrays.copyOfRange(origins, start, end));
      return;
    }
    for (int next = start + 1; next < end; next++) {
      long key = keys[next];
      int origin = origins[next];
      int at = next;
      for (; at > start && keys[at - 1] > key; at--) {
        keys[at] = keys[at - 1];
        origins[at] = origins[at - 1];
      }
      keys[at] = key;
      origins[at] = origin;
    }
  }

  /** Of an unsigned number. */
  private static int bitLength(long number) {
    return Long.SIZE - Long.numberOfLeadingZeros(number);
  }
}
