package mpi.mesh;

import static java.lang.Double.MAX_VALUE;
import static java.lang.Double.MIN_VALUE;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ExactSumTest {
  private static double sum(double... terms) {
    double[] ones = new double[terms.length];
    Arrays.fill(ones, 1);
    ExactSum sum = new ExactSum();
    sum.addProducts(terms, ones, 1);
    return sum.round();
  }

  @Test
  void roundsOnceToTheNearestAndTiesToEven() {
    assertEquals(1, sum(1e300, 1, -1e300));
    assertEquals(1, sum(1, 0x1p-53));
    assertEquals(Math.nextUp(1.0), sum(1, 0x1p-53, MIN_VALUE));
    assertEquals(-1 - 0x1p-51, sum(-1, -0x1p-52, -0x1p-53));
    assertEquals(-MIN_VALUE, sum(MIN_VALUE, -2 * MIN_VALUE));
    assertEquals(MAX_VALUE, sum(MAX_VALUE, MAX_VALUE, -MAX_VALUE));
    assertEquals(NEGATIVE_INFINITY, sum(-MAX_VALUE, -MAX_VALUE));
    assertEquals(POSITIVE_INFINITY, sum(POSITIVE_INFINITY, -MAX_VALUE));
    assertEquals(Double.NaN, sum(POSITIVE_INFINITY, NEGATIVE_INFINITY));
    assertEquals(0, sum());
  }

  @Test
  void manyOfTheLargestDigitsDoNotOverflow() {
    for (int exponent = 0; exponent < 32; exponent++) {
      double[] terms = new double[1 << 13];
      Arrays.fill(terms, Math.scalb(Math.nextDown(2.0), exponent));
      assertEquals(terms.length * terms[0], sum(terms));
    }
  }

  @Test
  void agreesWithBigDecimal() {
    Random random = new Random(16);
    for (int trial = 0; trial < 300; trial++) {
      int least = random.nextInt(2000) - 1100;
      int span = 1 + random.nextInt(120);
      double[] terms = new double[random.nextInt(30)];
      Arrays.setAll(terms, at -> Math.scalb(random.nextGaussian(), least + random.nextInt(span)));
      assertEquals(SparseMatrixTest.exactSum(terms), sum(terms), () -> Arrays.toString(terms));
    }
  }
}
