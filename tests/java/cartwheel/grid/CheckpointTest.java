package cartwheel.grid;

import static cartwheel.grid.Trials.assertFails;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.testing.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;
import mpi.junit.MpiTest;

class CheckpointTest {
  private static void assertReads(Halo halo, Path file, Field field, int salt) throws Exception {
    Pattern earlier = new Pattern(halo, salt + 1);
    halo.read(earlier.fill(field).data, file);
    new Pattern(halo, salt).assertOwnedOver(earlier, field);
  }

  private static void assertReadsDoubles(Halo halo, Path file, int salt) throws Exception {
    assertReads(halo, file, new Pattern(halo, 0).doubles(), salt);
  }

  @MpiTest(ranks = 6)
  void randomFieldsComeBackOnTheSameRanksAndOnOne() throws Exception {
    Trials.onEveryRankCount(
        4,
        (halo, random) -> {
          Grid grid = halo.grid();
          int[] sizes = IntStream.range(0, grid.axes()).map(grid::size).toArray();
          Pattern pattern = new Pattern(halo, 11);
          Field field = pattern.fill(Field.random(random, Trials.type(random), halo.length()));
          try (SharedFolder folder = new SharedFolder(grid.comm())) {
            Path file = folder.resolve("field.npy");
            halo.write(field.data, file);
            pattern.assertUnchanged(field);
            assertReads(halo, file, field, 11);
            folder.once(
                () -> {
                  try (Grid alone = Grid.builder(sizes).build(MPI.COMM_SELF)) {
                    Halo other = alone.halo(1, Stencil.STAR, halo.values());
                    assertReads(other, file, Field.random(random, field.type, other.length()), 11);
                  }
                });
            random.setSeed(Arrays.hashCode(sizes));
          }
        });
  }

  @MpiTest(ranks = 6)
  void everyRankCountReadsWhatEveryOtherWrote() throws Exception {
    int rank = MPI.COMM_WORLD.getRank();
    try (SharedFolder folder = new SharedFolder(MPI.COMM_WORLD)) {
      for (int pass = 0; pass < 2; pass++) {
        for (int ranks = 1; ranks <= 6; ranks++) {
          try (Intracomm part = MPI.COMM_WORLD.split(rank < ranks ? 0 : MPI.UNDEFINED, 0)) {
            if (!part.isNull()) {
              writeOrRead(part, folder, pass == 0);
            }
          }
          MPI.COMM_WORLD.barrier();
        }
      }
    }
  }

  private static void writeOrRead(Intracomm comm, SharedFolder folder, boolean write)
      throws Exception {
    try (Grid grid = Grid.builder(7, 11, 5).build(comm)) {
      Halo halo = grid.halo(1, Stencil.BOX);
      if (write) {
        halo.write(new Pattern(halo, 12).doubles().data, folder.resolve(comm.getSize() + ".npy"));
        return;
      }
      byte[] first = Files.readAllBytes(folder.resolve("1.npy"));
      assertArrayEquals(first, Files.readAllBytes(folder.resolve(comm.getSize() + ".npy")));
      assertReadsDoubles(halo, folder.resolve("1.npy"), 12);
    }
  }

  /** The field is 73 MB, so neither rank could hold it, and each needs several rounds. */
  @MpiTest(ranks = 2, jvmArgs = "-Xmx72m")
  void noRankHoldsTheWholeField() throws Exception {
    try (SharedFolder folder = new SharedFolder(MPI.COMM_WORLD);
        Grid grid = Grid.builder(3001, 3050).processes(1, 2).build(MPI.COMM_WORLD)) {
      Halo halo = grid.halo(0, Stencil.STAR);
      long[] field = new long[halo.length()];
      Arrays.setAll(field, index -> 2L * index + grid.rank());
      halo.write(field, folder.resolve("large.npy"));
      assertEquals(128 + 8 * 3001 * 3050, Files.size(folder.resolve("large.npy")));
      Arrays.fill(field, -1);
      halo.read(field, folder.resolve("large.npy"));
      assertTrue(IntStream.range(0, field.length).allMatch(i -> field[i] == 2L * i + grid.rank()));
    }
  }

  /** Every release must read this file. Add other fixtures, but never change it. */
  @MpiTest(ranks = 4)
  void readsACheckpointOfTheFirstRelease() throws Exception {
    try (Grid grid = Grid.builder(5, 4).build(MPI.COMM_WORLD)) {
      Path fixture = Project.root().resolve("tests/resources/grid/checkpoint-0.1.0.npy");
      assertReadsDoubles(grid.halo(1, Stencil.STAR, 2), fixture, 0);
    }
  }

