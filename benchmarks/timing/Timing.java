import java.util.Locale;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;

/** Times a step on two ranks, as timing.h does in C. Uses the drop-in API only. */
final class Timing {
  /** One repetition. */
  interface Step {
    void run() throws MPIException;
  }

  private static final int BATCHES = 25;

  private Timing() {}

  /** Prints "name nanoseconds", and then the twin's if there is one. A name with "#" has none. */
  static void time(String name, int calls, Step step) throws MPIException {
    if (!Twin.IS_LOADED || name.startsWith("#")) {
      print(name, best(calls, step));
      return;
    }
    double best = Double.MAX_VALUE;
    double bestOfTwin = Double.MAX_VALUE;
    for (int batch = 0; batch < BATCHES; batch++) {
      best = Math.min(best, batch(calls, step));
      bestOfTwin = Math.min(bestOfTwin, Twin.batch(name));
    }
    print(name, best, bestOfTwin);
  }

  /** Nanoseconds a call in the best batch, which leaves out the warm-up. */
  static double best(int calls, Step step) throws MPIException {
    double best = Double.MAX_VALUE;
    for (int batch = 0; batch < BATCHES; batch++) {
      best = Math.min(best, batch(calls, step));
    }
    return best;
  }

  private static double batch(int calls, Step step) throws MPIException {
    MPI.COMM_WORLD.barrier();
    long start = System.nanoTime();
    for (int i = 0; i < calls; i++) {
      step.run();
    }
    return (System.nanoTime() - start) / (double) calls;
  }

  static void print(String name, double... nanoseconds) throws MPIException {
    if (MPI.COMM_WORLD.getRank() == 0) {
      StringBuilder line = new StringBuilder(name);
      for (double each : nanoseconds) {
        line.append(String.format(Locale.ROOT, " %.1f", each));
      }
      System.out.println(line);
    }
  }

  /** Times a round trip. */
  static void pingPong(String name, int calls, Object buf, int count, Datatype type)
      throws MPIException {
    int me = MPI.COMM_WORLD.getRank();
    time(
        name,
        calls,
        () -> {
          if (me == 0) {
            MPI.COMM_WORLD.send(buf, count, type, 1, 0);
          }
          MPI.COMM_WORLD.recv(buf, count, type, 1 - me, 0);
          if (me == 1) {
            MPI.COMM_WORLD.send(buf, count, type, 0, 0);
          }
        });
  }
}
