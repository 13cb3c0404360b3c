package cartwheel.core.datatypes;

import static cartwheel.core.fixtures.Ints.counting;
import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.testing.MpiAssertions.assertContains;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_SELF;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.core.fixtures.Element;
import cartwheel.core.fixtures.Shape;
import java.util.List;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;
import mpi.junit.MpiTest;

/** Sizes, bounds and layouts of predefined and derived datatypes. */
class DatatypeTest {
  /** Asserts size, lower bound, extent, true lower bound and true extent, in base elements. */
  private static void assertBounds(Datatype type, int... expected) throws MPIException {
    assertArrayEquals(
        expected,
        ints(
            type.getSize(), type.getLb(), type.getExtent(), type.getTrueLb(), type.getTrueExtent()),
        type.toString());
  }

  /** Asserts which elements of an int array {@code count} items take, then frees the type. */
  private static void assertPicks(Datatype made, int count, int... expected) throws MPIException {
    try (Datatype type = made) {
      type.commit();
      int[] picked = new int[expected.length];
      Status status =
          COMM_SELF.sendRecv(
              counting(0, 64), count, type, 0, 0, picked, picked.length, MPI.INT, 0, 0);
      assertArrayEquals(expected, picked);
      assertEquals(expected.length, status.getCount(MPI.INT));
    }
  }

  @MpiTest(ranks = 1)
  void predefinedTypes() throws Exception {
    for (Datatype type :
        List.of(
            MPI.BYTE,
            MPI.BOOLEAN,
            MPI.CHAR,
            MPI.SHORT,
            MPI.INT,
            MPI.LONG,
            MPI.FLOAT,
            MPI.DOUBLE,
            MPI.PACKED)) {
      assertBounds(type, 1, 0, 1, 0, 1);
    }
    assertBounds(MPI.FLOAT_COMPLEX, 2, 0, 2, 0, 2);
    assertBounds(MPI.DOUBLE_COMPLEX, 2, 0, 2, 0, 2);
    assertBounds(MPI.INT2, 8, 0, 8, 0, 8);
    assertBounds(MPI.FLOAT_INT, 8, 0, 8, 0, 8);
    assertBounds(MPI.SHORT_INT, 6, 0, 8, 0, 8);
    assertBounds(MPI.LONG_INT, 12, 0, 16, 0, 12);
    assertBounds(MPI.DOUBLE_INT, 12, 0, 16, 0, 12);
    assertEquals("MPI_INT32_T", MPI.INT.getName());
    assertEquals("MPI_UINT16_T", MPI.CHAR.getName());
    assertEquals("MPI_UINT8_T", MPI.BYTE.getName());
    assertEquals("MPI_DOUBLE", MPI.DOUBLE.getName());
    assertTrue(MPI.DATATYPE_NULL.isNull());
    assertFalse(MPI.INT.isNull());
  }

  @MpiTest(ranks = 1)
  void boundsAreInBaseElementsTruncatedAndAStructsBaseIsByte() throws Exception {
    try (Datatype resized = Datatype.createResized(MPI.INT, 4, 16);
        Datatype odd = Datatype.createResized(MPI.DOUBLE, -12, 23);
        Datatype backwards = Datatype.createVector(3, 1, -2, MPI.SHORT);
        Datatype complexes = Datatype.createContiguous(3, MPI.DOUBLE_COMPLEX);
        Datatype record =
            Datatype.createStruct(ints(1, 1), ints(8, 16), new Datatype[] {MPI.DOUBLE, MPI.INT});
        Datatype records = Datatype.createContiguous(2, record)) {
      assertBounds(resized, 1, 1, 4, 0, 1);
      assertBounds(odd, 1, -1, 2, 0, 1);
      assertBounds(backwards, 3, -4, 5, -4, 5);
      assertBounds(complexes, 6, 0, 6, 0, 6);
      assertBounds(record, 12, 8, 16, 8, 12);
      assertBounds(records, 24, 8, 32, 8, 28);
    }
  }

  @MpiTest(ranks = 1)
  void eachConstructorTakesItsDisplacementsInItsOwnUnit() throws Exception {
    assertPicks(Datatype.createContiguous(2, MPI.INT), 2, 0, 1, 2, 3);
    assertPicks(Datatype.createContiguous(0, MPI.INT), 5);
    assertPicks(Datatype.createVector(2, 2, 4, MPI.INT), 2, 0, 1, 4, 5, 6, 7, 10, 11);
    assertPicks(Datatype.createHVector(2, 2, 12, MPI.INT), 1, 0, 1, 3, 4);
    assertPicks(Datatype.createIndexed(ints(2, 0, 1), ints(5, 99, 1, 7), MPI.INT), 1, 5, 6, 1);
    assertPicks(Datatype.createIndexed(new int[0], new int[0], MPI.INT), 1);
    assertPicks(Datatype.createHIndexed(ints(2, 1), ints(20, 4, 7), MPI.INT), 1, 5, 6, 1);
    assertPicks(Datatype.createIndexedBlock(2, ints(4, 0), MPI.INT), 1, 4, 5, 0, 1);
    assertPicks(Datatype.createHIndexedBlock(2, ints(16, 0), MPI.INT), 1, 4, 5, 0, 1);
    assertPicks(Datatype.createResized(MPI.INT, 4, 12), 3, 0, 3, 6);
    assertPicks(Datatype.createResized(MPI.INT, 0, 0), 3, 0, 0, 0);
    assertPicks(
        Datatype.createStruct(ints(1, 2), ints(12, 0, 9), new Datatype[] {MPI.INT, MPI.INT, null}),
        1,
        3,
        0,
        1);
  }

