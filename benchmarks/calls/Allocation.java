import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** Prints the bytes of Java heap that each of some blocking calls allocates. */
public final class Allocation {
  private static final int CALLS = 2000;
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  private Allocation() {}

  /** Runs too few calls for the optimising compiler, so the result owes nothing to it. */
  private static void measure(String name, Timing.Step step) throws MPIException {
    step.run();
    long thread = Thread.currentThread().getId();
    long before = THREADS.getThreadAllocatedBytes(thread);
    for (int i = 0; i < CALLS; i++) {
      step.run();
    }
    long bytes = THREADS.getThreadAllocatedBytes(thread) - before;
    if (MPI.COMM_WORLD.getRank() == 0) {
      System.out.printf(Locale.ROOT, "%-24s %4d bytes a call%n", name, bytes / CALLS);
    }
  }

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    Intracomm world = MPI.COMM_WORLD;
    Datatype type = MPI.DOUBLE;
    measure("barrier", world::barrier);
    for (int count : new int[] {1, 1 << 13}) {
      double[] in = new double[2 * count];
      double[] out = new double[2 * count];
      int[] counts = {count, count};
      int[] at = {0, count};
      int[] bytes = {0, Double.BYTES * count};
      Datatype[] types = {type, type};
      String size = "-" + Double.BYTES * count + "B";
      measure("send" + size, () -> world.send(in, count, type, MPI.PROC_NULL, 0));
      measure("bcast" + size, () -> world.bcast(in, count, type, 0));
      measure("allReduce" + size, () -> world.allReduce(in, out, count, type, MPI.SUM));
      measure("gatherv" + size, () -> world.gatherv(in, count, type, out, counts, at, type, 0));
      measure(
          "allToAllw" + size,
          () -> world.allToAllw(in, counts, bytes, types, out, counts, bytes, types));
    }
    MPI.Finalize();
  }
}
