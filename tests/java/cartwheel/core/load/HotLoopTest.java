package cartwheel.core.load;

import static cartwheel.testing.HotLoop.OPTIMISING_COMPILER;
import static cartwheel.testing.HotLoop.WAIT_FOR_COMPILER;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.testing.HotLoop;
import java.nio.IntBuffer;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;
import mpi.junit.MpiTest;
import mpi.mesh.IndexMap;
import org.junit.jupiter.api.Tag;

/**
 * The calls of a program's inner loop, under the optimising compiler. It drops an object after its
 * last use, removes allocations, and turns null checks into signals.
 */
@Tag("matrix")
@Tag("no-jni-check")
class HotLoopTest {
  private abstract static class InRing implements HotLoop.Round {
    final Intracomm comm;
    final int rank;
    final int size;
    final int next;
    final int previous;

    InRing(Intracomm comm) throws MPIException {
      this.comm = comm;
      rank = comm.getRank();
      size = comm.getSize();
      next = (rank + 1) % size;
      previous = (rank + size - 1) % size;
    }
  }

  private static final class Messages extends InRing {
    /** Large enough to be pinned. */
    private static final int LARGE = 1 << 16;

    private final int[] large = new int[LARGE];

    Messages(Intracomm comm) throws MPIException {
      super(comm);
    }

    @Override
    public void run(int number) throws MPIException {
      int[] received = new int[2];
      Request[] pending = {
        comm.iRecv(received, 1, INT, previous, 0),
        comm.iRecv(MPI.slice(received, 1), 1, INT, previous, 1),
        comm.iSend(MPI.newIntBuffer(1).put(0, number + rank), 1, INT, next, 0)
      };
      if (number == 0) {
        // Only the request holds the direct buffer now.
        System.gc();
      }
      comm.send(new int[] {-number}, 1, INT, next, 1);
      Request.waitAll(pending);
      assertArrayEquals(new int[] {number + previous, -number}, received);

      int count = number % 100 == 0 ? LARGE : 1;
      large[count - 1] = number + rank;
      assertEquals(
          count, comm.sendRecvReplace(large, count, INT, next, 2, previous, 2).getCount(INT));
      assertEquals(number + previous, large[count - 1]);
    }
  }

  @MpiTest(
      ranks = 2,
      jvmArgs = {OPTIMISING_COMPILER, WAIT_FOR_COMPILER})
  void messagesArrive() throws Exception {
    HotLoop.run(new Messages(COMM_SELF), new Messages(COMM_WORLD));
  }

  private static final class Collectives extends InRing {
    Collectives(Intracomm comm) throws MPIException {
      super(comm);
    }

    @Override
    public void run(int number) throws MPIException {
      double[] sum = {number};
      comm.allReduce(sum, 1, MPI.DOUBLE, MPI.SUM);
      assertEquals((double) number * size, sum[0]);

      int[] shared = {number + rank};
      comm.bcast(shared, 1, INT, size - 1);
      assertEquals(number + size - 1, shared[0]);

      int[] all = new int[size];
      comm.iAllGather(new int[] {number + rank}, 1, INT, all, 1, INT).waitFor();
      assertEquals(number + previous, all[previous]);
    }
  }

  @MpiTest(
      ranks = 2,
      jvmArgs = {OPTIMISING_COMPILER, WAIT_FOR_COMPILER})
  void collectivesAgree() throws Exception {
    HotLoop.run(new Collectives(COMM_SELF), new Collectives(COMM_WORLD));
  }

  private static final class Mistakes extends InRing {
    Mistakes(Intracomm comm) throws MPIException {
      super(comm);
    }

    @Override
    public void run(int number) {
      int[] tooShort = new int[1];
      int count = number % 10 == 0 ? 2 : 1;
      int errorClass = MPI.SUCCESS;
      try {
        comm.send(tooShort, count, INT, MPI.PROC_NULL, 0);
      } catch (MPIException refused) {
        errorClass = refused.getErrorClass();
      }
      assertEquals(count == 1 ? MPI.SUCCESS : MPI.ERR_BUFFER, errorClass);
    }
  }

  @MpiTest(
      ranks = 2,
      jvmArgs = {OPTIMISING_COMPILER, WAIT_FOR_COMPILER})
  void mistakesAreStillRefused() throws Exception {
    HotLoop.run(new Mistakes(COMM_SELF), new Mistakes(COMM_WORLD));
  }

  /** The exchanges that are planned once and run many times. */
  private static final class Plans extends InRing implements AutoCloseable {
    private final IntBuffer in = MPI.newIntBuffer(1);
    private final int[] out = new int[1];
    private final Prequest[] persistent;
    private final Grid grid;
    private final Halo halo;
    private final IndexMap map;

    Plans(Intracomm comm) throws MPIException {
      super(comm);
      persistent =
          new Prequest[] {
            comm.recvInit(in, 1, INT, previous, 0), comm.sendInit(out, 1, INT, next, 0)
          };
      grid = Grid.builder(size).periodic(true).build(comm);
      halo = grid.halo(1, Stencil.STAR);
      map = IndexMap.create(comm, new long[] {rank}, new long[] {previous});
    }

    @Override
    public void run(int number) throws MPIException {
      out[0] = number + rank;
      Prequest.startAll(persistent);
      Request.waitAll(persistent);
      assertEquals(number + previous, in.get(0));

      int[] field = {-1, number + rank, -1};
      halo.exchange(field);
      assertArrayEquals(new int[] {number + previous, number + rank, number + next}, field);

      int[] wanted = new int[1];
      map.gather(out, wanted, 1);
      assertEquals(number + previous, wanted[0]);
    }

    @Override
    public void close() throws MPIException {
      map.close();
      grid.close();
      for (Prequest request : persistent) {
        request.free();
      }
    }
  }

  @MpiTest(
      ranks = 2,
      jvmArgs = {OPTIMISING_COMPILER, WAIT_FOR_COMPILER})
  void plannedExchangesCarryEachRoundsValues() throws Exception {
    try (Plans alone = new Plans(COMM_SELF);
        Plans together = new Plans(COMM_WORLD)) {
      HotLoop.run(alone, together);
    }
  }
}
