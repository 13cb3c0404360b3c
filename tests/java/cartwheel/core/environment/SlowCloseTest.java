package cartwheel.core.environment;

import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertContains;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertFalse;

import cartwheel.testing.Launch;
import java.nio.file.Path;
import mpi.Intracomm;
import mpi.MPI;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A rank that throws inside a try block, and then waits in a collective close, says so. */
@Tag("no-jni-check")
class SlowCloseTest {
  static final class LeavesEarly {
    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      try (Intracomm prompt = COMM_WORLD.dup()) {
        prompt.barrier();
      }
      try (mpi.File file = new mpi.File(COMM_WORLD, args[0], MPI.MODE_CREATE | MPI.MODE_WRONLY)) {
        if (rank() == 1) {
          throw new IllegalStateException("only on this rank");
        }
        COMM_WORLD.recv(null, 0, MPI.INT, 1, 0);
        file.sync();
      }
    }
  }

  @Test
  void withItsRankAndStack(@TempDir Path folder) {
    Launch launch =
        Launch.java(LeavesEarly.class, folder.resolve("data").toString())
            .ranks(2)
            .jvmArgs("-Dcartwheel.close.warning=1");
    try (Launch.Running job = launch.start()) {
      String output = job.awaitOutput("LeavesEarly.main(").output();
      assertContains(output, "rank 1", "File.close");
      assertFalse(output.contains("Comm.close") || output.contains("rank 0"), output);
    }
  }
}
