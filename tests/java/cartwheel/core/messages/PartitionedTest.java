package cartwheel.core.messages;

import static cartwheel.core.fixtures.Ints.contents;
import static cartwheel.core.fixtures.Ints.counting;
import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.next;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.DOUBLE;
import static mpi.MPI.INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.testing.Checks;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import mpi.Datatype;
import mpi.MPI;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;
import mpi.junit.MpiTest;
import mpi.junit.MpiTest.Threads;
import org.junit.jupiter.api.Tag;

/** Messages that are given and taken a partition at a time. */
@Tag("matrix")
class PartitionedTest {

  @MpiTest(ranks = 2)
  void theEndsMayCutAMessageDifferently() throws Exception {
    Random random = new Random(1);
    for (int[] cut :
        new int[][] {{1, 1, 1}, {4, 4, 0}, {6, 4, 12}, {3, 1000, 3000}, {1000, 2, 200_000}}) {
      int total = cut[2];
      int[] sent = new int[total];
      IntBuffer received = MPI.newIntBuffer(total);
      try (Prequest send = COMM_WORLD.pSendInit(sent, cut[0], total / cut[0], INT, next(), 3);
          Prequest receive =
              COMM_WORLD.pRecvInit(received, cut[1], total / cut[1], INT, next(), 3)) {
        for (int round = 0; round < 3; round++) {
          Prequest.startAll(new Prequest[] {receive, send});
          System.arraycopy(counting(round, total), 0, sent, 0, total);
          send.pReadyList(random.ints(0, cut[0]).distinct().limit(cut[0]).toArray());
          Status status = receive.waitStatus();
          send.waitFor();
          assertArrayEquals(counting(round, total), contents(received));
          assertArrayEquals(
              ints(next(), 3, total),
              ints(status.getSource(), status.getTag(), status.getCount(INT)));
        }
      }
    }
  }

  @MpiTest(ranks = 2)
  void aPartitionArrivesByItselfAndIsThenTheProgramsOwn() throws Exception {
    int[] data = filled(8, -1);
    try (Datatype everyOther = Datatype.createResized(INT, 0, 8)) {
      everyOther.commit();
      if (rank() == 0) {
        try (Prequest send = COMM_WORLD.pSendInit(data, 2, 2, everyOther, 1, 0)) {
          send.start();
          data[4] = data[6] = 5;
          send.pReady(1);
          COMM_WORLD.barrier();
          data[0] = data[2] = 4;
          send.pReady(0);
          send.waitFor();
        }
      } else {
        try (Prequest receive = COMM_WORLD.pRecvInit(data, 4, 1, everyOther, 0, 0)) {
          receive.start();
          while (!receive.pArrived(3)) {}
          assertFalse(receive.pArrived(1));
          assertEquals(5, data[6]++);
          assertNull(COMM_WORLD.iProbe(MPI.ANY_SOURCE, MPI.ANY_TAG));
          COMM_WORLD.barrier();
          receive.waitFor();
          assertTrue(receive.pArrived(1));
          assertArrayEquals(ints(4, -1, 4, -1, 5, -1, 6, -1), data);
        }
      }
    }
  }

  @MpiTest(ranks = 2, threads = Threads.MULTIPLE)
  void threadsEachFillAPart() throws Exception {
    int length = 10_000;
    double[] sent = new double[4 * length];
    double[] received = new double[sent.length];
    try (Prequest send = COMM_WORLD.pSendInit(sent, 4, length, DOUBLE, next(), 0);
        Prequest receive = COMM_WORLD.pRecvInit(received, 4, length, DOUBLE, next(), 0)) {
      for (int round = 0; round < 5; round++) {
        Prequest.startAll(new Prequest[] {send, receive});
        List<FutureTask<Boolean>> fillers = new ArrayList<>();
        for (int part : counting(0, 4)) {
          int value = 10 * round + part;
          fillers.add(
              new FutureTask<>(
                  () -> {
                    Arrays.fill(sent, part * length, (part + 1) * length, value);
                    send.pReady(part);
                    return true;
                  }));
          new Thread(fillers.get(part)).start();
        }
        Request.waitAll(new Request[] {send, receive});
        for (FutureTask<Boolean> filler : fillers) {
          filler.get();
        }
        assertArrayEquals(sent, received);
      }
    }
  }

