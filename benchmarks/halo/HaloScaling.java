import java.util.Arrays;
import mpi.MPI;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;

/** Shows how the time of an exchange grows at ten times the cells, and what it allocates. */
public final class HaloScaling {
  private HaloScaling() {}

  private static void measure(boolean periodic, int... sizes) throws Exception {
    boolean[] periods = new boolean[sizes.length];
    Arrays.fill(periods, periodic);
    try (Grid grid = Grid.builder(sizes).periodic(periods).build(MPI.COMM_WORLD)) {
      Halo halo = grid.halo(1, Stencil.BOX);
      double[] field = HaloSpeed.array(halo);
      Step step = () -> halo.exchange(field);
      double microseconds = Timing.best(5e8, step) / 1000;
      String edges = periodic ? "periodic" : "open";
      long bytes = Allocation.bytesPerCall(step);
      Worker.print("%-44s %-8s %9.1f us %d B", grid, edges, microseconds, bytes);
    }
  }

  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    // A longer open grid has the same face between its two ranks.
    measure(false, 2048, 2048);
    measure(false, 20480, 2048);
    measure(false, 256, 256, 256);
    measure(false, 2560, 256, 256);
    measure(true, 2048, 2048);
    measure(true, 6476, 6476);
    measure(true, 256, 256, 256);
    measure(true, 552, 552, 552);
    MPI.Finalize();
  }
}
