import mpi.MPI;
import mpi.MPIException;

/** Times Init, with the loading of the jar's classes and of MPI; startup.c is its twin. */
public final class Startup {
  private Startup() {}

  public static void main(String[] args) throws MPIException {
    long start = System.nanoTime();
    MPI.Init(args);
    long took = System.nanoTime() - start;
    Timing.print("Init", (double) took);
    MPI.Finalize();
  }
}
