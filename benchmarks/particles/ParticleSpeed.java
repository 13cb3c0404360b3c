import java.util.Arrays;
import mpi.MPI;
import mpi.grid.Grid;
import mpi.grid.ParticleField;
import mpi.grid.Particles;

/**
 * Times the exchanges of molecular dynamics on two ranks, in a periodic box with a cube for each;
 * particles.c is its twin. The density and cut-off are those of a Lennard-Jones liquid.
 *
 * <p>A "step" moves the particles, migrates them, makes ghosts and adds forces back. A "reuse"
 * sends positions to the same ghosts and adds forces back, as between two neighbour lists.
 */
public final class ParticleSpeed {
  private static final double DENSITY = 0.84;
  private static final double CUTOFF = 2.8;
  private static final double LONGEST_MOVE = 0.1;
  private static final ParticleField<double[]> VELOCITY =
      ParticleField.of("velocity", double[].class, 3);
  private static final ParticleField<double[]> FORCE = ParticleField.of("force", double[].class, 3);

  private ParticleSpeed() {}

  /** From 0 to 1, the same in C. */
  private static double random(long index) {
    long mixed = (index + 1) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
    return (double) ((mixed ^ (mixed >>> 32)) >>> 11) * 0x1p-53;
  }

  private static void drift(Particles particles) {
    double[] position = particles.positions();
    double[] velocity = particles.get(VELOCITY);
    for (int i = 0, end = 3 * particles.count(); i < end; i++) {
      position[i] += velocity[i];
    }
  }

  /** Takes a name such as step-16, with the side of a rank's cube. */
  private static void run(String name, String memory, int bytes, Step.Meter meter)
      throws Exception {
    int side = Integer.parseInt(name.split("-", -1)[1]);
    int each = (int) (DENSITY * side * side * side);
    try (Grid grid =
            Grid.builder(2 * side, side, side).periodic(true, true, true).build(MPI.COMM_WORLD);
        Particles particles =
            grid.particles().cutoff(CUTOFF).fields(VELOCITY, FORCE).ghostFields().build()) {
      for (int i = 0; i < each; i++) {
        long id = (long) grid.rank() * each + i;
        particles.add(
            id,
            side * (grid.rank() + random(6 * id)),
            side * random(6 * id + 1),
            side * random(6 * id + 2));
        for (int axis = 0; axis < 3; axis++) {
          particles.get(VELOCITY)[3 * i + axis] =
              LONGEST_MOVE * (2 * random(6 * id + 3 + axis) - 1);
        }
      }
      particles.migrate();
      particles.exchangeGhosts();
      boolean reuses = name.startsWith("reuse");
      meter.measure(
          () -> {
            if (reuses) {
              particles.updateGhosts();
            } else {
              drift(particles);
              particles.migrate();
              particles.exchangeGhosts();
            }
            particles.accumulate(FORCE);
          });
      check(particles, 2L * each);
    }
  }

  /** No particle is lost, and a force of 1 on each ghost arrives. */
  private static void check(Particles particles, long total) throws Exception {
    int owned = 3 * particles.count();
    Arrays.fill(particles.get(FORCE), owned, owned + 3 * particles.ghostCount(), 1);
    particles.accumulate(FORCE);
    long[] missing = {
      3L * particles.ghostCount() - (long) Arrays.stream(particles.get(FORCE), 0, owned).sum()
    };
    MPI.COMM_WORLD.allReduce(missing, 1, MPI.LONG, MPI.SUM);
    if (particles.totalCount() != total || particles.ghostCount() == 0 || missing[0] != 0) {
      throw new AssertionError("particles or forces were lost");
    }
  }

  public static void main(String[] args) throws Exception {
    Worker.serve(args, ParticleSpeed::run);
  }
}
