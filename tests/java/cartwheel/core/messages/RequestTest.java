package cartwheel.core.messages;

import static cartwheel.core.fixtures.Ints.contents;
import static cartwheel.core.fixtures.Ints.counting;
import static cartwheel.core.fixtures.Ints.direct;
import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.core.fixtures.Element;
import cartwheel.core.fixtures.Shape;
import cartwheel.core.fixtures.World;
import java.lang.ref.WeakReference;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;
import mpi.junit.MpiTest;

/** Completing, cancelling and dropping requests. */
class RequestTest {
  private static void send(int tag) throws MPIException {
    COMM_SELF.send(ints(100 + tag), 1, MPI.INT, 0, tag);
  }

  /** Request i receives the message with tag i into {@code cells[i]}. */
  private static Request[] receives(int[] cells) throws MPIException {
    Request[] requests = new Request[cells.length];
    for (int i = 0; i < cells.length; i++) {
      requests[i] = COMM_SELF.iRecv(MPI.slice(cells, i), 1, MPI.INT, 0, i);
    }
    return requests;
  }

  private static <T> T poll(Callable<T> test, Predicate<T> done) throws Exception {
    T result = test.call();
    while (!done.test(result)) {
      result = test.call();
    }
    return result;
  }

  private static int[] indices(Status... statuses) {
    for (Status status : statuses) {
      assertEquals(status.getTag(), status.getIndex());
      assertEquals(MPI.SUCCESS, status.getError());
    }
    return Arrays.stream(statuses).mapToInt(Status::getIndex).toArray();
  }

  private static void assertEmpty(Status status) throws MPIException {
    assertEquals(MPI.ANY_SOURCE, status.getSource());
    assertEquals(MPI.ANY_TAG, status.getTag());
    assertEquals(MPI.SUCCESS, status.getError());
    assertEquals(0, status.getCount(MPI.INT));
    assertFalse(status.isCancelled());
  }

  @MpiTest(ranks = 1)
  void whileNothingIsComplete() throws Exception {
    Request[] requests = receives(new int[2]);
    assertFalse(requests[0].test());
    assertNull(requests[0].testStatus());
    assertNull(requests[0].getStatus());
    assertFalse(Request.testAll(requests));
    assertNull(Request.testAllStatus(requests));
    assertEquals(MPI.UNDEFINED, Request.testAny(requests));
    assertNull(Request.testAnyStatus(requests));
    assertArrayEquals(new int[0], Request.testSome(requests));
    assertEquals(0, Request.testSomeStatus(requests).length);
    send(0);
    assertFalse(Request.testAll(requests));
    assertFalse(requests[0].isNull());
    send(1);
    Request.waitAll(requests);
  }

  @MpiTest(ranks = 1)
  void withNoActiveRequest() throws Exception {
    Request completed = COMM_SELF.iBarrier();
    completed.waitFor();
    try (Prequest inactive = COMM_SELF.recvInit(new int[1], 1, MPI.INT, 0, 0)) {
      Request[] three = {MPI.REQUEST_NULL, completed, inactive};
      for (Request request : three) {
        assertTrue(request.test());
        request.waitFor();
        assertEmpty(request.testStatus());
        assertEmpty(request.getStatus());
        assertEmpty(request.waitStatus());
      }
      for (Request[] requests : List.of(three, new Request[0])) {
        assertTrue(Request.testAll(requests));
        Request.waitAll(requests);
        for (Status[] statuses :
            List.of(Request.testAllStatus(requests), Request.waitAllStatus(requests))) {
          assertEquals(requests.length, statuses.length);
          for (Status status : statuses) {
            assertEmpty(status);
          }
        }
        assertEquals(MPI.UNDEFINED, Request.testAny(requests));
        assertEquals(MPI.UNDEFINED, Request.waitAny(requests));
        assertEquals(MPI.UNDEFINED, Request.testAnyStatus(requests).getIndex());
        assertEquals(MPI.UNDEFINED, Request.waitAnyStatus(requests).getIndex());
        assertNull(Request.testSome(requests));
        assertNull(Request.waitSome(requests));
        assertNull(Request.testSomeStatus(requests));
        assertNull(Request.waitSomeStatus(requests));
      }
      assertFalse(inactive.isNull());
    }
    completed.free();
    MPI.REQUEST_NULL.free();
  }

