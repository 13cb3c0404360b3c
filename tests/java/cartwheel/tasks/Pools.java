package cartwheel.tasks;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import mpi.MPI;
import mpi.MPIException;
import mpi.tasks.TaskPool;

/** What the tests of pools share. */
final class Pools {
  static final int RANKS = 3;

  private Pools() {}

  /** Runs a body with two workers, and again with rank 0 alone. */
  static void onManyAndOne(TaskPool.Body<Exception> body) throws Exception {
    TaskPool.run(MPI.COMM_WORLD, body);
    if (rank() == 0) {
      TaskPool.run(MPI.COMM_SELF, body);
    }
  }

  static int rank() throws MPIException {
    return MPI.COMM_WORLD.getRank();
  }

  static List<Integer> range(int count) {
    return IntStream.range(0, count).boxed().collect(toList());
  }

  /** A file by which processes signal to each other, so that no test depends on a time. */
  static String signal(Path folder) throws IOException {
    return Files.createTempDirectory(folder, "signal").resolve("raised").toString();
  }

  static boolean raise(String signal) throws IOException {
    Files.writeString(Path.of(signal), "");
    return true;
  }

  static boolean isRaised(String signal) {
    return Files.exists(Path.of(signal));
  }

  static boolean await(String signal) throws InterruptedException {
    while (!isRaised(signal)) {
      Thread.sleep(1);
    }
    return true;
  }

  /** Keeps every worker busy until the signal that it returns is raised. */
  @SuppressWarnings("FutureReturnValueIgnored")
  static String occupy(TaskPool pool, Path folder) throws Exception {
    String release = signal(folder);
    for (int i = 0; i < pool.workers(); i++) {
      String begun = signal(folder);
      pool.submit(() -> raise(begun) && await(release));
      await(begun);
    }
    return release;
  }
}
