package cartwheel.grid;

import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import mpi.MPI;
import mpi.MPIException;
import mpi.grid.Block;
import mpi.grid.Grid;
import mpi.grid.ParticleField;
import mpi.grid.ParticleList;
import mpi.grid.Particles;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;

class ParticlesTest {
  /**
   * All particles of a random box, as every rank works them out by itself. Coordinates are eighths,
   * so the arithmetic is exact and many lie on a face.
   */
  private static final class Model {
    static final double CELL = 0.5;
    static final double ORIGIN = -1.5;

    final Grid grid;
    final int axes;
    final double cutoff;
    final List<double[]> positions = new ArrayList<>();

    Model(Grid grid, Random random) {
      this.grid = grid;
      axes = grid.axes();
      cutoff = (random.nextInt(random.nextInt(4) == 0 ? 24 / axes : 5) + 0.5) / 8;
      for (int count = random.nextInt(40); count > 0; count--) {
        double[] position = new double[axes];
        for (int axis = 0; axis < axes; axis++) {
          int eighths = 4 * grid.size(axis);
          int boxes = random.nextInt(8) == 0 ? random.nextInt(2001) - 1000 : 0;
          position[axis] = ORIGIN + (random.nextInt(eighths + 1) + boxes * eighths) / 8.0;
        }
        positions.add(position);
      }
    }

    Particles build() throws MPIException {
      double[] lower = IntStream.range(0, axes).mapToDouble(axis -> ORIGIN).toArray();
      double[] upper =
          IntStream.range(0, axes).mapToDouble(axis -> ORIGIN + length(axis)).toArray();
      return Swarm.builder(grid).box(lower, upper).cutoff(cutoff).build();
    }

    double length(int axis) {
      return CELL * grid.size(axis);
    }

    /** The images of a particle that lie within some distance of a rank's block. */
    List<double[]> images(int id, int rank, double distance) {
      Block block = grid.block(rank);
      List<double[]> images = List.of(positions.get(id));
      for (int axis = 0; axis < axes; axis++) {
        List<double[]> longer = new ArrayList<>();
        double lower = ORIGIN + CELL * block.start(axis) - distance;
        double upper = ORIGIN + CELL * block.end(axis) + distance;
        for (double[] image : images) {
          double at = image[axis];
          double step = grid.isPeriodic(axis) ? length(axis) : Double.POSITIVE_INFINITY;
          at += grid.isPeriodic(axis) ? Math.ceil((lower - at) / step) * step : 0;
          for (; at >= lower && at < upper; at += step) {
            longer.add(image.clone());
            longer.get(longer.size() - 1)[axis] = at;
          }
        }
        images = longer;
      }
      return images;
    }

    int imagesOnAllRanks(int id, double distance) {
      int ranks = IntStream.range(0, axes).map(grid::processes).reduce(1, (a, b) -> a * b);
      return IntStream.range(0, ranks).map(rank -> images(id, rank, distance).size()).sum();
    }

    List<String> here(double distance) {
      List<String> rows = new ArrayList<>();
      for (int id = 0; id < positions.size(); id++) {
        if (imagesOnAllRanks(id, 0) == 1) {
          for (double[] image : images(id, grid.rank(), distance)) {
            rows.add(Swarm.text(id, image));
          }
        }
      }
      rows.sort(null);
      return rows;
    }
  }

