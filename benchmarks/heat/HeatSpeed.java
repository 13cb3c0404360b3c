import mpi.MPI;
import mpi.MPIException;

/**
 * Times a step of the heat example; heat.c is its twin. Arguments: [SIZE [STEPS_PER_BATCH]]. The
 * best batch counts, which leaves out the warm-up.
 */
public final class HeatSpeed {
  private static final int BATCHES = 20;

  private HeatSpeed() {}

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    int size = args.length > 0 ? Integer.parseInt(args[0]) : 512;
    int steps = args.length > 1 ? Integer.parseInt(args[1]) : 100;
    Heat heat = new Heat(size);
    double best = Double.POSITIVE_INFINITY;
    for (int batch = 0; batch < BATCHES; batch++) {
      MPI.COMM_WORLD.barrier();
      double start = MPI.wtime();
      for (int step = 0; step < steps; step++) {
        heat.step();
      }
      best = Math.min(best, (MPI.wtime() - start) * 1e9 / steps);
    }
    Worker.print("time %s%nchecksum %s", best, Checksum.of(heat.gather()));
    MPI.Finalize();
  }
}