  private interface Completion {
    /** Completes at least one request, and returns the indices of those that it did. */
    int[] run(Request[] requests) throws Exception;
  }

  @MpiTest(ranks = 1)
  void anyAndSomeCompleteJustTheRequestsThatTheyName() throws Exception {
    List<Completion> completions =
        List.of(
            all -> ints(Request.waitAny(all)),
            all -> ints(poll(() -> Request.testAny(all), index -> index != MPI.UNDEFINED)),
            all -> indices(Request.waitAnyStatus(all)),
            all -> indices(poll(() -> Request.testAnyStatus(all), Objects::nonNull)),
            Request::waitSome,
            all -> poll(() -> Request.testSome(all), some -> some.length > 0),
            all -> indices(Request.waitSomeStatus(all)),
            all -> indices(poll(() -> Request.testSomeStatus(all), some -> some.length > 0)));
    for (Completion completion : completions) {
      int[] cells = new int[4];
      Request[] requests = receives(cells);
      send(2);
      assertArrayEquals(ints(2), completion.run(requests));
      assertArrayEquals(ints(0, 0, 102, 0), cells);
      assertTrue(requests[2].isNull());
      assertFalse(requests[3].isNull());

      Set<Integer> open = new HashSet<>(List.of(0, 1, 3));
      for (int tag : open) {
        send(tag);
      }
      while (!open.isEmpty()) {
        for (int index : completion.run(requests)) {
          assertTrue(open.remove(index));
          assertEquals(100 + index, cells[index]);
        }
      }
    }
  }

  @MpiTest(ranks = 1)
  void allCallsCompleteManyRequestsAndKeepTheirOrder() throws Exception {
    for (int form = 0; form < 4; form++) {
      int[] cells = new int[300];
      Request[] requests = receives(cells);
      for (int tag = cells.length - 1; tag >= 0; tag--) {
        send(tag);
      }
      if (form == 0) {
        Request.waitAll(requests);
      } else if (form == 1) {
        poll(() -> Request.testAll(requests), done -> done);
      } else {
        Status[] statuses =
            form == 2
                ? Request.waitAllStatus(requests)
                : poll(() -> Request.testAllStatus(requests), Objects::nonNull);
        assertArrayEquals(
            counting(0, 300), Arrays.stream(statuses).mapToInt(Status::getTag).toArray());
        assertTrue(
            Arrays.stream(statuses)
                .allMatch(s -> s.getIndex() == 0 && s.getError() == MPI.SUCCESS));
      }
      assertArrayEquals(counting(100, 300), cells);
      assertTrue(Arrays.stream(requests).allMatch(Request::isNull));
    }
  }

  @MpiTest(ranks = 1)
  void testsDeliverTheDataAndOnlyGetStatusKeepsTheRequest() throws Exception {
    int[] cells = new int[3];
    Request[] requests = receives(cells);
    for (int tag = 0; tag < 3; tag++) {
      send(tag);
    }
    poll(requests[0]::test, done -> done);
    assertEquals(1, poll(requests[1]::testStatus, Objects::nonNull).getTag());
    assertEquals(2, poll(requests[2]::getStatus, Objects::nonNull).getTag());
    assertArrayEquals(ints(100, 101, 102), cells);
    assertTrue(requests[0].isNull() && requests[1].isNull());
    assertFalse(requests[2].isNull());

    cells[2] = -1;
    assertEquals(0, requests[2].waitStatus().getIndex());
    assertEquals(-1, cells[2], "delivered twice");
  }

  @MpiTest(ranks = 1)
  void aCancelledReceiveTakesNoMessage() throws Exception {
    int[] cell = {-1};
    try (Prequest persistent = COMM_SELF.recvInit(cell, 1, MPI.INT, 0, 0)) {
      persistent.start();
      for (Request request : List.of(COMM_SELF.iRecv(cell, 1, MPI.INT, 0, 0), persistent)) {
        request.cancel();
        assertFalse(request.isNull());
        assertTrue(request.waitStatus().isCancelled());
        assertEquals(-1, cell[0]);
      }
      persistent.start();
      send(0);
      assertFalse(persistent.waitStatus().isCancelled());
      assertEquals(100, cell[0]);
    }
  }

