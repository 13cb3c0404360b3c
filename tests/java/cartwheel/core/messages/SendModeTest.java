package cartwheel.core.messages;

import static cartwheel.core.fixtures.Ints.counting;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;

import cartwheel.core.fixtures.Case;
import cartwheel.core.fixtures.Memory;
import cartwheel.core.fixtures.Sweep;
import cartwheel.core.fixtures.World;
import java.nio.Buffer;
import java.util.Arrays;
import java.util.List;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** Blocking, nonblocking and persistent sends in every mode, and the receives that match them. */
@Tag("pinning")
class SendModeTest {
  private enum Mode {
    STANDARD,
    BUFFERED,
    SYNCHRONOUS,
    READY
  }

  private static void send(Mode mode, Object data, int count, Datatype type, int to)
      throws MPIException {
    switch (mode) {
      case STANDARD:
        COMM_WORLD.send(data, count, type, to, 5);
        break;
      case BUFFERED:
        COMM_WORLD.bSend(data, count, type, to, 5);
        break;
      case SYNCHRONOUS:
        COMM_WORLD.sSend(data, count, type, to, 5);
        break;
      case READY:
        COMM_WORLD.rSend(data, count, type, to, 5);
        break;
    }
  }

  private static Request start(Mode mode, Object data, int count, Datatype type, int to)
      throws MPIException {
    Buffer nio = data instanceof Buffer ? (Buffer) data : null;
    Comm comm = COMM_WORLD;
    switch (mode) {
      case STANDARD:
        return nio != null
            ? comm.iSend(nio, count, type, to, 5)
            : comm.iSend(data, count, type, to, 5);
      case BUFFERED:
        return nio != null
            ? comm.ibSend(nio, count, type, to, 5)
            : comm.ibSend(data, count, type, to, 5);
      case SYNCHRONOUS:
        return nio != null
            ? comm.isSend(nio, count, type, to, 5)
            : comm.isSend(data, count, type, to, 5);
      default:
        return nio != null
            ? comm.irSend(nio, count, type, to, 5)
            : comm.irSend(data, count, type, to, 5);
    }
  }

  private static Prequest prepare(Mode mode, Object data, int count, Datatype type, int to)
      throws MPIException {
    Buffer nio = data instanceof Buffer ? (Buffer) data : null;
    Comm comm = COMM_WORLD;
    switch (mode) {
      case STANDARD:
        return nio != null
            ? comm.sendInit(nio, count, type, to, 5)
            : comm.sendInit(data, count, type, to, 5);
      case BUFFERED:
        return nio != null
            ? comm.bSendInit(nio, count, type, to, 5)
            : comm.bSendInit(data, count, type, to, 5);
      case SYNCHRONOUS:
        return nio != null
            ? comm.sSendInit(nio, count, type, to, 5)
            : comm.sSendInit(data, count, type, to, 5);
      default:
        return nio != null
            ? comm.rSendInit(nio, count, type, to, 5)
            : comm.rSendInit(data, count, type, to, 5);
    }
  }

  private static void sweepWithSendBuffer(ThrowingConsumer<Case> body) throws MPIException {
    byte[] attached = new byte[4 << 20];
    MPI.attachBuffer(attached);
    try {
      Sweep.allTypes(body);
    } finally {
      assertSame(attached, MPI.detachBuffer());
    }
  }

  private static void assertReceived(Status status, Case c) throws MPIException {
    assertEquals(
        List.of(World.previous(), 5, c.count, MPI.SUCCESS),
        List.of(status.getSource(), status.getTag(), status.getCount(c.type), status.getError()));
  }

  @MpiTest(ranks = 2)
  @Tag("matrix")
  void everyModeDelivers() throws Exception {
    sweepWithSendBuffer(
        c -> {
          Memory mine = c.memory().fill(rank());
          for (Mode mode : Mode.values()) {
            Memory recv = c.memory().expect(World.previous());
            Request receive =
                recv.buffer instanceof Buffer
                    ? COMM_WORLD.iRecv((Buffer) recv.buffer, c.count, c.type, World.previous(), 5)
                    : COMM_WORLD.iRecv(recv.buffer, c.count, c.type, World.previous(), 5);
            COMM_WORLD.barrier();
            if (c.blocking) {
              send(mode, mine.buffer, c.count, c.type, World.next());
            } else {
              start(mode, mine.buffer, c.count, c.type, World.next()).waitFor();
            }
            assertReceived(receive.waitStatus(), c);
          }
        });
  }

  @MpiTest(ranks = 2)
  void aPersistentRequestMovesWhatItsBufferHoldsAtEachStart() throws Exception {
    sweepWithSendBuffer(
        c -> {
          Mode mode = Mode.values()[c.root(4)];
          Memory mine = c.memory();
          Memory recv = c.memory();
          try (Prequest send = prepare(mode, mine.buffer, c.count, c.type, World.next());
              Prequest receive =
                  recv.buffer instanceof Buffer
                      ? COMM_WORLD.recvInit(
                          (Buffer) recv.buffer, c.count, c.type, World.previous(), 5)
                      : COMM_WORLD.recvInit(recv.buffer, c.count, c.type, World.previous(), 5)) {
            for (int round = 0; round < 2; round++) {
              mine.fill(10 * round + rank());
              receive.start();
              COMM_WORLD.barrier();
              send.start();
              send.waitFor();
              assertReceived(receive.waitStatus(), c);
              recv.expect(10 * round + World.previous()).verify();
            }
          }
        });
  }

