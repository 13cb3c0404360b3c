package cartwheel.mpj;

import static cartwheel.mpj.World.RANKS;
import static cartwheel.mpj.World.WORLD;
import static cartwheel.mpj.World.assertMistake;
import static cartwheel.mpj.World.rank;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.User_function;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.function.Executable;

class ReductionsTest {
  private static final String[] LETTERS = {"a", "b", "c", "d"};

  /** Appends digits, or text: it does not commute. */
  private static final class Append extends User_function {
    @Override
    public void Call(Object in, int inAt, Object inOut, int inOutAt, int count, Datatype type) {
      for (int i = 0; i < count * type.Extent(); i += type.Extent()) {
        String both = Array.get(in, inAt + i) + String.valueOf(Array.get(inOut, inOutAt + i));
        if (inOut instanceof String[]) ((String[]) inOut)[inOutAt + i] = both;
        else Array.set(inOut, inOutAt + i, Integer.valueOf(both));
      }
    }
  }

  private static Object all(Object own, int count, Datatype type, Op op) {
    WORLD.Allreduce(own, 0, own, 0, count, type, op);
    return own;
  }

  @MpiTest(ranks = RANKS)
  void predefinedOperationsInOneArray() {
    Op[] ops = {MPI.MAX, MPI.MIN, MPI.SUM, MPI.PROD, MPI.BAND, MPI.BOR, MPI.BXOR};
    int[] results = {4, 1, 10, 24, 0, 7, 4};
    for (Values values : List.of(Values.NUMBERS, Values.GAPPED_NUMBERS)) {
      for (int i = 0; i < ops.length; i++) {
        Object data = values.of(rank() + 1, 9);
        WORLD.Allreduce(data, Values.AT, data, Values.AT, 1, values.type, ops[i]);
        values.assertHolds(data, results[i], 9);
      }
      Object data = values.of(1, rank() + 1);
      WORLD.Scan(data, Values.AT, data, Values.AT, 2, values.type, MPI.SUM);
      values.assertHolds(data, rank() + 1, (rank() + 1) * (rank() + 2) / 2);
      data = values.of(1, 2, 3, 4);
      WORLD.Reduce_scatter(
          data, Values.AT, data, Values.AT, new int[] {1, 1, 1, 1}, values.type, MPI.SUM);
      values.assertHolds(data, 4 * (rank() + 1), 2, 3, 4);
    }
    double[] sum = {rank(), 0.5};
    WORLD.Reduce(sum, 0, rank() == 2 ? sum : null, 1, 1, MPI.DOUBLE, MPI.SUM, 2);
    assertArrayEquals(new double[] {rank(), rank() == 2 ? 6 : 0.5}, sum);
    boolean[] flags = {true, rank() == 1, false};
    assertArrayEquals(
        new boolean[] {true, false, false},
        (boolean[]) all(flags.clone(), 3, MPI.BOOLEAN, MPI.LAND));
    assertArrayEquals(
        new boolean[] {true, true, false}, (boolean[]) all(flags.clone(), 3, MPI.BOOLEAN, MPI.LOR));
    assertArrayEquals(
        new boolean[] {false, true, false}, (boolean[]) all(flags, 3, MPI.BOOLEAN, MPI.LXOR));
  }

  @MpiTest(ranks = RANKS)
  void byteIsSignedAndCharIsNot() {
    byte own = (byte) (rank() - 2);
    assertArrayEquals(new byte[] {1}, (byte[]) all(new byte[] {own}, 1, MPI.BYTE, MPI.MAX));
    assertArrayEquals(new byte[] {-2}, (byte[]) all(new byte[] {own}, 1, MPI.BYTE, MPI.MIN));
    assertArrayEquals(new byte[] {-2}, (byte[]) all(new byte[] {own}, 1, MPI.BYTE, MPI.SUM));
    assertArrayEquals(
        new char[] {'\uffff'}, (char[]) all(new char[] {(char) own}, 1, MPI.CHAR, MPI.MAX));
    assertArrayEquals(new char[] {0}, (char[]) all(new char[] {(char) own}, 1, MPI.CHAR, MPI.MIN));
  }

  @MpiTest(ranks = RANKS)
  void pairsAreTwoElementsAndATieGivesTheLowerIndex() {
    Datatype[] types = {MPI.SHORT2, MPI.INT2, MPI.LONG2, MPI.FLOAT2, MPI.DOUBLE2};
    Class<?>[] elements = {short.class, int.class, long.class, float.class, double.class};
    int[] own = {-rank(), rank(), rank() % 2, 9 - rank()};
    for (int i = 0; i < types.length; i++) {
      for (Op op : List.of(MPI.MAXLOC, MPI.MINLOC)) {
        Object pairs = Array.newInstance(elements[i], 4);
        for (int at = 0; at < 4; at++) {
          Array.setShort(pairs, at, (short) own[at]);
        }
        all(pairs, 2, types[i], op);
        int[] got = IntStream.range(0, 4).map(at -> (int) Array.getDouble(pairs, at)).toArray();
        assertArrayEquals(
            op.equals(MPI.MAXLOC) ? new int[] {0, 0, 1, 6} : new int[] {-3, 3, 0, 7}, got);
      }
    }
  }

