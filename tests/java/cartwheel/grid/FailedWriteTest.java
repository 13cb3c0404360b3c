package cartwheel.grid;

import static cartwheel.grid.Tools.limitFileSize;
import static cartwheel.grid.Trials.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cartwheel.testing.Launch;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import mpi.MPI;
import mpi.MPIException;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A write that does not finish leaves the previous checkpoint whole. */
class FailedWriteTest {
  private static void write(Halo halo, Path file, long value) throws MPIException {
    long[] field = new long[halo.length()];
    Arrays.fill(field, value);
    halo.write(field, file);
  }

  private static void writeBehind(Halo halo, Path file, long value) throws MPIException {
    long[] field = new long[halo.length()];
    Arrays.fill(field, value);
    halo.writeBegin(field, file);
    Arrays.fill(field, -1);
  }

  /** The one value that the whole checkpoint holds. */
  private static long read(Halo halo, Path file) throws MPIException {
    long[] field = new long[halo.length()];
    halo.read(field, file);
    long[] range = {
      Arrays.stream(field).max().orElseThrow(), -Arrays.stream(field).min().orElseThrow()
    };
    halo.grid().comm().allReduce(range, 2, MPI.LONG, MPI.MAX);
    assertEquals(range[0], -range[1]);
    return range[0];
  }

  /** Writes two checkpoints of 720 kB to a disk of 1 MiB. */
  static final class FillsTheDisk {
    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      Path file = Path.of(args[0], "field.npy");
      try (Grid grid = Grid.builder(300, 300).build(MPI.COMM_WORLD)) {
        Halo halo = grid.halo(0, Stencil.STAR);
        write(halo, file, 1);
        assertFails(MPI.ERR_NO_SPACE, "No space left", () -> write(halo, file, 2));
        writeBehind(halo, file, 3);
        assertFails(MPI.ERR_NO_SPACE, "No space left", halo::writeEnd);
        assertEquals(1, read(halo, file));
        System.out.println("left " + SharedFolder.names(Path.of(args[0])));
      }
      MPI.Finalize();
    }

