package cartwheel.core.collectives;

import static cartwheel.core.fixtures.Ints.contents;
import static cartwheel.core.fixtures.Ints.counting;
import static cartwheel.core.fixtures.Ints.direct;
import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.core.fixtures.World.size;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.INT;
import static mpi.MPI.SUM;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.core.fixtures.World;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import mpi.CartComm;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.junit.MpiTest;

/** A collective that is made again follows a plan, and must do just what a first call does. */
class RepeatedCallTest {
  private static final int RANKS = 3;

  private interface Call {
    void on(CartComm comm, IntBuffer in, IntBuffer out) throws MPIException;
  }

  /** Each has room in buffers of {@code 2 * RANKS * n} ints. */
  private static Map<String, Call> callsOf(int n) throws MPIException {
    int[] counts = {n, 0, n / 2};
    int[] even = filled(RANKS, n);
    int[] packed = {0, n, n};
    int[] spread = {4 * n, 2 * n, 0};
    int[] bytes = {8 * n, 0, 4 * n};
    Datatype[] types = Payloads.types(RANKS, INT);
    int own = counts[rank()];
    Map<String, Call> calls = new LinkedHashMap<>();
    for (int root : ints(0, 2)) {
      calls.put("bcast" + root, (c, in, out) -> c.bcast(out, n, INT, root));
      calls.put("iBcast" + root, (c, in, out) -> c.iBcast(out, n, INT, root).waitFor());
      calls.put("reduce" + root, (c, in, out) -> c.reduce(in, out, n, INT, SUM, root));
      calls.put("reduce in place" + root, (c, in, out) -> c.reduce(out, n, INT, SUM, root));
      calls.put("gather" + root, (c, in, out) -> c.gather(in, n, INT, out, n, INT, root));
      calls.put("gather in place" + root, (c, in, out) -> c.gather(out, n, INT, root));
      calls.put("scatter" + root, (c, in, out) -> c.scatter(in, n, INT, out, n, INT, root));
    }
    calls.put("gatherv", (c, in, out) -> c.gatherv(in, own, INT, out, counts, packed, INT, 1));
    calls.put("scatterv", (c, in, out) -> c.scatterv(in, counts, spread, INT, out, own, INT, 1));
    calls.put("sum", (c, in, out) -> c.allReduce(in, out, n, INT, SUM));
    calls.put("max", (c, in, out) -> c.allReduce(in, out, n, INT, MPI.MAX));
    calls.put("sum in place", (c, in, out) -> c.allReduce(out, n, INT, SUM));
    calls.put("iAllReduce", (c, in, out) -> c.iAllReduce(in, out, n, INT, SUM).waitFor());
    calls.put("scan", (c, in, out) -> c.scan(in, out, n, INT, SUM));
    calls.put("exScan", (c, in, out) -> c.exScan(in, out, n, INT, SUM));
    calls.put("iExScan", (c, in, out) -> c.iExScan(in, out, n, INT, SUM).waitFor());
    calls.put("reduceScatter", (c, in, out) -> c.reduceScatter(in, out, counts, INT, SUM));
    calls.put("reduceScatter even", (c, in, out) -> c.reduceScatter(in, out, even, INT, SUM));
    calls.put("reduceScatterBlock", (c, in, out) -> c.reduceScatterBlock(in, out, n, INT, SUM));
    calls.put("allGather", (c, in, out) -> c.allGather(in, n, INT, out, n, INT));
    calls.put("allGather in place", (c, in, out) -> c.allGather(out, n, INT));
    for (int[] at : List.of(packed, spread)) {
      calls.put(
          "allGatherv" + at[0], (c, in, out) -> c.allGatherv(in, own, INT, out, counts, at, INT));
      calls.put(
          "iAllGatherv" + at[0],
          (c, in, out) -> c.iAllGatherv(in, own, INT, out, counts, at, INT).waitFor());
    }
    calls.put("allToAll", (c, in, out) -> c.allToAll(in, n, INT, out, n, INT));
    calls.put(
        "allToAllv", (c, in, out) -> c.allToAllv(in, even, spread, INT, out, even, spread, INT));
    calls.put(
        "allToAllw", (c, in, out) -> c.allToAllw(in, even, bytes, types, out, even, bytes, types));
    calls.put("neighborAllGather", (c, in, out) -> c.neighborAllGather(in, n, INT, out, n, INT));
    calls.put("neighborAllToAll", (c, in, out) -> c.neighborAllToAll(in, n, INT, out, n, INT));
    return calls;
  }

  /** A direct buffer or part of an array, which starts somewhere else each time. */
  private static IntBuffer holding(int[] values, boolean isDirect, int offset) {
    int length = offset + values.length;
    IntBuffer whole = isDirect ? MPI.newIntBuffer(length) : IntBuffer.allocate(length);
    return whole.position(offset).slice().put(values).clear();
  }

