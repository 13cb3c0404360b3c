package cartwheel.core.messages;

import static cartwheel.core.fixtures.Ints.contents;
import static cartwheel.core.fixtures.Ints.counting;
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
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.IntBuffer;
import mpi.MPI;
import mpi.Request;
import mpi.Status;
import mpi.junit.MpiTest;

/** The edges of the way that short messages take. */
class ShortMessageTest {
  @MpiTest(ranks = 2)
  void aMessageOfAnyLengthFillsOnlyItsPart() throws Exception {
    // Around one element, a request's own room, the most that is copied, and a large message.
    for (int room : ints(1, 2, 64, 65, 2048, 2049, 6143, 6144)) {
      for (int count : ints(0, 1, room)) {
        for (int way = 0; way < 6; way++) {
          int[] sent = counting(1000 * rank(), count);
          int[] blank = filled(room + 2, -1);
          IntBuffer whole = way < 3 ? direct(blank) : IntBuffer.wrap(blank.clone());
          Object out = way < 3 ? direct(sent) : sent;
          Status status = exchange(way % 3, out, count, MPI.slice(whole, 1), room);
          System.arraycopy(counting(1000 * previous(), count), 0, blank, 1, count);
          assertArrayEquals(blank, contents(whole), count + " of " + room + " in way " + way);
          assertEquals(count, status.getCount(INT));
        }
      }
    }
  }

  private static Status exchange(int way, Object out, int count, Object in, int room)
      throws Exception {
    if (way == 0) {
      return COMM_WORLD.sendRecv(out, count, INT, next(), 0, in, room, INT, previous(), 0);
    }
    Request send = COMM_WORLD.iSend(out, count, INT, next(), 0);
    Status status =
        way == 1
            ? COMM_WORLD.recv(in, room, INT, previous(), 0)
            : COMM_WORLD.iRecv(in, room, INT, previous(), 0).waitStatus();
    send.waitFor();
    return status;
  }

  @MpiTest(ranks = 2)
  void sendsThatAreOverAtOnceAreEachReportedOnce() throws Exception {
    Request[] sends = new Request[4];
    for (int tag = 0; tag < sends.length; tag++) {
      sends[tag] = COMM_WORLD.iSend(ints(tag), 1, INT, next(), tag);
      assertFalse(sends[tag].isNull());
    }
    for (int tag = 0; tag < sends.length; tag++) {
      int[] value = {-1};
      COMM_WORLD.recv(value, 1, INT, previous(), tag);
      assertEquals(tag, value[0]);
    }
    sends[0].cancel();
    assertFalse(sends[0].waitStatus().isCancelled());
    sends[1].free();
    assertEquals(5, Request.waitAny(sends) + Request.waitAny(sends));
    assertEquals(MPI.UNDEFINED, Request.waitAny(sends));
    assertTrue(sends[2].isNull() && sends[3].isNull());
  }

  @MpiTest(ranks = 1)
  void aWaitForAnyOfManyGivesItsIndexInOrderOrNot() throws Exception {
    int[][] values = new int[100][1];
    Request[] receives = new Request[values.length];
    for (int tag = 0; tag < values.length; tag++) {
      receives[tag] = COMM_WORLD.iRecv(values[tag], 1, INT, 0, tag);
    }
    for (int step = 0; step < values.length; step++) {
      int tag = step % 2 == 0 ? step / 2 : values.length - 1 - step / 2;
      assertEquals(MPI.UNDEFINED, Request.testAny(receives));
      COMM_WORLD.send(ints(step), 1, INT, 0, tag);
      Status status = Request.waitAnyStatus(receives);
      assertArrayEquals(
          ints(tag, tag, step), ints(status.getIndex(), status.getTag(), values[tag][0]));
      assertTrue(receives[tag].isNull());
    }
    assertEquals(MPI.UNDEFINED, Request.waitAny(receives));
    receives[99] = null;
    assertError(
        MPI.ERR_REQUEST, "Request.waitAny", () -> Request.waitAny(receives), "requests[99]");
  }
}
