package cartwheel.core.messages;

import static cartwheel.core.fixtures.World.next;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.junit.MpiTest;

/** Data arrives though nobody waits for it, and leaves though nobody has attached a buffer. */
class DroppedRequestTest {
  @MpiTest(ranks = 2)
  void aReceiveIntoAnArrayIsDeliveredByALaterCollective() throws MPIException {
    int[][] values = new int[200][1];
    for (int i = 0; i < values.length; i++) {
      Request request = COMM_WORLD.iRecv(values[i], 1, INT, next(), i);
      if (i % 2 == 0) {
        request.free();
      }
    }
    int[] sum = {7};
    Request unused = COMM_WORLD.iAllReduce(sum, 1, INT, MPI.SUM);
    for (int i = 0; i < values.length; i++) {
      COMM_WORLD.sSend(new int[] {i + 1}, 1, INT, next(), i);
    }
    COMM_WORLD.barrier();
    COMM_WORLD.barrier();
    for (int i = 0; i < values.length; i++) {
      assertEquals(i + 1, values[i][0]);
    }
    assertEquals(14, sum[0], unused::toString);
  }

  @MpiTest(ranks = 2)
  void orByTheReceiveOfAnAcknowledgement() throws MPIException {
    int[] value = {0};
    COMM_WORLD.iRecv(value, 1, INT, next(), 1).free();
    COMM_WORLD.sSend(new int[] {7}, 1, INT, next(), 1);
    COMM_WORLD.send(null, 0, INT, next(), 2);
    COMM_WORLD.recv(null, 0, INT, next(), 2);
    assertEquals(7, value[0]);
  }

  @MpiTest(ranks = 2)
  void aBufferedSendNeedsNoAttachedBuffer() throws MPIException {
    try (Datatype spaced = Datatype.createResized(INT, 0, 8)) {
      spaced.commit();
      for (int count : new int[] {0, 1, 300_000}) {
        int[] sent = IntStream.range(0, 2 * count).toArray();
        COMM_WORLD.ibSend(sent, count, INT, next(), 0).waitFor();
        COMM_WORLD.bSend(sent, count, spaced, next(), 0);
        int[] received = new int[count];
        for (int step = 1; step <= 2; step++) {
          COMM_WORLD.recv(received, count, INT, next(), 0);
          int factor = step;
          assertArrayEquals(IntStream.range(0, count).map(i -> i * factor).toArray(), received);
        }
      }
    }
  }
}
