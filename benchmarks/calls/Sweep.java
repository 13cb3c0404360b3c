import java.nio.ByteBuffer;
import mpi.MPI;
import mpi.MPIException;

/** Round trips from 1 byte to 64 MiB; sweep.c is its twin. */
public final class Sweep {
  private static final int LARGEST = 64 << 20;

  private Sweep() {}

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    byte[] array = new byte[LARGEST];
    ByteBuffer direct = MPI.newByteBuffer(LARGEST);
    for (Object buf : new Object[] {array, direct}) {
      Timing.pingPong("#warm-up", 20_000, buf, 1, MPI.BYTE);
    }
    for (int bytes = 1; bytes <= LARGEST; bytes *= 4) {
      int calls = 1 + (8 << 20) / (bytes + 2048);
      Timing.pingPong("array-" + bytes, calls, array, bytes, MPI.BYTE);
      Timing.pingPong("direct-" + bytes, calls, direct, bytes, MPI.BYTE);
    }
    MPI.Finalize();
  }
}
