package cartwheel.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The distribution archive and scripts/install, used as a newcomer would, outside the checkout. */
@Tag("project")
class InstallTest {
  private static final String RING = "examples/gradle-project/src/main/java/ring/Ring.java";

  @TempDir static Path home;
  private static Path unpacked;

  @TempDir Path work;

  @BeforeAll
  static void unpack() throws IOException {
    unpacked = Files.createDirectory(home.resolve("my tools")).toRealPath();
    String name = "build/distributions/cartwheel-" + System.getProperty("test.version") + ".tar.gz";
    Launch.command("tar", "-xf", Project.root().resolve(name).toString(), "--strip-components=1")
        .directory(unpacked)
        .run()
        .assertSuccess();
  }

  @Test
  void archiveCompilesAndRunsAProgramOnEachMpi() throws IOException {
    assertWorks(unpacked);
  }

  @Test
  @Tag("heavy")
  void installFromAFreshCloneOutlivesTheClone() throws IOException {
    Path clone = work.resolve("a clone");
    Path prefix = work.resolve("a prefix");
    Launch.command("git", "clone", Project.root().toUri().toString(), clone.toString())
        .run()
        .assertSuccess();
    Launch.command(clone.resolve("scripts/install").toString(), prefix.toString())
        .env("GRADLE_OPTS", "-Dorg.gradle.daemon=false")
        .timeoutSeconds(1200)
        .run()
        .assertSuccess();
    Launch.command("rm", "-rf", clone.toString()).run().assertSuccess();
    assertWorks(prefix);
  }

  private void assertWorks(Path prefix) throws IOException {
    assertTrue(Files.isRegularFile(prefix.resolve("lib/mpi-junit.jar")));
    assertTrue(Files.isRegularFile(prefix.resolve("share/doc/cartwheel/NOTICE")));
    Files.writeString(work.resolve("Ring.java"), Sources.read(RING));
    // No output: the nullness annotations, which are not shipped, must cause no warning.
    assertEquals(
        "", mpijavac(prefix, "-Xlint:all", "-d", ".", "Ring.java").assertSuccess().output());
    for (InstalledMpi mpi : InstalledMpi.all()) {
      Launch.java("ring.Ring")
          .classPath(prefix.resolve("lib/mpi.jar"), work)
          .on(mpi)
          .ranks(2)
          .run()
          .assertSuccess()
          .assertPrinted("rank 0 got 10");
    }
  }

  @Test
  void jarWorksAsAModule() throws IOException {
    Files.writeString(work.resolve("Ring.java"), Sources.read(RING));
    Files.writeString(work.resolve("module-info.java"), "module ring { requires mpi; }");
    String jar = unpacked.resolve("lib/mpi.jar").toString();
    mpijavac(unpacked, "-p", jar, "-d", "out", "module-info.java", "Ring.java").assertSuccess();
    Launch.java("--module=ring/ring.Ring")
        .jvmArgs("-p", jar + ":" + work.resolve("out"), "--enable-native-access=mpi")
        .classPath()
        .ranks(2)
        .run()
        .assertSuccess()
        .assertPrinted("rank 0 got 10");
  }

  @Test
  void mpijavacKeepsTheUsersClassPath() {
    String start = "javac -cp " + unpacked.toString().replace(" ", "\\ ") + "/lib/mpi.jar:";
    for (String option : List.of("-cp", "-classpath", "--class-path")) {
      mpijavac(unpacked, "--showme", option, "a.jar", "A.java")
          .assertPrinted(start + "a.jar A.java");
    }
    mpijavac(unpacked, "--class-path=a.jar", "--showme").assertPrinted(start + "a.jar\n");
    mpijavac(unpacked, "--showme", "A.java").assertSuccess().assertPrinted(start + ". A.java");
    Launch.command(unpacked.resolve("bin/mpijavac").toString(), "--showme")
        .env("CLASSPATH", "b.jar")
        .run()
        .assertPrinted(start + "b.jar\n");
    mpijavac(unpacked, "A.java", "-cp").assertFailure().assertPrinted("needs a class path");
  }

  @Test
  void mpijavacShowsHelpsAndFails() throws IOException {
    Files.writeString(work.resolve("A.java"), "class A { mpi.Comm comm; }");
    mpijavac(unpacked, "--showme", "A.java").assertSuccess();
    assertFalse(Files.exists(work.resolve("A.class")));
    mpijavac(unpacked, "--verbose", "A.java").assertSuccess().assertPrinted("javac -cp");
    assertTrue(Files.exists(work.resolve("A.class")));
    mpijavac(unpacked, "--help").assertSuccess().assertPrinted("--showme");
    mpijavac(unpacked, "Missing.java").assertFailure().assertPrinted("Missing.java");
  }

  @Test
  void mpijavacFindsItsJarThroughALink() throws IOException {
    Path bin = Files.createDirectory(work.resolve("bin"));
    Files.createSymbolicLink(bin.resolve("mpijavac"), unpacked.resolve("bin/mpijavac"));
    mpijavac(work, "--help").assertPrinted(unpacked.resolve("lib/mpi.jar").toString());
  }

  private Launch.Result mpijavac(Path prefix, String... args) {
    return Launch.command(prefix.resolve("bin/mpijavac").toString(), args)
        .withoutEnv("CLASSPATH")
        .directory(work)
        .run();
  }
}
