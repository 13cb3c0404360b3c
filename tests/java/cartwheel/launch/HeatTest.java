package cartwheel.launch;

import static cartwheel.launch.Runs.checksum;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The heat example gives the same bits on any number of ranks as its C twin does on one. */
@Tag("no-jni-check")
class HeatTest {
  @TempDir Path folder;

  /** The twin takes 20 batches of steps. */
  static String checksumFromC(int size, int steps) {
    Path twin = InstalledMpi.underTest().compileC(Path.of("benchmarks/heat/heat.c"));
    return checksum(Launch.command(twin.toString(), "" + size, "" + steps / 20).ranks(1).run());
  }

  private Launch heat(int ranks, String... args) {
    return Launch.java("Heat", args).directory(folder).ranks(ranks);
  }

  @Test
  void theChecksumDoesNotDependOnTheRanks() {
    String expected = checksumFromC(67, 40);
    for (int ranks : new int[] {1, 3, 6}) {
      assertEquals(expected, checksum(heat(ranks, "67", "40").run()), ranks + " ranks");
    }
  }

  /** The run of scripts/demo. Every release must print this. */
  @Test
  void theDemoKeepsItsChecksum() {
    assertEquals("55a8de5b0b4ac519", checksum(heat(4).run()));
  }

  @Test
  void someRanksMayHaveNoCells() {
    assertEquals(checksumFromC(2, 20), checksum(heat(3, "2", "20").run()));
  }

  @Test
  @Tag("matrix")
  void itShowsProgressAndDrawsTheWheel() throws IOException {
    heat(4, "101", "20", "a b.png").run().assertSuccess().assertPrinted("step 10 of 20");
    BufferedImage picture = ImageIO.read(folder.resolve("a b.png").toFile());
    assertEquals(101, picture.getWidth());
    assertEquals(101, picture.getHeight());
    assertTrue(red(picture, 50, 50) > 200 && red(picture, 5, 5) < 50, "a hot hub, a cold corner");
  }

  @Test
  @Tag("project")
  void badArgumentsGetTheUsage() {
    heat(2, "large").run().assertFailure().assertPrinted("usage: Heat");
  }

  private static int red(BufferedImage picture, int x, int y) {
    return (picture.getRGB(x, y) >> 16) & 0xff;
  }
}
