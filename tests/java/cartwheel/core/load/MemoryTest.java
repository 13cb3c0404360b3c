package cartwheel.core.load;

import static cartwheel.core.fixtures.World.rank;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.core.fixtures.Element;
import cartwheel.core.fixtures.Kind;
import cartwheel.core.fixtures.Memory;
import cartwheel.core.fixtures.Shape;
import cartwheel.core.fixtures.Threads;
import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import cartwheel.testing.Launch;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;
import mpi.internal.natives.EnvironmentNatives;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What calls take from the native heap and from Java's. */
@Tag("pinning")
class MemoryTest {
  private static final int CAP = 1 << 20;

  private static void copy(int bytes) throws MPIException {
    byte[] from = Element.BYTE.encode(bytes, i -> i % 251);
    byte[] to = new byte[bytes];
    COMM_SELF.sendRecv(from, bytes, MPI.BYTE, 0, 0, to, bytes, MPI.BYTE, 0, 0);
    assertArrayEquals(from, to);
  }

  static final class Staging {
    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      // The column spans half of the cap, so a copy of its whole extent would be kept.
      try (Shape column = Shape.of(Element.DOUBLE).vector(256, 1, 256)) {
        double[] matrix = new double[256 * 256];
        matrix[256] = 7;
        COMM_SELF.sendRecv(
            matrix, 1, column.type, 0, 0, MPI.slice(matrix, 1), 1, column.type, 0, 0);
        COMM_SELF.allGather(matrix, 1, column.type, MPI.slice(matrix, 2), 1, column.type);
        COMM_SELF.iBcast(matrix, 1, column.type, 0).waitFor();
        assertArrayEquals(new double[] {7, 7, 7, 0}, Arrays.copyOfRange(matrix, 256, 260));
        assertTrue(
            EnvironmentNatives.keptStagingBytes() <= 16L * column.size, "follows the extent");
      }

      copy(CAP / 8);
      long kept = EnvironmentNatives.keptStagingBytes();
      assertTrue(kept >= CAP / 8, "nothing is kept");
      for (int i = 0; i < 20; i++) {
        Threads.start(() -> copy(CAP / 8)).run();
      }
      assertEquals(kept, EnvironmentNatives.keptStagingBytes(), "not reused by later threads");

