import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.grid.Grid;
import mpi.grid.ParticleField;
import mpi.grid.Particles;

/**
 * Throws one crystal of Lennard-Jones atoms at another, in a periodic plane: {@code LennardJones
 * [STEPS [PICTURE [CHECKPOINT]]]}. If the checkpoint exists, the run goes on from it.
 *
 * <p>The result is the same, bit for bit, on any number of ranks. Forces and energies are added up
 * as whole numbers of a tiny unit, and those give the same sum in any order.
 */
public final class LennardJones {
  static final int WIDTH = 112;
  static final int HEIGHT = 63;
  static final ParticleField<double[]> VELOCITY = ParticleField.of("velocity", double[].class, 2);
  static final ParticleField<long[]> FORCE = ParticleField.of("force", long[].class, 2);

  private static final double CUTOFF = 2.5;
  private static final double TIME_STEP = 0.004;
  private static final double UNIT = 0x1p-36;
  private static final double SPACING = 1.115;

  private final Intracomm comm;
  private final Particles atoms;
  private final CellList cells;
  private long potential;

  private LennardJones(Intracomm comm, Particles atoms) {
    this.comm = comm;
    this.atoms = atoms;
    cells = new CellList(atoms, CUTOFF);
  }

  public static void main(String[] args) throws IOException, MPIException {
    int steps = args.length > 0 ? Integer.parseInt(args[0]) : 1500;
    String picture = args.length > 1 ? args[1] : "atoms.png";
    MPI.Init(args);
    try (Grid grid = Grid.builder(WIDTH, HEIGHT).periodic(true, true).build(MPI.COMM_WORLD);
        Particles atoms =
            grid.particles().cutoff(CUTOFF).fields(VELOCITY, FORCE).ghostFields().build()) {
      LennardJones run = new LennardJones(grid.comm(), atoms);
      if (args.length > 2 && Files.exists(Path.of(args[2]))) {
        atoms.read(args[2]);
      } else if (grid.rank() == 0) {
        run.addCrystal(62, 31.5, 21, -0.35);
        run.addCrystal(28, 27.5, 7.5, 5);
      }
      run.findForces();
      run.report("start");
      for (int step = 0; step < steps; step++) {
        run.step();
      }
      run.report("end");
      AtomPicture.write(grid.comm(), atoms, picture);
      if (args.length > 2) {
        atoms.write(args[2]);
      }
    }
    MPI.Finalize();
  }

  /** A disc of a triangular lattice, which moves along the first axis. */
  private void addCrystal(double x, double y, double radius, double speed) throws MPIException {
    int reach = (int) (2 * radius);
    for (int row = -reach; row <= reach; row++) {
      for (int column = -reach; column <= reach; column++) {
        double dx = SPACING * (column + row / 2.0);
        double dy = SPACING * row * Math.sqrt(0.75);
        if (dx * dx + dy * dy < radius * radius) {
          int atom = atoms.add(atoms.count(), x + dx, y + dy);
          atoms.get(VELOCITY)[2 * atom] = speed;
        }
      }
    }
  }

  /** Velocity Verlet. */
  private void step() throws MPIException {
    kick();
    double[] position = atoms.positions();
    double[] velocity = atoms.get(VELOCITY);
    for (int i = 0; i < 2 * atoms.count(); i++) {
      position[i] += TIME_STEP * velocity[i];
    }
    findForces();
    kick();
  }

  private void kick() {
    double[] velocity = atoms.get(VELOCITY);
    long[] force = atoms.get(FORCE);
    for (int i = 0; i < 2 * atoms.count(); i++) {
      velocity[i] += TIME_STEP / 2 * UNIT * (double) force[i];
    }
  }

  private void findForces() throws MPIException {
    atoms.migrate();
    atoms.exchangeGhosts();
    Arrays.fill(atoms.get(FORCE), 0, 2 * atoms.count(), 0);
    potential = 0;
    cells.forEachPair(this::interact);
    atoms.accumulate(FORCE);
  }

  /** The potential is shifted, so that it and the force both fall to 0 at the cut-off. */
  private void interact(int atom, int other, double dx, double dy) {
    double distance = Math.sqrt(dx * dx + dy * dy);
    double push = (repulsion(distance) - repulsion(CUTOFF)) / distance / UNIT;
    long alongX = Math.round(push * dx);
    long alongY = Math.round(push * dy);
    long[] force = atoms.get(FORCE);
    force[2 * atom] += alongX;
    force[2 * atom + 1] += alongY;
    force[2 * other] -= alongX;
    force[2 * other + 1] -= alongY;
    double shift = energy(CUTOFF) - (distance - CUTOFF) * repulsion(CUTOFF);
    potential += Math.round((energy(distance) - shift) / UNIT);
  }

  private static double energy(double distance) {
    double sixth = inverseSixth(distance);
    return 4 * sixth * (sixth - 1);
  }

  private static double repulsion(double distance) {
    double sixth = inverseSixth(distance);
    return 24 * sixth * (2 * sixth - 1) / distance;
  }

  private static double inverseSixth(double distance) {
    double cube = distance * distance * distance;
    return 1 / (cube * cube);
  }

  private void report(String when) throws MPIException {
    long kinetic = 0;
    long checksum = 0;
    for (int i = 0; i < 2 * atoms.count(); i++) {
      double speed = atoms.get(VELOCITY)[i];
      kinetic += Math.round(speed * speed / 2 / UNIT);
      checksum +=
          (Double.doubleToLongBits(atoms.positions()[i]) * (2 * atoms.ids()[i / 2] + 1)) >>> 24;
    }
    long[] sums = {atoms.count(), kinetic, kinetic + potential, checksum};
    comm.allReduce(sums, sums.length, MPI.LONG, MPI.SUM);
    if (comm.getRank() == 0) {
      System.out.printf(
          Locale.ROOT,
          "%s: %d atoms, kinetic energy %.3f, total energy %.3f, checksum %x%n",
          when,
          sums[0],
          UNIT * (double) sums[1],
          UNIT * (double) sums[2],
          sums[3]);
    }
  }
}
