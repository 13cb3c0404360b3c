package cartwheel.launcher;

import static java.util.stream.Collectors.toList;

import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Starts the launcher as a user does, with none of the variables that the build sets for MPI. */
final class Jobs {
  static final String CLASSES = Project.root().resolve("build/classes/java/test").toString();

  private Jobs() {}

  /** The launcher of the jar under test, with the tests' classes. */
  static Launch launcher(String... args) {
    List<String> words = new ArrayList<>(List.of("-cp", CLASSES));
    words.addAll(List.of(args));
    return onMpiUnderTest(Launch.javaJar(Project.jar(), words.toArray(new String[0])));
  }

  /** Runs a script in which {@code "$@"} is the launcher. */
  static Launch script(String script, Launch launcher, String... shell) {
    List<String> words = new ArrayList<>(List.of(shell));
    words.addAll(List.of("bash", "-c", script, "bash"));
    words.addAll(launcher.commandLine());
    return onMpiUnderTest(Launch.command("env", words.toArray(new String[0])));
  }

  static Launch asUser(Launch launch) {
    System.getenv().keySet().stream()
        .filter(name -> name.matches("(OMPI|PRTE|HYDRA|UCX)_.*|LD_PRELOAD"))
        .forEach(launch::withoutEnv);
    return launch;
  }

  private static Launch onMpiUnderTest(Launch launch) {
    if (!Project.jar().equals(Project.bundledJar())) {
      InstalledMpi mpi = InstalledMpi.underTest();
      launch
          .env("PATH", Path.of(mpi.launcher().get(0)).getParent() + ":" + System.getenv("PATH"))
          .env("CARTWHEEL_MPI", mpi.family());
    }
    return asUser(launch);
  }

  /** The first program in the README. */
  static String firstProgram() throws IOException {
    return Files.readString(Project.root().resolve("README.md"))
        .split("```java\n", 2)[1]
        .split("```", 2)[0];
  }

  static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().collect(toList());
    }
  }
}
