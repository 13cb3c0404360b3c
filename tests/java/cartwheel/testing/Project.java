package cartwheel.testing;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Where the checkout and the things built from it are. */
public final class Project {
  private Project() {}

  public static Path root() {
    return Path.of(property("test.root"));
  }

  /** The mpi.jar under test. It has every family's library only if the whole jar was built. */
  public static Path jar() {
    return classPath().stream()
        .filter(entry -> entry.endsWith("mpi.jar") || entry.endsWith("mpi-bundled.jar"))
        .findFirst()
        .orElseThrow();
  }

  /** Built for the tests tagged "project". */
  public static Path bundledJar() {
    return jar().resolveSibling("mpi-bundled.jar");
  }

  /** The class path of the tests: the jars, the examples and the tests themselves. */
  public static List<Path> classPath() {
    return Arrays.stream(property("java.class.path").split(File.pathSeparator))
        .map(Path::of)
        .collect(Collectors.toList());
  }

  static String property(String name) {
    return Objects.requireNonNull(System.getProperty(name), name + " is set by the Gradle build");
  }
}
