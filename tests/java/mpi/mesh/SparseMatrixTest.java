package mpi.mesh;

import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.ERR_ARG;
import static mpi.MPI.ERR_BUFFER;
import static mpi.mesh.SparseMatrix.Spread.BLOCKS;
import static mpi.mesh.SparseMatrix.Spread.METIS;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;

class SparseMatrixTest {
  private static double wide(Random random) {
    return Math.scalb(random.nextGaussian(), random.nextInt(60) - 30);
  }

  private static double[] pick(double[] whole, int[] owned) {
    return Arrays.stream(owned).mapToDouble(at -> whole[at]).toArray();
  }

  /** The values given for each column of each row. Runs of rows have the same columns. */
  private static List<NavigableMap<Integer, List<Double>>> randomRows(
      Random random, int rows, int columns) {
    List<NavigableMap<Integer, List<Double>>> all = new ArrayList<>();
    int[] pattern = {};
    int runLength = 1 + random.nextInt(5);
    for (int row = 0; row < rows; row++) {
      int near = row * columns / rows;
      if (row % runLength == 0 && columns > 0) {
        pattern =
            random
                .ints(random.nextInt(7), -3, 4)
                .map(step -> Math.floorMod(near + step * step * step, columns))
                .toArray();
      }
      all.add(new TreeMap<>());
      for (int column : pattern) {
        all.get(row).computeIfAbsent(column, it -> new ArrayList<>()).add(wide(random));
      }
    }
    return all;
  }

  private static double entry(List<Double> given) {
    return given.stream().sorted().reduce(0.0, Double::sum);
  }

  private static void trial(Intracomm comm, Random random, int number) throws MPIException {
    int rank = comm.getRank();
    int rows = number < 3 ? number : random.nextInt(400);
    int columns = number % 4 == 3 ? random.nextInt(400) : rows;
    List<NavigableMap<Integer, List<Double>>> given = randomRows(random, rows, columns);
    double[] x = IntStream.range(0, columns).mapToDouble(at -> wide(random)).toArray();
    double[] y = new double[rows];
    double[] diagonal = new double[rows];
    SparseMatrix.Builder builder = SparseMatrix.builder(rows, columns);
    for (int row = 0; row < rows; row++) {
      for (var column : given.get(row).entrySet()) {
        y[row] += entry(column.getValue()) * x[column.getKey()];
        for (double value : column.getValue()) {
          if (random.nextInt(comm.getSize()) == comm.getRank()) {
            builder.add(row, column.getKey(), value);
          }
        }
      }
      diagonal[row] = entry(given.get(row).getOrDefault(row, List.of()));
    }
    int[] partOf = random.ints(rows, 0, comm.getSize()).toArray();
    Partition partition =
        comm.getRank() == 0 ? Partition.of(Graphs.edgeless(rows), comm.getSize(), partOf) : null;
    try (SparseMatrix matrix =
        number % 4 == 2
            ? builder.buildPartitioned(comm, partition)
            : builder.build(comm, number % 4 == 0 ? METIS : BLOCKS)) {
      int[] owned = matrix.ownedRows();
      if (number % 4 == 2) {
        assertArrayEquals(
            IntStream.range(0, rows).filter(row -> partOf[row] == rank).toArray(), owned);
      }
      assertEachHasOneOwner(comm, rows, owned);
      assertEachHasOneOwner(comm, columns, matrix.ownedColumns());
      assertEquals(given.stream().mapToLong(NavigableMap::size).sum(), matrix.entryCount());
      assertArrayEquals(pick(diagonal, owned), matrix.diagonal());
      double[] product = new double[owned.length];
      Arrays.fill(product, Double.NaN);
      matrix.multiply(pick(x, matrix.ownedColumns()), product);
      assertArrayEquals(pick(y, owned), product);
      assertEquals(
          exactSum(IntStream.range(0, rows).mapToDouble(row -> y[row] * diagonal[row]).toArray()),
          matrix.dot(product, matrix.diagonal()));
      assertEquals(
          Math.sqrt(exactSum(Arrays.stream(y).map(it -> it * it).toArray())), matrix.norm(product));
      assertEquals(
          exactSum(Arrays.stream(x).map(Math::abs).toArray()),
          matrix.norm1(pick(x, matrix.ownedColumns())));
      assertEquals(Arrays.stream(y).map(Math::abs).max().orElse(0), matrix.normMax(product));
    }
  }

  static double exactSum(double[] terms) {
    BigDecimal sum =
        Arrays.stream(terms).mapToObj(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add);
    return Double.parseDouble(sum.toString());
  }

  private static void assertEachHasOneOwner(Intracomm comm, int count, int[] owned)
      throws MPIException {
    int[] owners = new int[count];
    Arrays.stream(owned).forEach(at -> owners[at]++);
    comm.allReduce(owners, count, MPI.INT, MPI.SUM);
    assertTrue(Arrays.stream(owners).allMatch(it -> it == 1));
  }

  @MpiTest(ranks = 6)
  void oneToSixRanksGiveTheBitsOfAPlainLoopHoweverTheRowsAreSpread() throws MPIException {
    for (int first = 0; first <= 3; first++) {
      try (Intracomm part = COMM_WORLD.split(COMM_WORLD.getRank() < first ? 0 : 1, 0)) {
        Random random = new Random(10L * first + part.getSize());
        for (int number = 0; number < 8; number++) {
          trial(part, random, number);
        }
      }
    }
  }

  /** Two rings, of the even rows and of the odd. */
  private static SparseMatrix.Builder rings(int size) throws MPIException {
    SparseMatrix.Builder builder = SparseMatrix.builder(size, size);
    for (int row = 0; COMM_WORLD.getRank() == 1 && row < size; row++) {
      builder.add(row, (row + 2) % size, 1);
    }
    return builder;
  }

