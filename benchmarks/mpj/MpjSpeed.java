import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;

/**
 * Two ranks, in the mpiJava 1.2 spelling; the class also runs on MPJ Express. Prints each case with
 * the nanoseconds of its best batch. A ping-pong is a round trip, and a broadcast one from each
 * rank.
 */
public final class MpjSpeed {
  private static final long NANOS_PER_CASE = 1_000_000 * Long.getLong("ms", 3000);
  private static final String CASES = System.getProperty("cases", "");
  private static final int OFFSET = 8;

  /** Serialization is not compiled before. */
  private static final int LEAST_BATCHES = 100;

  private static Intracomm world;
  private static int me;

  private MpjSpeed() {}

  private static void time(String name, int calls, Runnable step) {
    if (!name.matches(".*(" + CASES + ").*")) {
      return;
    }
    double best = Double.MAX_VALUE;
    long deadline = System.nanoTime() + NANOS_PER_CASE;
    boolean[] more = {true};
    for (int batch = 1; more[0]; batch++) {
      world.Barrier();
      long start = System.nanoTime();
      for (int i = 0; i < calls; i++) {
        step.run();
      }
      long end = System.nanoTime();
      best = Math.min(best, (end - start) / (double) calls);
      more[0] = end - deadline < 0 || batch < LEAST_BATCHES;
      world.Bcast(more, 0, 1, MPI.BOOLEAN, 0);
    }
    if (me == 0) {
      System.out.printf(Locale.ROOT, "%s %.0f%n", name, best);
    }
  }

  private static void pingPong(
      String name, int calls, Object buf, int at, int count, Datatype type) {
    time(
        name,
        calls,
        () -> {
          if (me == 0) world.Send(buf, at, count, type, 1, 0);
          world.Recv(buf, at, count, type, 1 - me, 0);
          if (me == 1) world.Send(buf, at, count, type, 0, 0);
        });
  }

  private static void doubles(String name, int calls, int count) {
    pingPong(name, calls, new double[OFFSET + count], OFFSET, count, MPI.DOUBLE);
  }

  private static void objects(String name, int calls, Object[] objects) {
    pingPong(name, calls, objects, 0, objects.length, MPI.OBJECT);
  }

  private static void collectives(String size, int calls, int count) {
    double[] in = new double[count];
    double[] out = new double[count];
    time(
        "allreduce-" + size,
        calls,
        () -> world.Allreduce(in, 0, out, 0, count, MPI.DOUBLE, MPI.SUM));
    time(
        "bcast-" + size,
        calls,
        () -> {
          world.Bcast(in, 0, count, MPI.DOUBLE, 0);
          world.Bcast(in, 0, count, MPI.DOUBLE, 1);
        });
  }

  public static void main(String[] args) {
    MPI.Init(args);
    world = MPI.COMM_WORLD;
    me = world.Rank();
    doubles("array-8B", 2000, 1);
    doubles("array-64KiB", 200, 1 << 13);
    doubles("array-1MiB", 20, 1 << 17);
    doubles("array-16MiB", 1, 1 << 21);
    double[] one = new double[1];
    double[] other = new double[1];
    time(
        "nonblocking-8B",
        2000,
        () ->
            Request.Waitall(
                new Request[] {
                  world.Irecv(other, 0, 1, MPI.DOUBLE, 1 - me, 0),
                  world.Isend(one, 0, 1, MPI.DOUBLE, 1 - me, 0)
                }));
    collectives("8B", 2000, 1);
    collectives("1MiB", 20, 1 << 17);
    objects("object-string", 1000, new String[] {"a short line of text"});
    objects("object-list", 200, new Object[] {new ArrayList<>(List.of(1, 2, 3))});
    doubles("array-100x100", 50, 100 * 100);
    objects("object-100x100", 50, new double[100][100]);
    doubles("array-1000x1000", 2, 1000 * 1000);
    objects("object-1000x1000", 2, new double[1000][1000]);
    MPI.Finalize();
  }
}
