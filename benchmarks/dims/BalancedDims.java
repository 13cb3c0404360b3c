import java.util.Locale;
import java.util.Random;
import mpi.CartComm;
import mpi.MPI;
import mpi.MPIException;

/** Looks for the slowest createDims in up to 8 axes, among counts that are prime or divide well. */
public final class BalancedDims {
  private static final int[] HARD = {
    2147483647, 2095133040, 2113511400, 1837835999, 1396755360, 1 << 30
  };
  private static final int[] PRIMES = {2, 2, 2, 2, 3, 3, 3, 5, 5, 7, 11, 13, 17, 19, 23, 97, 1009};

  private BalancedDims() {}

  private static int smooth(Random random) {
    long count = 1;
    for (long next = 1; next <= Integer.MAX_VALUE; next *= PRIMES[random.nextInt(PRIMES.length)]) {
      count = next;
    }
    return (int) count;
  }

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    Random random = new Random(1);
    long worst = 0;
    String where = "";
    for (int trial = 0; trial < 2000; trial++) {
      int count = trial < HARD.length ? HARD[trial] : smooth(random);
      for (int axes = 1; axes <= 8; axes++) {
        long best = Long.MAX_VALUE;
        for (int repeat = 0; repeat < 3; repeat++) {
          long start = System.nanoTime();
          CartComm.createDims(count, new int[axes]);
          best = Math.min(best, System.nanoTime() - start);
        }
        if (best > worst) {
          worst = best;
          where = count + " in " + axes + " axes";
        }
      }
    }
    System.out.printf(Locale.ROOT, "slowest createDims: %.2f ms, for %s%n", worst / 1e6, where);
    MPI.Finalize();
  }
}
