package cartwheel.core.mistakes;

import static cartwheel.core.fixtures.Ints.counting;
import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.core.fixtures.Plausible;
import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Message;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;
import mpi.junit.MpiTest;

/** Requests, messages and communicators used in a state that does not allow it. */
class WrongMomentTest {
  @MpiTest(ranks = 1)
  void aNullRequestInAnArrayIsRefusedAndTheOthersAreKept() throws Exception {
    int[] cell = new int[1];
    Request pending = COMM_SELF.iRecv(cell, 1, MPI.INT, 0, 0);
    COMM_SELF.send(ints(7), 1, MPI.INT, 0, 0);
    try (Checks checks = new Checks()) {
      for (Method method : Plausible.methodsOf(Request.class)) {
        if (Modifier.isStatic(method.getModifiers())) {
          String call = Plausible.callName(method);
          for (Request[] requests : Arrays.asList(null, new Request[] {pending, null})) {
            checks.error(
                MPI.ERR_REQUEST,
                call,
                () -> Plausible.invoke(method, null, new Object[] {requests}));
          }
        }
      }
    }
    assertFalse(pending.isNull());
    Request.waitAll(new Request[] {pending, pending});
    assertEquals(7, cell[0]);
  }

  @MpiTest(ranks = 1)
  void aPersistentRequestStartsOnlyWhenInactive() throws Exception {
    int[] cell = new int[1];
    Prequest freed = COMM_SELF.recvInit(cell, 1, MPI.INT, 0, 0);
    freed.free();
    try (Checks checks = new Checks();
        Prequest active = COMM_SELF.recvInit(cell, 1, MPI.INT, 0, 0);
        Prequest idle = COMM_SELF.recvInit(cell, 1, MPI.INT, 0, 1)) {
      active.start();
      checks.error(MPI.ERR_REQUEST, "Prequest.start", active::start);
      checks.error(MPI.ERR_REQUEST, "Prequest.start", freed::start);
      for (Prequest second : Arrays.asList(null, freed, active)) {
        checks.error(
            MPI.ERR_REQUEST,
            "Prequest.startAll",
            () -> Prequest.startAll(new Prequest[] {idle, second}));
        assertTrue(idle.test(), "started by a refused call");
      }
      checks.error(MPI.ERR_REQUEST, "Prequest.startAll", () -> Prequest.startAll(null));
      checks.error(MPI.ERR_REQUEST, "Request.cancel", idle::cancel);
      checks.error(MPI.ERR_REQUEST, "Request.cancel", freed::cancel);
      checks.error(
          MPI.ERR_REQUEST,
          "Prequest.startAll",
          () -> Prequest.startAll(new Prequest[] {idle, idle}));
      COMM_SELF.send(ints(6), 1, MPI.INT, 0, 1);
      idle.waitFor();
      COMM_SELF.send(ints(7), 1, MPI.INT, 0, 0);
      active.waitFor();
      assertEquals(7, cell[0]);
    }
  }

  @MpiTest(ranks = 2)
  void aPendingCollectiveCannotBeCancelledAndGoesOnIfFreed() throws Exception {
    int[] sum = {1};
    Request pending = COMM_WORLD.iAllReduce(sum, 1, MPI.INT, MPI.SUM);
    assertError(MPI.ERR_REQUEST, "Request.cancel", pending::cancel);
    if (rank() == 0) {
      pending.free();
    }
    pending.waitFor();
    World.assertUsable(COMM_WORLD);
    if (rank() == 1) {
      assertEquals(2, sum[0]);
    }
  }

  @MpiTest(ranks = 2)
  void aDuplicateCannotBeUsedBeforeItsRequestCompletes() throws Exception {
    if (rank() == 1) {
      COMM_WORLD.recv(null, 0, MPI.INT, 0, 0);
    }
    try (Intracomm copy = COMM_WORLD.iDup();
        Checks checks = new Checks()) {
      if (rank() == 0) {
        checks.error(MPI.ERR_COMM, "Comm.send", () -> copy.send(ints(1), 1, MPI.INT, 1, 0));

        COMM_WORLD.send(null, 0, MPI.INT, 1, 0);
      }
      copy.getRequest().waitFor();
      checks.run("afterwards", () -> World.assertUsable(copy));
    }
    Intracomm unwanted = COMM_WORLD.iDup();
    Request pending = unwanted.getRequest();
    unwanted.free();
    pending.waitFor();
    World.assertUsable(COMM_WORLD);
  }

