package mpi.internal.doctor;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;
import mpi.internal.Failures;

/** The messages with which the doctor tries the network. Every call is collective. */
final class Traffic {
  private static final int SMALL = 8;
  private static final int LARGE = 1 << 20;
  private static final int TRIPS_PER_BATCH = 10;
  private static final long NANOS_PER_SIZE = 200_000_000;

  private Traffic() {}

  /** Passes a large message, since those take another path than MPI's own start-up has tried. */
  static void ring(Comm world) throws MPIException {
    int rank = world.getRank();
    int size = world.getSize();
    int next = (rank + 1) % size;
    int previous = (rank + size - 1) % size;
    byte[] received = new byte[LARGE];
    world.sendRecv(pattern(rank), LARGE, MPI.BYTE, next, 0, received, LARGE, MPI.BYTE, previous, 0);
    if (!Arrays.equals(received, pattern(previous))) {
      throw Failures.raise(
          MPI.ERR_OTHER,
          "the message from rank "
              + previous
              + " to rank "
              + rank
              + " arrived damaged. Try another transport (Open MPI: --mca pml ob1 --mca btl"
              + " self,tcp; MPICH: UCX_TLS=tcp or FI_PROVIDER=tcp), and tell the cluster's staff");
    }
  }

  /** Returns, on rank 0, its latency and bandwidth to {@code peer}. */
  static String measure(Comm world, int peer) throws MPIException {
    double latency = oneWayNanos(world, peer, SMALL);
    double bandwidth = LARGE / oneWayNanos(world, peer, LARGE);
    world.barrier();
    return String.format(
        Locale.ROOT,
        "latency %.2f us (8 B), bandwidth %.0f MB/s (1 MiB)",
        latency / 1e3,
        bandwidth * 1e3);
  }

  /** The best batch of a ping-pong. It runs for a fixed time, and a first byte of 1 ends it. */
  private static double oneWayNanos(Comm world, int peer, int bytes) throws MPIException {
    ByteBuffer message = MPI.newByteBuffer(bytes);
    double best = Double.POSITIVE_INFINITY;
    if (world.getRank() == 0) {
      long begun = System.nanoTime();
      do {
        long start = System.nanoTime();
        for (int trip = 0; trip < TRIPS_PER_BATCH; trip++) {
          world.send(message, bytes, MPI.BYTE, peer, 0);
          world.recv(message, bytes, MPI.BYTE, peer, 0);
        }
        best = Math.min(best, (System.nanoTime() - start) / (2.0 * TRIPS_PER_BATCH));
      } while (System.nanoTime() - begun < NANOS_PER_SIZE);
      world.send(message.put(0, (byte) 1), 1, MPI.BYTE, peer, 0);
    } else if (world.getRank() == peer) {
      world.recv(message, bytes, MPI.BYTE, 0, 0);
      while (message.get(0) == 0) {
        world.send(message, bytes, MPI.BYTE, 0, 0);
        world.recv(message, bytes, MPI.BYTE, 0, 0);
      }
    }
    return best;
  }

  private static byte[] pattern(int rank) {
    byte[] bytes = new byte[LARGE];
    new Random(rank).nextBytes(bytes);
    return bytes;
  }
}