  private static void trial(Grid grid, Random random) throws MPIException {
    Model model = new Model(grid, random);
    int axes = grid.axes();
    try (Particles particles = model.build()) {
      List<String> leaving = new ArrayList<>();
      for (int id = 0; id < model.positions.size(); id++) {
        if (random.nextInt(grid.comm().getSize()) == grid.rank()) {
          Swarm.add(particles, id, model.positions.get(id));
          if (model.imagesOnAllRanks(id, 0) == 0) {
            leaving.add(Swarm.text(id, model.positions.get(id)));
          }
        }
      }
      leaving.sort(null);
      ParticleList escaped = particles.migrate();
      assertEquals(leaving, Swarm.rows(escaped, axes, 0, escaped.count()));
      assertEquals(model.here(0), Swarm.rows(particles, axes, 0, particles.count()));
      assertEquals(
          model.positions.size(), particles.totalCount() + Swarm.sum(grid, escaped.count()));

      particles.exchangeGhosts();
      int all = particles.count() + particles.ghostCount();
      assertEquals(model.here(model.cutoff), Swarm.rows(particles, axes, 0, all));
      ParticleField<?> field = Swarm.FIELDS.get(random.nextInt(Swarm.FIELDS.size()));
      assertUpdates(particles, axes, field);
      if (!field.equals(Swarm.ALIVE)) {
        particles.accumulate(field);
        for (int row = 0; row < all; row++) {
          int id = (int) particles.ids()[row];
          int copies = row < particles.count() ? model.imagesOnAllRanks(id, model.cutoff) : 0;
          Swarm.assertField(particles, field, row, id + 1L, copies);
        }
      }
    }
  }

  /** Moves the owners, also out of their blocks, and gives them the values of the next id. */
  private static void assertUpdates(Particles particles, int axes, ParticleField<?> field)
      throws MPIException {
    int all = particles.count() + particles.ghostCount();
    double[] moved = new double[all * axes];
    Arrays.setAll(moved, at -> particles.positions()[at] + particles.ids()[at / axes] / 8.0);
    System.arraycopy(moved, 0, particles.positions(), 0, particles.count() * axes);
    for (int row = 0; row < particles.count(); row++) {
      Swarm.fill(particles, field, row, particles.ids()[row] + 1);
    }
    particles.updateGhosts();
    particles.updateGhosts(field);
    assertArrayEquals(moved, Arrays.copyOf(particles.positions(), moved.length));
    for (int row = 0; row < all; row++) {
      Swarm.assertField(particles, field, row, particles.ids()[row] + 1, 1);
    }
  }

  @MpiTest(ranks = 6)
  void particlesAndGhostsAreWhereAModelPutsThemOnOneToSixRanks() throws Exception {
    Trials.onEveryRankCount(
        10,
        (halo, random) -> {
          if (halo.grid().axes() <= 3) {
            trial(halo.grid(), random);
          }
        });
  }

  @MpiTest(ranks = 6)
  void crowdsOfAnySizeGoAnyDistanceAndNoneIsLostOrDoubled() throws MPIException {
    int total = 60_000;
    try (Grid grid = Grid.builder(6).periodic(true).build(COMM_WORLD);
        Particles particles =
            grid.particles()
                .fields(Swarm.VELOCITY, ParticleField.of("load", long[].class, 5))
                .build()) {
      for (int id = 0; grid.rank() == 1 && id < total; id++) {
        int row = particles.add(id, 0);
        particles.get(Swarm.VELOCITY)[3 * row + 2] = id;
      }
      // All to one rank, which takes several rounds; spread out; then still, while the plan
      // shrinks.
      for (int stride : new int[] {0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 5, 2}) {
        for (int row = 0; row < particles.count(); row++) {
          particles.positions()[row] = 4.5 + (double) (stride * particles.ids()[row]);
        }
        assertEquals(0, particles.migrate().count());
        long[] ids = Arrays.copyOf(particles.ids(), particles.count());
        double[] velocity = particles.get(Swarm.VELOCITY);
        assertTrue(
            IntStream.range(0, ids.length)
                .allMatch(row -> (long) velocity[3 * row + 2] == ids[row]));
        Arrays.sort(ids);
        assertArrayEquals(
            IntStream.range(0, total)
                .filter(id -> (4 + stride * id) % 6 == grid.rank())
                .asLongStream()
                .toArray(),
            ids);
      }
    }
  }

