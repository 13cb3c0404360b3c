import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.DOUBLE;

import java.lang.reflect.Method;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;
import mpi.Win;

/** Times calls of 8 bytes between two ranks, on the kind of buffer that the argument names. */
public final class Mpi4Speed {
  private static final int BATCHES = 300;
  private static final int CALLS = 1000;

  private interface Call {
    void run() throws MPIException;
  }

  private Mpi4Speed() {}

  /** "array", "direct", or the factory of an arena, such as "ofConfined". */
  private static Object buffer(String kind) throws ReflectiveOperationException {
    if (kind.equals("array")) {
      return new double[1];
    }
    if (kind.equals("direct")) {
      return MPI.newDoubleBuffer(1);
    }
    Class<?> arenas = Class.forName("java.lang.foreign.Arena");
    Method allocate = arenas.getMethod("allocate", long.class, long.class);
    return allocate.invoke(arenas.getMethod(kind).invoke(null), 8L, 8L);
  }

  private static void time(String name, Call call) throws MPIException {
    long best = Long.MAX_VALUE;
    for (int batch = 0; batch < BATCHES; batch++) {
      best = Math.min(best, batch(call));
    }
    if (COMM_WORLD.getRank() == 0) {
      System.out.println(name + ": " + best / CALLS + " ns");
    }
  }

  private static long batch(Call call) throws MPIException {
    long start = System.nanoTime();
    for (int i = 0; i < CALLS; i++) {
      call.run();
    }
    return System.nanoTime() - start;
  }

  public static void main(String[] args) throws MPIException, ReflectiveOperationException {
    MPI.Init(args);
    String kind = args[0];
    Object out = buffer(kind);
    Object in = buffer(kind);
    int other = 1 - COMM_WORLD.getRank();
    try (Prequest sum = COMM_WORLD.allReduceInit(out, in, 1, DOUBLE, MPI.SUM)) {
      time(
          "allReduceInit, " + kind,
          () -> {
            sum.start();
            sum.waitFor();
          });
    }
    time("allReduce, " + kind, () -> COMM_WORLD.allReduce(out, in, 1, DOUBLE, MPI.SUM));
    time(
        "round trip, " + kind,
        () -> {
          if (other == 1) {
            COMM_WORLD.send(out, 1, DOUBLE, other, 0);
          }
          COMM_WORLD.recv(in, 1, DOUBLE, other, 0);
          if (other == 0) {
            COMM_WORLD.send(out, 1, DOUBLE, other, 0);
          }
        });
    Request[] both = new Request[2];
    time(
        "iRecv, iSend and waitAll, " + kind,
        () -> {
          both[0] = COMM_WORLD.iRecv(in, 1, DOUBLE, other, 0);
          both[1] = COMM_WORLD.iSend(out, 1, DOUBLE, other, 0);
          Request.waitAll(both);
        });
    if (!kind.equals("array")) {
      try (Win win = new Win(8, 1, MPI.INFO_NULL, COMM_WORLD, null, Win.FLAVOR_PRIVATE)) {
        win.lockAll(0);
        time(
            "put and flush, " + kind,
            () -> {
              win.put(out, 1, DOUBLE, other, 0, 1, DOUBLE);
              win.flush(other);
            });
        win.unlockAll();
      }
    }
    MPI.Finalize();
  }
}
