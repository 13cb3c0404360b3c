import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Locale;
import mpi.MPI;
import mpi.MPIException;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;

/** Shows how the time of an exchange grows at ten times the cells, and what it allocates. */
public final class HaloScaling {
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  private HaloScaling() {}

  private static long allocatedBytes() {
    return THREADS.getThreadAllocatedBytes(Thread.currentThread().getId());
  }

  private static void measure(int calls, boolean periodic, int... sizes) throws MPIException {
    boolean[] periods = new boolean[sizes.length];
    Arrays.fill(periods, periodic);
    try (Grid grid = Grid.builder(sizes).periodic(periods).build(MPI.COMM_WORLD)) {
      Halo halo = grid.halo(1, Stencil.BOX);
      double[] field = HaloSpeed.array(halo);
      double nanoseconds = Timing.best(calls, () -> halo.exchange(field));
      long before = allocatedBytes();
      long overhead = allocatedBytes() - before;
      for (int call = 0; call < calls; call++) {
        halo.exchange(field);
      }
      long allocated = allocatedBytes() - before - 2 * overhead;
      if (grid.rank() == 0) {
        String edges = periodic ? "periodic" : "open";
        System.out.printf(
            Locale.ROOT, "%-44s %-8s %9.1f us %d B%n", grid, edges, nanoseconds / 1000, allocated);
      }
    }
  }

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    // A longer open grid has the same face between its two ranks.
    measure(2000, false, 2048, 2048);
    measure(2000, false, 20480, 2048);
    measure(100, false, 256, 256, 256);
    measure(100, false, 2560, 256, 256);
    measure(500, true, 2048, 2048);
    measure(100, true, 6476, 6476);
    measure(15, true, 256, 256, 256);
    measure(3, true, 552, 552, 552);
    MPI.Finalize();
  }
}