  @MpiTest(ranks = 4)
  void aBadFileThrowsOnEveryRankAndLeavesTheField() throws Exception {
    try (SharedFolder folder = new SharedFolder(MPI.COMM_WORLD);
        Grid grid = Grid.builder(6, 8).build(MPI.COMM_WORLD);
        Grid turned = Grid.builder(8, 6).build(MPI.COMM_WORLD)) {
      Halo halo = grid.halo(1, Stencil.BOX);
      Pattern pattern = new Pattern(halo, 13);
      Field field = pattern.doubles();
      Path file = folder.resolve("field.npy");
      assertFails(MPI.ERR_NO_SUCH_FILE, "cannot read " + file, () -> halo.read(field.data, file));
      assertFails(MPI.ERR_BAD_FILE, "folder", () -> halo.read(field.data, folder.path));

      Halo other = turned.halo(1, Stencil.BOX);
      other.write(new double[other.length()], file);
      String shapes = "Halo.read: " + file + " has shape (8, 6), but the field has shape (6, 8)";
      assertFails(MPI.ERR_DIMS, shapes, () -> halo.read(field.data, file));

      halo.write(new long[halo.length()], file);
      assertFails(MPI.ERR_TYPE, "i8', but a field of doubles", () -> halo.read(field.data, file));

      halo.write(new double[halo.length()], file);
      byte[] whole = Files.readAllBytes(file);
      for (int length : new int[] {0, 5, 100, 128, whole.length - 1}) {
        folder.once(() -> Files.write(file, Arrays.copyOf(whole, length)));
        assertFails(MPI.ERR_IO, "is too short", () -> halo.read(field.data, file));
      }
      whole[20] = '#';
      folder.once(() -> Files.write(file, whole));
      assertFails(MPI.ERR_IO, "damaged header", () -> halo.read(field.data, file));
      pattern.assertUnchanged(field);
    }
  }

  @MpiTest(ranks = 4)
  void badArgumentsThrowOnEveryRankAndLeaveTheFile() throws Exception {
    try (SharedFolder folder = new SharedFolder(MPI.COMM_WORLD);
        Grid grid = Grid.builder(6, 8).build(MPI.COMM_WORLD)) {
      Halo halo = grid.halo(1, Stencil.BOX);
      Path file = folder.resolve("field.npy");
      halo.write(new Pattern(halo, 14).doubles().data, file.toString());
      double[] zeros = new double[halo.length()];
      boolean odd = grid.rank() == 2;
      Object floats = new float[halo.length()];
      assertFails(MPI.ERR_BUFFER, "holds 1 ", () -> halo.write(odd ? new double[1] : zeros, file));
      assertFails(MPI.ERR_BUFFER, "holds 1 ", () -> halo.read(odd ? new double[1] : zeros, file));
      assertFails(MPI.ERR_ARG, "write of floats", () -> halo.write(odd ? floats : zeros, file));
      assertFails(
          MPI.ERR_ARG, "disagree", () -> halo.write(zeros, odd ? folder.resolve("x") : file));
      assertFails(MPI.ERR_ARG, "path is null", () -> halo.write(zeros, odd ? null : file));
      assertFails(MPI.ERR_ARG, "path is null", () -> halo.read(zeros, odd ? null : "x"));
      assertFails(MPI.ERR_BAD_FILE, "not valid", () -> halo.write(zeros, "a\0b"));
      assertFails(MPI.ERR_BAD_FILE, "folder", () -> halo.write(zeros, folder.path));
      assertFails(MPI.ERR_BAD_FILE, "directory", () -> halo.write(zeros, file.resolve("x")));
      assertFails(
          MPI.ERR_BAD_FILE, "too long", () -> halo.write(zeros, folder.resolve("x".repeat(300))));
      assertFails(MPI.ERR_NO_SUCH_FILE, "no/x", () -> halo.write(zeros, folder.resolve("no/x")));
      assertReadsDoubles(halo, file, 14);
      assertEquals(List.of("field.npy"), SharedFolder.names(folder.path));
    }
  }

  @MpiTest(ranks = 2)
  void awkwardNamesLinksAndPermissionsSurvive() throws Exception {
    try (SharedFolder folder = new SharedFolder(MPI.COMM_WORLD);
        Grid grid = Grid.builder(6).build(MPI.COMM_WORLD)) {
      Halo halo = grid.halo(1, Stencil.BOX);
      Path nested = folder.resolve("run 12:30");
      folder.once(() -> Files.createDirectories(nested));
      Path[] files = {
        folder.resolve("t=12:30.npy"), folder.resolve("n".repeat(190)), nested.resolve("u")
      };
      for (Path file : files) {
        halo.write(new Pattern(halo, 15).doubles().data, file);
        assertReadsDoubles(halo, file, 15);
      }
      Path link = folder.resolve("latest.npy");
      folder.once(
          () -> {
            Files.createSymbolicLink(link, files[0].getFileName());
            Files.setPosixFilePermissions(files[0], PosixFilePermissions.fromString("rw-r-----"));
          });
      halo.write(new Pattern(halo, 16).doubles().data, link);
      assertTrue(Files.isSymbolicLink(link));
      assertEquals("rw-r-----", PosixFilePermissions.toString(Files.getPosixFilePermissions(link)));
      assertReadsDoubles(halo, files[0], 16);
    }
  }
}
