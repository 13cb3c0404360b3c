package mpi.mesh;

import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.mesh.Graphs.ints;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Test;

class RowsTest {
  static final String THREE_WORKERS = "-Dcartwheel.rows.workers=3";

  @MpiTest(ranks = 2, jvmArgs = THREE_WORKERS)
  void everyTypeOperationAndRowLengthMatchesAJavaLoop() throws MPIException {
    Random random = new Random(7);
    for (Class<?> type : Tables.TYPES) {
      for (int rowLength : ints(1, 2, 3, 4, 6, 8, 12, 15, 16, 24, 32, 64, 79)) {
        int[] indices = random.ints(rowLength < 4 ? 300 : 40, 0, 50).toArray();
        Object many = Tables.random(random, type, (indices.length + 1) * rowLength);
        Object few = Tables.random(random, type, 50 * rowLength);
        for (Op op : Tables.OPS) {
          Object expected = Tables.copy(few);
          Object actual = Tables.copy(few);
          for (int i = 0; i < indices.length; i++) {
            Tables.combineRow(many, i, expected, indices[i], rowLength, op);
          }
          Rows.update(many, indices, actual, rowLength, op);
          Tables.assertSame(expected, actual, type + " " + rowLength + " " + op);
        }
        Object expected = Tables.copy(many);
        for (int i = 0; i < indices.length; i++) {
          Tables.combineRow(few, indices[i], expected, i, rowLength, MPI.REPLACE);
        }
        Rows.take(few, indices, many, rowLength);
        Tables.assertSame(expected, many, type + " " + rowLength);
      }
    }
  }

  @MpiTest(ranks = 2, jvmArgs = THREE_WORKERS)
  void largeCallsUseWorkersAndKeepEveryBit() throws IOException, MPIException {
    assertEquals(3, Rows.workers());
    Random random = new Random(8);
    for (int[] shape : new int[][] {{300_000, 1, 1_100_000}, {30_000, 9, 500}, {6, 50_001, 2}}) {
      int rowLength = shape[1];
      int[] indices = random.ints(shape[0], 0, shape[2]).toArray();
      double[] source = random.doubles((long) shape[0] * rowLength).toArray();
      for (int pass = 0; pass < 2; pass++, Arrays.sort(indices)) {
        double[] expected = new double[shape[2] * rowLength];
        double[] actual = new double[expected.length];
        for (int i = 0; i < source.length; i++) {
          expected[indices[i / rowLength] * rowLength + i % rowLength] += source[i];
        }
        Rows.update(source, indices, actual, rowLength, MPI.SUM);
        assertArrayEquals(expected, actual);
        double[] taken = new double[source.length];
        Rows.take(actual, indices, taken, rowLength);
        for (int i = 0; i < taken.length; i++) {
          assertEquals(expected[indices[i / rowLength] * rowLength + i % rowLength], taken[i]);
        }
      }
    }
    int workers = 0;
    for (String task : Path.of("/proc/self/task").toFile().list()) {
      workers +=
          Files.readString(Path.of("/proc/self/task", task, "comm")).startsWith("cartwheel-rows")
              ? 1
              : 0;
    }
    assertEquals(2, workers);
  }

  @MpiTest(ranks = 4)
  void ranksOfAHostTogetherClaimNoMoreCoresThanItHas() throws IOException {
    long cores =
        Files.readAllLines(Path.of("/proc/stat")).stream()
            .filter(line -> line.matches("cpu\\d.*"))
            .count();
    assertTrue(
        Rows.workers() >= 1 && Rows.workers() <= Math.max(1, cores / 4),
        () -> Rows.workers() + " of " + cores);
  }

  @Test
  void aProcessAloneUsesItsCoresAndNeedsNoMpi() throws MPIException {
    assertEquals(Runtime.getRuntime().availableProcessors(), Rows.workers(), 1);
    int[] counts = new int[2];
    Rows.update(ints(1, 1, 1), ints(1, 0, 1), counts, 1, MPI.SUM);
    assertArrayEquals(ints(1, 2), counts);
    assertFalse(MPI.isInitialized());
  }

