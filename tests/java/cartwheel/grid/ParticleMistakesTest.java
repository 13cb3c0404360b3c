package cartwheel.grid;

import static cartwheel.grid.Trials.assertFails;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.ERR_ARG;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.ref.Reference;
import java.util.List;
import mpi.MPI;
import mpi.MPIException;
import mpi.grid.Grid;
import mpi.grid.ParticleField;
import mpi.grid.Particles;
import mpi.junit.MpiTest;

class ParticleMistakesTest {
  private static Grid ring() throws MPIException {
    return Grid.builder(COMM_WORLD.getSize()).periodic(true).build(COMM_WORLD);
  }

  @MpiTest(ranks = 4)
  void aPositionThatIsNotFiniteThrowsOnEveryRankAndChangesNothing() throws MPIException {
    try (Grid grid = Grid.builder(4, 4).periodic(true, false).build(COMM_WORLD);
        Particles particles = Swarm.builder(grid).cutoff(1).build()) {
      Swarm.add(particles, grid.rank(), 9.5, 3.5);
      Swarm.add(particles, 10 + grid.rank(), 0.5, -1);
      Swarm.add(particles, 20 + grid.rank(), 0.5, 0.5);
      for (double bad :
          new double[] {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY}) {
        for (int at = 4; at < 6; at++) {
          particles.positions()[at] = grid.rank() == 2 ? bad : 0.5;
          List<String> before = Swarm.rows(particles, 2, 0, 3);
          assertError(
              ERR_ARG, "Particles.migrate", particles::migrate, "id 22", "" + bad, "not a finite");
          assertEquals(before, Swarm.rows(particles, 2, 0, particles.count()));
          particles.positions()[at] = 0.5;
        }
      }
      assertEquals(1, particles.migrate().count());
      assertEquals(8, particles.totalCount());
    }
  }

  @MpiTest(ranks = 3)
  void ghostsNeedEveryParticleInItsBlock() throws MPIException {
    try (Grid grid = ring();
        Particles particles = Swarm.builder(grid).cutoff(0.25).build()) {
      particles.add(grid.rank(), grid.rank() == 1 ? 2 : grid.rank() + 0.5);
      assertError(
          ERR_ARG, "Particles.exchangeGhosts", particles::exchangeGhosts, "id 1 ", "migrate first");
      particles.positions()[0] = grid.rank() == 2 ? Double.NaN : grid.rank();
      assertFails(ERR_ARG, "not a finite", particles::exchangeGhosts);
      assertFails(MPI.ERR_REQUEST, "no ghosts", particles::updateGhosts);
      particles.positions()[0] = grid.rank();
      particles.exchangeGhosts();
      assertEquals(1, particles.ghostCount());
      assertFails(MPI.ERR_TYPE, "alive", () -> particles.accumulate(Swarm.ALIVE));
      particles.migrate();
      assertFails(MPI.ERR_REQUEST, "no ghosts", () -> particles.accumulate(Swarm.VELOCITY));
    }
  }

  @MpiTest(ranks = 2)
  void ranksInDifferentCallsThrowAndGoOn() throws MPIException {
    try (Grid grid = ring();
        Particles particles = Swarm.builder(grid).cutoff(0.25).build()) {
      boolean isFirst = grid.rank() == 0;
      Swarm.add(particles, grid.rank(), grid.rank());
      assertFails(
          MPI.ERR_NOT_SAME, "some ranks", isFirst ? particles::migrate : particles::exchangeGhosts);
      particles.exchangeGhosts();
      assertFails(
          MPI.ERR_NOT_SAME,
          "another field",
          () -> particles.updateGhosts(isFirst ? Swarm.VELOCITY : Swarm.ALIVE));
      particles.updateGhosts(Swarm.VELOCITY);
      assertEquals(
          isFirst ? List.of("1 [1.0]") : List.of("0 [2.0]"),
          Swarm.rows(particles, 1, 1, particles.ghostCount()));
    }
  }

  private static void assertRefused(int errorClass, String words, Particles.Builder builder) {
    assertError(errorClass, "Particles.Builder.build", builder::build, words);
  }

