import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpi.MPI;
import mpi.MPIException;
import mpi.tasks.TaskPool;

/**
 * Finds the primes of the form 2^p - 1: {@code Mersenne [LARGEST_P [JOURNAL]]}.
 *
 * <p>The work is very uneven: most exponents are refused in a microsecond, and a prime one of
 * 10,000 takes a second. With a journal, a search that is killed or extended goes on where it was.
 */
public final class Mersenne {
  private Mersenne() {}

  public static void main(String[] args) throws MPIException {
    if (args.length > 2 || (args.length > 0 && !args[0].matches("\\d{1,8}"))) {
      System.err.println("usage: Mersenne [LARGEST_P [JOURNAL]]");
      System.exit(2);
    }
    int largest = args.length > 0 ? Integer.parseInt(args[0]) : 5000;
    Path journal = args.length > 1 ? Path.of(args[1]) : null;
    List<Integer> exponents =
        IntStream.rangeClosed(2, largest).boxed().collect(Collectors.toList());
    MPI.Init(args);
    TaskPool.run(
        MPI.COMM_WORLD,
        journal,
        pool -> {
          List<Boolean> verdicts = pool.map(exponents, Mersenne::givesPrime);
          for (int i = 0; i < exponents.size(); i++) {
            if (verdicts.get(i)) {
              System.out.println("2^" + exponents.get(i) + " - 1 is prime");
            }
          }
        });
    MPI.Finalize();
  }

  /** The Lucas-Lehmer test. */
  private static boolean givesPrime(int p) {
    for (int divisor = 2; divisor * divisor <= p; divisor++) {
      if (p % divisor == 0) {
        return false;
      }
    }
    BigInteger candidate = BigInteger.ONE.shiftLeft(p).subtract(BigInteger.ONE);
    BigInteger term = BigInteger.valueOf(4);
    for (int step = 2; step < p; step++) {
      term = term.pow(2).subtract(BigInteger.TWO).mod(candidate);
    }
    return p == 2 || term.signum() == 0;
  }
}
