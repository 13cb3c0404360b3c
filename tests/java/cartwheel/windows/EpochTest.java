package cartwheel.windows;

import static cartwheel.testing.MpiAssertions.assertError;
import static cartwheel.windows.Ring.direct;
import static mpi.MPI.INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import cartwheel.testing.Checks;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mpi.Group;
import mpi.MPI;
import mpi.Win;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.function.Executable;

/** The three kinds of synchronisation, and every call at the wrong moment. */
@Tag("matrix")
class EpochTest {
  private static void put(Ring ring, int index, int value) throws Exception {
    ring.win.put(direct(value), 1, INT, ring.next, ring.at(4 * index), 1, INT);
  }

  @MpiTest(ranks = 3)
  void eachKindOfEpochFollowsAnyOther() throws Exception {
    Ring.each(
        4,
        ring -> {
          Win win = ring.win;
          int[] value = {0};
          Ring.Step put = () -> put(ring, 0, value[0] + ring.rank);
          List<Ring.Step> epochs =
              List.of(
                  () -> ring.fenced(put),
                  () -> ring.locked(put),
                  () -> {
                    win.fence(MPI.MODE_NOPRECEDE);
                    put.run();
                    win.fence(MPI.MODE_NOSUCCEED | MPI.MODE_NOSTORE | MPI.MODE_NOPUT);
                  },
                  () -> {
                    win.lock(MPI.LOCK_EXCLUSIVE, ring.next, 0);
                    put.run();
                    win.unlock(ring.next);
                    ring.comm.barrier();
                  },
                  () -> {
                    try (Group origin = ring.only(ring.previous);
                        Group target = ring.only(ring.next)) {
                      win.post(origin, 0);
                      win.start(target, 0);
                    }
                    put.run();
                    win.complete();
                    win.waitFor();
                  });
          for (Ring.Step first : epochs) {
            for (Ring.Step second : epochs) {
              for (Ring.Step epoch : List.of(first, second)) {
                value[0] += 10;
                ring.comm.barrier();
                epoch.run();
                assertEquals(value[0] + ring.previous, ring.ints(1)[0]);
              }
            }
          }
        });
  }

  @MpiTest(ranks = 3)
  void testEndsAnExposureOnlyOnceItIsComplete() throws Exception {
    Ring.each(
        4,
        ring -> {
          try (Group origin = ring.only(ring.previous);
              Group target = ring.only(ring.next)) {
            ring.win.post(origin, MPI.MODE_NOCHECK | MPI.MODE_NOSTORE);
            assertFalse(ring.win.test());
            ring.comm.barrier();
            ring.win.start(target, MPI.MODE_NOCHECK);
          }
          put(ring, 0, 7);
          ring.win.complete();
          while (!ring.win.test()) {
            Thread.onSpinWait();
          }
          assertEquals(7, ring.ints(1)[0]);
          ring.win.post(MPI.GROUP_EMPTY, 0);
          ring.win.start(MPI.GROUP_EMPTY, 0);
          ring.win.complete();
          ring.win.waitFor();
        });
  }

  @MpiTest(ranks = 3)
  void anExclusiveLockGuardsAReadAndAWrite() throws Exception {
    Ring.each(
        4,
        ring -> {
          IntBuffer count = direct(0);
          for (int i = 0; i < 20; i++) {
            ring.win.lock(MPI.LOCK_EXCLUSIVE, 0, 0);
            ring.win.get(count, 1, INT, 0, ring.at(0, 0), 1, INT);
            ring.win.flushLocalAll();
            ring.win.put(count.put(0, count.get(0) + 1), 1, INT, 0, ring.at(0, 0), 1, INT);
            ring.win.unlock(0);
          }
          ring.locked(() -> ring.win.get(count, 1, INT, 0, ring.at(0, 0), 1, INT));
          assertEquals(20 * ring.comm.getSize(), count.get(0));
        });
  }

