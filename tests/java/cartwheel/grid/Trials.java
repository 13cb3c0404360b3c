package cartwheel.grid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;
import org.junit.jupiter.api.function.Executable;

/** Seeded random halos on every number of ranks that a job has room for. */
final class Trials {
  interface Trial {
    /** All ranks of the halo get the same random numbers. */
    void run(Halo halo, Random random) throws Exception;
  }

  private Trials() {}

  /** Splits the job in two in every way, and runs trials on both parts at once. */
  static void onEveryRankCount(int trials, Trial trial) throws Exception {
    int size = MPI.COMM_WORLD.getSize();
    for (int first = 0; first <= size / 2; first++) {
      try (Intracomm part = MPI.COMM_WORLD.split(MPI.COMM_WORLD.getRank() < first ? 0 : 1, 0)) {
        Random random = new Random(1000L * size + 10L * first + part.getSize());
        for (int count = 0; count < trials; count++) {
          try (Grid grid = grid(part, random);
              Halo halo = halo(grid, random)) {
            trial.run(halo, random);
          }
        }
      }
    }
  }

  private static Grid grid(Intracomm comm, Random random) throws MPIException {
    int axes = 1 + random.nextInt(4);
    int[] processes = new int[axes];
    Arrays.fill(processes, 1);
    for (int rest = comm.getSize(), factor = 2; rest > 1; factor++) {
      for (; rest % factor == 0; rest /= factor) {
        processes[random.nextInt(axes)] *= factor;
      }
    }
    int[] sizes = new int[axes];
    boolean[] periodic = new boolean[axes];
    for (int axis = 0; axis < axes; axis++) {
      sizes[axis] = processes[axis] + random.nextInt(processes[axis] * (axes == 4 ? 3 : 6));
      periodic[axis] = random.nextBoolean();
    }
    Grid.Builder builder = Grid.builder(sizes).periodic(periodic);
    return (random.nextBoolean() ? builder.processes(processes) : builder).build(comm);
  }

  private static Halo halo(Grid grid, Random random) throws MPIException {
    int[] widths = new int[grid.axes()];
    for (int axis = 0; axis < widths.length; axis++) {
      widths[axis] = Math.min((random.nextInt(6) + 1) / 2, grid.size(axis) / grid.processes(axis));
    }
    Stencil stencil = random.nextBoolean() ? Stencil.BOX : Stencil.STAR;
    return grid.halo(widths, stencil, 1 + random.nextInt(3));
  }

  static Class<?> type(Random random) {
    return Field.TYPES.get(random.nextInt(Field.TYPES.size()));
  }

  static void assertFails(int errorClass, String words, Executable call) {
    MPIException failure = assertThrows(MPIException.class, call);
    assertEquals(errorClass, failure.getErrorClass(), failure::toString);
    assertTrue(failure.toString().contains(words), failure::toString);
  }
}