  @MpiTest(ranks = 2, jvmArgs = THREE_WORKERS)
  void takesBuffersAndReadsOverlappingInputsFirst() throws MPIException {
    DoubleBuffer unaligned =
        ByteBuffer.allocateDirect(25)
            .position(1)
            .slice()
            .order(ByteOrder.nativeOrder())
            .asDoubleBuffer();
    double[] array = {1, 2, 3, 4, 5};
    Rows.take(MPI.slice(array, 2), ints(2, 0, 1), unaligned, 1);
    Rows.update(unaligned.asReadOnlyBuffer(), ints(0, 0, 3), MPI.slice(array, 1), 1, MPI.SUM);
    assertArrayEquals(new double[] {1, 10, 3, 4, 9}, array);

    Rows.take(array, ints(4, 3, 2, 1, 0), array, 1);
    assertArrayEquals(new double[] {9, 4, 3, 10, 1}, array);
    int[] all = {1, 2, 0};
    Rows.update(all, all, all, 1, MPI.SUM);
    assertArrayEquals(ints(1, 3, 2), all);
    Rows.take(new int[0], ints(), new int[0], 5);
  }

  @MpiTest(ranks = 2, jvmArgs = THREE_WORKERS)
  void aRefusedCallWritesNothing() {
    double[] ones = {1, 1, 1, 1};
    double[] table = new double[5];
    String update = "Rows.update";
    assertError(
        MPI.ERR_ARG,
        update,
        () -> Rows.update(ones, ints(0, 2), table, 2, MPI.SUM),
        "indices[1] is 2, but target has 2 rows of 2");
    assertError(
        MPI.ERR_ARG,
        update,
        () -> Rows.update(ones, ints(0, -1), table, 1, MPI.SUM),
        "indices[1] is -1");
    assertError(
        MPI.ERR_BUFFER,
        update,
        () -> Rows.update(ones, ints(0, 0, 0), table, 2, MPI.SUM),
        "3 indices, but source has 2 rows");
    assertError(MPI.ERR_OP, update, () -> Rows.update(ones, ints(0), table, 1, MPI.PROD), "PROD");
    assertError(MPI.ERR_OP, update, () -> Rows.update(ones, ints(0), table, 1, null), "null");
    String take = "Rows.take";
    assertError(
        MPI.ERR_ARG, take, () -> Rows.take(ones, ints(0, 4), table, 1), "source has 4 rows");
    assertError(MPI.ERR_ARG, take, () -> Rows.take(new double[0], ints(0), table, 1), "has 0 rows");
    assertError(MPI.ERR_ARG, take, () -> Rows.take(ones, null, table, 1), "indices is null");
    assertError(MPI.ERR_COUNT, take, () -> Rows.take(ones, ints(0), table, 0), "rowLength is 0");
    assertError(
        MPI.ERR_BUFFER,
        take,
        () -> Rows.take(ones, ints(0), table, Integer.MAX_VALUE),
        "target has 0 rows");
    assertError(MPI.ERR_TYPE, take, () -> Rows.take(new long[1], ints(0), table, 1), "long[1]");
    assertError(MPI.ERR_TYPE, take, () -> Rows.take(new boolean[1], ints(0), new boolean[1], 1));
    assertError(MPI.ERR_BUFFER, take, () -> Rows.take(null, ints(0), table, 1), "source is null");
    assertError(MPI.ERR_BUFFER, take, () -> Rows.take(new double[1][1], ints(0), table, 1), "flat");

    assertError(
        MPI.ERR_BUFFER,
        take,
        () -> Rows.take(ones, ints(0), MPI.newDoubleBuffer(1).asReadOnlyBuffer(), 1),
        "read-only");
    assertArrayEquals(new double[5], table);
  }
}
