package cartwheel.core.buffers;

import static cartwheel.core.fixtures.World.next;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.BYTE;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.DOUBLE;
import static mpi.MPI.ERR_BUFFER;
import static mpi.MPI.INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import cartwheel.core.fixtures.Segment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import mpi.Datatype;
import mpi.MPI;
import mpi.Prequest;
import mpi.Request;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** A {@code MemorySegment} as a buffer. */
@Tag("matrix")
class SegmentTest {
  @BeforeEach
  void needsSegments() {
    Segment.assumeAvailable();
  }

  @MpiTest(ranks = 2)
  void aNativeSegmentOfAnyArenaServesEveryForm() throws Exception {
    for (String arena : new String[] {"ofConfined", "ofShared", "ofAuto", "global"}) {
      Segment whole = Segment.allocate(arena, 32);
      Object part = whole.slice(8, 16).memory;
      whole.bytes().putDouble(8, rank() + 1).putDouble(16, 10);
      COMM_WORLD.allReduce(part, 2, DOUBLE, MPI.SUM);
      COMM_WORLD.iAllReduce(part, 1, DOUBLE, MPI.PROD).waitFor();
      try (Prequest receive =
          COMM_WORLD.recvInit(whole.slice(24, 8).memory, 1, DOUBLE, next(), 0)) {
        receive.start();
        COMM_WORLD.send(whole.slice(16, 8).readOnly().memory, 1, DOUBLE, next(), 0);
        receive.waitFor();
      }
      double[] all = new double[4];
      whole.bytes().asDoubleBuffer().get(all);
      assertArrayEquals(new double[] {0, 9, 20, 20}, all, arena);
    }
  }

  @MpiTest(ranks = 2)
  void aHeapSegmentIsBytesThatMayStartAnywhereInItsArray() throws Exception {
    for (int bytes : new int[] {1, 8, 13, 100_001}) {
      for (boolean blocks : new boolean[] {true, false}) {
        long[] sent = new Random(rank()).longs(bytes / 8 + 2).toArray();
        long[] received = new long[sent.length];
        Object from = Segment.ofArray(sent).slice(3, bytes).readOnly().memory;
        Object into = Segment.ofArray(received).slice(5, bytes).memory;
        if (blocks) {
          COMM_WORLD.sendRecv(from, bytes, BYTE, next(), 0, into, bytes, BYTE, next(), 0);
        } else {
          Request receive = COMM_WORLD.iRecv(into, bytes, BYTE, next(), 0);
          COMM_WORLD.iSend(from, bytes, BYTE, next(), 0).waitFor();
          receive.waitFor();
        }
        byte[] expected = new byte[8 * sent.length];
        long[] theirs = new Random(next()).longs(sent.length).toArray();
        System.arraycopy(bytesOf(theirs), 3, expected, 5, bytes);
        assertArrayEquals(expected, bytesOf(received));
      }
    }
    long[] twoInts = {1L << 32 | 2};
    COMM_WORLD.allReduce(Segment.ofArray(twoInts).memory, 2, INT, MPI.SUM);
    assertEquals(2L << 32 | 4, twoInts[0]);
  }

  private static byte[] bytesOf(long[] values) {
    ByteBuffer bytes = ByteBuffer.allocate(8 * values.length).order(ByteOrder.nativeOrder());
    bytes.asLongBuffer().put(values);
    return bytes.array();
  }

  @MpiTest(ranks = 1)
  void boundsAndReadOnlySegmentsAreRefused() throws Exception {
    try (Segment direct = Segment.allocate("ofConfined", 16);
        Datatype back = Datatype.createHIndexed(new int[] {1}, new int[] {-4}, INT)) {
      back.commit();
      for (Segment whole : new Segment[] {direct, Segment.ofArray(new int[4])}) {
        Object part = whole.slice(4, 7).memory;
        assertError(
            ERR_BUFFER,
            "Comm.send",
            () -> COMM_SELF.send(part, 2, INT, 0, 0),
            "segment of 7 bytes");
        assertError(ERR_BUFFER, "Comm.send", () -> COMM_SELF.send(part, 1, back, 0, 0), "before");
        Object fixed = whole.readOnly().memory;
        assertError(
            ERR_BUFFER, "Comm.iRecv", () -> COMM_SELF.iRecv(fixed, 1, INT, 0, 0), "read-only");
      }
    }
  }

  @MpiTest(ranks = 1)
  void anArenaIsHeldWhileInUseAndRefusedIfClosedOrAnotherThreads() throws Exception {
    for (String arena : new String[] {"ofConfined", "ofShared"}) {
      Segment segment = Segment.allocate(arena, 4);
      Request receive = COMM_SELF.iRecv(segment.memory, 1, INT, 0, 0);
      assertThrows(IllegalStateException.class, segment::close);
      COMM_SELF.send(new int[] {7}, 1, INT, 0, 0);
      receive.waitFor();
      assertEquals(7, segment.bytes().getInt(0));
      segment.close();
      assertError(
          ERR_BUFFER, "Comm.send", () -> COMM_SELF.send(segment.memory, 1, INT, 0, 0), "closed");
    }
    Object others =
        CompletableFuture.supplyAsync(
                () -> Segment.allocate("ofConfined", 4).memory, task -> new Thread(task).start())
            .get();
    assertError(
        ERR_BUFFER, "Comm.send", () -> COMM_SELF.send(others, 1, INT, 0, 0), "another thread");
  }
}
