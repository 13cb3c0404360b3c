package cartwheel.core.collectives;

import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static mpi.MPI.SUM;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import cartwheel.core.fixtures.World;
import java.nio.IntBuffer;
import java.util.Arrays;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.Prequest;
import mpi.Request;
import mpi.UserFunction;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;

/** What only a persistent collective does. The sweeps try each one once. */
@Tag("matrix")
class PersistentTest {

  @MpiTest(ranks = 4)
  void eachStartReadsTheBufferAndItsCompletionWritesIt() throws Exception {
    for (int count : ints(1, 3, 20_000)) {
      int[] given = new int[count];
      int[] sum = new int[count];
      IntBuffer inPlace = MPI.newIntBuffer(count);
      int[] all = new int[4 * count];
      int[] counts = filled(4, count);
      int[] reversed = {3 * count, 2 * count, count, 0};
      try (Prequest reduce = COMM_WORLD.allReduceInit(given, sum, count, INT, SUM);
          Prequest scan = COMM_WORLD.scanInit(inPlace, count, INT, SUM);
          Prequest gather =
              COMM_WORLD.allGathervInit(given, count, INT, all, counts, reversed, INT);
          Prequest barrier = COMM_WORLD.barrierInit()) {
        Arrays.fill(counts, -1);
        Prequest[] requests = {reduce, scan, gather, barrier};
        for (int round = 1; round <= 3; round++) {
          Arrays.fill(given, round + rank());
          inPlace.put(count - 1, round);
          Prequest.startAll(requests);
          Request.waitAll(requests);
          assertArrayEquals(filled(count, 4 * round + 6), sum);
          assertEquals(round * (rank() + 1), inPlace.get(count - 1));
          assertArrayEquals(ints(round + 3, round), ints(all[0], all[4 * count - 1]));
        }
      }
    }
  }

  @MpiTest(ranks = 2)
  void ranksMayStartThemInAnyOrderAndAmongOtherCollectives() throws Exception {
    int[][] cells = {{1}, {10}};
    Intracomm comm = COMM_WORLD.dup();
    try (Prequest first = comm.allReduceInit(cells[0], SUM);
        Prequest second = comm.allReduceInit(cells[1], SUM)) {
      Prequest[] requests = {first, second};
      requests[rank()].start();
      World.assertUsable(comm);
      comm.free();
      requests[1 - rank()].start();
      while (Request.waitAny(requests) != MPI.UNDEFINED) {}
      assertArrayEquals(new int[][] {{2}, {20}}, cells);
    }
  }

  @MpiTest(ranks = 2)
  void shortArraysGetOnlyTheirResultAndOnlyOnce() throws Exception {
    double[] doubles = {1, 2, -1};
    float[] floats = {1.5f};
    long[] longs = {-1L << 40};
    try (Prequest first = COMM_WORLD.allReduceInit(doubles, 2, MPI.DOUBLE, SUM);
        Prequest second = COMM_WORLD.allReduceInit(floats, SUM);
        Prequest third = COMM_WORLD.allReduceInit(longs, SUM)) {
      first.start();
      doubles[2] = 7;
      Prequest[] all = {second, third, first};
      assertError(MPI.ERR_REQUEST, "Prequest.startAll", () -> Prequest.startAll(all));
      floats[0] = 2.5f;
      while (first.getStatus() == null) {}
      assertEquals(2, doubles[0]++);
      assertError(MPI.ERR_REQUEST, "Prequest.start", first::start);
      Prequest.startAll(new Prequest[] {second, third});
      Request.waitAll(all);
      assertArrayEquals(new double[] {3, 4, 7}, doubles);
      assertEquals(5, floats[0]);
      assertEquals(-1L << 41, longs[0]);
    }
  }

  @MpiTest(ranks = 2)
  void aUserOperationThatThrowsSpoilsOnlyOneRound() throws Exception {
    UserFunction sumOfPositives =
        new UserFunction() {
          @Override
          public void call(Object in, Object inOut, int count, Datatype type) throws MPIException {
            int[] left = (int[]) in;
            int[] right = (int[]) inOut;
            if (left[0] < 0 || right[0] < 0) {
              throw new MPIException("negative");
            }
            right[0] += left[0];
          }
        };
    int[] cell = new int[1];
    try (Op op = new Op(sumOfPositives, true);
        Prequest request = COMM_WORLD.allReduceInit(cell, 1, INT, op)) {
      for (int value : ints(2, -1, 4)) {
        cell[0] = value;
        request.start();
        if (value < 0) {
          assertThrows(MPIException.class, request::waitFor);
        } else {
          request.waitFor();
          assertEquals(2 * value, cell[0]);
        }
      }
    }
  }

  @MpiTest(ranks = 2)
  void oneThatIsActiveCannotBeStartedOrCancelledAndGoesOnIfFreed() throws Exception {
    int[] cell = {rank() + 5};
    Prequest request = COMM_WORLD.bcastInit(cell, 1, INT, 0);
    request.start();
    assertError(MPI.ERR_REQUEST, "Prequest.start", request::start);
    assertError(MPI.ERR_REQUEST, "Request.cancel", request::cancel);
    assertError(MPI.ERR_REQUEST, "Prequest.pReady", () -> request.pReady(0), "not from pSendInit");
    if (rank() == 1) {
      request.waitFor();
    }
    request.free();
    World.assertUsable(COMM_WORLD);
    assertEquals(5, cell[0]);
  }
}
