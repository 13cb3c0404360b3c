package cartwheel.grid;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** A temporary folder that all ranks of a communicator use. */
final class SharedFolder implements AutoCloseable {
  interface Action {
    void run() throws Exception;
  }

  private final Intracomm comm;
  final Path path;

  SharedFolder(Intracomm comm) throws IOException, MPIException {
    this.comm = comm;
    String own = comm.getRank() == 0 ? Files.createTempDirectory("grid").toString() : "";
    byte[] name = Arrays.copyOf(own.getBytes(UTF_8), 4096);
    comm.bcast(name, name.length, MPI.BYTE, 0);
    path = Path.of(new String(name, UTF_8).trim());
  }

  Path resolve(String name) {
    return path.resolve(name);
  }

  /** Runs an action on rank 0 while the others wait. */
  void once(Action action) throws Exception {
    comm.barrier();
    if (comm.getRank() == 0) {
      action.run();
    }
    comm.barrier();
  }

  static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().collect(Collectors.toList());
    }
  }

  @Override
  public void close() throws IOException, MPIException {
    comm.barrier();
    if (comm.getRank() == 0) {
      try (Stream<Path> files = Files.walk(path)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }
}
