package cartwheel.launch;

import static cartwheel.launch.Runs.load;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Unpacking works wherever it can, says what to set elsewhere, and leaves nothing. */
@Tag("project")
class TemporaryFolderTest {
  private static final String ODD_FOLDER =
      "; odd=$PWD/$'\\303\\251 \\346\\227\\245'; mkdir \"$odd\"; ";

  @TempDir Path folder;

  /** Mounts over "bad" for this run alone, and lists what the run left there. */
  private Launch.Result mounted(String options, Launch inner) {
    String script = "mount -t tmpfs -o " + options + " none bad; \"$@\" || :; echo left: bad/*";
    return Runs.wrap(inner, "unshare", "--map-root-user", "--mount", "sh", "-ec", script, "sh")
        .directory(folder)
        .env("TMPDIR", folder.resolve("good").toString())
        .env("LC_ALL", "C")
        .run();
  }

  @ParameterizedTest
  @CsvSource({"ro,Read-only file system", "size=4k,No space left", "noexec,mounted noexec"})
  void aBadMountIsPassedOverOrExplained(String options, String reason) throws IOException {
    Path bad = Files.createDirectory(folder.resolve("bad"));
    Path good = Files.createDirectory(folder.resolve("good"));
    Launch.Result trial = mounted(options, Launch.command("true"));
    assumeTrue(trial.exitCode() == 0, () -> "needs a mount namespace: " + trial.output());

    mounted(options, load("-Djava.io.tmpdir=" + bad))
        .assertPrinted("loaded ")
        .assertPrinted("left: bad/*");
    mounted(options, load("-Dcartwheel.tmpdir=" + bad))
        .assertPrinted(bad + ": " + reason)
        .assertPrinted("Set CARTWHEEL_TMPDIR")
        .assertPrinted("left: bad/*");
    Runs.assertEmpty(good);
  }

  @Test
  void aMissingFolderIsPassedOverOrExplained() {
    load("-Djava.io.tmpdir=/absent").run().assertSuccess();
    load("-Dcartwheel.tmpdir=/absent").run().assertPrinted("/absent: no such folder");
  }

  @Test
  void aFolderThatOthersCanRenameIsRefused() throws IOException {
    Path shared = Files.createDirectory(folder.resolve("shared")).toRealPath();
    Path inner = Files.createDirectory(shared.resolve("inner"));
    Launch launch = load("-Dcartwheel.tmpdir=" + inner);
    for (String mode : new String[] {"rwxrwx---", "rwx---rwx"}) {
      Files.setPosixFilePermissions(shared, PosixFilePermissions.fromString(mode));
      launch.run().assertFailure().assertPrinted("other users can replace files in " + shared);
    }
    Launch.command("chmod", "1777", shared.toString()).run().assertSuccess();
    launch.run().assertSuccess();
    Runs.assertEmpty(inner);
  }

  @Test
  void anotherUsersFolderIsRefused() throws IOException {
    Path theirs = Files.createDirectory(folder.resolve("theirs"));
    Launch.Result change = Launch.command("chown", "12345", theirs.toString()).run();
    assumeTrue(change.exitCode() == 0, "only root can give a folder away");
    load("-Dcartwheel.tmpdir=" + theirs).run().assertFailure().assertPrinted("another user owns");
  }

  @Test
  void theJarAndTheFolderMayHaveAnyName() {
    String script =
        "export LC_ALL=C.UTF-8"
            + ODD_FOLDER
            + "cp \"$JAR\" \"$odd\"; cd \"$odd\"; CARTWHEEL_TMPDIR=$odd \"$@\"; echo left: *; rm -r"
            + " \"$odd\"";
    Runs.script(folder, script, Launch.javaJar(Path.of("mpi.jar")).ranks(2))
        .env("JAR", Project.jar().toString())
        .run()
        .assertSuccess()
        .assertPrinted("All is well")
        .assertPrinted("left: mpi.jar\n");
  }

  @Test
  void aNameThatTheLocaleLacksIsPassedOverOrExplained() {
    String start = "export LC_ALL=C" + ODD_FOLDER;
    Runs.script(folder, start + "TMPDIR=$odd \"$@\"; rmdir \"$odd\"", load("-Djava.io.tmpdir=/x"))
        .run()
        .assertSuccess();
    Runs.script(folder, start + "CARTWHEEL_TMPDIR=$odd \"$@\" || rmdir \"$odd\"", load())
        .run()
        .assertPrinted("set LC_ALL=C.UTF-8");
  }
}