  @MpiTest(ranks = RANKS)
  void eachGivesWhatItGivesOnANewCommunicator() throws Exception {
    Random data = new Random(rank());
    for (int n : ints(0, 1, 5, 700)) {
      List<Map.Entry<String, Call>> calls = new ArrayList<>(callsOf(n).entrySet());
      // Few enough share a communicator that each gets a plan, and some differ in one argument.
      for (int first = 0; first < calls.size(); first += 6) {
        try (CartComm used = World.ring()) {
          for (int round = 0; round < 4; round++) {
            for (var call : calls.subList(first, Math.min(calls.size(), first + 8))) {
              int[] in = data.ints(2L * RANKS * n, -999, 999).toArray();
              int[] out = data.ints(2L * RANKS * n, -999, 999).toArray();
              IntBuffer expected = direct(out);
              try (CartComm fresh = used.dup()) {
                call.getValue().on(fresh, direct(in), expected);
              }
              IntBuffer input = holding(in, round >= 2, data.nextInt(3));
              IntBuffer result = holding(out, round >= 2, data.nextInt(3));
              call.getValue().on(used, input, result);
              String where = call.getKey() + " of " + n + " in round " + round;
              assertArrayEquals(contents(expected), contents(result), where);
              assertArrayEquals(in, contents(input), where);
            }
          }
        }
      }
    }
  }

  @MpiTest(ranks = RANKS)
  void anotherBufferIsCheckedAgain() throws Exception {
    try (Intracomm comm = MPI.COMM_WORLD.dup()) {
      for (int i = 0; i < 2; i++) {
        comm.allReduce(new int[4], new int[4], 4, INT, SUM);
        comm.allReduce(MPI.newIntBuffer(4), MPI.newIntBuffer(4), 4, INT, SUM);
      }
      IntBuffer four = direct(1, 2, 3, 4);
      for (Object unfit :
          List.of(new int[3], direct(1, 2, 3), direct(1, 2, 3, 4).asReadOnlyBuffer())) {
        Object in = unfit instanceof int[] ? new int[4] : four;
        assertError(
            MPI.ERR_BUFFER,
            "Comm.allReduce",
            () -> comm.allReduce(in, unfit, 4, INT, SUM),
            "recvbuf");
      }
      assertError(
          MPI.ERR_TYPE,
          "Comm.allReduce",
          () -> comm.allReduce(new int[4], new float[4], 4, INT, SUM));

      IntBuffer swapped = ByteBuffer.allocateDirect(16).order(ByteOrder.BIG_ENDIAN).asIntBuffer();
      comm.allReduce(four, swapped, 4, INT, SUM);
      assertArrayEquals(ints(3, 6, 9, 12), contents(swapped));

      IntBuffer both = direct(1, 2, 3, 4, 5, 6);
      comm.allReduce(both, MPI.slice(both, 2), 4, INT, SUM);
      assertArrayEquals(ints(1, 2, 3, 6, 9, 12), contents(both));
      World.assertUsable(comm);
    }
  }

  @MpiTest(ranks = RANKS)
  void listsThatChangeAndTypesThatAreFreedAreNoticed() throws Exception {
    try (Intracomm comm = MPI.COMM_WORLD.dup()) {
      int[] places = {0, 1, 2};
      int[] all = new int[RANKS];
      for (int i = 0; i < 2; i++) {
        comm.allGatherv(ints(rank()), 1, INT, all, ints(1, 1, 1), places, INT);
      }
      places[0] = 2;
      places[2] = 0;
      comm.allGatherv(ints(rank()), 1, INT, all, ints(1, 1, 1), places, INT);
      assertArrayEquals(ints(2, 1, 0), all);
      assertError(
          MPI.ERR_ARG,
          "Comm.allGatherv",
          () -> comm.allGatherv(ints(rank()), 1, INT, all, ints(1, 1, 1, 2), ints(1, 0), INT));

      Datatype pair = Datatype.createContiguous(2, INT);
      pair.commit();
      comm.bcast(new int[2], 1, pair, 0);
      comm.bcast(new int[2], 1, pair, 0);
      pair.free();
      assertError(MPI.ERR_TYPE, "Comm.bcast", () -> comm.bcast(new int[2], 1, pair, 0));
    }
  }

  @MpiTest(ranks = RANKS)
  void aRequestOutlivesItsPlanAndItsCommunicator() throws Exception {
    int[][] results = new int[5][RANKS];
    Request[] pending = new Request[results.length];
    try (Intracomm comm = MPI.COMM_WORLD.dup()) {
      for (int i = 0; i < pending.length; i++) {
        int[] own = {10 * i + rank()};
        pending[i] =
            comm.iAllGatherv(own, 1, INT, results[i], filled(RANKS, 1), counting(0, RANKS), INT);
      }
      // So many other calls replace every plan.
      for (int count = 1; count < 700; count++) {
        int[] ones = filled(count, 1);
        comm.allReduce(ones, count, INT, SUM);
        assertEquals(count * size(), IntStream.of(ones).sum());
      }
    }
    Request.waitAll(pending);
    for (int i = 0; i < results.length; i++) {
      assertArrayEquals(counting(10 * i, RANKS), results[i]);
    }
  }
}
