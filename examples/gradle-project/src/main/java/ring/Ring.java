package ring;

import mpi.CartComm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.ShiftParms;

/** Each rank passes a number to the next one around a ring. */
public final class Ring {
  private Ring() {}

  /** Sends a value to the next rank, and returns that of the previous one. */
  static int pass(Intracomm comm, int value) throws MPIException {
    try (CartComm ring = comm.createCart(new int[] {comm.getSize()}, new boolean[] {true}, false)) {
      ShiftParms next = ring.shift(0, 1);
      int[] buffer = {value};
      ring.sendRecvReplace(buffer, 1, MPI.INT, next.getRankDest(), 0, next.getRankSource(), 0);
      return buffer[0];
    }
  }

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    int rank = MPI.COMM_WORLD.getRank();
    System.out.println("rank " + rank + " got " + pass(MPI.COMM_WORLD, 10 * rank));
    MPI.Finalize();
  }
}
