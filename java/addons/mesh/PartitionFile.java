package mpi.mesh;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import mpi.MPIException;

/** The output of {@code gpmetis}: a line for each vertex, with its part counted from 0. */
final class PartitionFile {
  /** Queries take memory for each part, so one wild number must not set how many there are. */
  static final int MOST_PARTS = 1 << 24;

  private PartitionFile() {}

  static int[] read(Path path, int vertices, int parts) throws IOException, MPIException {
    try (InputStream bytes = Files.newInputStream(path)) {
      NumberLines text = new NumberLines(path.toString(), bytes);
      int[] partOf = new int[vertices];
      for (int vertex = 0; vertex < vertices; vertex++) {
        if (!text.nextFilledLine()) {
          throw text.fault(
              "the file ends after " + vertex + " of the graph's " + vertices + " vertices");
        }
        partOf[vertex] = text.number();
        if (text.hasNumber()) {
          throw text.fault("a line of a partition file has one number, the part of its vertex");
        }
        if (partOf[vertex] < 0 || partOf[vertex] >= parts) {
          throw text.fault("part " + partOf[vertex] + " is not one of 0 to " + (parts - 1));
        }
      }
      if (text.nextFilledLine()) {
        throw text.fault("there are more than the graph's " + vertices + " vertices");
      }
      return partOf;
    }
  }

  static void write(Path path, int[] partOf) throws IOException {
    try (Writer text = Files.newBufferedWriter(path)) {
      for (int part : partOf) {
        text.append(Integer.toString(part)).append('\n');
      }
    }
  }
}
