import java.nio.DoubleBuffer;
import java.util.Arrays;
import mpi.MPI;
import mpi.MPIException;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;

/** Times a halo exchange; halo.c is its twin. */
public final class HaloSpeed {
  private HaloSpeed() {}

  /** A square or cube whose axis {@code cut} is split between all ranks. */
  private static Grid grid(int axes, int side, boolean periodic, int cut) throws MPIException {
    int[] sizes = new int[axes];
    boolean[] periods = new boolean[axes];
    int[] processes = new int[axes];
    Arrays.fill(sizes, side);
    Arrays.fill(periods, periodic);
    processes[cut] = MPI.COMM_WORLD.getSize();
    return Grid.builder(sizes).periodic(periods).processes(processes).build(MPI.COMM_WORLD);
  }

  /** Fills the field, so that its pages exist. */
  static double[] array(Halo halo) {
    double[] field = new double[halo.length()];
    Arrays.fill(field, halo.grid().rank() + 1);
    return field;
  }

  private static void measure(String name, int axes, int side, boolean periodic, int cut, int calls)
      throws MPIException {
    try (Grid grid = grid(axes, side, periodic, cut)) {
      Halo halo = grid.halo(1, Stencil.BOX);
      double[] array = array(halo);
      DoubleBuffer direct = MPI.newDoubleBuffer(halo.length()).put(array);
      Timing.time(name + "-array", calls, () -> halo.exchange(array));
      Timing.time(name + "-direct", calls, () -> halo.exchange(direct));
    }
  }

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    measure("2048x2048-periodic", 2, 2048, true, 0, 500);
    measure("2048x2048-open", 2, 2048, false, 0, 2000);
    measure("2048x2048-strided", 2, 2048, true, 1, 500);
    measure("256x256x256-periodic", 3, 256, true, 0, 15);
    measure("256x256x256-open", 3, 256, false, 0, 100);
    measure("256x256x256-strided", 3, 256, true, 2, 10);
    MPI.Finalize();
  }
}
