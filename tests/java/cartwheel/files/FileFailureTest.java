package cartwheel.files;

import static cartwheel.testing.MpiAssertions.assertError;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.testing.Checks;
import cartwheel.testing.Launch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mpi.Datatype;
import mpi.File;
import mpi.Info;
import mpi.MPI;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Failures that are not the caller's mistake, and what a stuck or failed job prints. */
class FileFailureTest {
  /** Above the size of MPI's shared memory files, which fall under the limit too. */
  private static final long LIMIT = 1L << 30;

  @MpiTest(ranks = 2)
  void aFullDiskFailsEveryWrite() throws Exception {
    try (Scratch scratch = new Scratch();
        Checks checks = new Checks()) {
      if (scratch.rank == 0) {
        Files.createSymbolicLink(scratch.folder.resolve("full"), Path.of("/dev/full"));
      }
      MPI.COMM_WORLD.barrier();
      try (File file = new File(MPI.COMM_WORLD, scratch.path("full"), MPI.MODE_WRONLY)) {
        for (Way way : Way.WRITES) {
          checks.error(
              MPI.ERR_NO_SPACE,
              way.name,
              () -> way.call.make(file, 8L * scratch.rank, new long[1], 1, MPI.LONG),
              scratch.path("full"));
        }
        assertEquals(0, file.getPosition());
      }
    }
  }

  @MpiTest(ranks = 2)
  void aWriteThatIsCutShortFailsAndACollectiveOneOnEveryRank() throws Exception {
    try (Scratch scratch = new Scratch();
        File file = scratch.open(new byte[0]);
        Checks checks = new Checks();
        Info hints = new Info();
        Datatype gapped = Datatype.createResized(MPI.LONG, 0, 16)) {
      gapped.commit();
      limitFileSize(String.valueOf(LIMIT));
      try {
        for (Datatype filetype : List.of(MPI.LONG, gapped)) {
          for (Way way : Way.WRITES) {
            // With gaps the ranks interleave, so that MPI gathers their data before it writes.
            boolean interleaves = filetype == gapped && way.place != Way.Place.SHARED;
            file.setSize(0);
            file.setView(
                LIMIT - 64 + (interleaves ? 8 * scratch.rank : 0), MPI.LONG, filetype, "native");
            int count = scratch.rank == 1 ? 20 : way.together ? 2 : 0;
            if (count > 0) {
              checks.error(
                  MPI.ERR_IO,
                  way.name.matches("File.iWrite(At)?(All)?") ? "Request.waitStatus" : way.name,
                  () -> way.call.make(file, 0, new long[20], count, MPI.LONG));
            }
          }
        }
        // Small buffers make MPI gather and write in many rounds, of which an early one fails.
        hints.set("cb_buffer_size", "4096");
        file.setView(LIMIT - 9000 + 8L * scratch.rank, MPI.LONG, gapped, "native", hints);
        checks.error(
            MPI.ERR_IO, "File.writeAll", () -> file.writeAll(new long[9000], 9000, MPI.LONG));
        checks.error(MPI.ERR_IO, "File.setSize", () -> file.setSize(LIMIT + 1));
        checks.error(MPI.ERR_IO, "File.preallocate", () -> file.preallocate(LIMIT + 1));
      } finally {
        limitFileSize("unlimited");
      }
      file.setSize(0);
      file.setView(0, MPI.BYTE, MPI.BYTE, "native");
      file.writeOrdered(new byte[] {(byte) scratch.rank}, 1, MPI.BYTE);
      assertArrayEquals(new byte[] {0, 1}, scratch.contents());
    }
  }

  @MpiTest(ranks = 2, jvmArgs = "-Dcartwheel.check.collectives=true")
  void theCollectiveCheckFindsRanksInDifferentCalls() throws Exception {
    try (Scratch scratch = new Scratch();
        File file = scratch.open(new byte[0])) {
      byte[] own = {(byte) scratch.rank};
      if (scratch.rank == 0) {
        assertError(
            MPI.ERR_NOT_SAME, "File.writeAll", () -> file.writeAll(own, 1, MPI.BYTE), "File.sync");
        assertError(
            MPI.ERR_NOT_SAME,
            "File.readOrdered",
            () -> file.readOrdered(own, 1, MPI.BYTE),
            "File.close");
      } else {
        assertError(MPI.ERR_NOT_SAME, "File.sync", file::sync, "File.writeAll");
        assertError(MPI.ERR_NOT_SAME, "File.close", file::close, "File.readOrdered");
      }
      file.writeOrdered(own, 1, MPI.BYTE);
      assertArrayEquals(new byte[] {0, 1}, scratch.contents());
    }
  }

  @Test
  void aFatalHandlerEndsTheJob(@TempDir Path folder) {
    Launch.Result result =
        Launch.java(Fatal.class, folder.resolve("data").toString()).ranks(2).run().assertFailure();
    result.assertPrinted("returned by default").assertPrinted("File.seek: offset -1");
    assertEquals(-1, result.output().indexOf("survived"), result::toString);
  }

  private static void limitFileSize(String bytes) throws Exception {
    String self = "--pid=" + ProcessHandle.current().pid();
    assertEquals(
        0, new ProcessBuilder("prlimit", self, "--fsize=" + bytes + ":").start().waitFor());
  }

  static final class Fatal {
    private Fatal() {}

    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      int amode = MPI.MODE_CREATE | MPI.MODE_RDWR;
      // A file does not inherit its communicator's handler.
      MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_ARE_FATAL);
      try (File file = new File(MPI.COMM_WORLD, args[0], amode)) {
        file.callErrhandler(MPI.ERR_IO);
        assertError(MPI.ERR_ARG, "File.seek", () -> file.seek(-2, MPI.SEEK_SET));
        System.out.println("returned by default");
      }
      try (File file = new File(MPI.COMM_WORLD, args[0], amode);
          File other = new File(MPI.COMM_WORLD, args[0], amode)) {
        other.setErrhandler(MPI.ERRORS_ARE_FATAL);
        file.setErrhandler(other.getErrhandler());
        assertError(MPI.ERR_ARG, "File.seek", () -> file.seek(-1, MPI.SEEK_SET));
        System.out.println("survived");
      }
      MPI.Finalize();
    }
  }
}
