package cartwheel.files;

import static cartwheel.testing.MpiAssertions.assertError;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mpi.File;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an MPI cannot do is an exception, and the same call fails from C. */
class FileLimitsTest {
  @MpiTest(ranks = 2)
  void longPathsAndColonsAreOrdinaryNames() throws Exception {
    try (Scratch scratch = new Scratch()) {
      int create = MPI.MODE_CREATE | MPI.MODE_RDWR;
      for (String last : List.of("run-12:30.dat", "./".repeat(150) + "data", "x".repeat(220))) {
        String name = scratch.folder + "/" + last;
        assertError(
            MPI.ERR_NO_SUCH_FILE, "new File", () -> new File(MPI.COMM_WORLD, name, MPI.MODE_RDWR));
        try (File file = new File(MPI.COMM_WORLD, name, create | MPI.MODE_EXCL)) {
          file.writeOrdered(new byte[] {(byte) scratch.rank}, 1, MPI.BYTE);
        }
        assertArrayEquals(new byte[] {0, 1}, Files.readAllBytes(Path.of(name)));
        assertError(
            MPI.ERR_FILE_EXISTS,
            "new File",
            () -> new File(MPI.COMM_WORLD, name, create | MPI.MODE_EXCL));
        new File(MPI.COMM_WORLD, name, create | MPI.MODE_DELETE_ON_CLOSE).close();
        assertFalse(Files.exists(Path.of(name)));
        MPI.COMM_WORLD.barrier();
        if (scratch.rank == 0) {
          assertWritable(name);
          File.delete(name);
          assertFalse(Files.exists(Path.of(name)));
        }
        MPI.COMM_WORLD.barrier();
      }
    }
  }

  @MpiTest(ranks = 1)
  void mpichStillTakesAKindOfFileSystem() throws Exception {
    assumeTrue(isMpich(), "only MPICH has such prefixes");
    try (Scratch scratch = new Scratch()) {
      assertWritable("ufs:" + scratch.path("12:00"));
      assertEquals(3, Files.size(Path.of(scratch.path("12:00"))));
    }
  }

  @MpiTest(ranks = 1)
  void mpichRefusesTheSharedPointerWhereItCannotMakeASideFile() throws Exception {
    assumeTrue(isMpich(), "Open MPI keeps the shared pointer elsewhere");
    try (Scratch scratch = new Scratch();
        File file = create(scratch.path("x".repeat(250)))) {
      int unsupported = MPI.ERR_UNSUPPORTED_OPERATION;
      for (Way way : Way.WRITES) {
        if (way.place == Way.Place.SHARED) {
          assertError(
              unsupported, way.name, () -> way.call.make(file, 0, new byte[1], 1, MPI.BYTE));
        }
      }
      assertError(unsupported, "File.seekShared", () -> file.seekShared(0, MPI.SEEK_SET));
      assertError(unsupported, "File.getPositionShared", file::getPositionShared);
      file.write(new byte[3], 3, MPI.BYTE);
      assertEquals(3, file.getSize());
    }
  }

  @Test
  @Tag("no-jni-check")
  void theFaultsThatTheManualListsShowFromC(@TempDir Path folder) {
    InstalledMpi mpi = InstalledMpi.underTest();
    assumeTrue(
        mpi.version().startsWith(mpi.isMpich() ? "4.0." : "4.1."),
        "the list is of Open MPI 4.1 and MPICH 4.0");
    String program = mpi.compileC(Path.of("tests/c/file_faults.c")).toString();
    List<String> faults =
        mpi.isMpich()
            ? List.of("failing_nonblocking_write", "failing_collective_write")
            : List.of(
                "failing_nonblocking_write",
                "failing_collective_write",
                "short_write",
                "short_nonblocking_read");
    faults.forEach(fault -> assertFalse(isSound(program, fault, folder), fault));
    assertEquals(mpi.isMpich(), shows("reads_past_end_in_gapped_view.c", folder));
    assertEquals(mpi.isMpich(), shows("parses_colon_in_file_name.c", folder));
    assertEquals(mpi.isMpich(), shows("aborts_without_shared_pointer_file.c", folder));
    assertEquals(!mpi.isMpich(), shows("preallocate_hides_full_disk.c", folder));
    assertEquals(!mpi.isMpich(), shows("aborts_on_long_file_name.c", folder));
  }

  private static boolean shows(String reproducer, Path folder) {
    Path source = Path.of("crates/engine/src/quirks/reproducers/file", reproducer);
    String program = InstalledMpi.underTest().compileC(source).toString();
    Launch.Result result = Launch.command(program).directory(folder).ranks(1).run();
    assertFalse(result.assertPrinted("started").output().contains("setup failed"), reproducer);
    return result.exitCode() != 0;
  }

  private static boolean isSound(String program, String fault, Path parent) {
    Path folder = parent.resolve(fault);
    assertTrue(folder.toFile().mkdir());
    int ranks = fault.contains("collective") ? 2 : 1;
    Launch.Result result = Launch.command(program, fault).directory(folder).ranks(ranks).run();
    return result.assertPrinted("started").lines().contains("sound");
  }

  private static boolean isMpich() {
    return MPI.getLibVersion().startsWith("MPICH");
  }

  private static File create(String name) throws MPIException {
    return new File(MPI.COMM_SELF, name, MPI.MODE_CREATE | MPI.MODE_RDWR);
  }

  private static void assertWritable(String name) throws MPIException {
    try (File file = create(name)) {
      file.writeShared(new byte[3], 3, MPI.BYTE);
      assertEquals(3, file.getSize());
    }
  }
}
