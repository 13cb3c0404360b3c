package cartwheel.watch;

import static mpi.MPI.BYTE;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;

import java.util.concurrent.FutureTask;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Prequest;
import mpi.Request;

/** Programs that are slow or careless, and must be left to end. */
@SuppressWarnings("ImmutableEnumChecker") // The programs are lambdas without state.
enum SoundPrograms implements Scenario {
  A_RANK_THAT_SLEEPS(
      4,
      rank -> {
        int[] value = new int[1 << 18];
        if (rank == 0) {
          Thread.sleep(6000);
          COMM_WORLD.recv(value, value.length, INT, 1, 0);
          COMM_WORLD.send(value, 1, INT, 2, 0);
        } else if (rank == 1) {
          COMM_WORLD.send(value, value.length, INT, 0, 0);
        } else if (rank == 2) {
          COMM_WORLD.recv(value, 1, INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
        }
        COMM_WORLD.barrier();
      }),
  BUILT_REQUESTS_THAT_WAIT_FOR_A_SLEEPER(
      4,
      rank -> {
        int[] data = new int[1 << 18];
        Prequest barrier = COMM_WORLD.barrierInit();
        if (rank == 0) {
          Thread.sleep(5000);
          COMM_WORLD.recv(data, 1, 0);
        } else if (rank == 1) {
          COMM_WORLD.iSendRecvReplace(data, data.length, INT, 0, 0, 3, 0).waitFor();
          Prequest send = COMM_WORLD.pSendInit(data, 1, data.length, INT, 2, 0);
          send.start();
          send.pReady(0);
          COMM_WORLD.send(new int[0], 2, 0);
          // The receive is made only now, so the partition has to leave during this wait.
          COMM_WORLD.recv(data, 2, 0);
          send.waitFor();
        } else if (rank == 2) {
          COMM_WORLD.recv(data, 1, 0);
          Prequest receive = COMM_WORLD.pRecvInit(data, 1, data.length, INT, 1, 0);
          receive.start();
          receive.waitFor();
          COMM_WORLD.send(new int[0], 1, 0);
        } else {
          COMM_WORLD.send(data, 1, 0);
        }
        barrier.start();
        barrier.waitFor();
      }),
  A_BCAST_THAT_NEEDS_NO_OTHER_RECEIVER(
      3,
      rank -> {
        int[] value = new int[1];
        Thread.sleep(rank == 0 ? 6000 : 0);
        if (rank == 2) {
          COMM_WORLD.recv(value, 1, INT, 1, 0);
        }
        COMM_WORLD.bcast(value, 1, INT, 0);
        if (rank == 1) {
          COMM_WORLD.send(value, 1, INT, 2, 0);
        }
      }),
  A_THREAD_THAT_SENDS_LATE(
      2,
      rank -> {
        FutureTask<Boolean> late =
            new FutureTask<>(
                () -> {
                  Thread.sleep(6000);
                  COMM_WORLD.send(new int[1], 1, INT, 1 - rank, 0);
                  MPI.COMM_SELF.send(new int[1], 1, INT, 0, 0);
                  return true;
                });
        new Thread(late).start();
        if (rank == 0) {
          MPI.COMM_SELF.recv(new int[1], 1, INT, 0, 0);
        }
        COMM_WORLD.recv(new int[1], 1, INT, 1 - rank, 0);
        if (rank == 1) {
          MPI.COMM_SELF.recv(new int[1], 1, INT, 0, 0);
        }
        late.get();
      }),
  BYTES_FOR_NUMBERS_WITHOUT_FINALIZE(
      2,
      rank -> {
        COMM_WORLD.sendRecv(new int[1], 1, INT, 1 - rank, 0, new byte[4], 4, BYTE, 1 - rank, 0);
        COMM_WORLD.bcast(new byte[4], rank == 0 ? 1 : 4, rank == 0 ? INT : BYTE, 0);
        Request unused = COMM_WORLD.iRecv(new int[1], 1, INT, 1 - rank, 9);
        Thread.sleep(rank * 3000L);
        System.out.println("rank " + rank + " is done with " + unused);
      },
      "rank 1 is done"),
  A_COMMUNICATOR_THAT_IS_NOT_TAKEN_FOR_THE_WORLD(
      2,
      rank -> {
        Intracomm alone = COMM_WORLD.createGroup(MPI.COMM_SELF.getGroup(), 0);
        Thread.sleep(rank * 3000L);
        COMM_WORLD.barrier();
        alone.free();
      }),
  UNRECEIVED_MESSAGES(
      2,
      rank -> {
        try (Intracomm copy = COMM_WORLD.dup()) {
          if (rank == 0) {
            COMM_WORLD.send(new int[3], 3, INT, 1, 7);
            COMM_WORLD.iSend(new int[1 << 20], 1 << 20, INT, 1, 8).free();
            COMM_WORLD.bSend(new int[1 << 18], 1 << 18, INT, 1, 9);
          } else {
            copy.send(new int[1], 1, INT, 0, 4);
          }
        }
      },
      "rank 1 has never received a message of 12 bytes with tag 7 from rank 0, on COMM_WORLD",
      "4194304 bytes with tag 8",
      "1048576 bytes with tag 9",
      "rank 0 has never received a message of 4 bytes with tag 4 from rank 1, on a communicator"
          + " that has been freed");

  private final Script script;

  SoundPrograms(int ranks, Script.Body body, String... expected) {
    script = new Script(ranks, body, expected);
  }

  @Override
  public Script script() {
    return script;
  }

  public static void main(String[] args) throws Exception {
    valueOf(args[0]).run();
  }
}
