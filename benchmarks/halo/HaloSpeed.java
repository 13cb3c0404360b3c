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

  /** Takes a name such as 256x256x256-open. A strided grid is cut across its last axis. */
  private static void run(String name, String memory, int bytes, Step.Meter meter)
      throws Exception {
    String[] sides = name.split("x", -1);
    int cut = name.endsWith("strided") ? sides.length - 1 : 0;
    try (Grid grid = grid(sides.length, Integer.parseInt(sides[0]), !name.endsWith("open"), cut)) {
      Halo halo = grid.halo(1, Stencil.BOX);
      double[] array = array(halo);
      if (memory.equals("direct")) {
        DoubleBuffer direct = MPI.newDoubleBuffer(halo.length()).put(array);
        meter.measure(() -> halo.exchange(direct));
      } else {
        meter.measure(() -> halo.exchange(array));
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Worker.serve(args, HaloSpeed::run);
  }
}
