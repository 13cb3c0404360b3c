package cartwheel.windows;

import static cartwheel.testing.MpiAssertions.assertError;
import static cartwheel.windows.Ring.contents;
import static cartwheel.windows.Ring.direct;
import static mpi.MPI.INFO_NULL;
import static mpi.MPI.INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Win;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;

/** Views, attached memory, and how long each kind of memory lasts. */
@Tag("matrix")
class MemoryTest {
  private static final int MIB = 1 << 20;

  @MpiTest(ranks = 3)
  void everyRankViewsEveryPartOfASharedWindow() throws MPIException {
    int rank = MPI.COMM_WORLD.getRank();
    IntBuffer unit = direct(42);
    try (Win win = new Win(3 * rank, 1, INFO_NULL, MPI.COMM_WORLD, unit, Win.FLAVOR_SHARED)) {
      assertEquals(ByteOrder.nativeOrder(), win.getBuffer().order());
      IntBuffer own = win.getBuffer().asIntBuffer();
      assertArrayEquals(new int[3 * rank], contents(own));
      while (own.hasRemaining()) {
        own.put(10 * rank + own.position());
      }
      win.fence(0);
      assertEquals(0, win.sharedQuery(0).capacity());
      assertArrayEquals(new int[] {10, 11, 12}, contents(win.sharedQuery(1).asIntBuffer()));
      assertEquals(win.sharedQuery(1), win.sharedQuery(MPI.PROC_NULL));
      assertArrayEquals(new int[] {24, 25}, contents(win.sharedQuery(2, 16, 8).asIntBuffer()));
      assertError(MPI.ERR_RANK, "Win.sharedQuery", () -> win.sharedQuery(3));
      assertError(MPI.ERR_COUNT, "Win.sharedQuery", () -> win.sharedQuery(1, 0, -1));
      for (long offset : new long[] {-1, 9, Long.MAX_VALUE}) {
        assertError(MPI.ERR_RMA_RANGE, "Win.sharedQuery", () -> win.sharedQuery(1, offset, 4));
      }
    }
    assertEquals(42, unit.get(0));
  }

  @MpiTest(ranks = 3)
  void onlyTheRightFlavorHasViewsOrAttachments() throws Exception {
    for (Flavor flavor : Flavor.values()) {
      try (Ring ring = new Ring(flavor, MPI.COMM_WORLD, 0)) {
        Win win = ring.win;
        if (flavor != Flavor.SHARED) {
          assertError(MPI.ERR_RMA_FLAVOR, "Win.sharedQuery", () -> win.sharedQuery(ring.next));
        }
        if (flavor == Flavor.CREATED || flavor == Flavor.DYNAMIC) {
          assertError(MPI.ERR_RMA_FLAVOR, "Win.getBuffer", win::getBuffer);
        }
        if (flavor != Flavor.DYNAMIC) {
          assertError(MPI.ERR_RMA_FLAVOR, "Win.attach", () -> win.attach(direct(0), 1));
          assertError(MPI.ERR_RMA_FLAVOR, "Win.detach", () -> win.detach(direct(0)));
          assertError(MPI.ERR_RMA_FLAVOR, "Win.getAddress", () -> win.getAddress(direct(0)));
          ring.fenced(
              () ->
                  assertError(
                      MPI.ERR_RMA_RANGE,
                      "Win.put",
                      () -> win.put(direct(0), 1, INT, 0, 0, 1, INT)));
        }
      }
    }
  }

  /** The size of this process's large shared mappings whose file has been deleted. */
  private static long mappedMiB() throws IOException {
    long bytes = 0;
    for (String line : Files.readAllLines(Path.of("/proc/self/maps"))) {
      String[] fields = line.split("[- ]", 3);
      if (line.contains(" rw-s ") && line.endsWith("(deleted)")) {
        bytes += Long.parseUnsignedLong(fields[1], 16) - Long.parseUnsignedLong(fields[0], 16);
      }
    }
    return bytes / MIB;
  }

  private static void awaitMappedBelow(long limit) throws Exception {
    for (int tries = 0; mappedMiB() >= limit; tries++) {
      assertTrue(tries < 200, mappedMiB() + " MiB are still mapped");
      System.gc();
      Thread.sleep(10);
    }
  }

