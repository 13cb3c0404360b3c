package cartwheel.testing;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.management.ManagementFactory;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;
import mpi.MPI;

/** Repeats a test's round until the optimising compiler has compiled it, and then some more. */
public final class HotLoop {
  /** Overrides the quick start of other tests. */
  public static final String OPTIMISING_COMPILER = "-XX:TieredStopAtLevel=4";

  /** Makes a loop wait for the compiler, so that a busy host cannot change the outcome. */
  public static final String WAIT_FOR_COMPILER = "-Xbatch";

  private static final int ROUNDS_ALONE = 10_000;
  private static final int ROUNDS_TOGETHER = 20;
  private static final int OPTIMISED_BATCHES = 2;
  private static final int MOST_BATCHES = 20;

  /** One round of calls, which checks its own results. */
  public interface Round {
    void run(int number) throws Exception;
  }

  private HotLoop() {}

  /**
   * Takes two rounds of one class, on COMM_SELF and on COMM_WORLD. Most run alone, since waiting
   * for another rank is slow on a busy host. Collective.
   */
  public static void run(Round alone, Round together) throws Exception {
    int optimised = 0;
    for (int batch = 0; optimised < OPTIMISED_BATCHES; batch++) {
      assertTrue(batch < MOST_BATCHES, "the optimising compiler never compiled the round");
      boolean[] everywhere = {isOptimised(together.getClass())};
      MPI.COMM_WORLD.allReduce(everywhere, 1, MPI.BOOLEAN, MPI.LAND);
      optimised += everywhere[0] ? 1 : 0;
      repeat(together, ROUNDS_TOGETHER);
      repeat(alone, ROUNDS_ALONE);
      System.gc();
    }
  }

  private static void repeat(Round round, int times) throws Exception {
    for (int number = 0; number < times; number++) {
      round.run(number);
    }
  }

  /** Each line of the list has an id, a tier, a state that is 0 while in use, and a method. */
  private static boolean isOptimised(Class<?> round) throws JMException {
    ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
    Object list =
        ManagementFactory.getPlatformMBeanServer().invoke(commands, "compilerCodelist", null, null);
    return Pattern.compile("(?m)^\\d+ 4 0 " + Pattern.quote(round.getName() + ".run("))
        .matcher(list.toString())
        .find();
  }
}