  @MpiTest(ranks = 1)
  void probesAndMatchedReceives() throws Exception {
    Message message = new Message();
    try (Checks checks = new Checks()) {
      checks.error(MPI.ERR_REQUEST, "Message.mRecv", () -> message.mRecv(new int[1], 1, MPI.INT));
      checks.error(MPI.ERR_REQUEST, "Message.imRecv", () -> message.imRecv(new int[1], 1, MPI.INT));
      for (int[] bad :
          List.of(
              ints(MPI.ERR_RANK, 1, 0), ints(MPI.ERR_RANK, -99, 0), ints(MPI.ERR_TAG, 0, -99))) {
        checks.error(bad[0], "Comm.probe", () -> COMM_SELF.probe(bad[1], bad[2]));
        checks.error(bad[0], "Comm.iProbe", () -> COMM_SELF.iProbe(bad[1], bad[2]));
        checks.error(bad[0], "Message.mProbe", () -> message.mProbe(bad[1], bad[2], COMM_SELF));
        checks.error(bad[0], "Message.imProbe", () -> message.imProbe(bad[1], bad[2], COMM_SELF));
      }
      Status status = COMM_SELF.probe(MPI.PROC_NULL, 0);
      checks.error(MPI.ERR_COUNT, "Status.setElements", () -> status.setElements(MPI.INT, -1));
      checks.error(MPI.ERR_COUNT, "Status.setElementsX", () -> status.setElementsX(MPI.INT, null));
    }
  }

  @MpiTest(ranks = 2)
  void aBufferedSendNeedsRoomInTheOneAttachedBuffer() throws Exception {
    int other = World.next();
    try (Checks checks = new Checks()) {
      checks.error(MPI.ERR_BUFFER, "MPI.attachBuffer", () -> MPI.attachBuffer(null));
      checks.error(MPI.ERR_BUFFER, "MPI.detachBuffer", MPI::detachBuffer);
      byte[] attached = new byte[1000];
      MPI.attachBuffer(attached);
      checks.error(MPI.ERR_BUFFER, "MPI.attachBuffer", () -> MPI.attachBuffer(new byte[2000]));
      int[] large = new int[100_000];
      checks.error(
          MPI.ERR_BUFFER,
          "Comm.bSend",
          () -> COMM_WORLD.bSend(large, large.length, MPI.INT, other, 0));
      checks.error(
          MPI.ERR_BUFFER,
          "Comm.ibSend",
          () -> COMM_WORLD.ibSend(large, large.length, MPI.INT, other, 0));
      try (Prequest persistent = COMM_WORLD.bSendInit(large, large.length, MPI.INT, other, 0)) {
        checks.error(MPI.ERR_BUFFER, "Prequest.start", persistent::start);
      }
      assertSame(attached, MPI.detachBuffer());
      checks.run("afterwards", () -> World.assertUsable(COMM_WORLD));
    }
  }

  @MpiTest(ranks = 4)
  void aCollectiveRefusedOnOneRankCanBeRetried() throws Exception {
    int[] all = new int[4];
    int[] mine = {rank()};
    int[] places = counting(0, 4);
    try (Checks checks = new Checks()) {
      if (rank() == 2) {
        checks.error(
            MPI.ERR_ARG,
            "Comm.allGatherv",
            () -> COMM_WORLD.allGatherv(mine, 1, MPI.INT, all, ints(1, 1), places, MPI.INT),
            "waiting");
        checks.error(
            MPI.ERR_BUFFER,
            "Comm.iAllReduce",
            () -> COMM_WORLD.iAllReduce(mine, 2, MPI.INT, MPI.SUM),
            "waiting");
        checks.error(
            MPI.ERR_ROOT, "Comm.bcast", () -> COMM_WORLD.bcast(mine, 1, MPI.INT, 4), "waiting");
        checks.error(
            MPI.ERR_TYPE, "Comm.bcast", () -> COMM_WORLD.bcast(mine, 1, null, 0), "waiting");
        checks.error(
            MPI.ERR_ARG,
            "Intracomm.createCart",
            () -> COMM_WORLD.createCart(ints(5), new boolean[1], false),
            "waiting");
      }
      COMM_WORLD.allGatherv(mine, 1, MPI.INT, all, filled(4, 1), places, MPI.INT);
      COMM_WORLD.iAllReduce(mine, 1, MPI.INT, MPI.SUM).waitFor();
      checks.run(
          "the retries", () -> assertEquals("[0, 1, 2, 3]6", Arrays.toString(all) + mine[0]));
    }
  }
}