      for (int bytes = 100; bytes < 16 * CAP; bytes *= 2) {
        copy(bytes);
        assertTrue(EnvironmentNatives.keptStagingBytes() <= CAP, "over the cap after " + bytes);
      }
      MPI.Finalize();
    }
  }

  @Test
  void stagingIsReusedFollowsTheBytesSentAndStaysUnderItsCap() {
    Launch.java(Staging.class)
        .ranks(1)
        .jvmArgs("-Dcartwheel.pin=never", "-Dcartwheel.staging.cap=1m")
        .run()
        .assertSuccess();
  }

  static final class Exhausted {
    private static void limitAddressSpace(long spareBytes) throws Exception {
      Matcher used =
          Pattern.compile("VmSize:\\s*(\\d+)")
              .matcher(Files.readString(Path.of("/proc/self/status")));
      assertTrue(used.find());
      long limit = 1024 * Long.parseLong(used.group(1)) + spareBytes;
      assertEquals(
          0,
          new ProcessBuilder("prlimit", "--pid=" + ProcessHandle.current().pid(), "--as=" + limit)
              .inheritIO()
              .start()
              .waitFor());
    }

    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      byte[] big = new byte[300 << 20];
      limitAddressSpace(200 << 20);
      try (Checks checks = new Checks()) {
        int full = MPI.ERR_NO_MEM;
        checks.error(full, "Comm.send", () -> COMM_WORLD.send(big, big.length, MPI.BYTE, 0, 0));
        checks.error(full, "Comm.iRecv", () -> COMM_WORLD.iRecv(big, big.length, MPI.BYTE, 0, 0));
        checks.error(
            full, "Comm.allReduce", () -> COMM_WORLD.allReduce(big, big.length, MPI.BYTE, MPI.SUM));
        checks.error(full, "Comm.bSend", () -> COMM_WORLD.bSend(big, big.length, MPI.BYTE, 0, 0));
      }
      copy(1 << 20);
      World.assertUsable(COMM_WORLD);
      MPI.Finalize();
    }
  }

  @Test
  @Tag("no-jni-check")
  void runningOutOfNativeMemoryIsAnException() {
    // With one arena, a new thread reserves no further address space for malloc.
    Launch.java(Exhausted.class)
        .ranks(1)
        .env("MALLOC_ARENA_MAX", "1")
        .jvmArgs("-Xmx600m", "-Dcartwheel.pin=never")
        .run()
        .assertSuccess();
  }

  @MpiTest(ranks = 2)
  void callsThatReturnNothingAllocateNothing() throws Exception {
    com.sun.management.ThreadMXBean threads =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    @SuppressWarnings("deprecation")
    long self = Thread.currentThread().getId();
    int other = World.next();
    int[] ones = {1, 1};
    int[] places = {0, 1};
    Datatype[] types = {MPI.BYTE, MPI.BYTE};
    int rounds = 200;
    try (Checks checks = new Checks()) {
      for (Kind kind : Kind.values()) {
        Object in = new Memory(kind, Shape.of(Element.INT), 2).buffer;
        Object out = new Memory(kind, Shape.of(Element.INT), 2).buffer;
        Prequest[] receive = {COMM_WORLD.recvInit(out, 2, MPI.INT, other, 0)};
        Threads.Task calls =
            () -> {
              Prequest.startAll(receive);
              COMM_WORLD.send(in, 2, MPI.INT, other, 0);
              Request.waitAll(receive);
              receive[0].start();
              COMM_WORLD.sSend(in, 2, MPI.INT, other, 0);
              receive[0].waitFor();
              COMM_WORLD.barrier();
              COMM_WORLD.bcast(in, 2, MPI.INT, 0);
              COMM_WORLD.allReduce(in, out, 2, MPI.INT, MPI.MAX);
              COMM_WORLD.gatherv(in, 1, MPI.INT, out, ones, places, MPI.INT, 0);
              COMM_WORLD.allToAllw(in, ones, places, types, out, ones, places, types);
            };
        calls.run();
        long before = threads.getThreadAllocatedBytes(self);
        for (int i = 0; i < rounds; i++) {
          calls.run();
        }
        long allocated = threads.getThreadAllocatedBytes(self) - before;
        // One object a round would be at least 16 bytes; the JVM allocates a little for itself.
        checks.run(kind, () -> assertTrue(allocated < 8L * rounds, allocated + " bytes"));
        receive[0].free();
      }
    }
  }

  private static void sendTwoPointFourGigabytes() throws MPIException {
    double[] data = new double[300_000_000];
    if (rank() == 0) {
      Arrays.setAll(data, i -> i);
      COMM_WORLD.send(data, data.length, MPI.DOUBLE, 1, 0);
    } else {
      Status status = COMM_WORLD.recv(data, data.length, MPI.DOUBLE, 0, 0);
      assertEquals(data.length, status.getCount(MPI.DOUBLE));
      assertEquals(2_400_000_000L, status.getElementsX(MPI.BYTE).getCount());
      assertTrue(IntStream.range(0, data.length).allMatch(i -> data[i] == i));
    }
  }

  @Tag("heavy")
  @MpiTest(
      ranks = 2,
      timeoutSeconds = 300,
      jvmArgs = {"-Xmx2600m", "-Xmn64m", "-Dcartwheel.pin=always"})
  void anArrayOfMoreThanTwoGigabytesArrivesWholeWhenPinned() throws Exception {
    sendTwoPointFourGigabytes();
  }

  @Tag("heavy")
  @MpiTest(
      ranks = 2,
      timeoutSeconds = 300,
      jvmArgs = {"-Xmx2600m", "-Xmn64m", "-Dcartwheel.pin=never"})
  void anArrayOfMoreThanTwoGigabytesArrivesWholeWhenCopied() throws Exception {
    sendTwoPointFourGigabytes();
  }
}