  @MpiTest(ranks = 1)
  void endsMatchByTagAndThenInTheOrderInWhichTheyWereMade() throws Exception {
    int[][] cells = new int[4][1];
    Prequest[] all = {
      COMM_SELF.pSendInit(ints(1), 1, 1, INT, 0, 7),
      COMM_SELF.pSendInit(ints(2), 1, 1, INT, 0, 7),
      COMM_SELF.pSendInit(ints(3), 1, 1, INT, 0, 8),
      COMM_SELF.pSendInit(ints(4), 1, 1, INT, MPI.PROC_NULL, 7),
      COMM_SELF.pRecvInit(cells[2], 1, 1, INT, 0, 8),
      COMM_SELF.pRecvInit(cells[0], 1, 1, INT, 0, 7),
      COMM_SELF.pRecvInit(cells[1], 1, 1, INT, 0, 7),
      COMM_SELF.pRecvInit(cells[3], 1, 1, INT, MPI.PROC_NULL, 7)
    };
    Prequest.startAll(all);
    for (int send = 3; send >= 0; send--) {
      all[send].pReady(0);
    }
    Request.waitAll(all);
    assertArrayEquals(new int[][] {{1}, {2}, {3}, {0}}, cells);
    for (Prequest request : all) {
      request.free();
    }
  }

  @MpiTest(ranks = 2)
  void sizesThatDifferFailBothEndsAndWriteNothing() throws Exception {
    IntBuffer room = MPI.newIntBuffer(100_000);
    try (Prequest send = COMM_WORLD.pSendInit(filled(100_000, 1), 2, 50_000, INT, next(), 0);
        Prequest receive = COMM_WORLD.pRecvInit(room, 2, 4, INT, next(), 0)) {
      Prequest.startAll(new Prequest[] {send, receive});
      send.pReadyRange(0, 1);
      assertError(MPI.ERR_COUNT, "Request.waitFor", send::waitFor, "400000 bytes", "32");
      assertError(MPI.ERR_COUNT, "Request.waitFor", receive::waitFor, "32 bytes");
      assertArrayEquals(new int[100_000], contents(room));
    }
  }

  @MpiTest(ranks = 1)
  void aMistakeIsRefusedAndLeavesTheRoundAsItWas() throws Exception {
    int[] received = new int[3];
    Prequest send = COMM_SELF.pSendInit(ints(1, 2, 3), 3, 1, INT, 0, 0);
    try (Checks checks = new Checks();
        Prequest receive = COMM_SELF.pRecvInit(received, 3, 1, INT, 0, 0)) {
      checks.error(MPI.ERR_REQUEST, "Prequest.pReady", () -> send.pReady(0), "start it first");
      Prequest.startAll(new Prequest[] {send, receive});
      send.pReady(1);
      checks.error(MPI.ERR_ARG, "Prequest.pReady", () -> send.pReady(1), "ready already");
      checks.error(MPI.ERR_ARG, "Prequest.pReady", () -> send.pReady(-1), "no partition -1");
      checks.error(MPI.ERR_ARG, "Prequest.pReadyRange", () -> send.pReadyRange(0, 2));
      checks.error(MPI.ERR_ARG, "Prequest.pReadyRange", () -> send.pReadyRange(2, 0));
      checks.error(MPI.ERR_ARG, "Prequest.pReadyList", () -> send.pReadyList(ints(0, 2, 3)));
      checks.error(MPI.ERR_ARG, "Prequest.pReadyList", () -> send.pReadyList(null));
      checks.error(MPI.ERR_ARG, "Prequest.pArrived", () -> receive.pArrived(3));
      checks.error(MPI.ERR_REQUEST, "Prequest.pReady", () -> receive.pReady(0), "pSendInit");
      checks.error(MPI.ERR_REQUEST, "Prequest.pArrived", () -> send.pArrived(0), "pRecvInit");
      checks.error(MPI.ERR_REQUEST, "Request.cancel", receive::cancel);
      assertFalse(send.test());
      send.pReadyList(ints(2, 0));
      Request.waitAll(new Request[] {receive, send});
      assertArrayEquals(ints(1, 2, 3), received);
      send.free();
      checks.error(MPI.ERR_REQUEST, "Prequest.pReady", () -> send.pReady(0), "freed");
    }
  }
}
