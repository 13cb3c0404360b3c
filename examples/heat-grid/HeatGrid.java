import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import mpi.MPI;
import mpi.MPIException;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;

/**
 * The heat example on {@code mpi.grid}, with restart. It prints the same checksum as {@code Heat},
 * whose physics and picture it uses.
 *
 * <pre>
 * javac -cp mpi.jar -d . examples/heat/*.java examples/heat-grid/*.java
 * mpirun -np 4 java -cp mpi.jar:. HeatGrid [SIZE [STEPS [OUTPUT.png [FOLDER]]]]
 * </pre>
 *
 * <p>Given a folder, it saves {@code step-N.npy} there every 100 steps and at the end, and starts
 * from the latest that it finds. Stop it at any time, and go on with any number of ranks.
 */
public final class HeatGrid {
  private static final int ROOT = 0;
  private static final int STEPS_BETWEEN_CHECKPOINTS = 100;

  private final Grid grid;
  private final Halo halo;
  private final int size;
  private double[] now;
  private double[] next;

  private HeatGrid(Halo halo) {
    this.halo = halo;
    grid = halo.grid();
    size = grid.size(0);
    now = new double[halo.length()];
    next = new double[halo.length()];
    for (int i = grid.start(0); i < grid.end(0); i++) {
      for (int j = grid.start(1); j < grid.end(1); j++) {
        now[halo.index(i, j)] = Plate.initial(i, j, size);
      }
    }
  }

  public static void main(String[] args) throws MPIException, IOException {
    MPI.Init(args);
    int size = args.length > 0 ? Integer.parseInt(args[0]) : 512;
    int steps = args.length > 1 ? Integer.parseInt(args[1]) : 500;
    try (Grid grid = Grid.builder(size, size).build(MPI.COMM_WORLD);
        Halo halo = grid.halo(1, Stencil.STAR)) {
      HeatGrid heat = new HeatGrid(halo);
      heat.say(grid.toString());
      if (args.length > 3) {
        heat.runWithRestart(steps, Files.createDirectories(Path.of(args[3])));
      } else {
        heat.run(steps);
      }
      heat.report(args.length > 2 ? args[2] : "heat.png");
    }
    MPI.Finalize();
  }

  private void run(int steps) throws MPIException {
    for (int step = 0; step < steps; step++) {
      // Ghosts beyond the plate's edge are left alone, so they stay at 0.
      halo.exchange(now);
      for (int i = grid.start(0); i < grid.end(0); i++) {
        updateRow(halo.index(i, grid.start(1)), grid.block().size(1));
      }
      double[] old = now;
      now = next;
      next = old;
    }
  }

  private void updateRow(int first, int count) {
    int down = halo.stride(0);
    for (int c = first; c < first + count; c++) {
      next[c] = Plate.mean(now[c - down], now[c - 1], now[c], now[c + 1], now[c + down]);
    }
  }

  private void runWithRestart(int steps, Path folder) throws MPIException, IOException {
    int done = latestCheckpoint(folder, steps);
    if (done > 0) {
      halo.read(now, checkpoint(folder, done));
      say("restarted from step " + done);
    }
    while (done < steps) {
      int more = Math.min(STEPS_BETWEEN_CHECKPOINTS, steps - done);
      run(more);
      halo.write(now, checkpoint(folder, done + more));
      if (grid.rank() == ROOT) {
        Files.deleteIfExists(checkpoint(folder, done));
      }
      done += more;
      say("saved step " + done + " of " + steps);
    }
  }

  /** The step is in the name, so it appears in the same instant as the data. */
  private static Path checkpoint(Path folder, int step) {
    return folder.resolve("step-" + step + ".npy");
  }

  /** The last step up to a limit that has been saved, or 0. */
  private int latestCheckpoint(Path folder, int limit) throws MPIException, IOException {
    int[] latest = {0};
    if (grid.rank() == ROOT) {
      try (Stream<Path> files = Files.list(folder)) {
        latest[0] =
            files
                .map(file -> file.getFileName().toString())
                .filter(name -> name.matches("step-[1-9]\\d{0,8}\\.npy"))
                .mapToInt(name -> Integer.parseInt(name.replaceAll("\\D", "")))
                .filter(step -> step <= limit)
                .max()
                .orElse(0);
      }
    }
    grid.comm().bcast(latest, 1, MPI.INT, ROOT);
    return latest[0];
  }

  private void report(String picture) throws MPIException, IOException {
    double[] plate = new double[grid.rank() == ROOT ? Math.multiplyExact(size, size) : 0];
    halo.gather(now, plate, ROOT);
    if (grid.rank() == ROOT) {
      Picture.write(plate, size, picture);
      say("wrote " + picture);
      say("checksum " + Checksum.of(plate));
    }
  }

  private void say(String text) {
    if (grid.rank() == ROOT) {
      System.out.println(text);
    }
  }
}
