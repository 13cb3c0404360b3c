package cartwheel.mpj;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.function.Executable;

/** The one job that the tests of this spelling share. */
final class World {
  static final int RANKS = 4;
  static final Intracomm WORLD = MPI.COMM_WORLD;

  private World() {}

  static int rank() {
    return WORLD.Rank();
  }

  static int next() {
    return (rank() + 1) % RANKS;
  }

  static int previous() {
    return (rank() + RANKS - 1) % RANKS;
  }

  static int[] range(int first, int length) {
    return IntStream.range(first, first + length).toArray();
  }

  /** Asserts an exception that names the call, such as "Comm.Recv", and has each of the parts. */
  static void assertMistake(String call, Executable body, String... parts) {
    String message = String.valueOf(assertThrows(MPIException.class, body, call).getMessage());
    assertTrue(message.startsWith(call + ": "), message);
    for (String part : parts) {
      assertTrue(message.contains(part), () -> "no \"" + part + "\" in: " + message);
    }
  }
}
