package cartwheel.launch;

import cartwheel.testing.Launch;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The JVM implements these exceptions with signals, which MPI's network libraries would take. */
@Tag("matrix")
class SignalsTest {
  public static final class Faults {
    private static final int ROUNDS = 2_000_000;
    private static final int RARELY = 100_000;

    public static void main(String[] args) throws MPIException {
      MPI.Init(args);
      int nulls = 0;
      int divisions = 0;
      long sum = 0;
      int[] cell = {1};
      for (int i = 1; i <= ROUNDS; i++) {
        try {
          sum += first(i % RARELY == 0 ? null : cell);
        } catch (NullPointerException e) {
          nulls++;
        }
        try {
          sum += RARELY / (i % RARELY);
        } catch (ArithmeticException e) {
          divisions++;
        }
      }
      boolean overflowed = false;
      try {
        sum += depth(Long.MAX_VALUE);
      } catch (StackOverflowError e) {
        overflowed = true;
      }
      MPI.COMM_WORLD.barrier();
      System.out.println("caught " + nulls + " " + divisions + " " + overflowed + ", sum " + sum);
      MPI.Finalize();
    }

    private static int first(int[] array) {
      return array[0];
    }

    private static long depth(long left) {
      return left == 0 ? 0 : 1 + depth(left - 1);
    }
  }

  @Test
  void theJvmKeepsItsHandlersWhateverTheSiteSets() {
    Launch.java(Faults.class)
        .env("UCX_ERROR_SIGNALS", "SEGV,FPE")
        .ranks(2)
        .run()
        .assertSuccess()
        .assertPrinted("caught 20 20 true");
  }
}
