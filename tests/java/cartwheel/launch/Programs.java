package cartwheel.launch;

import java.util.concurrent.locks.LockSupport;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;
import mpi.internal.loader.Loader;

/** Small programs that several tests start. */
final class Programs {
  private Programs() {}

  /** Loads MPI without starting it, which is much quicker. */
  public static final class Load {
    public static void main(String[] args) {
      try {
        System.out.println("loaded " + Loader.library().family() + ": " + Loader.library());
      } catch (UnsatisfiedLinkError first) {
        try {
          MPI.Init(args);
        } catch (UnsatisfiedLinkError | MPIException second) {
          System.out.println("same again: " + first.getMessage().equals(second.getMessage()));
        }
        throw first;
      }
    }
  }

  public static final class Hello {
    public static void main(String[] args) throws MPIException {
      MPI.Init(args);
      Comm world = MPI.COMM_WORLD;
      System.out.println("rank " + world.getRank() + " of " + world.getSize());
      System.out.println("foreign ranks: " + Loader.mayHaveForeignRanks());
      MPI.Finalize();
    }
  }

  /** Names its process and its daemon, then talks until it is ended. */
  public static final class Endless {
    public static void main(String[] args) throws MPIException {
      MPI.Init(args);
      ProcessHandle self = ProcessHandle.current();
      long daemon = self.parent().orElseThrow().pid();
      System.out.println(MPI.getProcessorName() + " runs " + self.pid() + " under " + daemon + ".");
      while (true) {
        MPI.COMM_WORLD.barrier();
        LockSupport.parkNanos(10_000_000);
      }
    }
  }
}
