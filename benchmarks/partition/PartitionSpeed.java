import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import mpi.MPIException;
import mpi.mesh.Graph;
import mpi.mesh.Partition;

/**
 * Reads and partitions a graph file in turns with {@code gpmetis}, and prints cuts and times:
 * {@code PartitionSpeed FILE PARTS}. The first call, which also loads the native library and runs
 * before the JIT compiler has, is shown apart from the best.
 */
public final class PartitionSpeed {
  private PartitionSpeed() {}

  public static void main(String[] args) throws IOException, InterruptedException, MPIException {
    Path file = Path.of(args[0]);
    Path report = Files.createTempFile("gpmetis", ".txt");
    ProcessBuilder gpmetis =
        new ProcessBuilder("gpmetis", "-nooutput", args[0], args[1])
            .redirectOutput(report.toFile());
    long first = 0;
    long ours = Long.MAX_VALUE;
    long theirs = Long.MAX_VALUE;
    int cut = 0;
    for (int round = 0; round < 6; round++) {
      long start = System.nanoTime();
      cut = Partition.kway(Graph.read(file), Integer.parseInt(args[1])).edgeCut();
      long middle = System.nanoTime();
      if (gpmetis.start().waitFor() != 0) {
        throw new IOException("gpmetis failed: " + Files.readString(report));
      }
      theirs = Math.min(theirs, System.nanoTime() - middle);
      ours = Math.min(ours, middle - start);
      first = round == 0 ? ours : first;
    }
    String theirCut = Files.readString(report).replaceFirst("(?s).*Edgecut: (\\d+).*", "$1");
    Files.delete(report);
    System.out.printf(
        Locale.ROOT,
        "%s: cut %d, gpmetis %s; %.0f ms, gpmetis %.0f ms, ratio %.2f; first call %.0f ms, ratio"
            + " %.2f%n",
        file.getFileName(),
        cut,
        theirCut,
        ours / 1e6,
        theirs / 1e6,
        (double) ours / theirs,
        first / 1e6,
        (double) first / theirs);
  }
}
