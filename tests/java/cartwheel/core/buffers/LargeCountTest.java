package cartwheel.core.buffers;

import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.next;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.BYTE;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INFO_NULL;
import static mpi.MPI.INT;
import static mpi.MPI.LONG;
import static mpi.MPI.SUM;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import cartwheel.core.fixtures.Segment;
import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import mpi.CartComm;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Prequest;
import mpi.Request;
import mpi.Win;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;

/** Counts and displacements beyond an {@code int}, where that takes little memory. */
@Tag("matrix")
class LargeCountTest {

  private static final long FAR = (1L << 32) + 8;

  @MpiTest(ranks = 2)
  void aDatatypeMayHaveLargeCountsAndBounds() throws Exception {
    try (Datatype row = Datatype.createContiguous(FAR, INT);
        Datatype column = Datatype.createVector(FAR, 2, 3, INT);
        Datatype blocks = Datatype.createHVector(2, FAR, 8 * FAR, INT);
        Datatype far = Datatype.createIndexed(ints(1, 1), new long[] {0, FAR}, INT);
        Datatype bytes = Datatype.createHIndexed(ints(1, 1), new long[] {0, FAR}, INT);
        Datatype struct =
            Datatype.createStruct(ints(1, 1), new long[] {0, FAR}, new Datatype[] {INT, INT});
        Datatype resized = Datatype.createResized(INT, 0, FAR)) {
      long[][] expected = {
        {FAR, FAR},
        {2 * FAR, 3 * FAR - 1},
        {2 * FAR, 3 * FAR},
        {2, FAR + 1},
        {2, FAR / 4 + 1},
        {8, FAR + 4},
        {1, FAR / 4}
      };
      Datatype[] types = {row, column, blocks, far, bytes, struct, resized};
      for (int i = 0; i < types.length; i++) {
        assertArrayEquals(
            expected[i],
            new long[] {types[i].getLongSize(), types[i].getLongExtent()},
            "type " + i);
      }
    }
    assertError(
        MPI.ERR_COUNT, "Datatype.createContiguous", () -> Datatype.createContiguous(1L << 62, INT));
    assertError(
        MPI.ERR_COUNT,
        "Datatype.createResized",
        () -> Datatype.createResized(INT, 0, Long.MAX_VALUE));
  }

  /** Only rank 0 sees a large number, so that the others cannot go by theirs. */
  @MpiTest(ranks = 2)
  void blocksMayLieFarApartOnOneRank() throws Exception {
    Segment.assumeAvailable();
    long[] fours = {4, 4};
    long[] places = {0, rank() == 0 ? FAR : 4};
    long[] near = {0, 4};
    Datatype[] types = {BYTE, BYTE};
    try (Segment wide = Segment.sparse(FAR + 4);
        CartComm ring = World.ring();
        Checks checks = new Checks()) {
      ByteBuffer[] blocks = {wide.slice(0, 4).bytes(), wide.slice(places[1], 4).bytes()};
      Object memory = wide.memory;
      int[] own = {rank() + 1};
      int[] both = {own[0], own[0]};
      Map<String, Starter> calls = new TreeMap<>();
      calls.put("gatherv", () -> ring.gathervInit(own, 4L, BYTE, memory, fours, places, BYTE, 0));
      calls.put("allGatherv", () -> ring.iAllGatherv(own, 4L, BYTE, memory, fours, places, BYTE));
      calls.put(
          "allGatherv in place",
          () -> {
            blocks[rank()].putInt(0, own[0]);
            return ring.iAllGatherv(memory, fours, places, BYTE);
          });
      calls.put(
          "allToAllv",
          () -> ring.allToAllvInit(both, fours, near, BYTE, memory, fours, places, BYTE));
      calls.put(
          "allToAllw",
          () -> ring.allToAllwInit(both, fours, near, types, memory, fours, places, types));
      calls.put(
          "allToAllv, blocking",
          () -> {
            ring.allToAllv(both, ints(4, 4), near, BYTE, memory, ints(4, 4), places, BYTE);
            return MPI.REQUEST_NULL;
          });
      calls.forEach(
          (name, call) ->
              checks.run(
                  name,
                  () -> {
                    assertArrayEquals(
                        name.equals("gatherv") && rank() == 1 ? ints(0, 0) : ints(1, 2),
                        run(call, blocks));
                  }));
      int theirs = next() + 1;
      int[] pair = {10 * own[0], 10 * own[0] + 1};
      int[] crossed = {10 * theirs + 1, 10 * theirs};
      checks.run(
          "neighborAllGatherv",
          () ->
              assertArrayEquals(
                  ints(theirs, theirs),
                  run(
                      () -> ring.iNeighborAllGatherv(own, 4L, BYTE, memory, fours, places, BYTE),
                      blocks)));
      checks.run(
          "neighborAllToAllv",
          () ->
              assertArrayEquals(
                  crossed,
                  run(
                      () ->
                          ring.neighborAllToAllvInit(
                              pair, fours, near, BYTE, memory, fours, places, BYTE),
                      blocks)));
      checks.run(
          "neighborAllToAllw",
          () ->
              assertArrayEquals(
                  crossed,
                  run(
                      () ->
                          ring.iNeighborAllToAllw(
                              pair, fours, near, types, memory, fours, places, types),
                      blocks)));
      blocks[1].putInt(0, 9);
      ring.scatterv(memory, fours, places, BYTE, own, 4L, BYTE, 0);
      assertEquals(9 * rank(), own[0]);
      COMM_SELF.gatherv(ints(6), 4L, BYTE, memory, fours, new long[] {places[1]}, BYTE, 0);
      assertEquals(6, blocks[1].getInt(0));
    }
  }

