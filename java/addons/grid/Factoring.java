package mpi.grid;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the cheapest way to write a number as a product with one factor for each axis. */
final class Factoring {
  static final long FORBIDDEN = Long.MAX_VALUE;

  /** The price of a factor on an axis, or {@link #FORBIDDEN}. */
  interface Cost {
    long of(int axis, int factor);
  }

  private Factoring() {}

  /** The factors of least total cost, larger ones first among equals; null if there are none. */
  static int @Nullable [] cheapest(int number, int axes, Cost cost) {
    int[] divisors = divisors(number);
    // least[d] is the cheapest way to spread divisors[d] over the axes after the current one.
    long[] least = new long[divisors.length];
    Arrays.fill(least, 1, least.length, FORBIDDEN);
    int[][] choice = new int[axes][divisors.length];
    for (int axis = axes - 1; axis >= 0; axis--) {
      long[] next = new long[divisors.length];
      Arrays.fill(next, FORBIDDEN);
      for (int factor : divisors) {
        long price = cost.of(axis, factor);
        for (int rest = 0; price != FORBIDDEN && rest < divisors.length; rest++) {
          if (least[rest] == FORBIDDEN || number / factor % divisors[rest] != 0) {
            continue;
          }
          int whole = Arrays.binarySearch(divisors, factor * divisors[rest]);
          if (price + least[rest] <= next[whole]) {
            next[whole] = price + least[rest];
            choice[axis][whole] = factor;
          }
        }
      }
      least = next;
    }
    if (least[divisors.length - 1] == FORBIDDEN) {
      return null;
    }
    int[] factors = new int[axes];
    int rest = number;
    for (int axis = 0; axis < axes; axis++) {
      factors[axis] = choice[axis][Arrays.binarySearch(divisors, rest)];
      rest /= factors[axis];
    }
    return factors;
  }

  private static int[] divisors(int number) {
    return IntStream.rangeClosed(1, (int) Math.sqrt(number))
        .filter(small -> number % small == 0)
        .flatMap(small -> IntStream.of(small, number / small))
        .distinct()
        .sorted()
        .toArray();
  }
}
