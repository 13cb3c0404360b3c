package cartwheel.grid;

import cartwheel.testing.Launch;
import mpi.MPI;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;
import org.junit.jupiter.api.Test;

class SlowCloseTest {
  /** Rank 0 leaves its try block in the middle of an exchange that rank 1 never joins. */
  static final class LeavesEarly {
    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      try (Grid grid = Grid.builder(8).build(MPI.COMM_WORLD)) {
        Halo halo = grid.halo(1, Stencil.STAR);
        if (grid.rank() == 1) {
          Thread.sleep(Long.MAX_VALUE);
        }
        halo.exchangeBegin(new int[halo.length()]);
      }
    }

    private LeavesEarly() {}
  }

  @Test
  void aCloseThatWaitsLongSaysSo() {
    Launch job = Launch.java(LeavesEarly.class).ranks(2).jvmArgs("-Dcartwheel.close.warning=1");
    try (Launch.Running running = job.start()) {
      running.awaitOutput("has waited 1 s in Grid.close for the other ranks");
    }
  }
}
