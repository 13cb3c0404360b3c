package cartwheel.windows;

import static cartwheel.testing.MpiAssertions.assertError;
import static cartwheel.windows.Ring.direct;
import static mpi.MPI.INT;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.core.fixtures.Threads;
import java.nio.IntBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import mpi.Group;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;

/** One window used by several threads. */
class ThreadTest {
  @MpiTest(ranks = 2, threads = MpiTest.Threads.MULTIPLE)
  void threadsLoseNoUpdate() throws Exception {
    Ring.each(
        4,
        ring -> {
          Threads.NumberedTask add =
              thread -> {
                for (int i = 0; i < 25; i++) {
                  ring.win.accumulate(direct(1), 1, INT, ring.next, ring.at(0), 1, INT, MPI.SUM);
                  ring.win.flush(ring.next);
                }
              };
          ring.locked(() -> Threads.together(8, add));
          assertEquals(200, ring.ints(1)[0]);
        });
  }

  @MpiTest(ranks = 2, threads = MpiTest.Threads.MULTIPLE)
  void anOperationThatMeetsAnUnlockIsRefusedOrArrives() throws Exception {
    Ring.each(
        4,
        ring -> {
          AtomicInteger added = new AtomicInteger();
          IntBuffer one = direct(1);
          ring.win.lock(MPI.LOCK_SHARED, ring.next, 0);
          Threads.Task adder =
              Threads.start(
                  () -> {
                    try {
                      while (true) {
                        ring.win.accumulate(one, 1, INT, ring.next, ring.at(0), 1, INT, MPI.SUM);
                        added.incrementAndGet();
                        ring.win.flush(ring.next);
                      }
                    } catch (MPIException e) {
                      assertEquals(MPI.ERR_RMA_SYNC, e.getErrorClass(), e.getMessage());
                    }
                  });
          while (added.get() < 20) {
            Thread.sleep(1);
          }
          ring.win.unlock(ring.next);
          adder.run();
          int[] count = {added.get()};
          ring.comm.sendRecvReplace(count, 1, INT, ring.next, 0, ring.previous, 0);
          assertEquals(count[0], ring.ints(1)[0]);
        });
  }

  @MpiTest(ranks = 2, threads = MpiTest.Threads.MULTIPLE)
  void aWindowIsNotFreedDuringAnotherThreadsCall() throws Exception {
    try (Ring ring = new Ring(Flavor.CREATED, MPI.COMM_WORLD, 4);
        Group other = ring.only(ring.next)) {
      Thread main = Thread.currentThread();
      Threads.Task intruder =
          Threads.start(
              () -> {
                Threads.awaitInNativeCall(main);
                assertError(MPI.ERR_RMA_SYNC, "Win.free", ring.win::free);
                assertError(MPI.ERR_RMA_SYNC, "Win.test", ring.win::test, "another thread");
                ring.win.start(other, 0);
                ring.comm.barrier();
                ring.win.put(direct(9), 1, INT, ring.next, 0, 1, INT);
                ring.win.complete();
              });
      ring.win.post(other, 0);
      ring.win.waitFor();
      intruder.run();
      assertEquals(9, ring.ints(1)[0]);
    }
  }
}
