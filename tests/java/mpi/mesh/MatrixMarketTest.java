package mpi.mesh;

import static cartwheel.testing.MpiAssertions.assertError;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.ERR_ARG;
import static mpi.mesh.SparseMatrix.Spread.BLOCKS;
import static mpi.mesh.SparseMatrix.Spread.METIS;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each rank has its own folder, and only the file of rank 0 counts. */
class MatrixMarketTest {
  private static final String BANNER = "%%MatrixMarket matrix coordinate ";
  private static final String REAL = BANNER + "real general\n";
  private static final String PLAIN =
      REAL + "% A comment\n2 3 4\n1 1 1.5\n2 3 -20\n1 1 0.25\n2 1 3\n";
  private static final double[][] PLAIN_ROWS = {{1.75, 0, 0}, {3, 0, -20}};

  @TempDir Path folder;

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("some.mtx"), text);
  }

  private static void assertRows(double[][] expected, SparseMatrix matrix) throws MPIException {
    try (matrix) {
      assertEquals(
          List.of(expected.length, expected[0].length),
          List.of(matrix.rowCount(), matrix.columnCount()));
      for (int at = 0; at < matrix.columnCount(); at++) {
        int column = at;
        double[] y = new double[matrix.ownedRows().length];
        matrix.multiply(
            Arrays.stream(matrix.ownedColumns()).mapToDouble(it -> it == column ? 1 : 0).toArray(),
            y);
        assertArrayEquals(
            Arrays.stream(matrix.ownedRows()).mapToDouble(row -> expected[row][column]).toArray(),
            y);
      }
    }
  }

  private void assertSquare(double[][] expected, String text) throws IOException, MPIException {
    assertRows(expected, SparseMatrix.read(COMM_WORLD, file(BANNER + text), METIS));
  }

  @MpiTest(ranks = 3)
  void readsEveryFieldAndSymmetry() throws IOException, MPIException {
    for (String field : List.of("real", "integer", "pattern")) {
      boolean isPattern = field.equals("pattern");
      double a = isPattern ? 2 : 5;
      double b = isPattern ? 1 : -7;
      String body = isPattern ? "\n3 3 3\n2 1\n3 2\n2 1\n" : "\n3 3 3\n2 1 2\n3 2 -7\n2 1 3\n";
      assertSquare(new double[][] {{0, 0, 0}, {a, 0, 0}, {0, b, 0}}, field + " general" + body);
      assertSquare(new double[][] {{0, a, 0}, {a, 0, b}, {0, b, 0}}, field + " symmetric" + body);
      assertSquare(
          new double[][] {{0, -a, 0}, {a, 0, -b}, {0, b, 0}}, field + " skew-symmetric" + body);
    }
    assertSquare(new double[][] {{4, 1}, {1, 0}}, "real symmetric\n2 2 2\n1 1 4\n1 2 1\n");
    assertSquare(new double[][] {{0}}, "real skew-symmetric\n1 1 1\n1 1 0\n");
    assertSquare(new double[][] {{0}}, "real general\n1 1 0\n");
    assertSquare(new double[][] {{3e10}}, "integer general\n1 1 1\n1 1 30000000000\n");
    assertSquare(new double[][] {{Double.NEGATIVE_INFINITY}}, "double general\n1 1 1\n1 1 -Inf\n");
    assertSquare(new double[][] {{Double.NaN}}, "real general\n1 1 1\n1 1 nan\n");
  }

  @MpiTest(ranks = 1)
  void readsAFileAsPeopleSaveIt() throws IOException, MPIException {
    List<String> texts =
        List.of(
            PLAIN,
            PLAIN.replace("\n", "\r\n"),
            PLAIN.replace("\n", "\r"),
            "\uFEFF" + PLAIN.strip(),
            "\n% A title\n" + PLAIN.replace("\n", " \n\n  "),
            PLAIN.replace(' ', '\t'),
            PLAIN.replace("\n", " % and more\n"),
            PLAIN.replace(REAL, "%matrixmarket MATRIX Coordinate  Real GENERAL\n"),
            PLAIN.replace("1.5", "+15D-1").replace("-20", "-2.E+01").replace("0.25", ".25"));
    for (String text : texts) {
      assertRows(PLAIN_ROWS, SparseMatrix.read(COMM_WORLD, file(text), BLOCKS));
    }
    assertRows(
        PLAIN_ROWS,
        SparseMatrix.read(COMM_WORLD, Files.writeString(file(""), PLAIN, UTF_16), BLOCKS));
    Path zipped = folder.resolve("some.mtx.gz");
    try (OutputStream bytes = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      bytes.write(PLAIN.getBytes(UTF_8));
    }
    assertRows(PLAIN_ROWS, SparseMatrix.read(COMM_WORLD, zipped, BLOCKS));
    Files.write(zipped, Arrays.copyOf(Files.readAllBytes(zipped), 40));
    assertError(
        MPI.ERR_IO,
        "SparseMatrix.read",
        () -> SparseMatrix.read(COMM_WORLD, zipped, BLOCKS),
        "some.mtx.gz");
  }

  private void assertRefused(String text, int line, String cause) {
    assertError(
        ERR_ARG,
        "SparseMatrix.read",
        () -> SparseMatrix.read(COMM_WORLD, file(text), BLOCKS),
        "some.mtx, line " + line + ": ",
        cause);
  }

  @MpiTest(ranks = 3)
  void aBadFileNamesItsLineOnEveryRank() {
    assertRefused("", 1, "banner");
    assertRefused("1 1 1\n1 1 1\n", 1, "banner");
    assertRefused("\n" + BANNER + "real\n", 2, "five words");
    assertRefused("%%MatrixMarket matrix array real general\n1 1\n1\n", 1, "\"array\"");
    assertRefused(BANNER + "complex general\n", 1, "\"complex\"");
    assertRefused(BANNER + "real hermitian\n", 1, "\"hermitian\"");
    assertRefused(REAL + "% only\n", 2, "ends before");
    assertRefused(REAL + "2 2\n", 2, "lacks the number of entries");
    assertRefused(REAL + "2 2 0 0\n", 2, "has more than");
    assertRefused(REAL + "2 -2 0\n", 2, "-2 columns");
    assertRefused(REAL + "3000000000 2 0\n", 2, "the most is");
    assertRefused(
        REAL + "2000000000 2000000000 9000000000\n1 1 1\n",
        3,
        "after 1 of the header's 9000000000");
    assertRefused(REAL + "2 2 1\n1 1 1\n\n2 2 1\n", 5, "more than the header's 1");
    assertRefused(REAL + "2 2 0\n1 1 1\n", 3, "more than the header's 0");
    assertRefused(REAL + "2 2 1\n0 1 1\n", 3, "row 0 is not");
    assertRefused(REAL + "3 2 1\n1 3 1\n", 3, "column 3 is not");
    assertRefused(REAL + "2 2 1\n1.0 1 1\n", 3, "\"1.0\" is not a whole number");
    assertRefused(REAL + "2 2 1\n1\n", 3, "lacks its column");
    assertRefused(REAL + "2 2 1\n1 1\n", 3, "lacks its value");
    assertRefused(REAL + "2 2 1\n1 1 1 0\n", 3, "more than a row");
    assertRefused(REAL + "2 2 1\n1 1 1,5\n", 3, "decimal point");
    assertRefused(REAL + "2 2 1\n1 1 1e999\n", 3, "too large");
    assertRefused(REAL + "2 2 1\n1 1 " + "0".repeat(2000) + "\n", 3, "characters");
    for (String word : List.of("1f", "1d", "0x1p3", "1e", "-", "1.2.3")) {
      assertRefused(REAL + "2 2 1\n1 1 " + word + "\n", 3, "\"" + word + "\" is not a number");
    }
    assertRefused(BANNER + "integer general\n2 2 1\n1 1 1.5\n", 3, "field is integer");
    assertRefused(BANNER + "pattern general\n2 2 1\n1 1 1\n", 3, "field is pattern");
    assertRefused(BANNER + "real symmetric\n2 3 0\n", 2, "square");
    assertRefused(
        BANNER + "real symmetric\n2 2 2\n2 1 1\n1 2 1\n", 4, "line 3 are on opposite sides");
    assertRefused(BANNER + "real skew-symmetric\n2 2 1\n1 1 1\n", 3, "diagonal");

    String read = "SparseMatrix.read";
    assertError(
        ERR_ARG, read, () -> SparseMatrix.read(COMM_WORLD, file(PLAIN), METIS), "line 3", "square");
    assertError(ERR_ARG, read, () -> SparseMatrix.read(COMM_WORLD, null, METIS), "path is null");
    assertError(
        MPI.ERR_NO_SUCH_FILE,
        read,
        () -> SparseMatrix.read(COMM_WORLD, folder.resolve("absent"), METIS),
        "absent");
    assertError(
        MPI.ERR_BAD_FILE, read, () -> SparseMatrix.read(COMM_WORLD, folder, METIS), "cannot read");
  }

  @MpiTest(ranks = 2)
  void aLongFileIsReadInBatchesAndCheckedToItsEnd() throws IOException, MPIException {
    String text = BANNER + "pattern symmetric\n2 2 300001\n" + "2 1\n".repeat(300_000);
    assertRows(
        new double[][] {{0, 3e5}, {3e5, 1}},
        SparseMatrix.read(COMM_WORLD, file(text + "2 2\n"), BLOCKS));
    assertRefused(text + "3 2\n", 300_003, "row 3");
  }

  @MpiTest(ranks = 2)
  void aPartitionFileSpreadsTheRows() throws IOException, MPIException {
    Path file = file(BANNER + "real symmetric\n3 3 2\n3 1 5\n2 2 1\n");
    Path parts = Files.writeString(folder.resolve("some.part.2"), "1\n0\n1\n");
    boolean isRoot = COMM_WORLD.getRank() == 0;
    Partition partition = isRoot ? Partition.read(Graph.readMatrixMarket(file), parts) : null;
    SparseMatrix matrix = SparseMatrix.readPartitioned(COMM_WORLD, isRoot ? file : null, partition);
    assertArrayEquals(isRoot ? new int[] {1} : new int[] {0, 2}, matrix.ownedRows());
    assertRows(new double[][] {{0, 0, 5}, {0, 1, 0}, {5, 0, 0}}, matrix);
  }

  @Test
  void aGraphHasAnEdgeForEachEntryOffTheDiagonal() throws IOException, MPIException {
    Path file = file(REAL + "4 4 5\n1 1 9\n1 2 1\n2 1 1\n4 2 0\n4 2 3\n");
    assertEquals("4 2 000\n2\n1 4\n\n2\n", Graphs.text(Graph.readMatrixMarket(file), "000"));
    assertError(ERR_ARG, "Graph.read", () -> Graph.read(file), "use Graph.readMatrixMarket");
    String call = "Graph.readMatrixMarket";
    assertError(ERR_ARG, call, () -> Graph.readMatrixMarket(file(PLAIN)), "line 3", "square");
    assertError(
        ERR_ARG,
        call,
        () -> Graph.readMatrixMarket(file(REAL + "600000000 600000000 0\n")),
        "line 2",
        "METIS");
  }
}
