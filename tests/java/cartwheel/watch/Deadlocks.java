package cartwheel.watch;

import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;
import mpi.Win;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;

/** Programs that cannot end. */
@SuppressWarnings("ImmutableEnumChecker") // The programs are lambdas without state.
public enum Deadlocks implements Scenario {
  RECEIVES(
      2,
      rank -> receive(1 - rank, 5),
      "Deadlock: 2 ranks wait for each other.\n"
          + "  rank 0 in Comm.recv(source 1, tag 5) at Deadlocks.java:*\n"
          + "  rank 1 in Comm.recv(source 0, tag 5) at Deadlocks.java:"),
  FUTURES_AMONG_THREADS(
      2,
      rank -> COMM_WORLD.iRecv(new int[1], 1, INT, 1 - rank, 5).toFuture().join(),
      "rank 0 in a wait(source 1, tag 5) at the request of a future"),
  LARGE_SENDS(
      2,
      rank -> COMM_WORLD.send(new int[1 << 20], 1 << 20, INT, 1 - rank, 5),
      "rank 0 in Comm.send(dest 1, tag 5)",
      "rank 1 in Comm.send(dest 0, tag 5)"),
  A_SEND_TO_ITSELF(
      1,
      rank -> COMM_WORLD.sSend(new int[1], 1, INT, 0, 5),
      "1 rank waits for itself",
      "Comm.sSend(dest 0, tag 5)"),
  A_WRONG_TAG(
      2,
      rank -> {
        COMM_WORLD.send(new int[1], 1, INT, 1 - rank, 6 - rank);
        receive(1 - rank, 5);
        receive(1 - rank, 5);
      },
      "rank 1 in Comm.recv(source 0, tag 5) at *; a message from rank 0 with tag 6 is waiting"),
  A_PERSISTENT_COLLECTIVE_THAT_ONE_RANK_HAS_NOT_STARTED(
      2,
      rank -> sumOrExchange(rank, 0),
      "rank 0 in Request.waitFor(collective 1 on a persistent allReduce of COMM_WORLD)",
      "rank 1 in Request.waitFor(source 0, tag 5)"),
  AN_EXCHANGE_OF_WHICH_ONLY_THE_SEND_IS_LEFT(
      2, rank -> sumOrExchange(rank, MPI.PROC_NULL), "rank 1 in Request.waitFor(dest 0, tag 5)"),
  A_PARTITION_THAT_IS_NOT_READY(
      2,
      rank -> {
        Prequest request =
            rank == 0
                ? COMM_WORLD.pSendInit(new int[2], 2, 1, INT, 1, 5)
                : COMM_WORLD.pRecvInit(new int[2], 2, 1, INT, 0, 5);
        request.start();
        if (rank == 0) {
          request.pReady(0);
        }
        request.waitFor();
      },
      "rank 0 in Request.waitFor(partition 1, which is not ready, to 1, tag 5)",
      "rank 1 in Request.waitFor(partitions from 0, tag 5)"),
  REQUESTS(
      2,
      rank -> {
        int count = 1 << 16;
        Request taken = COMM_WORLD.iRecv(MPI.newIntBuffer(1), 1, INT, 1 - rank, 1);
        COMM_WORLD.send(new int[1], 1, INT, 1 - rank, 1);
        Request[] never = {
          COMM_WORLD.iRecv(new int[count], count, INT, 1 - rank, 1),
          COMM_WORLD.isSend(new int[1], 1, INT, 1 - rank, 2)
        };
        if (rank == 0) {
          Request.waitAll(never);
        } else {
          Request.waitAny(never);
        }
        taken.waitFor();
      },
      "rank 0 in Request.waitAll(source 1, tag 1)",
      "rank 1 in Request.waitAny(*dest 0, tag 2"),
  WILDCARDS(
      3,
      rank -> {
        if (rank == 0) {
          COMM_WORLD.probe(MPI.ANY_SOURCE, MPI.ANY_TAG);
        }
        receive(MPI.ANY_SOURCE, 5);
      },
      "rank 0 in Comm.probe(source ANY_SOURCE, tag ANY_TAG)",
      "ranks 1-2 in Comm.recv(source ANY_SOURCE, tag 5)"),
  A_CYCLE_BESIDE_A_SLEEPER(
      3,
      rank -> {
        Intracomm others = COMM_WORLD.split(Math.min(rank, 1), 0);
        Thread.sleep(rank == 0 ? Long.MAX_VALUE : 0);
        others.sendRecv(new int[1], 1, INT, 2 - rank, 1, new int[1], 1, INT, 2 - rank, 2);
      },
      "2 ranks wait",
      "rank 1 in Comm.sendRecv(source 1 = rank 2 of the world, tag 2, on a communicator from"
          + " split)"),
  A_SKIPPED_BARRIER(
      2,
      rank -> {
        if (rank == 0) {
          COMM_WORLD.iBarrier().waitFor();
        }
      },
      "rank 0 in Request.waitFor(collective 1 on COMM_WORLD)",
      "rank 1 in MPI.Finalize() at "),
  A_SKIPPED_LARGE_BCAST(
      2,
      rank -> {
        if (rank == 0) {
          COMM_WORLD.bcast(new int[1 << 18], 1 << 18, INT, 0);
        }
      },
      "rank 0 in Comm.bcast(collective 1 on COMM_WORLD)"),
  A_SKIPPED_LAST_BCAST_CHECKED(
      2,
      rank -> {
        if (rank == 0) {
          COMM_WORLD.bcast(new int[1], 1, INT, 0);
        }
      },
      "rank 0 in Comm.bcast(",
      "rank 1 in MPI.Finalize()"),
  A_RETURN_WITHOUT_FINALIZE(
      2,
      rank -> {
        if (rank == 0) {
          COMM_WORLD.allReduce(new int[1], 1, INT, MPI.SUM);
        }
      },
      "rank 0 in Comm.allReduce(",
      "rank 1 at its exit, without MPI.Finalize"),
  DIFFERENT_COLLECTIVES(
      2,
      rank -> {
        if (rank == 0) {
          COMM_WORLD.barrier();
        }
        COMM_WORLD.allReduce(new int[1], 1, INT, MPI.SUM);
      },
      "collective number 1 on COMM_WORLD is not the same",
      "rank 0 called barrier(",
      "rank 1 called allReduce(SUM, 4 bytes of INT)"),
  DIFFERENT_ROOTS(
      2,
      rank -> COMM_WORLD.bcast(new int[1], 1, INT, 1 - rank),
      "rank 0 called bcast(4 bytes of INT, root 1)",
      "rank 1 called bcast(4 bytes of INT, root 0)"),
  A_SKIPPED_FENCE(
      2,
      rank -> {
        Win window = new Win(MPI.newIntBuffer(1), 1, 1, MPI.INFO_NULL, COMM_WORLD);
        if (rank == 0) {
          window.fence(0);
        }
        receive(0, 5);
      },
      "rank 0 in Win.fence(collective * on a window)"),
  A_CLOSE_AFTER_AN_EXCEPTION(
      2,
      rank -> {
        long launcher = ProcessHandle.current().parent().orElseThrow().pid();
        String name = System.getProperty("java.io.tmpdir") + "/cartwheel-deadlock-" + launcher;
        try (mpi.File file = new mpi.File(COMM_WORLD, name, MPI.MODE_CREATE | MPI.MODE_WRONLY)) {
          if (rank == 1) {
            Files.delete(Path.of(name));
            throw new IllegalStateException("only on this rank");
          }
          receive(1, 5);
          file.sync();
        }
      },
      "rank 1 in File.close(*; an exception may be leaving a try block there"),
  A_SKIPPED_HALO(
      2,
      rank -> {
        Halo halo = Grid.builder(8).build(COMM_WORLD).halo(1, Stencil.STAR);
        if (rank == 0) {
          halo.exchange(new int[halo.length()]);
        }
        COMM_WORLD.barrier();
      },
      "rank 0 in Halo.exchange(round 1, neighbour 1)",
      "rank 1 in Comm.barrier("),
  THREADS_THAT_ALL_WAIT(
      2,
      rank -> {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        pool.submit(() -> {}).get();
        pool.submit(() -> COMM_WORLD.iRecv(new int[1], 1, INT, 1 - rank, 5).waitStatus()).get();
      },
      "rank 0 in Request.waitStatus(source 1, tag 5)");

  private final Script script;

  Deadlocks(int ranks, Script.Body body, String... expected) {
    script = new Script(ranks, body, expected);
  }

  @Override
  public Script script() {
    return script;
  }

  public static void main(String[] args) throws Exception {
    valueOf(args[0]).run();
  }

  /** For two ranks: a third could be left out of the report, if it were late. */
  private static void sumOrExchange(int rank, int source) throws MPIException {
    Prequest sum = COMM_WORLD.allReduceInit(new int[1], MPI.SUM);
    if (rank == 0) {
      sum.start();
      sum.waitFor();
    }
    int count = 1 << 20;
    COMM_WORLD.iSendRecvReplace(new int[count], count, INT, 0, 5, source, 5).waitFor();
  }

  private static void receive(int source, int tag) throws Exception {
    COMM_WORLD.recv(new int[1], 1, INT, source, tag);
  }
}
