package mpi.mesh;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("no-jni-check")
class SparseSolveTest {
  private static final String FILE =
      Project.root().resolve("examples/conjugate-gradients/network.mtx").toString();

  private static List<String> solve(int ranks, String... args) {
    return Launch.java("SparseSolve", args).ranks(ranks).run().assertSuccess().lines();
  }

  private static void assertLength(double expected, List<String> lines) {
    assertEquals(
        expected, Double.parseDouble(lines.get(2).replace("length of x ", "")), 1e-9 * expected);
  }

  @Test
  void theSolutionIsRightAndTheSameOnThreeRanks() {
    List<String> alone = solve(1, FILE);
    // From solving the linear system with NumPy.
    assertLength(25.5449998028, alone);
    assertEquals(alone, solve(3, FILE));
  }

  @Test
  @Tag("heavy")
  void oneToSevenRanksGiveTheSameBits() {
    List<String> alone = solve(1);
    // From the plate's eigenvectors, with NumPy.
    assertLength(42508.2937033, alone);
    for (int ranks = 2; ranks <= 7; ranks++) {
      assertEquals(alone, solve(ranks));
    }
  }
}
