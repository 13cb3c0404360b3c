package mpi.mesh;

import mpi.MPIException;
import mpi.internal.support.Agreement;
import mpi.internal.support.AllReduce;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/**
 * Dot products and norms whose bits do not depend on how the elements are spread. All calls are
 * collective. Each takes this rank's fault, if it has one, and then throws on every rank.
 */
final class VectorSums {
  /** Squares that vanish cannot show in a sum above this. */
  private static final double SAFE_SQUARES = 0x1p-900;

  /** Brings the squares that matter back into the range of a double. */
  private static final double RESCALE = 0x1p600;

  private final Ranks comm;
  private final ExactSum sum = new ExactSum();
  private final long[] largest = new long[2];

  VectorSums(Ranks comm) {
    this.comm = comm;
  }

  double dot(double[] x, double[] y, @Nullable MPIException fault) throws MPIException {
    return scaledDot(x, y, 1, fault);
  }

  private double scaledDot(double[] x, double[] y, double scale, @Nullable MPIException fault)
      throws MPIException {
    sum.clear();
    if (fault == null) {
      sum.addProducts(x, y, scale);
    }
    return total(fault);
  }

  double norm(double[] x, @Nullable MPIException fault) throws MPIException {
    double squares = dot(x, x, fault);
    if (squares < SAFE_SQUARES || Double.isInfinite(squares)) {
      double scale = squares < SAFE_SQUARES ? RESCALE : 1 / RESCALE;
      return Math.sqrt(scaledDot(x, x, scale, null)) / scale;
    }
    return Math.sqrt(squares);
  }

  double norm1(double[] x, @Nullable MPIException fault) throws MPIException {
    sum.clear();
    if (fault == null) {
      sum.addMagnitudes(x);
    }
    return total(fault);
  }

  private double total(@Nullable MPIException fault) throws MPIException {
    reduce(AllReduce.SUM, sum.words, ExactSum.SPARE, fault);
    return sum.round();
  }

  /** The bits of magnitudes are in their order, with NaN last, which MPI's maximum may drop. */
  double normMax(double[] x, @Nullable MPIException fault) throws MPIException {
    long bits = 0;
    for (int i = 0; fault == null && i < x.length; i++) {
      bits = Math.max(bits, Double.doubleToRawLongBits(x[i]) & Long.MAX_VALUE);
    }
    largest[0] = bits;
    reduce(AllReduce.MAX, largest, 1, fault);
    return Double.longBitsToDouble(largest[0]);
  }

  private void reduce(AllReduce reduction, long[] words, int spare, @Nullable MPIException fault)
      throws MPIException {
    words[spare] = fault == null ? 0 : 1;
    reduction.run(comm, words);
    if (words[spare] > 0) {
      Agreement.share(comm, fault);
    }
  }
}
