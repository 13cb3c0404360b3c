package mpi.mesh;

import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.mesh.Graphs.ints;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartitionFileTest {
  @TempDir Path folder;

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("some.part"), text);
  }

  @Test
  void readsAndWritesWhatGpmetisWrote() throws IOException, MPIException {
    Path written = Project.root().resolve("tests/resources/mesh/network.graph.part.4");
    Graph graph = Graph.read(Project.root().resolve("examples/pagerank/network.graph"));
    Partition partition = Partition.read(graph, written);
    // As gpmetis printed them.
    assertEquals(
        List.of(4, 33, 47),
        List.of(partition.partCount(), partition.edgeCut(), partition.communicationVolume()));
    partition.write(folder.resolve("ours"));
    assertArrayEquals(Files.readAllBytes(written), Files.readAllBytes(folder.resolve("ours")));
  }

  @Test
  void readsAFileAsPeopleSaveIt() throws IOException, MPIException {
    for (String text :
        List.of("2\n0\n1", "\uFEFF2\r\n0\r\n1\r\n\r\n", "% parts\n 2\t\n\n0 # second\n+1\n")) {
      assertArrayEquals(ints(2, 0, 1), Partition.read(Graphs.edgeless(3), file(text)).toArray());
    }
    assertEquals(5, Partition.read(Graphs.edgeless(2), 5, file("0\n1\n")).partCount());
    assertEquals(1, Partition.read(Graphs.edgeless(0), file("")).partCount());
  }

  private void assertRefused(String text, int line, String cause) {
    assertError(
        MPI.ERR_ARG,
        "Partition.read",
        () -> Partition.read(Graphs.edgeless(2), file(text)),
        "some.part, line " + line + ": ",
        cause);
  }

  @Test
  void aBadFileNamesItsLine() {
    assertRefused("0\n", 1, "ends after 1 of the graph's 2");
    assertRefused("0\n1\n0\n", 3, "more than the graph's 2");
    assertRefused("0\n-1\n", 2, "part -1");
    assertRefused("0\n2147483647\n", 2, "part 2147483647");
    assertRefused("1 0\n2 1\n", 1, "one number");
    assertRefused("0\n1.5\n", 2, "not a whole number");
    assertError(
        MPI.ERR_ARG,
        "Partition.read",
        () -> Partition.read(Graphs.edgeless(2), 2, file("0\n2\n")),
        "line 2",
        "0 to 1");
  }
}
