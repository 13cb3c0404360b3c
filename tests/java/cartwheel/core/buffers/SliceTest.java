package cartwheel.core.buffers;

import static cartwheel.core.fixtures.Ints.direct;
import static cartwheel.core.fixtures.Ints.ints;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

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
import mpi.MPI;
import mpi.junit.MpiTest;

/** Making buffers and slices, which needs no running MPI. */
class SliceTest {
  private static void assertFresh(Buffer buffer, ByteOrder order, Buffer zeros) {
    assertTrue(buffer.isDirect());
    assertEquals(ByteOrder.nativeOrder(), order);
    assertEquals(3, buffer.capacity());
    assertEquals(zeros, buffer);
  }

  @MpiTest(ranks = 1)
  void newBuffersAreDirectZeroedAndNative() {
    assertFresh(MPI.newByteBuffer(3), MPI.newByteBuffer(0).order(), ByteBuffer.allocate(3));
    assertFresh(MPI.newCharBuffer(3), MPI.newCharBuffer(0).order(), CharBuffer.allocate(3));
    assertFresh(MPI.newShortBuffer(3), MPI.newShortBuffer(0).order(), ShortBuffer.allocate(3));
    assertFresh(MPI.newIntBuffer(3), MPI.newIntBuffer(0).order(), IntBuffer.allocate(3));
    assertFresh(MPI.newLongBuffer(3), MPI.newLongBuffer(0).order(), LongBuffer.allocate(3));
    assertFresh(MPI.newFloatBuffer(3), MPI.newFloatBuffer(0).order(), FloatBuffer.allocate(3));
    assertFresh(MPI.newDoubleBuffer(3), MPI.newDoubleBuffer(0).order(), DoubleBuffer.allocate(3));
  }

  @MpiTest(ranks = 1)
  void aCapacityWhoseByteSizeOverflowsIsRefused() {
    assertThrows(IllegalArgumentException.class, () -> MPI.newIntBuffer(-1));
    assertThrows(IllegalArgumentException.class, () -> MPI.newIntBuffer(1 << 30));
    assertThrows(IllegalArgumentException.class, () -> MPI.newDoubleBuffer((1 << 29) + 1));
    assertThrows(IllegalArgumentException.class, () -> MPI.newLongBuffer(Integer.MIN_VALUE));
  }

  @MpiTest(ranks = 1)
  void aSliceCountsFromIndexZeroAndRunsToTheCapacity() {
    IntBuffer parent = direct(0, 1, 2, 3, 4).limit(2).position(1);
    IntBuffer slice = MPI.slice(parent, 3);
    assertEquals(List.of(3, 5), List.of(parent.position(), parent.limit()));
    assertEquals(IntBuffer.wrap(ints(3, 4)), slice);
    slice.put(0, 9);
    assertEquals(9, parent.get(3));
    assertTrue(slice.isDirect());
    assertEquals(0, MPI.slice(parent, 5).capacity());
  }

  @MpiTest(ranks = 1)
  void aSliceOfAnArrayIsAHeapBufferOverIt() {
    double[] array = {0, 1, 2};
    DoubleBuffer slice = MPI.slice(array, 1);
    assertSame(array, slice.array());
    assertEquals(List.of(1, 2), List.of(slice.arrayOffset(), slice.capacity()));
    assertEquals(2, MPI.slice(slice, 1).get(0));
    assertEquals(ByteOrder.nativeOrder(), MPI.slice(new byte[4], 1).order());
    assertEquals(ByteOrder.nativeOrder(), MPI.slice(ByteBuffer.allocateDirect(4), 1).order());
    for (int outside : ints(-1, 4)) {
      assertThrows(RuntimeException.class, () -> MPI.slice(array, outside));
      assertThrows(RuntimeException.class, () -> MPI.slice(MPI.newDoubleBuffer(3), outside));
    }
  }
}