  @MpiTest(ranks = 3)
  void theEndOfAnEpochCompletesRequestsThatWereDropped() throws Exception {
    Ring.each(
        48,
        ring -> {
          Win win = ring.win;
          int to = ring.next;
          short[] ones = new short[16];
          Arrays.fill(ones, (short) 1);
          for (boolean isFenced : new boolean[] {true, false}) {
            ring.comm.barrier();
            ring.fill(ring.rank, 0, 0, 20, 0);
            int[] array = {-1};
            int[] old = {-1};
            IntBuffer buffer = direct(-1);
            Ring.Step requests =
                () -> {
                  win.rGet(array, 1, INT, to, ring.at(0), 1, INT);
                  win.rGet(buffer, 1, INT, to, ring.at(0), 1, INT).free();
                  win.rPut(new int[] {5}, 1, INT, to, ring.at(4), 1, INT);
                  win.rAccumulate(direct(6), 1, INT, to, ring.at(8), 1, INT, MPI.SUM);
                  win.rGetAccumulate(
                      direct(1), 1, INT, old, 1, INT, to, ring.at(12), 1, INT, MPI.SUM);
                  win.rAccumulate(ones, 16, MPI.SHORT, to, ring.at(16), 16, MPI.SHORT, MPI.SUM);
                  win.sync();
                };
            if (isFenced) {
              ring.fenced(requests);
            } else {
              ring.locked(requests);
            }
            assertArrayEquals(new int[] {to, to, 20}, new int[] {array[0], buffer.get(0), old[0]});
            assertArrayEquals(new int[] {ring.rank, 5, 6, 21, 0x10001}, ring.ints(5));
          }
        });
  }

  @MpiTest(ranks = 3)
  void freeingAWindowReleasesItsLocks() throws Exception {
    for (boolean locksAll : new boolean[] {false, true}) {
      Ring ring = new Ring(Flavor.CREATED, MPI.COMM_WORLD, 4);
      if (locksAll) {
        ring.win.lockAll(0);
      } else {
        ring.win.lock(MPI.LOCK_EXCLUSIVE, ring.next, 0);
      }
      put(ring, 0, 8);
      ring.close();
      assertEquals(8, ring.ints(1)[0]);
    }
  }

  private static Map<String, Executable> calls(Ring ring) {
    Win win = ring.win;
    IntBuffer in = direct(99);
    IntBuffer out = direct(0);
    int to = ring.next;
    long at = ring.at(4);
    Map<String, Executable> calls = new LinkedHashMap<>();
    calls.put("put", () -> win.put(in, 1, INT, to, at, 1, INT));
    calls.put("get", () -> win.get(out, 1, INT, to, at, 1, INT));
    calls.put("accumulate", () -> win.accumulate(in, 1, INT, to, at, 1, INT, MPI.SUM));
    calls.put(
        "getAccumulate", () -> win.getAccumulate(in, 1, INT, out, 1, INT, to, at, 1, INT, MPI.SUM));
    calls.put("fetchAndOp", () -> win.fetchAndOp(in, out, INT, to, at, MPI.SUM));
    calls.put("compareAndSwap", () -> win.compareAndSwap(in, in, out, INT, to, at));
    calls.put("rPut", () -> win.rPut(in, 1, INT, to, at, 1, INT));
    calls.put("rGet", () -> win.rGet(out, 1, INT, to, at, 1, INT));
    calls.put("rAccumulate", () -> win.rAccumulate(in, 1, INT, to, at, 1, INT, MPI.SUM));
    calls.put(
        "rGetAccumulate",
        () -> win.rGetAccumulate(in, 1, INT, out, 1, INT, to, at, 1, INT, MPI.SUM));
    calls.put("flush", () -> win.flush(to));
    calls.put("flushLocal", () -> win.flushLocal(to));
    calls.put("flushAll", win::flushAll);
    calls.put("flushLocalAll", win::flushLocalAll);
    calls.put("fence", () -> win.fence(MPI.MODE_NOPRECEDE));
    calls.put("start", () -> win.start(MPI.GROUP_EMPTY, 0));
    calls.put("complete", win::complete);
    calls.put("post", () -> win.post(MPI.GROUP_EMPTY, 0));
    calls.put("waitFor", win::waitFor);
    calls.put("test", win::test);
    calls.put("lock", () -> win.lock(MPI.LOCK_SHARED, to, 0));
    calls.put("unlock", () -> win.unlock(to));
    calls.put("lockAll", () -> win.lockAll(0));
    calls.put("unlockAll", win::unlockAll);
    calls.put("free", win::free);
    calls.put("close", win::close);
    return calls;
  }

