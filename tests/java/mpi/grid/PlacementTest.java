package mpi.grid;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Test;

class PlacementTest {
  /** A simulated job, which counts what crosses the network with no help from the placement. */
  private static final class Cluster {
    final Decomposition grid;
    final int[] hostOfRank;
    final int[] hostAtPosition;
    final long[] ones;

    Cluster(int[] dims, boolean[] periodic, long[] areas, int[] hostOfRank) {
      grid = new Decomposition(dims, periodic, dims);
      this.hostOfRank = hostOfRank;
      ones = ones(dims.length);
      int[] positions = new Placement(dims, periodic, areas).positions(hostOfRank);
      assertEquals(0, positions[0]);
      assertArrayEquals(
          IntStream.range(0, positions.length).toArray(),
          Arrays.stream(positions).sorted().toArray());
      hostAtPosition = new int[positions.length];
      for (int rank = 0; rank < positions.length; rank++) {
        hostAtPosition[positions[rank]] = hostOfRank[rank];
      }
    }

    /** The weight of the faces that leave a host, over all hosts. */
    long leaving(int[] hostAt, long[] weights) {
      long total = 0;
      for (int position = 0; position < hostAt.length; position++) {
        for (int face = 0; face < 2 * grid.axes(); face++) {
          int[] steps = new int[grid.axes()];
          steps[face / 2] = face % 2 == 0 ? -1 : 1;
          int other = grid.neighbour(position, steps);
          if (other != Decomposition.NO_RANK && hostAt[other] != hostAt[position]) {
            total += weights[face / 2];
          }
        }
      }
      return total;
    }

    long faces() {
      return leaving(hostAtPosition, ones);
    }

    long facesInRankOrder() {
      return leaving(hostOfRank, ones);
    }
  }

  private static long[] ones(int axes) {
    return IntStream.range(0, axes).mapToLong(axis -> 1).toArray();
  }

  private static Cluster torus(int[] hostOfRank, int... dims) {
    boolean[] periodic = new boolean[dims.length];
    Arrays.fill(periodic, true);
    return new Cluster(dims, periodic, ones(dims.length), hostOfRank);
  }

  private static int[] fillHosts(int ranks, IntSupplier hostSize) {
    int[] hosts = new int[ranks];
    for (int rank = 0, host = 0; rank < ranks; host++) {
      int end = Math.min(ranks, rank + hostSize.getAsInt());
      Arrays.fill(hosts, rank, end, host);
      rank = end;
    }
    return hosts;
  }

  @Test
  void sixtyFourRanksAHostFormCubes() {
    Cluster cluster = torus(fillHosts(4096, () -> 64), 16, 16, 16);
    assertEquals(160 * 64, cluster.facesInRankOrder());
    assertEquals(96 * 64, cluster.faces());
  }

  @Test
  void ranksDealtRoundRobinFormCubesToo() {
    int[] hosts = IntStream.range(0, 4096).map(rank -> 1000 - rank % 64).toArray();
    assertEquals(96 * 64, torus(hosts, 16, 16, 16).faces());
  }

  @Test
  void aHundredThousandRanksOnEvenHosts() {
    assertEquals(150 * 800, torus(fillHosts(100_000, () -> 125), 50, 50, 40).faces());
  }

  @Test
  void aHundredThousandRanksOnHostsThatTileNothing() {
    Random random = new Random(4);
    IntSupplier[] hostSizes = {() -> 96, () -> 32 + random.nextInt(97)};
    for (IntSupplier hostSize : hostSizes) {
      int[] hosts = fillHosts(100_000, hostSize);
      int[] sizes = new int[hosts[hosts.length - 1] + 1];
      Arrays.stream(hosts).forEach(host -> sizes[host]++);
      double cubes = Arrays.stream(sizes).mapToDouble(size -> 6 * Math.pow(size, 2.0 / 3)).sum();
      Cluster cluster = torus(hosts, 50, 50, 40);
      long faces = cluster.faces();
      assertTrue(faces < 1.15 * cubes, faces + " faces, where perfect cubes would have " + cubes);
      assertTrue(faces < 0.55 * cluster.facesInRankOrder(), faces + " faces");
    }
  }

  @Test
  void largeFacesStayInsideAHost() {
    long[] areas = {100, 1};
    Cluster cluster = new Cluster(new int[] {4, 4}, new boolean[2], areas, fillHosts(16, () -> 4));
    assertEquals(2 * 12, cluster.leaving(cluster.hostAtPosition, areas));
  }

  @Test
  void neverWorseThanRankOrder() {
    Random random = new Random(5);
    for (int trial = 0; trial < 600; trial++) {
      int[] dims = random.ints(1 + random.nextInt(4), 1, 7).toArray();
      boolean[] periodic = new boolean[dims.length];
      for (int axis = 0; axis < dims.length; axis++) {
        periodic[axis] = random.nextBoolean();
      }
      long[] areas = random.longs(dims.length, 1, trial % 2 == 0 ? 2 : 50).toArray();
      int ranks = (int) Shapes.product(dims);
      int size = 1 + random.nextInt(24);
      int[][] layouts = {
        fillHosts(ranks, () -> size),
        fillHosts(ranks, () -> 1 + random.nextInt(size)),
        random.ints(ranks, 0, size).toArray()
      };
      for (int[] hosts : layouts) {
        Cluster cluster = new Cluster(dims, periodic, areas, hosts);
        String label = "trial " + trial;
        assertTrue(cluster.faces() <= cluster.facesInRankOrder(), label);
        assertTrue(
            cluster.leaving(cluster.hostAtPosition, areas) <= cluster.leaving(hosts, areas), label);
      }
    }
  }

  @MpiTest(ranks = 6)
  void aGridRenumbersItsRanksByHost() throws MPIException {
    int worldRank = MPI.COMM_WORLD.getRank();
    try (Grid grid = Grid.builder(60).buildOnHost(MPI.COMM_WORLD, worldRank % 2);
        Halo halo = grid.halo(1, Stencil.STAR)) {
      assertEquals(worldRank % 2 * 3 + worldRank / 2, grid.rank());
      assertEquals(grid.rank(), grid.comm().getRank());
      assertEquals(10 * grid.rank(), grid.start(0));
      int[] field = new int[halo.length()];
      Arrays.fill(field, grid.rank());
      halo.exchange(field);
      assertEquals(Math.max(0, grid.rank() - 1), field[0]);
      assertEquals(Math.min(5, grid.rank() + 1), field[11]);
    }
  }
}
