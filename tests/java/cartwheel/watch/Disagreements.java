package cartwheel.watch;

import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.FLOAT;
import static mpi.MPI.INT;

import java.nio.ByteBuffer;
import mpi.Intracomm;
import mpi.MPI;

/** Programs that MPI would let end with a wrong result. */
@SuppressWarnings("ImmutableEnumChecker") // The programs are lambdas without state.
enum Disagreements implements Scenario {
  OPERATIONS(
      2,
      rank -> COMM_WORLD.allReduce(new int[1], 1, INT, rank == 0 ? MPI.SUM : MPI.MAX),
      "rank 0 called allReduce(SUM, 4 bytes of INT)\n"
          + "  rank 1 called allReduce(MAX, 4 bytes of INT)"),
  A_SKIPPED_BCAST(
      2,
      rank -> {
        for (int i = rank; i < 3; i++) {
          COMM_WORLD.bcast(new int[1], 1, INT, 0);
        }
      },
      "rank 0 has made 3 collectives on COMM_WORLD, and rank 1 only 2",
      "skipped bcast(4 bytes of INT, root 0)"),
  TYPES_ON_A_FREED_COMMUNICATOR(
      2,
      rank -> {
        try (Intracomm copy = COMM_WORLD.dup()) {
          copy.bcast(MPI.newByteBuffer(4), 1, rank == 0 ? INT : FLOAT, 0);
        }
      },
      "on a communicator from dup",
      "rank 1 called bcast(4 bytes of FLOAT, root 0)"),
  A_SHORT_BLOCK(
      2,
      rank ->
          COMM_WORLD
              .iGatherv(new int[1], 1, INT, new int[3], new int[] {1, 2}, new int[] {0, 1}, INT, 0)
              .waitFor(),
      "in iGatherv(INT, root 0), a rank expects another number of bytes than it is sent"),
  BYTE_ORDERS(
      1,
      rank -> {
        ByteBuffer bytes = ByteBuffer.allocateDirect(8);
        COMM_WORLD.sendRecv(bytes.asIntBuffer(), 1, INT, 0, 0, bytes, 1, INT, 0, 0);
      },
      "was sent as a view and received as a ByteBuffer"),
  A_CALL_LONG_AGO(
      2,
      rank -> {
        for (int i = 0; i < 300; i++) {
          COMM_WORLD.allReduce(new int[1], 1, INT, i == 100 && rank == 1 ? MPI.MIN : MPI.SUM);
        }
      },
      "differ in a collective on COMM_WORLD",
      "check.collectives"),
  TYPES_OF_A_MESSAGE_WITHOUT_FINALIZE(
      2,
      rank -> {
        if (rank == 0) {
          COMM_WORLD.send(new int[2], 2, INT, 1, 3);
        } else {
          COMM_WORLD.iRecv(new double[1], 1, MPI.DOUBLE, 0, 3).waitFor();
        }
      },
      "data from rank 0 to rank 1 was sent as INT with tag 3 and received as DOUBLE");

  private final Script script;

  Disagreements(int ranks, Script.Body body, String... expected) {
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
