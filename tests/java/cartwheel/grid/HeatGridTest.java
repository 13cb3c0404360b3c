package cartwheel.grid;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.testing.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeatGridTest {
  @TempDir Path folder;

  private Launch.Result run(int ranks, String main, String... args) {
    return Launch.java(main, args).directory(folder).ranks(ranks).run().assertSuccess();
  }

  @Test
  void aRunRestartedOnOtherRanksEndsLikeThePlainExample() throws IOException {
    String checksum =
        run(1, "Heat", "61", "250", "plain.png").lines().stream()
            .filter(line -> line.startsWith("checksum "))
            .findFirst()
            .orElseThrow();
    run(3, "HeatGrid", "61", "130", "early.png", "saved").assertPrinted("saved step 130");
    run(4, "HeatGrid", "61", "250", "grid.png", "saved")
        .assertPrinted("restarted from step 130")
        .assertPrinted(checksum);
    assertEquals(List.of("step-250.npy"), SharedFolder.names(folder.resolve("saved")));
    assertArrayEquals(
        Files.readAllBytes(folder.resolve("plain.png")),
        Files.readAllBytes(folder.resolve("grid.png")));
  }
}