  @MpiTest(ranks = 3)
  void memoryLastsUntilTheWindowIsFreedAndNoSliceIsLeft() throws Exception {
    Set<Thread> threads = Thread.getAllStackTraces().keySet();
    for (Intracomm comm : new Intracomm[] {MPI.COMM_WORLD, MPI.COMM_SELF}) {
      for (int flavor : new int[] {Win.FLAVOR_PRIVATE, Win.FLAVOR_SHARED}) {
        System.gc();
        Thread.sleep(20);
        long before = mappedMiB();
        List<IntBuffer> kept = new ArrayList<>();
        Win win = new Win(16 * MIB, 1, INFO_NULL, comm, null, flavor);
        kept.add(MPI.slice(win.getBuffer().putInt(4, 7), 4).asIntBuffer());
        win.free();
        assertError(MPI.ERR_WIN, "Win.getBuffer", win::getBuffer);
        System.gc();
        Thread.sleep(20);
        assertEquals(7, kept.get(0).get(0));
        assertEquals(8, kept.get(0).put(MIB, 8).get(MIB));
        assertTrue(mappedMiB() >= before + 8);
        kept.clear();
        awaitMappedBelow(before + 8);
      }
    }
    assertTrue(threads.containsAll(Thread.getAllStackTraces().keySet()), "a thread has started");
  }

  @MpiTest(ranks = 3)
  void droppedViewsDoNotPileUp() throws Exception {
    long before = mappedMiB();
    for (int i = 0; i < 100; i++) {
      try (Win win = new Win(64 * MIB, 1, INFO_NULL, MPI.COMM_SELF, null, Win.FLAVOR_PRIVATE)) {
        win.getBuffer().put(0, (byte) 1);
      }
      Thread.sleep(1);
    }
    assertTrue(mappedMiB() < before + 3200, mappedMiB() + " MiB of 6400 are still mapped");
    awaitMappedBelow(before + 32);
  }

  @MpiTest(ranks = 3)
  void aWindowMayHoldMoreThanABuffer() throws MPIException {
    int longs = 300_000_000;
    try (Win win = new Win(longs, 1, INFO_NULL, MPI.COMM_SELF, MPI.newLongBuffer(0), 0)) {
      assertEquals(8L * longs, win.getAttr(MPI.WIN_SIZE));
      assertError(MPI.ERR_SIZE, "Win.getBuffer", win::getBuffer, "sharedQuery");
      win.fence(0);
      win.put(MPI.newLongBuffer(1).put(5), 1, MPI.LONG, 0, longs - 1, 1, MPI.LONG);
      win.fence(0);
      assertEquals(5, win.sharedQuery(0, 8L * longs - 8, 8).getLong());
    }
  }

  @MpiTest(ranks = 3)
  void attachedRegionsAreTargetedByAddress() throws Exception {
    try (Ring ring = new Ring(Flavor.DYNAMIC, MPI.COMM_WORLD, 4)) {
      Win win = ring.win;
      IntBuffer low = MPI.newIntBuffer(8);
      IntBuffer high = MPI.slice(low.duplicate(), 4);
      win.attach(high, 4);
      assertError(MPI.ERR_RMA_ATTACH, "Win.attach", () -> win.attach(low, 5), "overlaps");
      assertError(MPI.ERR_RMA_ATTACH, "Win.getAddress", () -> win.getAddress(low));
      assertError(MPI.ERR_RMA_ATTACH, "Win.detach", () -> win.detach(low));
      win.attach(low, 4);
      IntBuffer inner = MPI.slice(low.duplicate(), 1);
      assertError(MPI.ERR_RMA_ATTACH, "Win.attach", () -> win.attach(inner, 1), "overlaps");
      assertError(MPI.ERR_RMA_ATTACH, "Win.attach", () -> win.attach(low, 4), "overlaps");
      assertError(MPI.ERR_SIZE, "Win.attach", () -> win.attach(direct(0), -1));
      for (IntBuffer bad :
          new IntBuffer[] {null, direct(), IntBuffer.allocate(1), direct(0).asReadOnlyBuffer()}) {
        assertError(MPI.ERR_BUFFER, "Win.attach", () -> win.attach(bad, 1), "base");
      }
      long[] at = {win.getAddress(inner), win.getAddress(high)};
      assertEquals(12, at[1] - at[0]);
      ring.comm.sendRecvReplace(at, 2, MPI.LONG, ring.previous, 0, ring.next, 0);
      ring.fenced(
          () -> {
            win.put(direct(1, 2), 2, INT, ring.next, at[0], 2, INT);
            assertError(
                MPI.ERR_RMA_RANGE,
                "Win.put",
                () -> win.put(direct(1), 1, INT, ring.next, 0, 1, INT),
                "getAddress");
          });
      win.detach(low);
      ring.fenced(() -> win.put(direct(3), 1, INT, ring.next, at[1] + 12, 1, INT));
      assertArrayEquals(new int[] {0, 1, 2, 0, 0, 0, 0, 3}, contents(low));
      assertError(MPI.ERR_RMA_ATTACH, "Win.detach", () -> win.detach(low));
    }
  }