  @MpiTest(ranks = 2)
  void aBadDescriptionThrowsOnEveryRank() throws MPIException {
    double[] zero = {0};
    try (Grid grid = ring()) {
      assertRefused(ERR_ARG, "disagree", grid.particles().cutoff(grid.rank()));
      assertRefused(
          ERR_ARG,
          "disagree",
          grid.particles().fields(ParticleField.of("v", int[].class, 1 + grid.rank())));
      assertRefused(ERR_ARG, "cutoff is NaN", grid.particles().cutoff(Double.NaN));
      assertRefused(ERR_ARG, "cutoff is -1.0", grid.particles().cutoff(-1));
      assertRefused(ERR_ARG, "units", grid.particles().cutoff(1e9));
      assertRefused(ERR_ARG, "upper is null", grid.particles().box(zero, null));
      assertRefused(ERR_ARG, "2 upper bounds", grid.particles().box(zero, new double[2]));
      for (double upper : new double[] {0, -1, Double.NaN, Double.POSITIVE_INFINITY}) {
        assertRefused(ERR_ARG, "finite length", grid.particles().box(zero, new double[] {upper}));
      }
      assertRefused(ERR_ARG, "is taken", grid.particles().fields(Swarm.ALIVE, Swarm.ALIVE));
      assertRefused(
          ERR_ARG, "is taken", grid.particles().fields(ParticleField.of("id", int[].class)));
      assertRefused(
          ERR_ARG, "letters", grid.particles().fields(ParticleField.of("it's", int[].class)));
      assertRefused(ERR_ARG, "a field is null", grid.particles().fields(Swarm.ALIVE, null));
      assertRefused(
          ERR_ARG, "at least 1", grid.particles().fields(ParticleField.of("v", int[].class, 0)));
      assertRefused(
          ERR_ARG,
          "the most is",
          grid.particles().fields(ParticleField.of("v", int[].class, 1 << 30)));
      assertRefused(
          MPI.ERR_TYPE,
          "double[].class",
          grid.particles().fields(ParticleField.of("v", double.class)));
      assertRefused(ERR_ARG, "alive", grid.particles().ghostFields(Swarm.ALIVE));
    }
    try (Grid grid = Grid.builder(2, 2, 2, 2).build(COMM_WORLD)) {
      assertRefused(MPI.ERR_DIMS, "4 axes", grid.particles());
    }
  }

  @MpiTest(ranks = 2)
  void aBadCallNamesItsMistake() throws MPIException {
    Particles particles;
    try (Grid grid = ring()) {
      particles = grid.particles().build();
      Particles others = grid.particles().build();
      others.add(1, 0);
      assertError(ERR_ARG, "Particles.add", () -> particles.add(1, 0, 0), "1 axes");
      assertFails(ERR_ARG, "neither", () -> particles.add(others, 0));
      assertError(ERR_ARG, "Particles.remove", () -> particles.remove(0), "there are 0");
      assertFails(ERR_ARG, "without a cutoff", particles::exchangeGhosts);
      assertThrows(IllegalArgumentException.class, () -> particles.get(Swarm.ALIVE));
    }
    assertFails(MPI.ERR_COMM, "closed", particles::migrate);
    particles.close();
  }

  @MpiTest(ranks = 2, jvmArgs = "-Xmx72m")
  void aRankWithNoRoomForItsArrivalsLosesNone() throws MPIException {
    ParticleField<long[]> load = ParticleField.of("load", long[].class, 1000);
    long[] ballast = new long[COMM_WORLD.getRank() == 1 ? 5 << 20 : 0];
    try (Grid grid = ring();
        Particles particles = grid.particles().fields(load).build()) {
      int own = grid.rank() == 0 ? 2400 : 1;
      for (int id = 0; id < own; id++) {
        particles.add(id, 1.5);
      }
      assertFails(MPI.ERR_NO_MEM, "out of memory", particles::migrate);
      assertEquals(own, particles.count());
      assertEquals(own - 1, particles.ids()[own - 1]);
    } finally {
      Reference.reachabilityFence(ballast);
    }
  }
}