  private static void refusesAllBut(Checks checks, Ring ring, String moment, String allowed) {
    calls(ring)
        .forEach(
            (name, call) -> {
              if (!name.matches(allowed)) {
                checks.run(moment, () -> assertError(MPI.ERR_RMA_SYNC, "Win." + name, call));
              }
            });
  }

  @MpiTest(ranks = 3)
  void callsAtTheWrongMomentAreRefusedAndLoseNothing() throws Exception {
    String operations = "put|get|accumulate|getAccumulate|fetchAndOp|compareAndSwap|r[A-Z].*";
    String passive = operations + "|flush.*|free|close";
    String idle = "fence|start|post|lock|lockAll|free|close";
    try (Checks checks = new Checks();
        Ring ring = new Ring(Flavor.CREATED, MPI.COMM_WORLD, 8)) {
      Win win = ring.win;
      refusesAllBut(checks, ring, "new", idle);
      win.fence(0);
      refusesAllBut(checks, ring, "fenced", idle + "|" + operations);
      put(ring, 0, 5);
      refusesAllBut(checks, ring, "inside a fence", operations);
      win.fence(MPI.MODE_NOSUCCEED);
      refusesAllBut(checks, ring, "after the last fence", idle);
      win.lock(MPI.LOCK_SHARED, ring.next, 0);
      refusesAllBut(checks, ring, "locked", passive + "|unlock|post");
      win.unlock(ring.next);
      win.lock(MPI.LOCK_SHARED, ring.rank, 0);
      refusesAllBut(checks, ring, "another rank locked", "lock|flush.*All|free|close");
      win.unlock(ring.rank);
      win.lockAll(0);
      refusesAllBut(checks, ring, "all locked", passive + "|unlockAll");
      win.unlockAll();
      ring.comm.barrier();
      win.start(MPI.GROUP_EMPTY, 0);
      refusesAllBut(checks, ring, "started on others", "complete|post");
      win.complete();
      win.post(MPI.GROUP_EMPTY, 0);
      refusesAllBut(checks, ring, "posted", "start|lock|waitFor|test");
      checks.error(MPI.ERR_RMA_SYNC, "Win.lock", () -> win.lock(MPI.LOCK_SHARED, ring.rank, 0));
      win.waitFor();
      assertArrayEquals(new int[] {5, 0}, ring.ints(2));
      win.free();
      calls(ring)
          .forEach(
              (name, call) -> {
                if (!name.equals("close")) {
                  checks.error(MPI.ERR_WIN, "Win." + name, call, "freed");
                }
              });
    }
  }

  @MpiTest(ranks = 3)
  void procNullIsNeverLocked() throws Exception {
    try (Ring ring = new Ring(Flavor.CREATED, MPI.COMM_WORLD, 4)) {
      ring.win.lock(MPI.LOCK_EXCLUSIVE, MPI.PROC_NULL, 0);
      ring.win.flush(MPI.PROC_NULL);
      assertError(MPI.ERR_RMA_SYNC, "Win.flushAll", ring.win::flushAll);
      ring.win.unlock(MPI.PROC_NULL);
    }
  }
}
