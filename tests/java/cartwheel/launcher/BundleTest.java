package cartwheel.launcher;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The MPI inside mpi-bundled.jar, and its cache. */
@Tag("project")
class BundleTest {
  private static final String LIBRARY = Ranks.Library.class.getName();

  @TempDir static Path home;
  @TempDir Path folder;

  private static Launch withoutMpi(Launch launch, Path home) {
    return Jobs.asUser(launch)
        .env("PATH", "/absent")
        .env("HOME", home.toString())
        .withoutEnv("XDG_CACHE_HOME")
        .withoutEnv("LD_LIBRARY_PATH");
  }

  private static Launch bundled(String... args) {
    return withoutMpi(Launch.javaJar(Project.bundledJar(), args), home);
  }

  private static Launch alone(Path home) {
    Launch program = Launch.java(LIBRARY).classPath(Project.bundledJar(), Path.of(Jobs.CLASSES));
    return withoutMpi(program, home);
  }

  private static Path libraryOf(Launch.Result result) {
    return Path.of(result.assertSuccess().output().replaceAll("(?s).*\\((/.*)\\).*", "$1"));
  }

  @Test
  void theFirstProgramRunsFromSourceWithNoCompilerAndSpacesInEveryPath() throws IOException {
    Path spaced = Files.createDirectory(folder.resolve("my things"));
    Files.writeString(spaced.resolve("Main.java"), Jobs.firstProgram());
    Path jar = Files.copy(Project.bundledJar(), spaced.resolve("mpi-bundled.jar"));
    Launch.Result result =
        withoutMpi(Launch.javaJar(jar, "-np", "4", "Main.java"), spaced)
            .jvmArgs("--limit-modules=java.base,java.management")
            .directory(spaced)
            .run()
            .assertSuccess()
            .assertPrinted("rank 3 heard from rank 2");
    assertEquals(4, result.lines().size(), result::toString);
  }

  @Test
  void itSpawnsAndOpensPorts() {
    bundled("-np", "2", "-cp", Jobs.CLASSES, Ranks.Spawner.class.getName())
        .run()
        .assertSuccess()
        .assertPrinted("met 1")
        .assertPrinted("met 2");
  }

  /** Ranks that spin instead of giving way would take far longer than the time limit. */
  @Test
  void manyRanksShareOneCore() {
    Launch job = bundled("-np", "6", "-cp", Jobs.CLASSES, Ranks.Barriers.class.getName());
    List<String> words = new ArrayList<>(List.of("-c", "0"));
    words.addAll(job.commandLine());
    Launch pinned = Launch.command("taskset", words.toArray(new String[0]));
    withoutMpi(pinned, home).run().assertSuccess();
  }

  @Test
  void underASitesLauncherItUsesTheSitesMpi() {
    for (InstalledMpi mpi : InstalledMpi.all()) {
      Launch.javaJar(Project.bundledJar(), "-cp", Jobs.CLASSES, LIBRARY, "a b")
          .env("CARTWHEEL_CACHE", "/dev/null/unusable")
          .on(mpi)
          .ranks(2)
          .run()
          .assertSuccess()
          .assertPrinted("2 ranks on ")
          .assertPrinted(" " + mpi.version() + " (")
          .assertPrinted("[a b]");
    }
  }

  @Test
  void theCacheSurvivesARaceAndIsCompletedAfterAKill() throws IOException {
    Path library;
    try (Launch.Running first = alone(folder).start();
        Launch.Running second = alone(folder).start()) {
      library = libraryOf(first.finish());
      assertEquals(library, libraryOf(second.finish()));
    }
    assertTrue(library.startsWith(folder.toRealPath().resolve(".cache")), library::toString);
    Object unpacked = Files.getAttribute(library, "unix:ino");
    alone(folder).run().assertSuccess();
    assertEquals(unpacked, Files.getAttribute(library, "unix:ino"), "it is unpacked once");

    Path partial = library.getParent().resolveSibling("partial");
    Files.move(library, partial);
    assertEquals(library, libraryOf(alone(folder).run()));
    assertFalse(Files.exists(partial));
  }

  @Test
  void aCacheThatOthersControlIsPassedOver() throws IOException {
    Object user = Files.getAttribute(folder, "unix:uid");
    Path planted = Files.createDirectory(folder.resolve("cartwheel-cache-" + user));
    Launch program = alone(folder).env("CARTWHEEL_CACHE", folder.toString());
    Files.setPosixFilePermissions(planted, PosixFilePermissions.fromString("rwxrwxrwx"));
    program.run().assertFailure().assertPrinted("other users can reach into");
    assertEquals(List.of(), Jobs.list(planted));

    assumeTrue(user.equals(0), "only root can give a folder away");
    Files.setPosixFilePermissions(planted, PosixFilePermissions.fromString("rwx------"));
    Files.setAttribute(planted, "unix:uid", 4242);
    program.run().assertFailure().assertPrinted("another user owns");
    assertEquals(List.of(), Jobs.list(planted));
  }

  @Test
  void withAnUnusableHomeTheCacheIsAmongTheTemporaryFiles() throws IOException {
    Path readOnly = Files.createDirectory(folder.resolve("home"));
    // Permissions would not stop root, but a file in the way does.
    Files.createFile(readOnly.resolve(".cache"));
    Launch program = alone(readOnly).jvmArgs("-Djava.io.tmpdir=" + folder);
    assertEquals(folder.toRealPath(), libraryOf(program.run()).resolve("../../../..").normalize());
  }
}
