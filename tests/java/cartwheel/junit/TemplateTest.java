package cartwheel.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.platform.engine.TestExecutionResult.Status.FAILED;
import static org.junit.platform.engine.TestExecutionResult.Status.SUCCESSFUL;

import java.util.Map;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Parameterized, repeated and nested tests run in ranks, one invocation at a time. */
class TemplateTest {
  @Nested
  @MpiTest(ranks = 2)
  class SumTest {
    private int size;

    @BeforeEach
    void askForTheSize() throws MPIException {
      size = MPI.COMM_WORLD.getSize();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 20})
    void everyRankAdds(int value) throws MPIException {
      int[] sum = {value};
      MPI.COMM_WORLD.allReduce(sum, 1, MPI.INT, MPI.SUM);
      assertEquals(2 * value, sum[0]);
    }

    @Nested
    class Inner {
      @Test
      void inheritsTheRanks() {
        assertEquals(2, size);
      }

      @MpiTest(ranks = 3)
      void orHasItsOwn() {
        assertEquals(3, size);
      }
    }
  }

  @Tag(Suite.SPECIMEN)
  static class Specimens {
    @MpiTest(ranks = 2)
    @ParameterizedTest(name = "value {0}")
    @ValueSource(ints = {7, 1})
    void differsFromTheRank(int value) throws MPIException {
      assertNotEquals(value, MPI.COMM_WORLD.getRank());
    }

    @MpiTest(ranks = 2)
    @RepeatedTest(value = 2, name = "turn {currentRepetition}")
    void agreesOnTheTurn(RepetitionInfo turn) throws MPIException {
      int[] sum = {turn.getCurrentRepetition()};
      MPI.COMM_WORLD.allReduce(sum, 1, MPI.INT, MPI.SUM);
      assertEquals(2 * turn.getCurrentRepetition(), sum[0]);
    }
  }

  @Test
  @Tag("project")
  void eachInvocationHasItsOwnResult() {
    Suite suite = Suite.run(Specimens.class, Map.of());
    suite.assertEnded("value 7", SUCCESSFUL);
    suite.assertEnded("value 1", FAILED, "rank 1 of 2 failed");
    suite.assertEnded("turn 1", SUCCESSFUL);
    suite.assertEnded("turn 2", SUCCESSFUL);
    assertEquals(4, suite.tests(), "the methods do not also run as plain tests");
  }
}
