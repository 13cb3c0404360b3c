import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.mesh.IndexMap;

/**
 * Times {@code IndexMap.create} at sizes a factor of ten apart, and compares the growth with n log
 * n. Each rank owns n ids from all over 64 bits, and wants n at random from all ranks.
 */
public final class MapBuilding {
  private MapBuilding() {}

  private static double bestMilliseconds(Intracomm comm, int count, int rounds)
      throws MPIException {
    long scramble = 0xBF58476D1CE4E5B9L;
    long first = (long) comm.getRank() * count;
    long[] owned = new long[count];
    Arrays.setAll(owned, i -> (first + i) * scramble);
    long[] wanted =
        new Random(first)
            .longs(count, 0, (long) comm.getSize() * count)
            .map(id -> id * scramble)
            .toArray();
    long best = Long.MAX_VALUE;
    for (int round = 0; round < rounds; round++) {
      comm.barrier();
      long start = System.nanoTime();
      IndexMap.create(comm, owned, wanted).close();
      best = Math.min(best, System.nanoTime() - start);
    }
    return best / 1e6;
  }

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    double previous = bestMilliseconds(MPI.COMM_WORLD, 10_000, 100);
    for (int count = 100_000; count <= 10_000_000; count *= 10) {
      double time = bestMilliseconds(MPI.COMM_WORLD, count, 3 + 2_000_000 / count);
      double allowed = 10 * Math.log(count) / Math.log(count / 10.0);
      if (MPI.COMM_WORLD.getRank() == 0) {
        System.out.printf(
            Locale.ROOT,
            "%d ids a rank: %.1f ms, %.1f times a tenth as many; n log n gives %.1f%n",
            count,
            time,
            time / previous,
            allowed);
      }
      previous = time;
    }
    MPI.Finalize();
  }
}
