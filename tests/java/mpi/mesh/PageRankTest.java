package mpi.mesh;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("no-jni-check")
class PageRankTest {
  private static List<String> ranking(int ranks) {
    String file = Project.root().resolve("examples/pagerank/network.graph").toString();
    return Launch.java("PageRank", file, "60").ranks(ranks).run().assertSuccess().lines();
  }

  private static void assertScore(int vertex, double score, String line) {
    String start = "vertex " + vertex + " ";
    assertTrue(line.startsWith(start), line);
    assertEquals(score, Double.parseDouble(line.substring(start.length())), 1e-9);
  }

  @Test
  void theRankingIsRightAndTheSameOnAnyNumberOfRanks() {
    List<String> alone = ranking(1);
    // From solving the linear system with NumPy.
    assertScore(1, 0.10994516239567978, alone.get(0));
    assertScore(4, 0.04232391648327186, alone.get(1));
    assertScore(9, 0.04070181201033875, alone.get(2));
    assertScore(42, 0.00253592561284869, alone.get(59));
    assertEquals(alone, ranking(3));
    assertEquals(alone, ranking(4));
  }
}