  @MpiTest(ranks = 3)
  void positionsAtTheLimitsOfADoubleWrapIntoTheBox() throws MPIException {
    double[] given = {-1e-20, -0.0, 0.3, Math.nextDown(0.3), 1e300, -Double.MAX_VALUE, 0.3 / 3};
    double[] wrapped = {
      0, -0.0, 0, Math.nextDown(0.3), 1e300 % 0.3, 0.3 - Double.MAX_VALUE % 0.3, 0.3 / 3
    };
    try (Grid grid = Grid.builder(3).periodic(true).build(COMM_WORLD);
        Particles particles =
            grid.particles().box(new double[] {0}, new double[] {0.3}).cutoff(0.01).build()) {
      for (int id = 0; id < given.length; id++) {
        particles.add(id, given[id]);
      }
      assertEquals(0, particles.migrate().count());
      particles.exchangeGhosts();
      assertEquals(3L * given.length, particles.totalCount());
      for (int row = 0; row < particles.count(); row++) {
        double at = particles.positions()[row];
        assertEquals(wrapped[(int) particles.ids()[row]], at);
        assertTrue(at >= particles.lower(0) && at < particles.upper(0));
      }
    }
  }

  @MpiTest(ranks = 2)
  void oneThatIsHandedBackCanBounceAndOthersCanBeRemoved() throws MPIException {
    try (Grid grid = Grid.builder(4).build(COMM_WORLD);
        Particles particles = Swarm.builder(grid).build()) {
      Swarm.add(particles, 7, 1);
      Swarm.add(particles, 10 + grid.rank(), grid.rank() == 0 ? 4.5 : -0.5);
      particles.remove(0);
      ParticleList escaped = particles.migrate();
      assertEquals(List.of(0, 1), List.of(particles.count(), escaped.count()));
      int row = particles.add(escaped, 0);
      particles.positions()[row] = grid.rank() == 0 ? 3.5 : 0.5;
      assertEquals(0, particles.migrate().count());
      assertEquals(
          List.of(grid.rank() == 0 ? "11 [0.5]" : "10 [3.5]"),
          Swarm.rows(particles, 1, 0, particles.count()));
    }
  }

  @MpiTest(ranks = 2)
  void newParticlesAndUnchosenFieldsOfGhostsStartAtZero() throws MPIException {
    try (Grid grid = Grid.builder(2).periodic(true).build(COMM_WORLD);
        Particles particles = Swarm.builder(grid).ghostFields(Swarm.ALIVE).cutoff(0.6).build()) {
      for (int stale = 0; stale < 3; stale++) {
        Swarm.add(particles, 1, grid.rank() + 0.5);
      }
      particles.remove(2);
      particles.remove(1);
      particles.exchangeGhosts();
      assertEquals(2, particles.ghostCount());
      assertArrayEquals(new double[6], Arrays.copyOfRange(particles.get(Swarm.VELOCITY), 3, 9));
      assertTrue(particles.get(Swarm.ALIVE)[1] && particles.get(Swarm.ALIVE)[2]);
      assertEquals(1, particles.add(2, 0));
      assertEquals(0, particles.ghostCount());
      assertEquals(false, particles.get(Swarm.ALIVE)[1]);
    }
  }

  @MpiTest(ranks = 2)
  @Tag("no-jni-check")
  void steadyStepsAllocateNothing() throws MPIException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Random random = new Random(COMM_WORLD.getRank());
    try (Grid grid = Grid.builder(8, 8).periodic(true, true).build(MPI.COMM_WORLD);
        Particles particles = Swarm.builder(grid).cutoff(1).build()) {
      for (int id = 0; id < 500; id++) {
        particles.add(id, 8 * random.nextDouble(), 8 * random.nextDouble());
      }
      long before = 0;
      for (int step = -100; step < 300; step++) {
        before =
            step == 0 ? threads.getThreadAllocatedBytes(Thread.currentThread().getId()) : before;
        for (int at = 0; at < 2 * particles.count(); at++) {
          particles.positions()[at] += random.nextDouble() - 0.5;
        }
        particles.migrate();
        particles.exchangeGhosts();
        particles.updateGhosts();
        particles.accumulate(Swarm.VELOCITY);
        assertEquals(1000, particles.totalCount());
      }
      long allocated = threads.getThreadAllocatedBytes(Thread.currentThread().getId()) - before;
      assertTrue(allocated < 8 * 300, allocated + " bytes");
    }
  }
}
