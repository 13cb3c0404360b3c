package cartwheel.core.messages;

import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;
import mpi.junit.MpiTest;
import mpi.junit.MpiTest.Threads;
import org.junit.jupiter.api.AfterAll;

class FutureTest {
  private static final Object[] BALLAST = new Object[1];

  /** Later tests in these processes expect to have the only thread. */
  @AfterAll
  static void theLibrarysThreadsEndWhenIdle() throws InterruptedException {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().matches("cartwheel-(lookout|future)")) {
        thread.join();
      }
    }
  }

  private static int other() throws MPIException {
    return 1 - COMM_WORLD.getRank();
  }

  private static void receiveManyWhileCalling() throws Exception {
    int[][] values = new int[60][1];
    List<CompletableFuture<Integer>> sums = new ArrayList<>();
    for (int tag = 0; tag < values.length; tag++) {
      int[] value = values[tag];
      Request request = COMM_WORLD.iRecv(value, 1, INT, other(), tag);
      sums.add(request.toFuture().thenApply(status -> status.getTag() + value[0]));
    }
    assertFalse(sums.get(0).isDone());
    for (int tag = values.length - 1; tag >= 0; tag--) {
      COMM_WORLD.barrier();
      COMM_WORLD.send(new int[] {1000 * tag}, 1, INT, other(), tag);
    }
    for (int tag = 0; tag < values.length; tag++) {
      assertEquals(1001 * tag, sums.get(tag).get());
    }
  }

  @MpiTest(ranks = 2)
  void futuresCompleteAfterAPlainInitAndRefuseNoCall() throws Exception {
    receiveManyWhileCalling();
  }

  @MpiTest(ranks = 2, threads = Threads.MULTIPLE)
  void futuresCompleteBesideOtherCalls() throws Exception {
    receiveManyWhileCalling();
  }

  @MpiTest(ranks = 2, threads = Threads.MULTIPLE)
  void anActionMayWaitForAnotherFuture() throws Exception {
    CompletableFuture<Status> second = COMM_WORLD.iRecv(new int[1], 1, INT, other(), 2).toFuture();
    CompletableFuture<Void> entered = new CompletableFuture<>();
    CompletableFuture<Status> both =
        COMM_WORLD
            .iRecv(new int[1], 1, INT, other(), 1)
            .toFuture()
            .thenApply(
                first -> {
                  entered.complete(null);
                  return second.join();
                });
    COMM_WORLD.barrier();
    COMM_WORLD.send(new int[1], 1, INT, other(), 1);
    entered.get();
    COMM_WORLD.barrier();
    COMM_WORLD.send(new int[1], 1, INT, other(), 2);
    assertEquals(2, both.get().getTag());
  }

  @MpiTest(ranks = 2)
  void aFailureIsTheCause() throws Exception {
    CompletableFuture<Status> tooShort =
        COMM_WORLD.iRecv(new int[1], 1, INT, other(), 0).toFuture();
    COMM_WORLD.send(new int[2], 2, INT, other(), 0);
    Throwable cause = assertThrows(ExecutionException.class, tooShort::get).getCause();
    assertEquals(MPI.ERR_TRUNCATE, assertInstanceOf(MPIException.class, cause).getErrorClass());
  }

  @MpiTest(ranks = 2)
  void aRequestBelongsToItsFutureUntilThatIsDone() throws Exception {
    int[] value = new int[1];
    try (Prequest request = COMM_WORLD.recvInit(value, 1, INT, other(), 0)) {
      assertTrue(request.toFuture().isDone());
      for (int round = 1; round <= 2; round++) {
        request.start();
        CompletableFuture<Status> future = request.toFuture();
        assertError(MPI.ERR_REQUEST, "Request.waitFor", request::waitFor, "future");
        assertError(MPI.ERR_REQUEST, "Request.free", request::free, "future");
        assertError(MPI.ERR_REQUEST, "Request.toFuture", request::toFuture, "future");
        assertError(
            MPI.ERR_REQUEST, "Request.testAll", () -> Request.testAll(new Request[] {request}));
        COMM_WORLD.barrier();
        COMM_WORLD.send(new int[] {round}, 1, INT, other(), 0);
        assertEquals(other(), future.get().getSource());
        assertEquals(round, value[0]);
      }
    }
  }

  @MpiTest(ranks = 2)
  void cancellingLosesNoMessage() throws Exception {
    int[] value = new int[1];
    assertTrue(COMM_WORLD.iRecv(value, 1, INT, other(), 0).toFuture().cancel(true));
    CompletableFuture<Status> barrier = COMM_WORLD.iBarrier().toFuture();
    assertFalse(barrier.cancel(true));
    barrier.get();
    CompletableFuture<Status> matched = COMM_WORLD.iRecv(value, 1, INT, other(), 0).toFuture();
    COMM_WORLD.sSend(new int[] {7}, 1, INT, other(), 0);
    COMM_WORLD.barrier();
    assertFalse(matched.cancel(true));
    assertEquals(1, matched.get().getCount(INT));
    assertArrayEquals(new int[] {7}, value);
  }

  @MpiTest(ranks = 1, jvmArgs = "-Xmx48m")
  void aFutureOutlastsAFullHeap() throws Exception {
    int[] value = new int[1];
    CompletableFuture<Status> received = COMM_WORLD.iRecv(value, 1, INT, 0, 0).toFuture();
    fillTheHeapForAMoment();
    COMM_WORLD.send(new int[] {7}, 1, INT, 0, 0);
    assertEquals(1, received.get().getCount(INT));
    assertEquals(7, value[0]);
  }

  private static void fillTheHeapForAMoment() throws InterruptedException {
    // Linking this later would need memory.
    Thread.sleep(1);
    for (int length = 1 << 16; length > 0; ) {
      try {
        Object[] link = new Object[length];
        link[0] = BALLAST[0];
        BALLAST[0] = link;
      } catch (OutOfMemoryError full) {
        length /= 16;
      }
    }
    Thread.sleep(300);
    BALLAST[0] = null;
  }
}
