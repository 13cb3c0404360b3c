package cartwheel.grid;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.testing.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("no-jni-check")
class LennardJonesTest {
  @TempDir Path folder;

  private List<String> run(int ranks, String... args) {
    return Launch.java("LennardJones", args)
        .directory(folder)
        .ranks(ranks)
        .run()
        .assertSuccess()
        .lines();
  }

  private static double energy(String kind, String line) {
    return Double.parseDouble(line.replaceFirst(".* " + kind + " energy ([^,]*),.*", "$1"));
  }

  /** The crystals have collided, and the total has hardly changed. */
  private static void assertConservesEnergy(List<String> lines) {
    double converted = energy("kinetic", lines.get(0)) - energy("kinetic", lines.get(1));
    assertTrue(converted > 100, lines::toString);
    assertEquals(energy("total", lines.get(0)), energy("total", lines.get(1)), converted / 100);
  }

  private void assertSamePictures(String one, String other) throws IOException {
    assertArrayEquals(
        Files.readAllBytes(folder.resolve(one)), Files.readAllBytes(folder.resolve(other)));
  }

  @Test
  void aRunRestartedOnOtherRanksEndsLikeOneOnASingleRank() throws IOException {
    List<String> alone = run(1, "400", "alone.png");
    assertConservesEnergy(alone);
    run(1, "300", "early.png", "saved.npy");
    assertEquals(alone.get(1), run(3, "100", "restarted.png", "saved.npy").get(1));
    assertSamePictures("alone.png", "restarted.png");
  }

  @Test
  @Tag("heavy")
  void oneToSevenRanksGiveTheSameBits() throws IOException {
    List<String> alone = run(1, "2000", "alone.png");
    assertConservesEnergy(alone);
    for (int ranks = 2; ranks <= 7; ranks++) {
      assertEquals(alone, run(ranks, "2000", "shared.png"));
      assertSamePictures("alone.png", "shared.png");
    }
  }
}
