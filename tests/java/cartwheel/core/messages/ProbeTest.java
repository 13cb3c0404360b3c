package cartwheel.core.messages;

import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.core.fixtures.Memory;
import cartwheel.core.fixtures.Sweep;
import cartwheel.core.fixtures.World;
import java.nio.Buffer;
import java.util.List;
import mpi.MPI;
import mpi.Message;
import mpi.Request;
import mpi.Status;
import mpi.junit.MpiTest;

/** Probes, matched probes and matched receives. */
class ProbeTest {
  @MpiTest(ranks = 2)
  void aProbeDescribesAMessageAndLeavesIt() throws Exception {
    assertNull(COMM_WORLD.iProbe(MPI.ANY_SOURCE, MPI.ANY_TAG));
    COMM_WORLD.barrier();
    Request send = COMM_WORLD.iSend(ints(1, 2, 3), 3, MPI.INT, World.next(), 9);
    Status waited = COMM_WORLD.probe(MPI.ANY_SOURCE, MPI.ANY_TAG);
    assertNull(COMM_WORLD.iProbe(World.previous(), 8));
    for (Status status : List.of(waited, COMM_WORLD.iProbe(World.previous(), 9))) {
      assertEquals(World.previous(), status.getSource());
      assertEquals(9, status.getTag());
      assertEquals(3, status.getCount(MPI.INT));
      assertEquals(MPI.SUCCESS, status.getError());
    }
    int[] data = new int[3];
    COMM_WORLD.recv(data, 3, MPI.INT, World.previous(), 9);
    send.waitFor();
    assertArrayEquals(ints(1, 2, 3), data);
  }

  @MpiTest(ranks = 2)
  void oneMessageObjectServesEveryMatchedReceive() throws Exception {
    Message message = new Message();
    Sweep.allTypes(
        c -> {
          assertTrue(message.isNull());
          Request send =
              COMM_WORLD.iSend(c.memory().fill(rank()).buffer, c.count, c.type, World.next(), 4);
          Status probed = c.blocking ? message.mProbe(World.previous(), 4, COMM_WORLD) : null;
          while (probed == null) {
            probed = message.imProbe(MPI.ANY_SOURCE, MPI.ANY_TAG, COMM_WORLD);
          }
          assertFalse(message.isNull());
          assertFalse(message.isNoProc());
          Memory recv = c.memory(c.count + 1);
          Status received;
          if (c.blocking) {
            received = message.mRecv(recv.buffer, c.count + 1, c.type);
          } else if (recv.buffer instanceof Buffer) {
            received = message.imRecv((Buffer) recv.buffer, c.count + 1, c.type).waitStatus();
          } else {
            received = message.imRecv(recv.buffer, c.count + 1, c.type).waitStatus();
          }
          send.waitFor();
          recv.expect(0, recv.payload(World.previous(), c.count));
          assertEquals(c.count, probed.getCount(c.type));
          assertEquals(c.count, received.getCount(c.type));
          assertEquals(4, received.getTag());
        });
  }

  @MpiTest(ranks = 1)
  void aMatchedMessageIsHiddenFromOtherReceivesAndSurvivesARefusedOne() throws Exception {
    Message message = new Message();
    assertNull(message.imProbe(0, 0, COMM_SELF));
    assertTrue(message.isNull());
    Request send = COMM_SELF.iSend(ints(7), 1, MPI.INT, 0, 0);
    message.mProbe(0, 0, COMM_SELF);
    assertNull(COMM_SELF.iProbe(0, 0));
    assertError(MPI.ERR_BUFFER, "Message.mRecv", () -> message.mRecv(new int[0], 1, MPI.INT));
    int[] data = new int[1];
    message.mRecv(data, 1, MPI.INT);
    send.waitFor();
    assertEquals(7, data[0]);
  }

  @MpiTest(ranks = 1)
  void probingProcNullGivesTheEmptyMessage() throws Exception {
    Message message = new Message();
    int[] ghost = {100};
    assertEquals(MPI.PROC_NULL, message.mProbe(MPI.PROC_NULL, 0, COMM_WORLD).getSource());
    assertTrue(message.isNoProc());
    assertEquals(MPI.PROC_NULL, message.mRecv(ghost, 1, MPI.INT).getSource());
    assertTrue(message.isNull());
    assertEquals(MPI.PROC_NULL, message.imProbe(MPI.PROC_NULL, 0, COMM_WORLD).getSource());
    assertEquals(0, message.imRecv(ghost, 1, MPI.INT).waitStatus().getCount(MPI.INT));
    assertEquals(100, ghost[0]);
  }
}
