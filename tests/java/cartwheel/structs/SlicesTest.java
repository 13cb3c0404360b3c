package cartwheel.structs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;

class SlicesTest {
  @MpiTest(ranks = 1)
  void slicesOfEveryTypeShareStorageAndCanBeSent() throws MPIException {
    List<Element<?, ?>> elements =
        List.of(
            new Element<ByteBuffer, byte[]>(
                MPI.BYTE,
                MPI::newByteBuffer,
                MPI::slice,
                byte[]::new,
                MPI::slice,
                (b, i) -> b.get(i),
                ByteBuffer::order),
            new Element<CharBuffer, char[]>(
                MPI.CHAR,
                MPI::newCharBuffer,
                MPI::slice,
                char[]::new,
                MPI::slice,
                (b, i) -> b.get(i),
                CharBuffer::order),
            new Element<ShortBuffer, short[]>(
                MPI.SHORT,
                MPI::newShortBuffer,
                MPI::slice,
                short[]::new,
                MPI::slice,
                (b, i) -> b.get(i),
                ShortBuffer::order),
            new Element<IntBuffer, int[]>(
                MPI.INT,
                MPI::newIntBuffer,
                MPI::slice,
                int[]::new,
                MPI::slice,
                (b, i) -> b.get(i),
                IntBuffer::order),
            new Element<LongBuffer, long[]>(
                MPI.LONG,
                MPI::newLongBuffer,
                MPI::slice,
                long[]::new,
                MPI::slice,
                (b, i) -> b.get(i),
                LongBuffer::order),
            new Element<FloatBuffer, float[]>(
                MPI.FLOAT,
                MPI::newFloatBuffer,
                MPI::slice,
                float[]::new,
                MPI::slice,
                (b, i) -> b.get(i),
                FloatBuffer::order),
            new Element<DoubleBuffer, double[]>(
                MPI.DOUBLE,
                MPI::newDoubleBuffer,
                MPI::slice,
                double[]::new,
                MPI::slice,
                (b, i) -> b.get(i),
                DoubleBuffer::order));
    for (Element<?, ?> element : elements) {
      element.check();
    }
  }

  @MpiTest(ranks = 1)
  void aCapacityWhoseBytesOverflowIsRefused() {
    assertThrows(IllegalArgumentException.class, () -> MPI.newDoubleBuffer(1 << 29));
  }

  @MpiTest(ranks = 1)
  void aByteSliceIsNativeWhateverItsSource() {
    for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
      ByteBuffer source = ByteBuffer.allocate(8).order(order);
      assertEquals(ByteOrder.nativeOrder(), MPI.slice(source, 4).order());
      assertEquals(order, source.order());
    }
  }

  @MpiTest(ranks = 1)
  void threadsThatSliceOneBufferEachGetTheirOwnPart() {
    IntBuffer shared = MPI.newIntBuffer(1000);
    assertTrue(
        IntStream.range(0, 200_000)
            .parallel()
            .allMatch(i -> MPI.slice(shared, i % 1000).capacity() == 1000 - i % 1000));
  }

  private static final class Element<B extends Buffer, A> {
    private final Datatype type;
    private final IntFunction<B> newBuffer;
    private final BiFunction<B, Integer, B> sliceBuffer;
    private final IntFunction<A> newArray;
    private final BiFunction<A, Integer, B> sliceArray;
    private final BiFunction<B, Integer, Object> get;
    private final Function<B, ByteOrder> order;

    Element(
        Datatype type,
        IntFunction<B> newBuffer,
        BiFunction<B, Integer, B> sliceBuffer,
        IntFunction<A> newArray,
        BiFunction<A, Integer, B> sliceArray,
        BiFunction<B, Integer, Object> get,
        Function<B, ByteOrder> order) {
      this.type = type;
      this.newBuffer = newBuffer;
      this.sliceBuffer = sliceBuffer;
      this.newArray = newArray;
      this.sliceArray = sliceArray;
      this.get = get;
      this.order = order;
    }

    void check() throws MPIException {
      A array = newArray.apply(5);
      Object zero = Array.get(array, 0);
      if (type == MPI.CHAR) {
        Array.setChar(array, 3, 'x');
      } else {
        Array.setByte(array, 3, (byte) 42);
      }
      Object marked = Array.get(array, 3);
      B heap = sliceArray.apply(array, 2);
      assertFalse(heap.isDirect());
      assertSame(array, heap.array());
      assertEquals(List.of(2, 0, 3), List.of(heap.arrayOffset(), heap.position(), heap.capacity()));

      B whole = newBuffer.apply(6);
      assertTrue(whole.isDirect());
      whole.position(1).limit(2);
      B tail = sliceBuffer.apply(whole, 4);
      assertEquals(List.of(4, 6, 2), List.of(whole.position(), whole.limit(), tail.capacity()));
      for (B buffer : List.of(heap, whole, tail)) {
        assertEquals(ByteOrder.nativeOrder(), order.apply(buffer));
      }

      MPI.COMM_SELF.sendRecv(sliceBuffer.apply(heap, 1), 1, type, 0, 0, tail, 1, type, 0, 0);
      for (int i = 0; i < 6; i++) {
        assertEquals(i == 4 ? marked : zero, get.apply(whole, i));
      }

      assertEquals(0, sliceArray.apply(array, 5).capacity());
      assertEquals(0, sliceBuffer.apply(whole, 6).capacity());
      assertThrows(IllegalArgumentException.class, () -> newBuffer.apply(-1));
      for (int offset : new int[] {-1, 7}) {
        assertThrows(IndexOutOfBoundsException.class, () -> sliceArray.apply(array, offset));
        assertThrows(IllegalArgumentException.class, () -> sliceBuffer.apply(whole, offset));
      }
    }
  }
}
