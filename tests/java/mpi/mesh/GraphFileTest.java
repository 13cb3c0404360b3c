package mpi.mesh;

import static cartwheel.testing.MpiAssertions.assertError;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static mpi.mesh.Graphs.ints;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GraphFileTest {
  /** A triangle of 1, 2 and 4; vertices 3 and 5 are isolated. */
  private static final String PLAIN = "5 3\n2 4\n1 4\n\n1 2\n\n";

  private static final List<String> FORMATS =
      List.of("000", "001", "010", "011", "100", "101", "110", "111");

  @TempDir Path folder;

  private Graph read(byte[] bytes) throws IOException, MPIException {
    return Graph.read(Files.write(folder.resolve("some.graph"), bytes));
  }

  private Graph read(String text) throws IOException, MPIException {
    return read(text.getBytes(UTF_8));
  }

  private void assertRefused(String text, int line, String cause) {
    assertError(
        MPI.ERR_ARG, "Graph.read", () -> read(text), "some.graph, line " + line + ": ", cause);
  }

  @Test
  void readsAFileAsPeopleSaveIt() throws IOException, MPIException {
    String expected = "5 3 000\n2 4\n1 4\n\n1 2\n\n";
    for (String text :
        List.of(
            PLAIN,
            PLAIN.replace("\n", "\r\n"),
            PLAIN.replace("\n", "\r"),
            PLAIN.replace(" ", "\t"),
            PLAIN.replace(" ", "\u00A0"),
            PLAIN.replace("\n", " \t\n").replace(" ", "   "),
            PLAIN.replace("\n", "\n  % caf\u00E9 1 2 3\n"),
            PLAIN.replace("4\n", "+04# a remark\n"),
            PLAIN.replace("5 3", "5 3 0 0"),
            "\uFEFF" + PLAIN,
            "\uFEFF% made by hand\r\n\r\n" + PLAIN,
            "%" + "x".repeat(100_000) + "\n" + PLAIN,
            PLAIN + "\n \n% the end",
            PLAIN + "\u001A",
            PLAIN.strip() + "\n ")) {
      assertEquals(expected, Graphs.text(read(text), "000"), text);
    }
    assertEquals(expected, Graphs.text(read(PLAIN.getBytes(UTF_16)), "000"));
    assertEquals(expected, Graphs.text(read(("\uFEFF" + PLAIN).getBytes(UTF_16LE)), "000"));
    assertArrayEquals(ints(0), read("2 1\n2\n1").neighbors(1));
    assertEquals(0, read("0 0").vertexCount());
  }

  @Test
  void sizesComeFirstThenWeightsThenNeighboursWithTheirs() throws IOException, MPIException {
    Graph graph = read("2 1 111 2\n3 4 5 2 6\n7 0 9 1 6\n");
    assertArrayEquals(ints(3, 7), ints(graph.vertexSize(0), graph.vertexSize(1)));
    assertArrayEquals(ints(5, 0), ints(graph.vertexWeight(0, 1), graph.vertexWeight(1, 0)));
    assertArrayEquals(ints(1), graph.neighbors(0));
    assertArrayEquals(ints(6), graph.edgeWeights(1));
    assertEquals(8, read("2 1 10\n8 2\n9 1\n").vertexWeight(0, 0));
    assertArrayEquals(ints(8), read("2 1 1\n2 8\n1 8\n").edgeWeights(0));
  }

  @Test
  void everyFormatComesBackAsWritten() throws IOException, MPIException {
    Graph graph = Graphs.random(new Random(2), 700, 900);
    for (String format : FORMATS) {
      String text = Graphs.text(graph, format);
      assertEquals(text, Graphs.text(read(text), format));
    }
  }

  @Test
  void anErrorGivesTheLine() {
    assertRefused("", 1, "ends before its header");
    assertRefused("% a\n% b\n", 2, "ends before its header");
    assertRefused("% a\n7\n", 2, "lacks the number of edges");
    assertRefused("-1 0\n", 1, "-1 vertices");
    assertRefused("2 1 12\n", 1, "the format is 12");
    assertRefused("2 1 1 2\n", 1, "2 weights a vertex, but format 1 has none");
    assertRefused("2 1 10 1 5\n", 1, "more than vertices, edges, format and weights");
    assertRefused("2 1\r\n% a\r\n2\r\n1x\r\n", 4, "\"1x\" is not a whole number");
    assertRefused("2 1 1\n2 1.5\n1 1.5\n", 2, "\"1.5\" is not a whole number");
    assertRefused("2,1\n", 1, "\"2,1\" is not a whole number");
    assertRefused("2 1 1\n2 4294967297\n", 2, "\"4294967297\" is past METIS's 32 bits");
    assertRefused("2 1\n1\n0\n", 2, "vertex 1 lists itself");
    assertRefused("2 1\n2\n% a\n0\n", 4, "vertex 2 lists 0, but the vertices are 1 to 2");
    assertRefused("3 2\n2\n1 3\n\n", 3, "vertex 2 lists 3, but vertex 3 does not list 2");
    assertRefused("2 1 1\n2 5\n1\n", 3, "vertex 2 lacks the weight of its last edge");
    assertRefused("2 0 10\n1\n\n", 3, "vertex 2 lacks a vertex weight");
    assertRefused("2 0 10\n1\n-4\n", 3, "vertex 2 has the negative weight -4");
    assertRefused("% a\n2 2\n2\n1\n", 2, "the header has 2 edges, but the file has 1");
    assertRefused("2 1\n2\n\n1\n", 4, "more than the header's 2 vertices");
    assertRefused("3 1\n2\n1\n", 3, "ends after 2 of the header's 3 vertices");
    assertThrows(NoSuchFileException.class, () -> Graph.read(folder.resolve("absent")));
  }

  @Test
  void aHeaderThatPromisesTooMuchTakesNoMemory() {
    assertRefused("1 0\n", 1, "ends after 0");
    long before = Allocations.bytes();
    assertRefused("400000000 400000000 111\n1 1\n", 2, "ends after 1 of the header's 400000000");
    assertRefused("2 400000000\n2\n1\n", 1, "the file has 1");
    assertRefused("2 0 10 400000000\n1\n1\n", 2, "lacks a vertex weight");
    assertRefused("2000000000 1\n", 1, "METIS takes 0 to 500000000");
    long allocated = Allocations.bytes() - before;
    assertTrue(allocated < 20_000_000, allocated + " bytes");
  }

  @Test
  void aDamagedFileIsRefusedWithItsLineOrIsAGraphThatPartitions() throws IOException, MPIException {
    Random random = new Random(3);
    String[] debris = {
      "",
      "",
      "0",
      "1",
      "9",
      " ",
      "\n",
      "\r",
      "%",
      "-",
      ".",
      "\0",
      "\uFEFF",
      "499999999",
      "99999999999"
    };
    int accepted = 0;
    int trials = Integer.getInteger("fuzz.trials", 3000);
    for (int trial = 0; trial < trials; trial++) {
      Graph original = Graphs.random(random, 1 + random.nextInt(8), random.nextInt(10));
      StringBuilder text = new StringBuilder(Graphs.text(original, FORMATS.get(trial % 8)));
      for (int damage = random.nextInt(3); damage >= 0 && text.length() > 0; damage--) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(3), debris[random.nextInt(debris.length)]);
      }
      byte[] bytes = text.toString().getBytes(UTF_8);
      if (trial % 16 == 0 && bytes.length > 0) {
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      }
      Graph graph;
      try {
        graph = read(bytes);
      } catch (MPIException refusal) {
        assertEquals(MPI.ERR_ARG, refusal.getErrorClass(), text + refusal.getMessage());
        assertTrue(refusal.getMessage().matches(".*, line [1-9]\\d*: .*"), refusal::getMessage);
        continue;
      }
      accepted++;
      for (int v = 0; v < graph.vertexCount(); v++) {
        int vertex = v;
        for (int other : graph.neighbors(v)) {
          assertNotEquals(v, other);
          assertEquals(1, Arrays.stream(graph.neighbors(other)).filter(n -> n == vertex).count());
        }
      }
      int[] sizes = Graphs.partSizes(Partition.kway(graph, 2));
      assertEquals(
          Math.min(2, graph.vertexCount()), Arrays.stream(sizes).filter(n -> n > 0).count());
    }
    assertTrue(accepted > trials / 50 && accepted < trials / 2, accepted + " accepted");
  }
}
