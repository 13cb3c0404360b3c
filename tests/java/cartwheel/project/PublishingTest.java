package cartwheel.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is published to a Maven repository, and the example projects that depend on it. */
@Tag("project")
class PublishingTest {
  private static final Path REPOSITORY = Project.root().resolve("build/maven-repository");
  private static final String USE_REPOSITORY = "-Dmaven.repo.local=" + REPOSITORY;
  private static final String VERSION = System.getProperty("test.version");

  @TempDir Path work;

  private static Path artifact(String name, String suffix) {
    return REPOSITORY.resolve(Path.of("cartwheel", name, VERSION, name + "-" + VERSION + suffix));
  }

  private static String entry(Path jar, String name) throws IOException {
    try (JarFile file = new JarFile(jar.toFile())) {
      assertNotNull(file.getEntry(name), jar + " lacks " + name);
      return new String(file.getInputStream(file.getEntry(name)).readAllBytes(), UTF_8);
    }
  }

  @Test
  void eachArtifactHasSourcesJavadocALicenceAndAModule() throws IOException {
    assertComplete("mpi", "mpi/Comm");
    assertComplete("mpi-junit", "mpi/junit/MpiTest");
    assertComplete("mpi-bundled", "mpi/Comm");
    assertComplete("mpj", "mpi/Cartcomm");
    assertComplete("mpj-bundled", "mpi/Cartcomm");
    assertTrue(Files.readString(artifact("mpj-junit", ".pom")).contains("<artifactId>mpj<"));
    for (String name : List.of("mpi", "mpi-bundled", "mpj", "mpj-bundled")) {
      assertFalse(Files.readString(artifact(name, ".pom")).contains("<dependency>"));
    }
  }

  private static void assertComplete(String name, String someClass) throws IOException {
    entry(artifact(name, "-sources.jar"), someClass + ".java");
    entry(artifact(name, "-javadoc.jar"), someClass + ".html");
    assertTrue(entry(artifact(name, ".jar"), "META-INF/LICENSE").contains("Apache License"));
    assertTrue(Files.readString(artifact(name, ".pom")).contains("Apache-2.0"));

    ModuleDescriptor module =
        ModuleFinder.of(artifact(name, ".jar")).findAll().iterator().next().descriptor();
    assertEquals(
        name.replace("-bundled", "").replace("mpj", "mpi").replace('-', '.') + "@" + VERSION,
        module.toNameAndVersion());
    Set<String> publicPackages =
        module.packages().stream().filter(p -> !p.contains("internal")).collect(Collectors.toSet());
    assertEquals(
        publicPackages,
        module.exports().stream()
            .filter(export -> !export.isQualified())
            .map(ModuleDescriptor.Exports::source)
            .collect(Collectors.toSet()));
  }

  @Test
  void noticeCoversWhatTheJarBundles() throws IOException {
    String notice = entry(artifact("mpi", ".jar"), "META-INF/NOTICE");
    for (String part :
        List.of(
            "  jni ", "  mpi ", "  thiserror ", "vendor/metis/LICENSE", "LESSER GENERAL PUBLIC")) {
      assertTrue(notice.contains(part), part);
    }
    assertFalse(notice.contains("  bindgen "), "a build tool is not bundled");

    Path bundled = artifact("mpi-bundled", ".jar");
    String bundledNotice = entry(bundled, "META-INF/NOTICE-bundled");
    List<String> files =
        entry(bundled, "mpi/internal/bundle/linux-x86_64/index").lines().skip(1).collect(toList());
    assertFalse(files.isEmpty());
    files.forEach(line -> assertTrue(bundledNotice.contains(line.split(" ", 2)[1]), line));
    assertTrue(bundledNotice.contains("Argonne"));
  }

  @Test
  void theBundledJarIsAtMost40Megabytes() throws IOException {
    assumeTrue(Boolean.getBoolean("test.optimised"), "unoptimised libraries are much larger");
    assertTrue(Files.size(artifact("mpi-bundled", ".jar")) <= 40_000_000);
  }

  @Test
  void librariesNameNeitherAnMpiNorAFolder() {
    Launch.command(
            Path.of(System.getProperty("java.home"), "bin", "jar").toString(),
            "xf",
            Project.jar().toString(),
            "mpi/internal/native")
        .directory(work)
        .run()
        .assertSuccess();
    for (InstalledMpi mpi : InstalledMpi.all()) {
      String library = "mpi/internal/native/*/libcartwheel_" + mpi.family() + ".so";
      List<String> links =
          Launch.command("sh", "-c", "readelf -d " + library)
              .directory(work)
              .run()
              .assertPrinted("libc.so")
              .lines();
      links.removeIf(line -> !line.matches(".*(\\[lib(p?mpi|open-)|RPATH|RUNPATH).*"));
      assertEquals(List.of(), links);
    }
  }

  @Test
  void gradleProjectTestsAndRuns() throws IOException {
    String gradle = System.getProperty("test.gradle");
    Launch build =
        Launch.command(gradle, "--no-daemon", USE_REPOSITORY, "test", "mpirun", "-Pranks=3");
    inCopyOf("gradle-project", build).assertPrinted("rank 0 got 20");
    assertOneTestPassed("build/test-results/test/TEST-ring.RingTest.xml");
  }

  @Test
  void mavenProjectTestsAndRuns() throws IOException {
    Launch build = Launch.command("mvn", "-B", USE_REPOSITORY, "test", "exec:exec", "-Dranks=3");
    inCopyOf("maven-project", build).assertPrinted("3 ranks found 3.14159265");
    assertOneTestPassed("target/surefire-reports/TEST-pi.PiTest.xml");
  }

  /** Builds a copy of an example, which must not use the mpirun on the PATH. */
  private Launch.Result inCopyOf(String example, Launch build) throws IOException {
    Path original = Path.of("examples", example);
    for (String file : Sources.under("", original.toString())) {
      Path copy = work.resolve(original.relativize(Path.of(file)));
      Files.createDirectories(copy.getParent());
      Files.writeString(copy, Sources.read(file));
    }
    Path mpirun = Files.createDirectory(work.resolve("bin")).resolve("mpirun");
    Files.writeString(mpirun, "#!/bin/sh\nexit 1\n");
    assertTrue(mpirun.toFile().setExecutable(true));
    return build
        .env("PATH", mpirun.getParent() + ":" + System.getenv("PATH"))
        .env("CARTWHEEL_CACHE", Project.root().resolve("build/cache").toString())
        .env("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
        .directory(work)
        .timeoutSeconds(600)
        .run()
        .assertSuccess();
  }

  private void assertOneTestPassed(String report) throws IOException {
    String xml = Files.readString(work.resolve(report));
    assertTrue(xml.contains("tests=\"1\"") && xml.contains("skipped=\"0\""), xml);
  }
}
