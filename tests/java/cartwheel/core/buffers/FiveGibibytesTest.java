package cartwheel.core.buffers;

import static cartwheel.core.fixtures.World.rank;
import static mpi.MPI.BYTE;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INFO_NULL;
import static mpi.MPI.LONG;
import static mpi.MPI.SUM;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.core.fixtures.Segment;
import cartwheel.testing.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import mpi.MPI;
import mpi.Prequest;
import mpi.Win;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Real messages beyond 2 GiB, which need 11 GiB of memory. */
@Tag("heavy")
@Tag("no-jni-check")
class FiveGibibytesTest {

  private static final long SIZE = (5L << 30) + 24;

  /** The distance between the values that are checked. It divides no piece. */
  private static final long STEP = 8 * 1_000_003;

  private static void mark(Segment data, long bytes, long seed) {
    for (long at : places(bytes)) {
      data.slice(at, 8).bytes().putLong(0, valueAt(at, seed));
    }
  }

  private static void check(String what, Segment data, long bytes, long seed, long factor) {
    for (long at : places(bytes)) {
      assertEquals(
          factor * valueAt(at, seed), data.slice(at, 8).bytes().getLong(0), what + " at " + at);
    }
    System.out.println(what + " is right");
  }

  private static long[] places(long bytes) {
    long[] places = new long[(int) (bytes / STEP) + 2];
    Arrays.setAll(places, i -> Math.min(i * STEP, bytes - 8));
    return places;
  }

  /** Twice this fits each byte, so that a sum of bytes is the sum of the values. */
  private static long valueAt(long at, long seed) {
    return new Random(at + seed).nextLong() & 0x3f3f3f3f3f3f3f3fL;
  }

  private static long peakBytes() throws IOException {
    String status = Files.readString(Path.of("/proc/self/status"));
    return Long.parseLong(status.replaceFirst("(?s).*VmHWM:\\s*(\\d+).*", "$1")) << 10;
  }

  static final class WithoutACopy {
    private WithoutACopy() {}

    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      int me = rank();
      try (Segment data = Segment.allocate("ofConfined", SIZE)) {
        Object memory = data.memory;
        mark(data, SIZE, me);
        if (me == 0) {
          COMM_WORLD.send(memory, SIZE, BYTE, 1, 0);
        } else {
          assertEquals(SIZE, COMM_WORLD.recv(memory, SIZE, BYTE, 0, 0).getLongCount(BYTE));
        }
        check("send", data, SIZE, 0, 1);
        mark(data, SIZE, 2 + me);
        COMM_WORLD.bcast(memory, SIZE, BYTE, 1);
        check("bcast", data, SIZE, 3, 1);
        COMM_WORLD.allReduce(memory, SIZE, BYTE, SUM);
        check("allReduce of bytes", data, SIZE, 3, 2);
        COMM_WORLD.allReduce(memory, SIZE / 8, LONG, SUM);
        check("allReduce of longs", data, SIZE, 3, 4);
        mark(data, SIZE, 4 + me);
        long[] none = {0, 0};
        long[] sent = {0, me == 0 ? SIZE : 0};
        long[] received = {me == 1 ? SIZE : 0, 0};
        COMM_WORLD.allToAllv(memory, sent, none, BYTE, memory, received, none, BYTE);
        check("allToAllv", data, SIZE, 4, 1);
        assertTrue(peakBytes() < SIZE + (1L << 29), peakBytes() + " bytes at the peak");
        System.out.println(
            "rank " + me + " has used " + ((peakBytes() - SIZE) >> 20) + " MiB more");
      }
      MPI.Finalize();
    }
  }

  @Test
  void aSegmentGoesThroughWithNoSecondCopy() {
    Segment.assumeAvailable();
    Launch.java(WithoutACopy.class)
        .ranks(2)
        .timeoutSeconds(300)
        .run()
        .assertSuccess()
        .assertPrinted("rank 1 has used");
  }

  static final class OtherCalls {
    private OtherCalls() {}

    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      int me = rank();
      long bytes = (1L << 31) + 16;
      try (Segment data = Segment.allocate("ofConfined", bytes);
          Segment half = Segment.allocate("ofConfined", bytes / 2)) {
        Object memory = data.memory;
        mark(data, bytes, 0);
        try (Prequest request = COMM_WORLD.reduceInit(memory, bytes, BYTE, MPI.BOR, 0)) {
          data.slice(bytes - 8, 8).bytes().putLong(0, me * valueAt(bytes - 8, 0));
          request.start();
          request.waitFor();
        }
        check("reduceInit", data, bytes, 0, 1);
        COMM_WORLD.reduceScatterBlock(memory, half.memory, bytes / 2, BYTE, SUM);
        long last = half.slice(bytes / 2 - 8, 8).bytes().getLong(0);
        assertEquals(2L * me * valueAt(bytes - 8, 0), last);
        mark(data, bytes, 1 + me);
        try (Prequest request = COMM_WORLD.bcastInit(memory, bytes, BYTE, 0)) {
          request.start();
          request.waitFor();
        }
        check("bcastInit", data, bytes, 1, 1);
        mark(data, bytes, 3 + me);
        try (Prequest request =
            me == 0
                ? COMM_WORLD.pSendInit(memory, 2, bytes / 2, BYTE, 1, 0)
                : COMM_WORLD.pRecvInit(memory, 1, bytes, BYTE, 0, 0)) {
          request.start();
          if (me == 0) {
            request.pReadyRange(0, 1);
          }
          request.waitFor();
        }
        check("partitions", data, bytes, 3, 1);
        mark(data.slice(me * bytes / 2, bytes / 2), bytes / 2, 5 + me);
        COMM_WORLD.allGather(memory, bytes / 2, BYTE);
        check("allGather", data.slice((1 - me) * bytes / 2, bytes / 2), bytes / 2, 6 - me, 1);
        mark(data, bytes, 7 + me);
        try (Win win = new Win(memory, bytes, 1, INFO_NULL, COMM_WORLD)) {
          win.fence(0);
          if (me == 0) {
            win.put(memory, bytes, BYTE, 1, 0, bytes, BYTE);
          }
          win.fence(0);
        }
        check("put", data, bytes, 7, 1);
      }
      MPI.Finalize();
    }
  }

  @Test
  void soDoTheOtherKindsOfCall() {
    Segment.assumeAvailable();
    Launch.java(OtherCalls.class)
        .ranks(2)
        .timeoutSeconds(300)
        .run()
        .assertSuccess()
        .assertPrinted("put is right");
  }
}
