package cartwheel.core.messages;

import static cartwheel.core.fixtures.Ints.counting;
import static cartwheel.core.fixtures.World.next;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;

import cartwheel.testing.Checks;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;

/** The buffers of communicators, the automatic one, and flushes. */
@Tag("matrix")
class SendBufferTest {

  private static final int LARGE = 100_000;

  @MpiTest(ranks = 2)
  void aCommunicatorsBufferGoesBeforeThatOfTheProcess() throws Exception {
    int[] data = counting(0, LARGE);
    byte[] small = new byte[10];
    try (Intracomm roomy = COMM_WORLD.dup();
        Intracomm tight = COMM_WORLD.dup();
        Checks checks = new Checks()) {
      tight.attachBuffer(small);
      checks.error(MPI.ERR_BUFFER, "Comm.attachBuffer", () -> tight.attachBuffer(small), "already");
      checks.error(MPI.ERR_BUFFER, "Comm.attachBuffer", () -> roomy.attachBuffer(null));
      checks.error(MPI.ERR_BUFFER, "Comm.detachBuffer", roomy::detachBuffer);
      checks.error(MPI.ERR_BUFFER, "Comm.bSend", () -> tight.bSend(data, LARGE, INT, next(), 0));
      assertSame(small, tight.detachBuffer());

      MPI.attachBuffer(small);
      checks.error(MPI.ERR_BUFFER, "Comm.bSend", () -> roomy.bSend(data, LARGE, INT, next(), 0));
      roomy.attachBuffer(MPI.BUFFER_AUTOMATIC);
      roomy.bSend(data, LARGE, INT, next(), 0);
      // Neither waits for the other buffer's message, which nobody receives yet.
      MPI.flushBuffer();
      MPI.detachBuffer();
      int[] received = new int[LARGE];
      roomy.recv(received, next(), 0);
      roomy.flushBuffer();
      assertSame(MPI.BUFFER_AUTOMATIC, roomy.detachBuffer());
      assertArrayEquals(data, received);
    }
  }

  @MpiTest(ranks = 2)
  void aFlushWaitsForTheMessagesBeforeItAndNoOthers() throws Exception {
    int[] data = new int[LARGE];
    MPI.attachBuffer(MPI.BUFFER_AUTOMATIC);
    COMM_WORLD.bSend(data, LARGE, INT, next(), 1);
    Request flush = MPI.iFlushBuffer();
    COMM_WORLD.bSend(data, LARGE, INT, next(), 2);
    assertFalse(flush.test());
    COMM_WORLD.iFlushBuffer().waitFor();
    COMM_WORLD.barrier();
    COMM_WORLD.recv(data, next(), 1);
    flush.waitFor();
    COMM_WORLD.barrier();
    COMM_WORLD.recv(data, next(), 2);
    assertSame(MPI.BUFFER_AUTOMATIC, MPI.detachBuffer());
  }
}
