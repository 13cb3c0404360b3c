package cartwheel.mpj;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import mpi.MPI;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways to start a program, from an installed prefix. */
@Tag("project")
class StarterTest {
  private static final Path HOME = Project.root().resolve("build/install/cartwheel");
  private static final String CLASSES =
      Project.root().resolve("build/classes/java/mpjTest").toString();
  private static final String SHOW = Show.class.getName();

  @TempDir Path work;

  static final class Show {
    public static void main(String[] args) {
      String[] own = MPI.Init(args);
      String place = System.getProperty("place", "") + Files.exists(Path.of("here"));
      System.out.println(
          MPI.COMM_WORLD.Rank() + " " + Arrays.toString(args) + Arrays.toString(own) + " " + place);
      MPI.Finalize();
      if (Arrays.asList(own).contains("throw")) {
        throw new IllegalStateException("a bug of the program's");
      }
    }
  }

  private Launch.Result mpjrun(String... args) {
    return run(
        Launch.command(HOME.resolve("bin/mpjrun.sh").toString(), args)
            .env("CARTWHEEL_MPI", InstalledMpi.underTest().family()));
  }

  private Launch.Result run(Launch launch) {
    return launch
        .withoutEnv("CLASSPATH")
        .env("CARTWHEEL_CACHE", Project.root().resolve("build/cache").toString())
        .directory(work)
        .run();
  }

  @Test
  void scriptPassesThreeArgumentsFirst() {
    assertEquals(
        Set.of(
            "0 [0, 2, smpdev, a b, -np][a b, -np] false",
            "1 [1, 2, smpdev, a b, -np][a b, -np] false"),
        Set.copyOf(mpjrun("-np", "2", "-cp", CLASSES, SHOW, "a b", "-np").assertSuccess().lines()));
  }

  @Test
  void starterJarTakesWhatAnIdeAddsAndTheFlagsOfDaemons() throws IOException {
    Files.writeString(work.resolve("hosts"), "localhost\r\n# spare\r\n127.0.0.1\r\n");
    Path folder = Files.createDirectory(work.resolve("folder"));
    Files.createFile(folder.resolve("here"));
    String line =
        "-np 2 -dev niodev -machinesfile hosts -dport 10000 -src -wdir folder"
            + " -javaagent:/ide/lib/idea_rt.jar=1:/ide/bin -Xmx99m -Dplace=there: -classpath";
    List<String> words = new ArrayList<>(List.of(line.split(" ", -1)));
    words.addAll(List.of(CLASSES, SHOW));
    assertEquals(
        Set.of(
            "Cartwheel: no daemon is needed, so ignoring -dport 10000 -src",
            "0 [0, 2, niodev][] there:true",
            "1 [1, 2, niodev][] there:true"),
        Set.copyOf(
            run(Launch.javaJar(HOME.resolve("lib/starter.jar"), words.toArray(new String[0])))
                .assertSuccess()
                .lines()));
  }

  @Test
  void bundledJarRunsTheExampleFromItsSource() {
    String source = Project.root().resolve("examples/mpj/MatrixProduct.java").toString();
    run(Launch.javaJar(HOME.resolve("lib/mpj-bundled.jar"), "-np", "3", source, "100"))
        .assertSuccess()
        .assertPrinted("add up to " + 5050L * 5050 * 100);
  }

  @Test
  void programInAJarFailsTheLauncherByThrowing() {
    String tool = Path.of(System.getProperty("java.home"), "bin", "jar").toString();
    run(Launch.command(tool, "cfe", "show.jar", SHOW, "-C", CLASSES, "cartwheel")).assertSuccess();
    mpjrun("-dev", "native", "-np", "2", "-jar", "show.jar", "throw")
        .assertFailure()
        .assertPrinted(", 2, native, throw][throw]")
        .assertPrinted("a bug of the program's");
  }

  @Test
  void badCommandLinesAreExplained() {
    mpjrun("-dev", "fast", "Main").assertFailure().assertPrinted("-dev fast is none of multicore");
    mpjrun("-np", "2")
        .assertFailure()
        .assertPrinted("name a program")
        .assertPrinted("usage: mpjrun.sh");
    mpjrun("-machinesfile", "none", "Main")
        .assertFailure()
        .assertPrinted("cannot read the host file");
  }

  @Test
  void bothSpellingsOnOneClassPathGetAMessage() {
    Path mpi = HOME.resolve("lib/mpi.jar");
    Path mpj = HOME.resolve("lib/mpj.jar");
    for (List<Path> jars : List.of(List.of(mpi, mpj), List.of(mpj, mpi))) {
      run(Launch.java(Show.class).classPath(jars.get(0), jars.get(1), Path.of(CLASSES)))
          .assertFailure()
          .assertPrinted("MPI.Init: both mpi.jar and mpj.jar are on the class path");
    }
  }
}
