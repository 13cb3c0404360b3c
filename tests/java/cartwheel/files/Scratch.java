package cartwheel.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import mpi.File;
import mpi.MPI;
import mpi.MPIException;
import mpi.objects.ObjectComm;

/** A folder that all ranks share, with one file in it. Every method but path is collective. */
final class Scratch implements AutoCloseable {
  final int rank = MPI.COMM_WORLD.getRank();
  final Path folder;

  Scratch() throws MPIException, IOException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      String made = rank == 0 ? Files.createTempDirectory("files").toString() : null;
      folder = Path.of(objects.<String>bcast(made, 0));
    }
  }

  String path(String name) {
    return folder.resolve(name).toString();
  }

  /** Opens the file for reading and writing, with these contents. */
  File open(byte[] contents) throws MPIException, IOException {
    return open(contents, MPI.MODE_RDWR);
  }

  File open(byte[] contents, int amode) throws MPIException, IOException {
    fill(contents);
    return new File(MPI.COMM_WORLD, path("data"), amode);
  }

  void fill(byte[] contents) throws MPIException, IOException {
    MPI.COMM_WORLD.barrier();
    if (rank == 0) {
      Files.write(folder.resolve("data"), contents);
    }
    MPI.COMM_WORLD.barrier();
  }

  /** The file as the operating system sees it. */
  byte[] contents() throws MPIException, IOException {
    MPI.COMM_WORLD.barrier();
    byte[] contents = Files.readAllBytes(folder.resolve("data"));
    MPI.COMM_WORLD.barrier();
    return contents;
  }

  @Override
  public void close() throws MPIException, IOException {
    // Not a barrier: a rank that has failed must get to report it.
    if (rank == 0) {
      folder.toFile().deleteOnExit();
      try (Stream<Path> files = Files.list(folder)) {
        files.forEach(file -> file.toFile().deleteOnExit());
      }
    }
  }
}
