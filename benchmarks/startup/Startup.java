import mpi.MPI;
import mpi.MPIException;

/** Times Init, with the loading of the jar's classes and of MPI; startup.c is its twin. */
public final class Startup {
  private Startup() {}

  public static void main(String[] args) throws MPIException {
    long start = System.nanoTime();
    MPI.Init(args);
    long took = System.nanoTime() - start;
    if (MPI.COMM_WORLD.getRank() == 0) {
      // In pieces, because the first concatenation or format takes tens of milliseconds.
      System.out.print("time ");
      System.out.println(took);
      System.out.print("checksum ");
      System.out.println(MPI.COMM_WORLD.getSize());
    }
    MPI.Finalize();
  }
}