  @MpiTest(ranks = RANKS)
  void functionGetsTheWholeVectorAndTheCallersDatatype() {
    Datatype triple = Datatype.Contiguous(3, MPI.DOUBLE);
    int items = 100_000;
    User_function keepLargestFirst =
        new User_function() {
          @Override
          public void Call(
              Object in, int inAt, Object inOut, int inOutAt, int count, Datatype type) {
            assertSame(triple, type);
            assertEquals(items, count);
            if (((double[]) in)[inAt] > ((double[]) inOut)[inOutAt]) {
              System.arraycopy(in, inAt, inOut, inOutAt, 3 * count);
            }
          }
        };
    double[] vector = new double[3 * items];
    Arrays.fill(vector, rank());
    vector[0] = rank() == 1 ? 99 : 0;
    all(vector, items, triple, new Op(keepLargestFirst, true));
    assertEquals(List.of(99.0, 1.0), List.of(vector[0], vector[vector.length - 1]));
  }

  @MpiTest(ranks = RANKS)
  void functionThatDoesNotCommuteIsAppliedInRankOrder() {
    Op append = new Op(new Append(), false);
    int[] prefixes = {1, 12, 123, 1234};
    for (Values values :
        List.of(Values.NUMBERS, Values.GAPPED_NUMBERS, Values.OBJECTS, Values.GAPPED_OBJECTS)) {
      Datatype type = values.type;
      Object own = values.of(rank() + 1, 4 - rank());
      for (int root = 0; root < RANKS; root++) {
        Object result = values.of(0, 0);
        WORLD.Reduce(own, Values.AT, result, Values.AT, 2, type, append, root);
        values.assertHolds(result, rank() == root ? new int[] {1234, 4321} : new int[2]);
      }
      Object result = values.of(0, 0);
      WORLD.Scan(own, Values.AT, result, Values.AT, 1, type, append);
      values.assertHolds(result, prefixes[rank()], 0);
      result = values.of(0);
      WORLD.Reduce_scatter(own, Values.AT, result, Values.AT, new int[] {0, 1, 0, 1}, type, append);
      values.assertHolds(result, new int[] {0, 1234, 0, 4321}[rank()]);
      values.assertHolds(own, rank() + 1, 4 - rank());
      WORLD.Allreduce(own, Values.AT, own, Values.AT, 2, type, append);
      values.assertHolds(own, 1234, 4321);
    }
  }

  @MpiTest(ranks = RANKS)
  void functionThatChangesObjectsLeavesTheInputAlone() {
    User_function prepend =
        new User_function() {
          @Override
          public void Call(
              Object in, int inAt, Object inOut, int inOutAt, int count, Datatype type) {
            ((StringBuilder[]) inOut)[inOutAt].insert(0, ((StringBuilder[]) in)[inAt]);
          }
        };
    StringBuilder[] own = {new StringBuilder(LETTERS[rank()])};
    StringBuilder[] result = new StringBuilder[1];
    WORLD.Allreduce(own, 0, result, 0, 1, MPI.OBJECT, new Op(prepend, false));
    assertEquals(
        List.of(LETTERS[rank()], "abcd"), List.of(own[0].toString(), result[0].toString()));
  }

  @MpiTest(ranks = RANKS)
  void failureOfAFunctionReachesEveryRank() {
    Op append = new Op(new Append(), false);
    Executable numbers = () -> all(new int[] {Integer.MAX_VALUE}, 1, MPI.INT, append);
    Executable objects = () -> all(new Integer[] {Integer.MAX_VALUE}, 1, MPI.OBJECT, append);
    for (Executable reduction : List.of(numbers, objects)) {
      RuntimeException thrown = assertThrows(RuntimeException.class, reduction);
      assertTrue(
          thrown instanceof NumberFormatException || thrown instanceof MPIException,
          thrown::toString);
      boolean[] hasOriginal = {thrown instanceof NumberFormatException};
      assertTrue(((boolean[]) all(hasOriginal, 1, MPI.BOOLEAN, MPI.LOR))[0]);
    }
  }

  @MpiTest(ranks = RANKS)
  void operationMustSuitTheType() {
    String call = "Intracomm.Allreduce";
    assertMistake(call, () -> all(new Integer[] {1}, 1, MPI.OBJECT, MPI.SUM), "User_function");
    assertMistake(call, () -> all(new int[2], 2, MPI.INT, MPI.MAXLOC), "MPI.INT2");
    assertMistake(call, () -> all(new boolean[1], 1, MPI.BOOLEAN, MPI.SUM), "BOOLEAN");
    assertMistake(call, () -> all(new double[1], 1, MPI.DOUBLE, MPI.BAND), "BAND", "DOUBLE");
    assertMistake(call, () -> all(new int[1], 1, MPI.INT, null), "op is null");
    assertMistake(call, () -> all(new int[1], 2, MPI.INT, MPI.SUM), "sendbuf has length 1");
  }
}