  private interface Starter {
    Request make() throws MPIException;
  }

  /** Returns what has come into the blocks, and clears them. */
  private static int[] run(Starter call, ByteBuffer[] blocks) throws MPIException {
    try (Request request = call.make()) {
      if (request instanceof Prequest) {
        ((Prequest) request).start();
      }
      request.waitFor();
    }
    int[] found = {blocks[0].getInt(0), blocks[1].getInt(0)};
    Arrays.stream(blocks).forEach(block -> block.putInt(0, 0));
    return found;
  }

  @MpiTest(ranks = 2)
  void aReceiveMayHaveRoomForMoreThanAnIntCounts() throws Exception {
    Segment.assumeAvailable();
    try (Segment wide = Segment.sparse(FAR)) {
      Request receive = COMM_WORLD.iRecv(wide.memory, next(), 0);
      COMM_WORLD.send(new byte[] {1}, next(), 0);
      assertEquals(1, receive.waitStatus().getLongCount(BYTE));
      COMM_WORLD.sendRecv(new byte[] {2, 2}, next(), 0, wide.memory, next(), 0);
      assertEquals(0x202, wide.slice(0, 4).bytes().getInt(0));
      Request send = COMM_WORLD.iSend(ints(3), next(), 0);
      Message message = new Message();
      message.mProbe(next(), 0, COMM_WORLD);
      message.mRecv(wide.memory, FAR, BYTE);
      send.waitFor();
      assertEquals(3, wide.slice(0, 4).bytes().getInt(0));
    }
  }

  @MpiTest(ranks = 2)
  void aWindowTakesSegmentsOfAnySize() throws Exception {
    Segment.assumeAvailable();
    try (Segment exposed = Segment.sparse(FAR + 8);
        Segment origin = Segment.allocate("ofConfined", 24)) {
      Object five = origin.slice(0, 8).memory;
      Object result = origin.slice(8, 8).memory;
      origin.bytes().putLong(0, 5);
      try (Win win = new Win(exposed.memory, FAR + 8, 1, INFO_NULL, COMM_WORLD);
          Win dynamic = new Win(INFO_NULL, COMM_WORLD)) {
        win.fence(0);
        win.put(five, 1, LONG, next(), FAR, 1, LONG);
        assertThrows(IllegalStateException.class, origin::close);
        win.fence(0);
        win.accumulate(five, 1, LONG, next(), FAR, 1, LONG, SUM);
        win.fence(0);
        win.fetchAndOp(five, result, LONG, next(), FAR, SUM);
        win.fence(0);
        win.get(origin.slice(16, 8).memory, 1, LONG, next(), FAR, 1, LONG);
        win.fence(0);
        assertArrayEquals(
            new long[] {10, 15},
            new long[] {origin.bytes().getLong(8), origin.bytes().getLong(16)});
        Object heap = Segment.ofArray(new long[1]).memory;
        assertError(
            MPI.ERR_BUFFER, "Win.put", () -> win.put(heap, 1, LONG, 0, 0, 1, LONG), "direct");
        assertError(MPI.ERR_BUFFER, "Win.attach", () -> dynamic.attach(heap, 8), "direct");
        assertError(
            MPI.ERR_BUFFER,
            "Win.attach",
            () -> dynamic.attach(origin.readOnly().memory, 8),
            "read-only");
        dynamic.attach(origin.memory, 24);
        assertEquals(8, dynamic.getAddress(result) - dynamic.getAddress(origin.memory));
        dynamic.detach(origin.memory);
      }
      assertEquals(15, exposed.slice(FAR, 8).bytes().getLong(0));
    }
  }
}