  @MpiTest(ranks = 2)
  void startAllRunsAnExchangeAgainAndAgain() throws Exception {
    int[] mine = new int[1];
    IntBuffer theirs = MPI.newIntBuffer(1);
    Prequest[] exchange = {
      COMM_WORLD.recvInit(theirs, 1, MPI.INT, World.previous(), 0),
      COMM_WORLD.sendInit(mine, 1, MPI.INT, World.next(), 0)
    };
    for (int round = 0; round < 20; round++) {
      mine[0] = 2 * round + rank();
      Prequest.startAll(exchange);
      Request.waitAll(exchange);
      assertEquals(2 * round + World.previous(), theirs.get(0));
    }
    for (Prequest request : exchange) {
      assertFalse(request.isNull());
      request.free();
      assertTrue(request.isNull());
    }
    Prequest.startAll(new Prequest[0]);
  }

  /** Collects garbage and reuses the memory that this released. */
  private static void churn() throws InterruptedException {
    System.gc();
    Thread.sleep(10);
    for (int i = 0; i < 8; i++) {
      direct(filled(200_000, -1));
    }
  }

  @MpiTest(ranks = 2)
  void aSendWhoseRequestIsDroppedOrFreedStillArrivesIntact() throws Exception {
    int count = 200_000;
    for (int tag = 0; tag < 4; tag++) {
      int[] data = counting(tag, count);
      Request request =
          COMM_WORLD.iSend(tag % 2 == 0 ? data : direct(data), count, MPI.INT, World.next(), tag);
      if (tag >= 2) {
        request.free();
        assertTrue(request.isNull());
      }
    }
    churn();
    COMM_WORLD.barrier();
    int[][] received = new int[4][count];
    for (int tag = 0; tag < 4; tag++) {
      COMM_WORLD.recv(received[tag], count, MPI.INT, World.previous(), tag);
    }
    COMM_WORLD.barrier();
    for (int tag = 0; tag < 4; tag++) {
      assertArrayEquals(counting(tag, count), received[tag]);
    }
  }

  @MpiTest(ranks = 2)
  void aPendingRequestKeepsItsBuffersReachable() throws Exception {
    int count = 200_000;
    IntBuffer gathered = MPI.newIntBuffer(2 * count);
    WeakReference<IntBuffer> onlyThroughTheRequest = new WeakReference<>(gathered);
    Request gather =
        COMM_WORLD.iGatherv(
            direct(counting(rank() * count, count)),
            count,
            MPI.INT,
            gathered,
            ints(count, count),
            ints(0, count),
            MPI.INT,
            0);
    gathered = null;
    churn();
    IntBuffer recovered = onlyThroughTheRequest.get();
    gather.waitFor();
    if (rank() == 0) {
      assertNotNull(recovered);
      assertArrayEquals(counting(0, 2 * count), contents(recovered));
    }
  }

  @MpiTest(ranks = 2)
  void aPendingRequestOutlivesItsDatatypeAndCommunicator() throws Exception {
    int[] data = filled(3, -1);
    Request[] requests;
    try (Intracomm comm = COMM_WORLD.dup();
        Shape ends = Shape.of(Element.INT).vector(2, 1, 2)) {
      requests =
          new Request[] {
            comm.iRecv(data, 1, ends.type, World.previous(), 0),
            comm.iSend(ints(1, 2, 3), 1, ends.type, World.next(), 0)
          };
    }
    Request.waitAll(requests);
    assertArrayEquals(ints(1, -1, 3), data);
  }

  @MpiTest(ranks = 2)
  void completingAReceiveKeepsWhatWasWrittenAroundItMeanwhile() throws Exception {
    int[] data = new int[6];
    try (Shape ends = Shape.of(Element.INT).vector(2, 1, 2)) {
      Request[] columns = {
        COMM_WORLD.iRecv(data, 1, ends.type, World.previous(), 0),
        COMM_WORLD.iRecv(MPI.slice(data, 1), 1, ends.type, World.previous(), 1)
      };
      data[4] = 9;
      COMM_WORLD.send(ints(1, 3), 2, MPI.INT, World.next(), 0);
      COMM_WORLD.send(ints(2, 4), 2, MPI.INT, World.next(), 1);
      Request.waitAll(columns);
    }
    assertArrayEquals(ints(1, 2, 3, 4, 9, 0), data);
  }
}
