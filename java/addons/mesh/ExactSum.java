package mpi.mesh;

import java.util.Arrays;

/**
 * Adds doubles without rounding, so that their order cannot matter. The sum is a whole number of
 * 2^-1074, the least double, in digits of 32 bits. Each digit is a long, which leaves room for
 * carries, so the sums of several ranks combine by adding their {@link #words}.
 */
final class ExactSum {
  private static final int DIGIT_BITS = 32;
  private static final long DIGIT_MASK = (1L << DIGIT_BITS) - 1;

  /** Enough for the largest double, 2^62 times over. */
  private static final int DIGITS = 68;

  private static final int FRACTION_BITS = 52;
  private static final int NOT_FINITE = 0x7ff;
  private static final int LEAST_EXPONENT = -1074;

  /** A term adds less than 2^52 to a digit. */
  private static final int TERMS_BETWEEN_CARRIES = 1 << 10;

  // After the digits come counts of the terms that are not finite, and a word for the caller.
  private static final int NANS = DIGITS;
  private static final int POSITIVE_INFINITIES = DIGITS + 1;
  private static final int NEGATIVE_INFINITIES = DIGITS + 2;
  static final int SPARE = DIGITS + 3;

  final long[] words = new long[SPARE + 1];

  void clear() {
    Arrays.fill(words, 0);
  }

  /** Adds each product, rounded to a double, after scaling both factors. */
  void addProducts(double[] x, double[] y, double scale) {
    for (int i = 0; i < x.length; carry()) {
      for (int end = i + Math.min(TERMS_BETWEEN_CARRIES, x.length - i); i < end; i++) {
        add((x[i] * scale) * (y[i] * scale));
      }
    }
  }

  void addMagnitudes(double[] x) {
    for (int i = 0; i < x.length; carry()) {
      for (int end = i + Math.min(TERMS_BETWEEN_CARRIES, x.length - i); i < end; i++) {
        add(Math.abs(x[i]));
      }
    }
  }

  private void add(double term) {
    long bits = Double.doubleToRawLongBits(term);
    int exponent = (int) (bits >>> FRACTION_BITS) & NOT_FINITE;
    if (exponent == NOT_FINITE) {
      words[Double.isNaN(term) ? NANS : term > 0 ? POSITIVE_INFINITIES : NEGATIVE_INFINITIES]++;
      return;
    }
    int isNormal = -exponent >>> 31;
    long magnitude = (bits & ((1L << FRACTION_BITS) - 1)) | (long) isNormal << FRACTION_BITS;
    long sign = bits >> 63;
    long significand = (magnitude ^ sign) - sign;
    int position = exponent - isNormal;
    int shift = position & (DIGIT_BITS - 1);
    int digit = position >>> 5;
    words[digit] += (significand << shift) & DIGIT_MASK;
    words[digit + 1] += significand >> (DIGIT_BITS - shift);
  }

  /** Leaves every digit from 0 to 2^32 - 1, except that the highest has the sign. */
  private void carry() {
    long carry = 0;
    for (int digit = 0; digit < DIGITS - 1; digit++) {
      carry += words[digit];
      words[digit] = carry & DIGIT_MASK;
      carry >>= DIGIT_BITS;
    }
    words[DIGITS - 1] += carry;
  }

  /** The double that is nearest to the sum. The sum is not to be used again until it is cleared. */
  double round() {
    double infinities =
        (words[POSITIVE_INFINITIES] > 0 ? Double.POSITIVE_INFINITY : 0)
            + (words[NEGATIVE_INFINITIES] > 0 ? Double.NEGATIVE_INFINITY : 0);
    if (words[NANS] > 0 || Double.isNaN(infinities)) {
      return Double.NaN;
    } else if (infinities != 0) {
      return infinities;
    }
    carry();
    if (words[DIGITS - 1] >= 0) {
      return roundMagnitude();
    }
    for (int digit = 0; digit < DIGITS; digit++) {
      words[digit] = -words[digit];
    }
    carry();
    return -roundMagnitude();
  }

  private double roundMagnitude() {
    // The leading 63 bits, of which the last also stands for all below, round as the whole would.
    long leading = 0;
    int position = DIGITS * DIGIT_BITS;
    for (int digit = DIGITS - 1; digit >= 0; digit--) {
      int taken = Math.min(DIGIT_BITS, Long.numberOfLeadingZeros(leading) - 1);
      int dropped = DIGIT_BITS - taken;
      boolean dropsOnes = (words[digit] & ((1L << dropped) - 1)) != 0;
      leading = leading << taken | words[digit] >>> dropped | (dropsOnes ? 1 : 0);
      position -= taken;
    }
    return Math.scalb((double) leading, position + LEAST_EXPONENT);
  }
}
