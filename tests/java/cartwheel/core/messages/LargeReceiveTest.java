package cartwheel.core.messages;

import static cartwheel.core.fixtures.Ints.contents;
import static cartwheel.core.fixtures.Ints.counting;
import static cartwheel.core.fixtures.Ints.direct;
import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.core.fixtures.World;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;

/** A wait may take a large receive back from MPI and post it anew. None of that may show. */
@Tag("pinning")
class LargeReceiveTest {
  private static final int LARGE = 20_000;
  private static final int MESSAGES = 5;

  private static Object buffer(boolean isArray, int length) {
    return isArray ? filled(length, -1) : direct(filled(length, -1));
  }

  private static int[] values(Object buffer) {
    return buffer instanceof int[] ? (int[]) buffer : contents((IntBuffer) buffer);
  }

  private static void assertHolds(int[] message, Object buffer, String label) {
    int[] expected = filled(values(buffer).length, -1);
    System.arraycopy(message, 0, expected, 0, message.length);
    assertArrayEquals(expected, values(buffer), label);
  }

  /** Receive i is for message i by MPI's order, whichever of its wildcards are set. */
  @MpiTest(ranks = 2)
  void messagesMatchInOrderHoweverTheyAreAwaited() throws MPIException {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      List<Request> requests = new ArrayList<>();
      Object[] buffers = new Object[MESSAGES];
      int[][] messages = new int[MESSAGES][];
      int[] tags = random.ints(MESSAGES, 0, 3).toArray();
      for (int i = 0; i < MESSAGES; i++) {
        int room = random.nextInt(4) == 0 ? 8 : LARGE;
        messages[i] = counting(1000 * i, random.nextBoolean() ? room : random.nextInt(room));
        buffers[i] = buffer(random.nextBoolean(), room + 1);
        int source = random.nextInt(4) == 0 ? MPI.ANY_SOURCE : World.previous();
        int tag = random.nextInt(4) == 0 ? MPI.ANY_TAG : tags[i];
        requests.add(COMM_WORLD.iRecv(buffers[i], room, MPI.INT, source, tag));
      }
      for (int i = 0; i < MESSAGES; i++) {
        int[] message = messages[i];
        requests.add(COMM_WORLD.iSend(message, message.length, MPI.INT, World.next(), tags[i]));
      }
      Collections.shuffle(requests, random);
      if (random.nextBoolean()) {
        Request.waitAll(requests.toArray(new Request[0]));
      }
      for (Request request : requests) {
        request.waitFor();
      }
      for (int i = 0; i < MESSAGES; i++) {
        assertHolds(messages[i], buffers[i], "seed " + seed + ", message " + i);
      }
    }
  }

  /** Rank 1 sends only once rank 0 is about to wait. */
  private static void answer(int... message) throws MPIException {
    COMM_WORLD.recv(null, 0, MPI.INT, 0, 9);
    COMM_WORLD.send(message, message.length, MPI.INT, 0, 4);
  }

  private static void ask() throws MPIException {
    COMM_WORLD.send(null, 0, MPI.INT, 1, 9);
  }

  @MpiTest(ranks = 2)
  void aPersistentOneHasItsStatusEachTimeAndSurvivesAnOversizedMessage() throws MPIException {
    for (boolean isArray : List.of(true, false)) {
      if (rank() == 1) {
        answer(counting(0, LARGE - 1));
        answer(counting(7, 4 * LARGE));
        answer(counting(5, LARGE));
        continue;
      }
      Object buffer = buffer(isArray, 4 * LARGE);
      try (Prequest receive =
          COMM_WORLD.recvInit(buffer, LARGE, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG)) {
        receive.start();
        ask();
        Status status = receive.waitStatus();
        assertEquals(
            List.of(1, 4, LARGE - 1),
            List.of(status.getSource(), status.getTag(), status.getCount(MPI.INT)));
        assertFalse(status.isCancelled());
        assertHolds(counting(0, LARGE - 1), buffer, "a short message");

        receive.start();
        ask();
        assertError(MPI.ERR_TRUNCATE, "Request.waitFor", receive::waitFor);
        assertArrayEquals(
            filled(3 * LARGE, -1), Arrays.copyOfRange(values(buffer), LARGE, 4 * LARGE));

        receive.start();
        ask();
        receive.waitFor();
        assertHolds(counting(5, LARGE), buffer, "the message after the failure");
      }
    }
  }

  @MpiTest(ranks = 2)
  void aCancelledOneStaysCancelled() throws MPIException {
    Request receive = COMM_WORLD.iRecv(new int[LARGE], LARGE, MPI.INT, World.previous(), 0);
    receive.cancel();
    assertTrue(receive.waitStatus().isCancelled());
  }

  @MpiTest(ranks = 2)
  void oneThatIsListedTwiceIsReceivedOnce() throws MPIException {
    int[] buffer = filled(LARGE, -1);
    Request receive = COMM_WORLD.iRecv(buffer, LARGE, MPI.INT, World.previous(), 0);
    Request send = COMM_WORLD.iSend(counting(3, LARGE), LARGE, MPI.INT, World.next(), 0);
    Request.waitAll(new Request[] {receive, send, receive});
    assertHolds(counting(3, LARGE), buffer, "the message");
    World.assertUsable(COMM_WORLD);
  }
}
