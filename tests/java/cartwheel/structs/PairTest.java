package cartwheel.structs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.ToIntFunction;
import mpi.Datatype;
import mpi.DoubleInt;
import mpi.FloatInt;
import mpi.Int2;
import mpi.LongInt;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.ShortInt;
import mpi.Struct;
import mpi.junit.MpiTest;

class PairTest {
  /** Each row holds one element's value on ranks 0 to 2. The last has a tie. */
  private static final int[][] VALUES = {{-3, 9, 4}, {5, -2, 8}, {7, 7, -1}};

  @MpiTest(ranks = 3)
  void everyPairFindsItsMinimumAndMaximum() throws MPIException {
    PairTest.<Int2.Data>check(
        MPI.int2,
        MPI.INT2,
        8,
        Int2.Data::putValue,
        Int2.Data::putIndex,
        Int2.Data::getValue,
        Int2.Data::getIndex);
    PairTest.<ShortInt.Data>check(
        MPI.shortInt,
        MPI.SHORT_INT,
        8,
        (pair, v) -> pair.putValue((short) v),
        ShortInt.Data::putIndex,
        ShortInt.Data::getValue,
        ShortInt.Data::getIndex);
    PairTest.<LongInt.Data>check(
        MPI.longInt,
        MPI.LONG_INT,
        16,
        LongInt.Data::putValue,
        LongInt.Data::putIndex,
        LongInt.Data::getValue,
        LongInt.Data::getIndex);
    PairTest.<FloatInt.Data>check(
        MPI.floatInt,
        MPI.FLOAT_INT,
        8,
        FloatInt.Data::putValue,
        FloatInt.Data::putIndex,
        FloatInt.Data::getValue,
        FloatInt.Data::getIndex);
    PairTest.<DoubleInt.Data>check(
        MPI.doubleInt,
        MPI.DOUBLE_INT,
        16,
        DoubleInt.Data::putValue,
        DoubleInt.Data::putIndex,
        DoubleInt.Data::getValue,
        DoubleInt.Data::getIndex);
  }

  private static <D extends Struct.Data> void check(
      Struct layout,
      Datatype type,
      int extent,
      ObjIntConsumer<D> putValue,
      ObjIntConsumer<D> putIndex,
      Function<D, Number> getValue,
      ToIntFunction<D> getIndex)
      throws MPIException {
    assertEquals(extent, layout.getExtent());
    assertEquals(type.getSize(), layout.getType().getSize());
    assertNotSame(type, layout.getType());
    int rank = MPI.COMM_WORLD.getRank();
    byte[] own = new byte[3 * extent];
    for (int i = 0; i < 3; i++) {
      putValue.accept(layout.getData(own, i), VALUES[i][rank]);
      putIndex.accept(layout.getData(own, i), 100_000 + rank);
    }
    for (Op op : List.of(MPI.MINLOC, MPI.MAXLOC)) {
      ByteBuffer result = MPI.newByteBuffer(own.length);
      MPI.COMM_WORLD.allReduce(own, result, 3, type, op);
      int[] winners = op == MPI.MINLOC ? new int[] {0, 1, 2} : new int[] {1, 2, 0};
      for (int i = 0; i < 3; i++) {
        D pair = layout.getData(result, i);
        Number value = getValue.apply(pair);
        int index = 100_000 + winners[i];
        assertEquals(VALUES[i][winners[i]], value.intValue());
        assertEquals(index, getIndex.applyAsInt(pair));
        String name = layout.getClass().getSimpleName();
        assertEquals(name + "[value=" + value + ", index=" + index + "]", pair.toString());
      }
    }
  }
}
