package mpi.mesh;

import java.util.Arrays;

/**
 * Keys in ascending order, each with the place that it came from. Equal keys keep their order.
 *
 * <p>This is a radix sort: the JDK cannot sort primitives with a payload, and the time is linear.
 */
final class SortedKeys {
  private static final int DIGIT_BITS = 11;
  private static final int DIGITS = 1 << DIGIT_BITS;

  final long[] keys;
  final int[] origins;

  /** Takes over {@code unsorted}, and leaves it in no particular order. */
  SortedKeys(long[] unsorted) {
    long[] current = unsorted;
    int[] places = new int[current.length];
    Arrays.setAll(places, i -> i);
    long varying = 0;
    boolean ascending = true;
    for (int i = 1; i < current.length; i++) {
      varying |= current[i] ^ current[0];
      ascending &= current[i - 1] <= current[i];
    }
    long[] spare = new long[ascending ? 0 : current.length];
    int[] sparePlaces = new int[spare.length];
    while (!ascending && varying != 0) {
      int shift = Long.numberOfTrailingZeros(varying);
      varying &= ~((DIGITS - 1L) << shift);
      distribute(current, places, shift, spare, sparePlaces);
      long[] emptied = current;
      int[] emptiedPlaces = places;
      current = spare;
      places = sparePlaces;
      spare = emptied;
      sparePlaces = emptiedPlaces;
    }
    keys = current;
    origins = places;
  }

  /** Whether the key at {@code i} is the same as the one before. */
  boolean repeats(int i) {
    return i > 0 && keys[i] == keys[i - 1];
  }

  private static void distribute(long[] from, int[] places, int shift, long[] to, int[] toPlaces) {
    int[] next = new int[DIGITS + 1];
    for (long key : from) {
      next[digit(key, shift) + 1]++;
    }
    for (int digit = 1; digit < DIGITS; digit++) {
      next[digit] += next[digit - 1];
    }
    for (int i = 0; i < from.length; i++) {
      int at = next[digit(from[i], shift)]++;
      to[at] = from[i];
      toPlaces[at] = places[i];
    }
  }

  private static int digit(long key, int shift) {
    return (int) ((key ^ Long.MIN_VALUE) >>> shift) & (DIGITS - 1);
  }
}
