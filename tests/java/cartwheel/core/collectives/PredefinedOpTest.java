package cartwheel.core.collectives;

import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.core.fixtures.Element;
import cartwheel.core.fixtures.Kind;
import cartwheel.core.fixtures.Memory;
import cartwheel.core.fixtures.Shape;
import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.LongBinaryOperator;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;

/** What each predefined operation computes, and on which types. */
class PredefinedOpTest {
  /** Long enough for the vectorised loops that MPIs use, and for their remainder. */
  private static final int LENGTH = 131;

  private static void check(
      Checks checks, String name, Op op, LongBinaryOperator model, Set<Element> elements)
      throws MPIException {
    int rank = rank();
    for (Element element : elements) {
      // The values have both signs, and overflow the narrow types.
      Random random = new Random(7);
      long[][] values = new long[2][];
      for (int from = 0; from < 2; from++) {
        values[from] = random.longs(LENGTH, -30_000, 30_000).map(v -> v % 5 == 0 ? 0 : v).toArray();
      }
      ByteBuffer left = Element.nativeOrder(element.encode(LENGTH, i -> values[0][i]));
      ByteBuffer right = Element.nativeOrder(element.encode(LENGTH, i -> values[1][i]));
      byte[] expected =
          element.encode(
              LENGTH,
              i ->
                  model.applyAsLong(
                      element.get(left, i * element.width), element.get(right, i * element.width)));
      checks.run(
          name + " of " + element,
          () -> {
            Shape shape = Shape.of(element);
            Kind kind = element == Element.BOOLEAN ? Kind.BYTE_ARRAY : Kind.ARRAY;
            Memory data = new Memory(kind, shape, LENGTH).fill((rank == 0 ? left : right).array());
            COMM_WORLD.allReduce(data.buffer, LENGTH, shape.type, op);
            data.expect(0, expected).verify();
          });
    }
  }

  @MpiTest(ranks = 2)
  @Tag("matrix")
  void eachMatchesJavasArithmeticWithNarrowTypesUnsigned() throws Exception {
    Set<Element> all = EnumSet.allOf(Element.class);
    Set<Element> whole = EnumSet.complementOf(EnumSet.of(Element.FLOAT, Element.DOUBLE));
    try (Checks checks = new Checks()) {
      check(checks, "SUM", MPI.SUM, Long::sum, all);
      check(checks, "MAX", MPI.MAX, Math::max, all);
      check(checks, "MIN", MPI.MIN, Math::min, all);
      check(checks, "PROD", MPI.PROD, (a, b) -> a * b, whole);
      check(checks, "BAND", MPI.BAND, (a, b) -> a & b, whole);
      check(checks, "BOR", MPI.BOR, (a, b) -> a | b, whole);
      check(checks, "BXOR", MPI.BXOR, (a, b) -> a ^ b, whole);
      check(checks, "LAND", MPI.LAND, (a, b) -> a != 0 && b != 0 ? 1 : 0, whole);
      check(checks, "LOR", MPI.LOR, (a, b) -> a != 0 || b != 0 ? 1 : 0, whole);
      check(checks, "LXOR", MPI.LXOR, (a, b) -> (a != 0) != (b != 0) ? 1 : 0, whole);
    }
  }

  @MpiTest(ranks = 2)
  void theLargerOfBytesMinusOneAndOneIsMinusOne() throws Exception {
    byte[] value = {(byte) (rank() == 0 ? -1 : 1)};
    COMM_WORLD.allReduce(value, 1, MPI.BYTE, MPI.MAX);
    assertEquals(-1, value[0]);
  }

  @MpiTest(ranks = 3)
  void oneNumberInAnArrayIsReducedAndCheckedLikeMany() throws Exception {
    int[] least = {-1 - rank(), 7};
    COMM_WORLD.allReduce(least, 1, MPI.INT, MPI.MIN);
    assertArrayEquals(ints(-3, 7), least);
    long[] sum = {0, 7};
    COMM_WORLD.allReduce(new long[] {-(1L << 40) - rank()}, sum, 1, MPI.LONG, MPI.SUM);
    assertArrayEquals(new long[] {-(3L << 40) - 3, 7}, sum);
    double[] own = {0.5 + rank()};
    double[] product = {0};
    COMM_WORLD.allReduce(own, product, 1, MPI.DOUBLE, MPI.PROD);
    assertArrayEquals(new double[] {0.5 + rank(), 1.875}, new double[] {own[0], product[0]});

    String call = "Comm.allReduce";
    assertError(MPI.ERR_OP, call, () -> COMM_WORLD.allReduce(own, 1, MPI.DOUBLE, MPI.BAND));
    assertError(MPI.ERR_OP, call, () -> COMM_WORLD.allReduce(own, 1, MPI.DOUBLE, MPI.REPLACE));
    assertError(MPI.ERR_TYPE, call, () -> COMM_WORLD.allReduce(own, sum, 1, MPI.DOUBLE, MPI.SUM));
    assertError(MPI.ERR_BUFFER, call, () -> COMM_WORLD.allReduce(new int[0], 1, MPI.INT, MPI.SUM));
  }

