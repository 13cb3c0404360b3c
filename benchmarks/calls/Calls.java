import java.nio.DoubleBuffer;
import java.util.concurrent.locks.LockSupport;
import mpi.CartComm;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/**
 * The cases behind the speed targets; calls.c is its twin. With the argument "threads" it runs the
 * large ones with a second thread alive.
 */
public final class Calls {
  /** Keeps the results in use. */
  static long sink;

  private Calls() {}

  private static void small(Intracomm world) throws MPIException {
    CartComm cart = world.createCart(new int[] {2, 1, 1}, new boolean[] {true, false, true}, false);
    int[] at = {1, 0, 0};
    Timing.time("shift", 100_000, () -> sink += cart.shift(0, 1).getRankDest());
    Timing.time("getCoords", 100_000, () -> sink += cart.getCoords(1)[0]);
    Timing.time("getRank", 100_000, () -> sink += cart.getRank(at));
    Timing.time("getTopo", 100_000, () -> sink += cart.getTopo().getDim(0));
    Timing.pingPong("array-8B", 20_000, new double[1], 1, MPI.DOUBLE);
    Timing.pingPong("direct-8B", 20_000, MPI.newDoubleBuffer(1), 1, MPI.DOUBLE);
    double[] one = new double[1];
    double[] sum = new double[1];
    Timing.time("allReduce-8B", 20_000, () -> world.allReduce(one, sum, 1, MPI.DOUBLE, MPI.SUM));
    DoubleBuffer send = MPI.newDoubleBuffer(1);
    DoubleBuffer recv = MPI.newDoubleBuffer(1);
    int other = 1 - world.getRank();
    Timing.time(
        "nonblocking-8B",
        40_000,
        () ->
            Request.waitAll(
                new Request[] {
                  world.iRecv(recv, 1, MPI.DOUBLE, other, 0),
                  world.iSend(send, 1, MPI.DOUBLE, other, 0)
                }));
  }

  private static void large(Intracomm world) throws MPIException {
    Timing.pingPong("array-64KiB", 250, new double[8192], 8192, MPI.DOUBLE);
    Timing.pingPong("array-1MiB", 20, new double[1 << 17], 1 << 17, MPI.DOUBLE);
    Timing.pingPong("direct-1MiB", 20, MPI.newDoubleBuffer(1 << 17), 1 << 17, MPI.DOUBLE);
    Timing.pingPong("array-64MiB", 1, new double[1 << 23], 1 << 23, MPI.DOUBLE);
    Datatype column = Datatype.createVector(1024, 1, 1024, MPI.DOUBLE);
    column.commit();
    Timing.pingPong("array-column", 100, new double[1 << 20], 1, column);
    column.free();
    double[] in = new double[1 << 17];
    double[] out = new double[1 << 17];
    Timing.time(
        "allReduce-1MiB", 20, () -> world.allReduce(in, out, in.length, MPI.DOUBLE, MPI.SUM));
  }

  private static void idle() {
    while (!Thread.interrupted()) {
      LockSupport.park();
    }
  }

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    if (args.length > 0 && args[0].equals("threads")) {
      Thread idle = new Thread(Calls::idle);
      idle.setDaemon(true);
      idle.start();
    } else {
      small(MPI.COMM_WORLD);
    }
    large(MPI.COMM_WORLD);
    MPI.Finalize();
  }
}