    private FillsTheDisk() {}
  }

  /** Runs a command in a mount namespace of its own, in which the folder is a small disk. */
  private static Launch.Result onSmallDisk(Path folder, List<String> command) {
    List<String> words =
        new ArrayList<>(List.of("-c", "exec unshare -rm \"$@\"", "sh", "sh", "-c"));
    words.add("mount -t tmpfs -o size=1m none \"$0\" && exec \"$@\"");
    words.add(folder.toString());
    words.addAll(command);
    return Launch.command("sh", words.toArray(new String[0]))
        .env("OMPI_ALLOW_RUN_AS_ROOT", "1")
        .env("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1")
        .run();
  }

  @Test
  void aFullDiskThrowsOnEveryRank(@TempDir Path folder) {
    assumeTrue(onSmallDisk(folder, List.of("true")).exitCode() == 0, "cannot mount a small disk");
    Launch job = Launch.java(FillsTheDisk.class, folder.toString()).ranks(3);
    onSmallDisk(folder, job.commandLine()).assertSuccess().assertPrinted("left [field.npy]");
  }

  @MpiTest(ranks = 4)
  void aWriteThatFailsOnOneRankThrowsOnAll() throws Exception {
    try (SharedFolder folder = new SharedFolder(MPI.COMM_WORLD);
        Grid grid = Grid.builder(1000, 1000).build(MPI.COMM_WORLD)) {
      Halo halo = grid.halo(0, Stencil.STAR);
      Path file = folder.resolve("field.npy");
      write(halo, file, 1);
      try {
        if (grid.rank() == 2) {
          limitFileSize("5000000");
        }
        assertFails(MPI.ERR_IO, "File too large", () -> write(halo, file, 2));
        writeBehind(halo, file, 3);
        assertFails(MPI.ERR_IO, "File too large", halo::writeEnd);
      } finally {
        if (grid.rank() == 2) {
          limitFileSize("unlimited");
        }
      }
      assertEquals(1, read(halo, file));
      assertEquals(List.of("field.npy"), SharedFolder.names(folder.path));
    }
  }

  @MpiTest(ranks = 3)
  void aBegunWriteReplacesTheFileOnlyAtItsEnd() throws Exception {
    try (SharedFolder folder = new SharedFolder(MPI.COMM_WORLD);
        Grid grid = Grid.builder(50, 70).build(MPI.COMM_WORLD)) {
      Halo halo = grid.halo(0, Stencil.STAR);
      Halo reader = grid.halo(0, Stencil.STAR);
      Path file = folder.resolve("u.npy");
      assertFails(MPI.ERR_REQUEST, "no write has been begun", halo::writeEnd);
      write(halo, file, 1);
      writeBehind(halo, file, 2);
      writeBehind(halo, folder.resolve("v.npy"), 20);
      assertEquals(1, read(reader, file));
      halo.writeEnd();
      assertEquals(2, read(reader, file));
      assertEquals(20, read(reader, folder.resolve("v.npy")));
      writeBehind(halo, file, 3);
      writeBehind(halo, file, 4);
      assertEquals(3, read(reader, file));
      assertEquals(4, read(halo, file));
      writeBehind(halo, file, 5);
      halo.close();
      assertEquals(5, read(reader, file));
      assertEquals(List.of("u.npy", "v.npy"), SharedFolder.names(folder.path));
    }
  }

  static final class NeverEndsItsWrite {
    public static void main(String[] args) throws MPIException {
      MPI.Init(args);
      Grid grid = Grid.builder(10, 10).build(MPI.COMM_WORLD);
      writeBehind(grid.halo(0, Stencil.STAR), Path.of(args[0]), 1);
      MPI.Finalize();
    }

    private NeverEndsItsWrite() {}
  }

  @Test
  void finalizeEndsABegunWrite(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("field.npy");
    Launch.java(NeverEndsItsWrite.class, file.toString()).ranks(2).run().assertSuccess();
    assertEquals(128 + 800, Files.size(file));
  }

  /** Writes one checkpoint after another, or checks what is there and writes one more. */
  static final class KeepsWriting {
    public static void main(String[] args) throws MPIException {
      MPI.Init(args);
      Path file = Path.of(args[0], "field.npy");
      try (Grid grid = Grid.builder(2000, 2000).build(MPI.COMM_WORLD)) {
        Halo halo = grid.halo(0, Stencil.STAR);
        boolean resumed = Files.exists(file);
        assertTrue(!resumed || read(halo, file) >= 1);
        for (long value = 1; value <= (resumed ? 1 : 1000); value++) {
          if (value % 2 == 1) {
            write(halo, file, value);
          } else {
            writeBehind(halo, file, value);
            halo.writeEnd();
          }
          System.out.println("written");
        }
      }
      MPI.Finalize();
    }

    private KeepsWriting() {}
  }

  @Test
  void aKilledWriteLeavesTheCheckpointAndTheNextTidiesUp(@TempDir Path folder) throws Exception {
    Launch job = Launch.java(KeepsWriting.class, folder.toString());
    try (Launch.Running running = job.ranks(2).start().awaitOutput("written")) {
      List<ProcessHandle> ranks = running.descendants();
      while (!isHalfWritten(folder.toFile())) {
        assertTrue(running.process().isAlive(), running::output);
        Thread.sleep(1);
      }
      ranks.forEach(ProcessHandle::destroyForcibly);
      running.finish().assertFailure();
    }
    job.ranks(1).run().assertSuccess().assertPrinted("written");
    assertEquals(List.of("field.npy"), SharedFolder.names(folder));
  }

  private static boolean isHalfWritten(File folder) {
    return Arrays.stream(Objects.requireNonNull(folder.listFiles()))
        .mapToLong(File::length)
        .anyMatch(length -> length > 128 && length < 8 * 2000 * 2000);
  }
}