  @MpiTest(ranks = 2)
  void logicalOperationsOnBooleans() throws Exception {
    boolean[] mine = {true, rank() == 0, false};
    boolean[] result = new boolean[3];
    COMM_WORLD.allReduce(mine, result, 3, MPI.BOOLEAN, MPI.LAND);
    assertArrayEquals(new boolean[] {true, false, false}, result);
    COMM_WORLD.allReduce(mine, result, 3, MPI.BOOLEAN, MPI.LOR);
    assertArrayEquals(new boolean[] {true, true, false}, result);
    COMM_WORLD.allReduce(mine, result, 3, MPI.BOOLEAN, MPI.LXOR);
    assertArrayEquals(new boolean[] {false, true, false}, result);
  }

  @MpiTest(ranks = 2)
  void productsOfRealAndComplexNumbers() throws Exception {
    double[] doubles = rank() == 0 ? new double[] {1, 2} : new double[] {3, 4};
    float[] floats = {(float) doubles[0], (float) doubles[1]};
    double[] doubleResult = new double[2];
    float[] floatResult = new float[2];
    COMM_WORLD.allReduce(doubles, doubleResult, 2, MPI.DOUBLE, MPI.PROD);
    COMM_WORLD.allReduce(floats, floatResult, 2, MPI.FLOAT, MPI.PROD);
    assertArrayEquals(new double[] {3, 8}, doubleResult);
    assertArrayEquals(new float[] {3, 8}, floatResult);
    COMM_WORLD.allReduce(doubles, 1, MPI.DOUBLE_COMPLEX, MPI.PROD);
    COMM_WORLD.allReduce(floats, 1, MPI.FLOAT_COMPLEX, MPI.PROD);
    assertArrayEquals(new double[] {-5, 10}, doubles);
    assertArrayEquals(new float[] {-5, 10}, floats);
  }

  @MpiTest(ranks = 3)
  void minlocAndMaxlocOnEachPairTypeBreakTiesByLowestIndex() throws Exception {
    Datatype[] pairs = {MPI.INT2, MPI.SHORT_INT, MPI.LONG_INT, MPI.FLOAT_INT, MPI.DOUBLE_INT};
    Element[] values = {Element.INT, Element.SHORT, Element.LONG, Element.FLOAT, Element.DOUBLE};
    for (int i = 0; i < pairs.length; i++) {
      int index = Math.max(4, values[i].width);
      ByteBuffer mine = MPI.newByteBuffer(2 * index);
      values[i].put(mine, 0, rank() == 0 ? 9 : -4);
      mine.putInt(index, rank());
      ByteBuffer found = MPI.newByteBuffer(2 * index);
      COMM_WORLD.allReduce(mine, found, 1, pairs[i], MPI.MINLOC);
      assertEquals(-4, values[i].get(found, 0));
      assertEquals(1, found.getInt(index));
      COMM_WORLD.allReduce(mine, found, 1, pairs[i], MPI.MAXLOC);
      assertEquals(9, values[i].get(found, 0));
      assertEquals(0, found.getInt(index));
    }
    int[] pair = {rank() * 2, rank()};
    COMM_WORLD.allReduce(pair, 1, MPI.INT2, MPI.MAXLOC);
    assertArrayEquals(ints(4, 2), pair);
  }

  @MpiTest(ranks = 2)
  void anOperationThatDoesNotFitTheTypeIsRefused() throws Exception {
    try (Checks checks = new Checks();
        Shape row = Shape.of(Element.INT).contiguous(2)) {
      Map<Op, List<Datatype>> misfits = new LinkedHashMap<>();
      for (Op op : List.of(MPI.BAND, MPI.BOR, MPI.BXOR, MPI.LAND, MPI.LOR, MPI.LXOR)) {
        misfits.put(op, List.of(MPI.FLOAT, MPI.DOUBLE, MPI.DOUBLE_COMPLEX, MPI.INT2, row.type));
      }
      for (Op op : List.of(MPI.MAX, MPI.MIN)) {
        misfits.put(op, List.of(MPI.FLOAT_COMPLEX, MPI.DOUBLE_COMPLEX, MPI.DOUBLE_INT, MPI.PACKED));
      }
      for (Op op : List.of(MPI.SUM, MPI.PROD)) {
        misfits.put(op, List.of(MPI.INT2, MPI.DOUBLE_INT, MPI.PACKED, row.type));
      }
      for (Op op : List.of(MPI.MINLOC, MPI.MAXLOC, MPI.REPLACE, MPI.NO_OP)) {
        misfits.put(op, List.of(MPI.INT, MPI.DOUBLE, MPI.BYTE, row.type));
      }
      misfits.forEach(
          (op, types) ->
              types.forEach(
                  type ->
                      checks.run(
                          op + " of " + type,
                          () ->
                              assertError(
                                  MPI.ERR_OP,
                                  "Comm.allReduce",
                                  () -> COMM_WORLD.allReduce(new byte[16], 1, type, op)))));
    }
    World.assertUsable(COMM_WORLD);
  }
}