  @MpiTest(ranks = 3)
  void memoryMayStartAtAnyElement() throws MPIException {
    int rank = MPI.COMM_WORLD.getRank();
    int next = (rank + 1) % 3;
    for (boolean isDynamic : new boolean[] {false, true}) {
      IntBuffer whole = MPI.newIntBuffer(8);
      IntBuffer slice = MPI.slice(whole.duplicate(), rank + 1);
      long[] starts = new long[3];
      try (Win win =
          isDynamic
              ? new Win(INFO_NULL, MPI.COMM_WORLD)
              : new Win(slice, 2, 1, INFO_NULL, MPI.COMM_WORLD)) {
        if (isDynamic) {
          win.attach(slice, 2);
          starts[rank] = win.getAddress(slice);
          MPI.COMM_WORLD.allGather(starts, 1, MPI.LONG);
        }
        win.fence(0);
        win.put(direct(1, 2), 2, INT, next, starts[next], 2, INT);
        win.fence(0);
        win.accumulate(direct(10, 20), 2, INT, next, starts[next], 2, INT, MPI.SUM);
        win.fence(0);
      }
      int[] expected = new int[8];
      expected[rank + 1] = 11;
      expected[rank + 2] = 22;
      assertArrayEquals(expected, contents(whole));
    }
  }

  private static <T> T watched(List<WeakReference<T>> watch, T object) {
    watch.add(new WeakReference<>(object));
    return object;
  }

  @MpiTest(ranks = 3)
  void aWindowKeepsItsMemoryAndNoLonger() throws MPIException {
    List<WeakReference<IntBuffer>> watch = new ArrayList<>();
    Win created = new Win(watched(watch, direct(1)), 1, 1, INFO_NULL, MPI.COMM_WORLD);
    Win dynamic = new Win(INFO_NULL, MPI.COMM_WORLD);
    dynamic.attach(watched(watch, direct(2)), 1);
    dynamic.attach(watched(watch, direct(3)), 1);
    System.gc();
    watch.forEach(buffer -> assertNotNull(buffer.get()));
    dynamic.detach(watch.get(2).get());
    System.gc();
    assertNull(watch.get(2).get());
    created.free();
    dynamic.free();
    System.gc();
    watch.forEach(buffer -> assertNull(buffer.get()));
    assertTrue(created.isNull() && dynamic.isNull());
  }

  @MpiTest(ranks = 3)
  void anOperationKeepsItsBufferUntilItIsComplete() throws Exception {
    try (Ring ring = new Ring(Flavor.CREATED, MPI.COMM_WORLD, 12)) {
      Win win = ring.win;
      List<WeakReference<IntBuffer>> watch = new ArrayList<>();
      ring.fenced(
          () -> {
            try (Datatype gapped = Datatype.createVector(2, 1, 2, INT)) {
              gapped.commit();
              win.put(watched(watch, direct(1, 0, 2)), 1, gapped, ring.next, 0, 1, gapped);
            }
            System.gc();
            assertNotNull(watch.get(0).get());
          });
      assertArrayEquals(new int[] {1, 0, 2}, ring.ints(3));
      win.lockAll(0);
      win.get(watched(watch, direct(0)), 1, INT, ring.next, 0, 1, INT);
      win.get(watched(watch, direct(0)), 1, INT, ring.previous, 0, 1, INT);
      win.flushLocal(ring.next);
      System.gc();
      assertNull(watch.get(0).get());
      assertNull(watch.get(1).get());
      assertNotNull(watch.get(2).get());
      win.unlockAll();
    }
  }

  @MpiTest(ranks = 3)
  void anEpochWithoutFlushesDoesNotKeepEveryBuffer() throws Exception {
    try (Ring ring = new Ring(Flavor.PRIVATE, MPI.COMM_WORLD, 4)) {
      List<WeakReference<ByteBuffer>> watch = new ArrayList<>();
      ring.locked(
          () -> {
            for (int i = 0; i < 5000; i++) {
              ByteBuffer one = watched(watch, MPI.newByteBuffer(4).putInt(1));
              ring.win.accumulate(one, 1, INT, ring.next, 0, 1, INT, MPI.SUM);
            }
            System.gc();
            assertTrue(watch.stream().filter(buffer -> buffer.get() != null).count() < 1500);
            // No request is waited for, and the window can be freed all the same.
            ring.win.rAccumulate(new int[] {1}, 1, INT, ring.next, 0, 1, INT, MPI.SUM);
          });
      assertEquals(5001, ring.ints(1)[0]);
    }
  }
}
