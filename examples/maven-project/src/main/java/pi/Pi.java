package pi;

import java.util.Locale;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;

/** Integrates 4 / (1 + x * x) from 0 to 1, with the strips dealt out to the ranks. */
public final class Pi {
  private Pi() {}

  static double estimate(Comm comm, int strips) throws MPIException {
    double[] area = {0};
    int ranks = comm.getSize();
    for (int strip = comm.getRank(); strip < strips; strip += ranks) {
      double x = (strip + 0.5) / strips;
      area[0] += 4 / (1 + x * x) / strips;
    }
    comm.allReduce(area, 1, MPI.DOUBLE, MPI.SUM);
    return area[0];
  }

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    double pi = estimate(MPI.COMM_WORLD, 1_000_000);
    if (MPI.COMM_WORLD.getRank() == 0) {
      System.out.printf(Locale.ROOT, "%d ranks found %.8f%n", MPI.COMM_WORLD.getSize(), pi);
    }
    MPI.Finalize();
  }
}
