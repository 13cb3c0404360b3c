package cartwheel.windows;

import static cartwheel.testing.MpiAssertions.assertError;
import static cartwheel.windows.Ring.contents;
import static cartwheel.windows.Ring.direct;
import static mpi.MPI.INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.IntBuffer;
import mpi.MPI;
import mpi.Win;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;

/** The origin knows what the target has attached to a dynamic window. */
@Tag("matrix")
class DynamicTest {
  @MpiTest(ranks = 3)
  void aTargetOutsideTheAttachedMemoryIsRefused() throws Exception {
    checkTargets();
  }

  /** All in one epoch, so that no synchronisation tells the origin of a change. */
  static void checkTargets() throws Exception {
    try (Ring ring = new Ring(Flavor.DYNAMIC, MPI.COMM_WORLD, 4)) {
      Win win = ring.win;
      IntBuffer whole = MPI.newIntBuffer(4);
      IntBuffer middle = MPI.slice(whole.duplicate(), 1);
      win.lockAll(0);
      assertRefused(ring, ring.at(4), 1);
      win.attach(middle, 2);
      long[] at = {win.getAddress(middle)};
      ring.comm.sendRecvReplace(at, 1, MPI.LONG, ring.previous, 0, ring.next, 0);
      win.put(direct(1, 2), 2, INT, ring.next, at[0], 2, INT);
      win.flushAll();
      assertRefused(ring, at[0] - 4, 2);
      assertRefused(ring, at[0] + 4, 2);
      assertRefused(ring, 1L << 40, 1);
      ring.comm.barrier();
      win.detach(middle);
      ring.comm.barrier();
      assertRefused(ring, at[0], 1);
      win.put(direct(3), 1, INT, ring.next, ring.at(0), 1, INT);
      win.unlockAll();
      ring.comm.barrier();
      assertArrayEquals(new int[] {0, 1, 2, 0}, contents(whole));
      assertEquals(3, ring.ints(1)[0]);
    }
  }

  @MpiTest(ranks = 3)
  void aTargetMayAttachAndDetachWhileItIsReached() throws Exception {
    try (Ring ring = new Ring(Flavor.DYNAMIC, MPI.COMM_WORLD, 4)) {
      IntBuffer one = direct(1);
      ring.locked(
          () -> {
            for (int i = 0; i < 200; i++) {
              IntBuffer passing = direct(0);
              ring.win.attach(passing, 1);
              ring.win.accumulate(one, 1, INT, ring.next, ring.at(0), 1, INT, MPI.SUM);
              ring.win.detach(passing);
            }
          });
      assertEquals(200, ring.ints(1)[0]);
    }
  }

  private static void assertRefused(Ring ring, long at, int count) {
    IntBuffer data = direct(9, 9);
    String rank = "rank " + ring.next;
    assertError(
        MPI.ERR_RMA_RANGE,
        "Win.put",
        () -> ring.win.put(data, count, INT, ring.next, at, count, INT),
        rank);
    assertError(
        MPI.ERR_RMA_RANGE,
        "Win.get",
        () -> ring.win.get(data, count, INT, ring.next, at, count, INT),
        rank);
  }
}
