import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import mpi.MPI;
import mpi.MPIException;

/** The ranks' side of a {@link Job}: times the cases that it asks for, and sleeps in between. */
final class Worker {
  /** Sets a case up, hands its step to the meter, and cleans up. */
  interface Program {
    void run(String call, String memory, int bytes, Step.Meter meter) throws Exception;
  }

  private Worker() {}

  static void serve(String[] args, Program program) throws Exception {
    MPI.Init(args);
    try (BufferedReader orders =
        Files.newBufferedReader(Path.of(args[0] + MPI.COMM_WORLD.getRank()))) {
      for (String order; (order = orders.readLine()) != null; ) {
        String[] words = order.split(" ", -1);
        double[] best = new double[1];
        Step.Meter meter =
            step -> {
              Timing.warmUp(Double.parseDouble(words[3]), step);
              best[0] = Timing.best(Double.parseDouble(words[4]), step);
            };
        program.run(words[0], words[1], Integer.parseInt(words[2]), meter);
        print("time %s", best[0]);
      }
    }
    MPI.Finalize();
  }

  /** Prints a line on rank 0. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  static void print(String format, Object... values) throws MPIException {
    if (MPI.COMM_WORLD.getRank() == 0) {
      System.out.println(String.format(Locale.ROOT, format, values));
    }
  }
}