  @MpiTest(ranks = 2)
  void aShortMessageLeavesTheRestOfTheReceiveAlone() throws Exception {
    Sweep.allTypes(
        c -> {
          int room = c.count + 5;
          Memory recv = c.memory(room);
          Request send =
              COMM_WORLD.iSend(c.memory().fill(1).buffer, c.count, c.type, World.next(), 5);
          Status status =
              c.blocking
                  ? COMM_WORLD.recv(recv.buffer, room, c.type, MPI.ANY_SOURCE, MPI.ANY_TAG)
                  : COMM_WORLD
                      .iRecv(recv.buffer, room, c.type, MPI.ANY_SOURCE, MPI.ANY_TAG)
                      .waitStatus();
          send.waitFor();
          recv.expect(0, recv.payload(1, c.count));
          assertReceived(status, c);
        });
  }

  @MpiTest(ranks = 2)
  void sendRecvAndSendRecvReplace() throws Exception {
    Sweep.allTypes(
        c -> {
          int to = World.next();
          int from = World.previous();
          Memory mine = c.memory().fill(rank());
          Memory recv = c.memory().expect(from);
          assertReceived(
              COMM_WORLD.sendRecv(
                  mine.buffer, c.count, c.type, to, 5, recv.buffer, c.count, c.type, from, 5),
              c);
          assertReceived(
              COMM_WORLD.sendRecvReplace(mine.buffer, c.count, c.type, to, 5, from, 5), c);
          mine.expect(from);
        });
  }

  @MpiTest(ranks = 1)
  void aRankCanSendToItself() throws Exception {
    Sweep.allTypes(
        c -> {
          Memory recv = c.memory().expect(3);
          assertReceived(
              COMM_SELF.sendRecv(
                  c.memory().fill(3).buffer,
                  c.count,
                  c.type,
                  0,
                  5,
                  recv.buffer,
                  c.count,
                  c.type,
                  0,
                  5),
              c);
        });
  }

  @MpiTest(ranks = 1)
  void procNullTouchesNothing() throws Exception {
    int nobody = MPI.PROC_NULL;
    Sweep.fewTypes(
        c -> {
          Object ghost = c.memory().fill(100).buffer;
          for (Mode mode : Mode.values()) {
            send(mode, ghost, c.count, c.type, nobody);
            start(mode, ghost, c.count, c.type, nobody).waitFor();
          }
          try (Prequest persistent = COMM_WORLD.recvInit(ghost, c.count, c.type, nobody, 5)) {
            persistent.start();
            for (Status status :
                List.of(
                    COMM_WORLD.recv(ghost, c.count, c.type, nobody, 5),
                    COMM_WORLD.iRecv(ghost, c.count, c.type, nobody, 5).waitStatus(),
                    persistent.waitStatus(),
                    COMM_WORLD.sendRecv(
                        c.memory().buffer,
                        c.count,
                        c.type,
                        nobody,
                        5,
                        ghost,
                        c.count,
                        c.type,
                        nobody,
                        5),
                    COMM_WORLD.sendRecvReplace(ghost, c.count, c.type, nobody, 5, nobody, 5),
                    COMM_WORLD.probe(nobody, 5))) {
              assertEquals(
                  List.of(nobody, MPI.ANY_TAG, 0),
                  List.of(status.getSource(), status.getTag(), status.getCount(c.type)));
            }
          }
        });
  }

  @MpiTest(ranks = 1)
  void aSynchronousSendWaitsForItsReceive() throws Exception {
    try (Prequest persistent = prepare(Mode.SYNCHRONOUS, ints(2), 1, MPI.INT, 0)) {
      Request started = start(Mode.SYNCHRONOUS, ints(1), 1, MPI.INT, 0);
      persistent.start();
      for (Request send : List.of(started, persistent)) {
        assertFalse(send.test());
        COMM_WORLD.recv(new int[1], 1, MPI.INT, 0, 5);
        send.waitFor();
      }
    }
  }

  @MpiTest(ranks = 2)
  void aBufferedSendEndsBeforeItsReceiveAndSurvivesACollection() throws Exception {
    int count = 100_000;
    MPI.attachBuffer(new byte[4 * count + MPI.BSEND_OVERHEAD]);
    int[] data = counting(rank(), count);
    COMM_WORLD.bSend(data, count, MPI.INT, World.next(), 0);
    Arrays.fill(data, -1);
    System.gc();
    COMM_WORLD.barrier();
    COMM_WORLD.recv(data, count, MPI.INT, World.previous(), 0);
    assertEquals(4 * count + MPI.BSEND_OVERHEAD, MPI.detachBuffer().length);
    assertArrayEquals(counting(World.previous(), count), data);
  }

  @MpiTest(ranks = 2)
  void messagesKeepTheirOrderAndTagsSelectAmongThem() throws Exception {
    int largestTag = (Integer) COMM_WORLD.getAttr(MPI.TAG_UB);
    Request[] sends = new Request[4];
    for (int i = 0; i < sends.length; i++) {
      sends[i] = COMM_WORLD.iSend(ints(i), 1, MPI.INT, World.next(), i == 2 ? largestTag : 0);
    }
    int[] order = new int[4];
    for (int i = 0; i < order.length; i++) {
      COMM_WORLD.recv(MPI.slice(order, i), 1, MPI.INT, World.previous(), i == 0 ? largestTag : 0);
    }
    Request.waitAll(sends);
    assertArrayEquals(ints(2, 0, 1, 3), order);
  }
}
