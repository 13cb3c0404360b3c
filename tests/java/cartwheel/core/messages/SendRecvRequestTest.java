package cartwheel.core.messages;

import static cartwheel.core.fixtures.Ints.contents;
import static cartwheel.core.fixtures.Ints.direct;
import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.next;
import static cartwheel.core.fixtures.World.previous;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.IntBuffer;
import java.util.Arrays;
import mpi.MPI;
import mpi.Request;
import mpi.Status;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;

/** A send and a receive under one request. */
@Tag("matrix")
class SendRecvRequestTest {

  @MpiTest(ranks = 4)
  void aRingShiftsInEveryWayOfWaiting() throws Exception {
    for (int count : ints(0, 1, 100_000)) {
      int[] received = new int[count + 1];
      IntBuffer replaced = direct(filled(count, rank()));
      int[] array = filled(count, rank());
      Request[] requests = {
        COMM_WORLD.iSendRecv(
            filled(count, rank()),
            count,
            INT,
            next(),
            1,
            received,
            count + 1,
            INT,
            MPI.ANY_SOURCE,
            1),
        COMM_WORLD.iSendRecvReplace(replaced, count, INT, next(), 2, previous(), 2),
        COMM_WORLD.iBarrier(),
        COMM_WORLD.iSendRecvReplace(array, count, INT, next(), 3, previous(), 3)
      };
      Status status = requests[0].waitStatus();
      assertArrayEquals(
          ints(previous(), 1, count),
          ints(status.getSource(), status.getTag(), status.getCount(INT)));
      Request.waitAny(requests);
      while (Request.testSome(requests) != null) {}
      assertArrayEquals(Arrays.copyOf(filled(count, previous()), count + 1), received);
      assertArrayEquals(filled(count, previous()), contents(replaced));
      assertArrayEquals(filled(count, previous()), array);
    }
  }

  @MpiTest(ranks = 2)
  void aMessageThatIsTooLongFailsTheRequestAndStaysWithinItsCount() throws Exception {
    int count = 100_000;
    IntBuffer room = MPI.newIntBuffer(count);
    Request request =
        COMM_WORLD.iSendRecv(filled(count, 7), count, INT, next(), 0, room, 2, INT, next(), 0);
    assertError(MPI.ERR_TRUNCATE, "Request.waitFor", request::waitFor);
    assertArrayEquals(new int[count - 2], Arrays.copyOfRange(contents(room), 2, count));
  }

  @MpiTest(ranks = 2)
  void theReceiveCanBeCancelledAndEitherEndBeNobody() throws Exception {
    int[] cell = {rank() + 1};
    Request request = COMM_WORLD.iSendRecvReplace(cell, 1, INT, next(), 1, next(), 2);
    request.cancel();
    assertTrue(request.waitStatus().isCancelled());
    COMM_WORLD.iSendRecvReplace(cell, 1, INT, MPI.PROC_NULL, 0, next(), 1).waitFor();
    assertEquals(next() + 1, cell[0]);
    Request alone = COMM_WORLD.iSendRecvReplace(cell, 1, INT, MPI.PROC_NULL, 0, MPI.PROC_NULL, 0);
    assertEquals(MPI.PROC_NULL, alone.waitStatus().getSource());
  }
}