  @MpiTest(ranks = 2)
  void metisKeepsLinkedRowsTogetherAndBlocksKeepTheirOrder() throws MPIException {
    try (SparseMatrix byMetis = rings(200).build(COMM_WORLD, METIS);
        SparseMatrix byBlocks = rings(5).build(COMM_WORLD, BLOCKS)) {
      int first = byMetis.ownedRows()[0];
      assertArrayEquals(
          IntStream.range(0, 100).map(at -> first + 2 * at).toArray(), byMetis.ownedRows());
      assertArrayEquals(
          COMM_WORLD.getRank() == 0 ? new int[] {0, 1, 2} : new int[] {3, 4}, byBlocks.ownedRows());
    }
  }

  @MpiTest(ranks = 2)
  void normsTakeTheWholeRangeOfADouble() throws MPIException {
    boolean isFirst = COMM_WORLD.getRank() == 0;
    try (SparseMatrix matrix = rings(2).build(COMM_WORLD, BLOCKS)) {
      for (double unit : new double[] {0, Double.MIN_VALUE, 0x1p-540, 1, 0x1p1020}) {
        assertEquals(5 * unit, matrix.norm(new double[] {isFirst ? 3 * unit : -4 * unit}));
      }
      for (double odd : new double[] {Double.NaN, Double.NEGATIVE_INFINITY}) {
        double[] x = {isFirst ? 1 : odd};
        assertEquals(
            List.of(Math.abs(odd), Math.abs(odd), Math.abs(odd)),
            List.of(matrix.norm(x), matrix.norm1(x), matrix.normMax(x)));
      }
    }
  }

  @MpiTest(ranks = 2)
  void productsAndSumsAllocateNothing() throws MPIException {
    try (SparseMatrix matrix = rings(100).build(COMM_WORLD, BLOCKS)) {
      double[] x = new double[50];
      double[] y = new double[50];
      Arrays.fill(x, 1);
      long before = 0;
      for (int round = -10; round < 300; round++) {
        before = round == 0 ? Allocations.bytes() : before;
        matrix.multiply(x, y);
        assertEquals(211, matrix.dot(x, y) + matrix.norm(y) + matrix.norm1(y) + matrix.normMax(y));
      }
      long allocated = Allocations.bytes() - before;
      assertTrue(allocated < 8 * 300, allocated + " bytes");
    }
  }

  @MpiTest(ranks = 3)
  void aBadAssemblyThrowsOnEveryRank() throws MPIException {
    int rank = COMM_WORLD.getRank();
    String build = "SparseMatrix.Builder.build";
    SparseMatrix.Builder outside = rings(4);
    outside.add(3, rank == 2 ? 4 : 0, 1);
    assertError(ERR_ARG, build, () -> outside.build(COMM_WORLD, BLOCKS), "entry (3, 4)");
    assertError(ERR_ARG, build, () -> rings(4 + rank).build(COMM_WORLD, BLOCKS), "disagree");
    assertError(
        ERR_ARG, build, () -> rings(4).build(COMM_WORLD, rank == 1 ? null : METIS), "disagree");
    assertError(ERR_ARG, build, () -> rings(4).build(COMM_WORLD, null), "spread is null");
    assertError(ERR_ARG, build, () -> rings(-1).build(COMM_WORLD, BLOCKS), "-1 rows");
    assertError(
        ERR_ARG, build, () -> SparseMatrix.builder(2, 3).build(COMM_WORLD, METIS), "square");
    assertError(MPI.ERR_COMM, build, () -> rings(4).build(null, BLOCKS), "comm is null");
    Partition four = Partition.kway(Graphs.edgeless(4), 4);
    Partition longer = Partition.kway(Graphs.edgeless(5), 1);
    build += "Partitioned";
    assertError(ERR_ARG, build, () -> rings(4).buildPartitioned(COMM_WORLD, four), "4 parts");
    assertError(ERR_ARG, build, () -> rings(4).buildPartitioned(COMM_WORLD, longer), "5 vertices");
    assertError(
        ERR_ARG, build, () -> rings(4).buildPartitioned(COMM_WORLD, null), "partition is null");
  }

  @MpiTest(ranks = 3)
  void vectorsThatDoNotFitAreRefused() throws MPIException {
    double[] x = {1, 2};
    double[] y = new double[2];
    double[] shortOnOne = new double[COMM_WORLD.getRank() == 1 ? 1 : 2];
    SparseMatrix matrix = rings(6).build(COMM_WORLD, BLOCKS);
    try (matrix) {
      String multiply = "SparseMatrix.multiply";
      assertError(
          ERR_BUFFER, multiply, () -> matrix.multiply(new double[6], y), "x has 6", "2 columns");
      assertError(ERR_BUFFER, multiply, () -> matrix.multiply(x, null), "y is null");
      assertError(ERR_BUFFER, multiply, () -> matrix.multiply(x, x), "same array");
      assertError(ERR_BUFFER, "SparseMatrix.dot", () -> matrix.dot(x, shortOnOne), "y has 1");
      assertError(ERR_BUFFER, "SparseMatrix.norm", () -> matrix.norm(shortOnOne), "x has 1");
      assertError(ERR_BUFFER, "SparseMatrix.norm1", () -> matrix.norm1(null), "x is null");
      assertError(ERR_BUFFER, "SparseMatrix.normMax", () -> matrix.normMax(shortOnOne), "x has 1");
      matrix.multiply(x, y);
      assertEquals(15, matrix.dot(x, y));
    }
    assertError(MPI.ERR_COMM, "SparseMatrix.dot", () -> matrix.dot(x, y), "closed");
    matrix.close();
  }
}
