package cartwheel.grid;

import static cartwheel.grid.Trials.assertFails;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.grid.Grid;
import mpi.grid.ParticleField;
import mpi.grid.ParticleList;
import mpi.grid.Particles;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParticleCheckpointTest {
  /** The particles of particles_peer.py and of the stored checkpoint. */
  private static final int COUNT = 23;

  private static Path stored() {
    return Project.root().resolve("tests/resources/grid/particles-format-1.npy");
  }

  private static Grid grid(Intracomm comm) throws MPIException {
    return Grid.builder(8, 6).periodic(true, false).build(comm);
  }

  private static double[] position(int id) {
    return new double[] {id * 5 % 32 / 4.0, id * 7 % 24 / 4.0};
  }

  private static Particles filled(Grid grid) throws MPIException {
    Particles particles = Swarm.builder(grid).cutoff(1).build();
    for (int id = grid.rank(); id < COUNT; id += grid.comm().getSize()) {
      Swarm.add(particles, id, position(id));
    }
    particles.migrate();
    return particles;
  }

  private static void assertHoldsItsOwn(Grid grid, Particles particles) {
    List<String> expected =
        IntStream.range(0, COUNT)
            .filter(id -> grid.block().contains((int) position(id)[0], (int) position(id)[1]))
            .mapToObj(id -> Swarm.text(id, position(id)))
            .sorted()
            .collect(Collectors.toList());
    assertEquals(expected, Swarm.rows(particles, 2, 0, particles.count()));
  }

  @MpiTest(ranks = 6)
  void anyNumberOfRanksReadsANewCheckpointAndTheStoredOne() throws Exception {
    try (SharedFolder folder = new SharedFolder(COMM_WORLD)) {
      Path file = folder.resolve("particles.npy");
      try (Grid grid = grid(COMM_WORLD)) {
        Particles particles = filled(grid);
        particles.exchangeGhosts();
        particles.write(file);
      }
      for (int first = 0; first <= 3; first++) {
        try (Intracomm part = COMM_WORLD.split(COMM_WORLD.getRank() < first ? 0 : 1, 0);
            Grid grid = grid(part)) {
          Particles particles = Swarm.builder(grid).build();
          for (Path checkpoint : List.of(file, stored())) {
            particles.add(99, 1, 1);
            assertEquals(0, particles.read(checkpoint).count());
            assertHoldsItsOwn(grid, particles);
          }
        }
      }
    }
  }

  @MpiTest(ranks = 3)
  void tradesWithNumpy() throws Exception {
    try (SharedFolder folder = new SharedFolder(COMM_WORLD);
        Grid grid = grid(COMM_WORLD)) {
      Particles particles = filled(grid);
      particles.write(folder.resolve("ours.npy").toString());
      Swarm.builder(grid).build().write(folder.resolve("none.npy"));
      Path script = Project.root().resolve("tests/resources/grid/particles_peer.py");
      folder.once(
          () ->
              Tools.python(script.toString(), folder.path.toString(), stored().toString())
                  .assertPrinted("checked"));
      for (String name : List.of("plain", "reordered", "aligned", "big-endian", "unwrapped")) {
        assertEquals(0, particles.read(folder.resolve(name + ".npy")).count());
        assertHoldsItsOwn(grid, particles);
      }
      List<List<String>> unfit =
          List.of(
              List.of("missing", "no column 'mass'"),
              List.of("extra", "('charge', '<f8')"),
              List.of("narrow", "('position', '<f4', (2,))"),
              List.of("long", "('position', '<f8', (3,))"),
              List.of("nested", "not plain"),
              List.of("array", "plain array of '<f8'"));
      for (List<String> file : unfit) {
        assertFails(
            MPI.ERR_TYPE, file.get(1), () -> particles.read(folder.resolve(file.get(0) + ".npy")));
      }
      assertFails(MPI.ERR_DIMS, "(1, 23)", () -> particles.read(folder.resolve("table.npy")));
      assertFails(MPI.ERR_IO, "too short", () -> particles.read(folder.resolve("short.npy")));
      assertFails(MPI.ERR_ARG, "id 22 is at [NaN", () -> particles.read(folder.resolve("nan.npy")));
      assertFails(
          MPI.ERR_NO_SUCH_FILE, "absent.npy", () -> particles.read(folder.resolve("absent.npy")));
      assertHoldsItsOwn(grid, particles);

      ParticleList escaped = particles.read(folder.resolve("escaped.npy"));
      assertEquals(
          escaped.count() == 0 ? List.of() : List.of("4 [5.0, 6.0]"),
          Swarm.rows(escaped, 2, 0, escaped.count()));
      assertEquals(
          List.of(1L, COUNT - 1L),
          List.of(Swarm.sum(grid, escaped.count()), particles.totalCount()));
      particles.read(folder.resolve("none.npy"));
      assertEquals(0, particles.totalCount());
    }
  }

  @MpiTest(ranks = 2)
  void aRestartOnTheSameRanksKeepsTheOrderThroughManyTiles() throws Exception {
    ParticleField<long[]> load = ParticleField.of("load", long[].class, 1000);
    try (SharedFolder folder = new SharedFolder(COMM_WORLD);
        Grid grid = Grid.builder(2).build(COMM_WORLD)) {
      Particles written = grid.particles().fields(load).build();
      int count = grid.rank() == 0 ? 1300 : 200;
      for (int row = 0; row < count; row++) {
        written.add(row * 7919L % 1301, grid.rank());
      }
      Arrays.setAll(written.get(load), at -> 2L * at + grid.rank());
      written.write(folder.resolve("many.npy"));
      Particles read = grid.particles().fields(load).build();
      read.read(folder.resolve("many.npy"));
      assertArrayEquals(
          Arrays.copyOf(written.ids(), count), Arrays.copyOf(read.ids(), read.count()));
      assertArrayEquals(
          Arrays.copyOf(written.get(load), 1000 * count),
          Arrays.copyOf(read.get(load), 1000 * count));
    }
  }

  @MpiTest(ranks = 4)
  void aWriteThatFailsLeavesThePreviousCheckpoint() throws Exception {
    try (SharedFolder folder = new SharedFolder(COMM_WORLD);
        Grid grid = grid(COMM_WORLD)) {
      Path file = folder.resolve("particles.npy");
      Particles particles = filled(grid);
      particles.write(file);
      assertFails(
          MPI.ERR_ARG, "disagree", () -> particles.write(folder.resolve("rank" + grid.rank())));
      int row = particles.add(77, grid.rank() == 1 ? Double.NaN : 0, 0);
      assertFails(MPI.ERR_ARG, "id 77", () -> particles.write(file));
      particles.remove(row);
      for (int id = 0; id < 15_000; id++) {
        particles.add(id, 0, 0);
      }
      try {
        if (grid.rank() == 3) {
          Tools.limitFileSize("5000000");
        }
        assertFails(MPI.ERR_IO, "File too large", () -> particles.write(file));
      } finally {
        if (grid.rank() == 3) {
          Tools.limitFileSize("unlimited");
        }
      }
      particles.read(file);
      assertHoldsItsOwn(grid, particles);
      assertEquals(List.of("particles.npy"), SharedFolder.names(folder.path));
    }
  }

  /** Writes one checkpoint after another, or checks what is there and writes one more. */
  static final class KeepsWriting {
    public static void main(String[] args) throws MPIException {
      MPI.Init(args);
      Path file = Path.of(args[0], "particles.npy");
      try (Grid grid = grid(COMM_WORLD)) {
        Particles particles = Swarm.builder(grid).build();
        boolean resumed = Files.exists(file);
        if (resumed) {
          particles.read(file);
          assertEquals(200_000, Swarm.rows(particles, 2, 0, particles.count()).size());
        }
        for (int id = 0; !resumed && id < 100_000; id++) {
          Swarm.add(particles, id, position(id));
        }
        for (int left = resumed ? 1 : 1000; left > 0; left--) {
          particles.write(file);
          System.out.println("written");
        }
      }
      MPI.Finalize();
    }

    private KeepsWriting() {}
  }

  @Test
  @Tag("heavy")
  void aKilledWriteLeavesTheCheckpoint(@TempDir Path folder) throws Exception {
    Launch job = Launch.java(KeepsWriting.class, folder.toString());
    try (Launch.Running running = job.ranks(2).start().awaitOutput("written")) {
      List<ProcessHandle> ranks = running.descendants();
      long whole = Files.size(folder.resolve("particles.npy"));
      while (SharedFolder.names(folder).stream()
          .mapToLong(name -> folder.resolve(name).toFile().length())
          .noneMatch(length -> length > 1000 && length < whole)) {
        assertTrue(running.process().isAlive(), running::output);
        Thread.sleep(1);
      }
      ranks.forEach(ProcessHandle::destroyForcibly);
      running.finish().assertFailure();
    }
    job.ranks(1).run().assertSuccess().assertPrinted("written");
    assertEquals(List.of("particles.npy"), SharedFolder.names(folder));
  }
}
