import java.util.Arrays;
import mpi.grid.Particles;

/** Finds the pairs within a cut-off in a plane, by sorting particles and ghosts into squares. */
final class CellList {
  /** Takes two particles, and the vector from the second to the first. */
  interface Pairs {
    void take(int particle, int other, double dx, double dy);
  }

  private static final int NONE = -1;

  private final Particles particles;
  private final double cutoff;
  private final int columns;

  /** Each square has a chain of particles. */
  private final int[] firstInSquare;

  private int[] next = {};

  CellList(Particles particles, double cutoff) {
    this.particles = particles;
    this.cutoff = cutoff;
    columns = along(0, particles.upper(0)) + 3;
    firstInSquare = new int[columns * (along(1, particles.upper(1)) + 3)];
  }

  /** Two squares lie beyond each face, since a ghost may be a hair further than the cut-off. */
  private int along(int axis, double coordinate) {
    return (int) ((coordinate - particles.lower(axis)) / cutoff + 2);
  }

  private int square(double[] position, int particle) {
    return along(1, position[2 * particle + 1]) * columns + along(0, position[2 * particle]);
  }

  /** Each pair is taken once in the whole job, by the rank that owns its lower id. */
  void forEachPair(Pairs pairs) {
    double[] position = particles.positions();
    long[] ids = particles.ids();
    sort(position, particles.count() + particles.ghostCount());
    for (int particle = 0; particle < particles.count(); particle++) {
      int corner = square(position, particle) - columns - 1;
      for (int near = 0; near < 9; near++) {
        int square = corner + near / 3 * columns + near % 3;
        for (int other = firstInSquare[square]; other != NONE; other = next[other]) {
          double dx = position[2 * particle] - position[2 * other];
          double dy = position[2 * particle + 1] - position[2 * other + 1];
          if (ids[particle] < ids[other] && dx * dx + dy * dy < cutoff * cutoff) {
            pairs.take(particle, other, dx, dy);
          }
        }
      }
    }
  }

  private void sort(double[] position, int count) {
    if (next.length < count) {
      next = new int[2 * count];
    }
    Arrays.fill(firstInSquare, NONE);
    for (int particle = 0; particle < count; particle++) {
      int square = square(position, particle);
      next[particle] = firstInSquare[square];
      firstInSquare[square] = particle;
    }
  }
}