  @MpiTest(ranks = 1)
  void aNegativeExtentWalksBackwards() throws Exception {
    try (Shape backwards = Shape.of(Element.INT).hIndexed(ints(1), ints(8)).resized(0, -4)) {
      assertPicks(backwards.type.dup(), 3, 2, 1, 0);
      assertError(
          MPI.ERR_BUFFER, "Comm.send", () -> COMM_SELF.send(new int[9], 4, backwards.type, 0, 0));
    }
  }

  @MpiTest(ranks = 1)
  void subarraysAndDistributedArrays() throws Exception {
    int[] sizes = {3, 4};
    assertPicks(
        Datatype.createSubarray(sizes, ints(2, 2), ints(1, 1), MPI.ORDER_C, MPI.INT),
        2,
        5,
        6,
        9,
        10,
        17,
        18,
        21,
        22);
    assertPicks(
        Datatype.createSubarray(sizes, ints(2, 2), ints(1, 1), MPI.ORDER_FORTRAN, MPI.INT),
        1,
        4,
        5,
        7,
        8);
    int[] defaults = filled(2, MPI.DISTRIBUTE_DFLT_DARG);
    assertPicks(
        Datatype.createDarray(
            4,
            1,
            sizes,
            ints(MPI.DISTRIBUTE_BLOCK, MPI.DISTRIBUTE_CYCLIC),
            defaults,
            ints(2, 2),
            MPI.ORDER_C,
            MPI.INT),
        1,
        1,
        3,
        5,
        7);
    assertPicks(
        Datatype.createDarray(
            2,
            1,
            sizes,
            ints(MPI.DISTRIBUTE_NONE, MPI.DISTRIBUTE_BLOCK),
            defaults,
            ints(1, 2),
            MPI.ORDER_FORTRAN,
            MPI.INT),
        1,
        6,
        7,
        8,
        9,
        10,
        11);
  }

  @MpiTest(ranks = 1)
  void aCopyKeepsLayoutBaseAndCommitAndOutlivesTheOriginal() throws Exception {
    Datatype original = Datatype.createVector(2, 1, 3, MPI.INT);
    original.commit();
    original.commit();
    original.setName("ends");
    assertEquals("ends", original.getName());
    assertContains(original.toString(), "ends");
    try (Datatype dup = original.dup();
        Datatype clone = original.clone();
        Datatype derived = Datatype.createContiguous(2, original)) {
      original.free();
      assertTrue(original.isNull());
      original.free();
      for (Datatype copy : List.of(dup, clone)) {
        assertBounds(copy, 2, 0, 4, 0, 4);
        int[] ends = new int[4];
        COMM_SELF.sendRecv(ints(1, 2), 2, MPI.INT, 0, 0, ends, 1, copy, 0, 0);
        assertArrayEquals(ints(1, 0, 0, 2), ends);
      }
      assertPicks(derived, 1, 0, 3, 4, 7);
    }
    MPI.INT.commit();
    assertPicks(MPI.INT.dup(), 2, 0, 1);
  }

  @MpiTest(ranks = 1)
  void sizesPastTwoGigabytesNeverWrapAround() throws Exception {
    try (Datatype big = Datatype.createContiguous(1 << 30, MPI.DOUBLE);
        Datatype huge = Datatype.createContiguous(1 << 10, big)) {
      assertError(
          MPI.ERR_COUNT,
          "Datatype.createContiguous",
          () -> Datatype.createContiguous(1 << 30, big));
      big.commit();
      assertBounds(big, 1 << 30, 0, 1 << 30, 0, 1 << 30);
      assertThrows(MPIException.class, huge::getExtent);
      assertThrows(MPIException.class, () -> COMM_SELF.packSize(1, big));
      assertError(MPI.ERR_BUFFER, "Comm.send", () -> COMM_SELF.send(new double[1], 1, big, 0, 0));
      for (int count : ints(1 << 30, Integer.MAX_VALUE)) {
        assertError(
            MPI.ERR_COUNT, "Comm.send", () -> COMM_SELF.send(new double[1], count, big, 0, 0));
      }
    }
  }
}
