package mpi.junit.internal;

import java.io.File;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import mpi.junit.MpiTest;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;

/** How a job is started. Tests with equal specifications can share one. */
public final class JobSpec {
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|\\S+");

  final int ranks;
  final MpiTest.Threads threads;
  final List<String> launcher;
  final List<String> jvmArgs = new ArrayList<>();

  JobSpec(MpiTest wanted, ExtensionContext test) {
    if (wanted.ranks() < 1 || wanted.timeoutSeconds() < 1) {
      throw new ExtensionConfigurationException(
          "ranks and timeoutSeconds must be at least 1: " + wanted);
    }
    ranks = wanted.ranks();
    threads = wanted.threads();
    launcher = words(setting(test, "cartwheel.junit.launcher").orElse("mpirun"));

    Class<?> testClass = test.getRequiredTestClass();
    jvmArgs.addAll(nativeAccess());
    jvmArgs.add(testClass.desiredAssertionStatus() ? "-ea" : "-da");
    jvmArgs.addAll(words(setting(test, "cartwheel.junit.jvm.args").orElse("")));
    jvmArgs.addAll(List.of(wanted.jvmArgs()));
    jvmArgs.addAll(List.of("-cp", classPath(testClass)));
  }

  /** Returns the {@code java} command of this JVM. */
  public static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  /** Returns the argument that lets the class path load native code, if this JDK knows it. */
  public static List<String> nativeAccess() {
    return Runtime.version().feature() < 17
        ? List.of()
        : List.of("--enable-native-access=ALL-UNNAMED");
  }

  /** Splits a setting at white space that is not in double quotes. */
  public static List<String> words(String text) {
    return WORD.matcher(text)
        .results()
        .map(word -> word.group(word.group(1) == null ? 0 : 1))
        .collect(Collectors.toList());
  }

  private static Optional<String> setting(ExtensionContext test, String name) {
    String variable = name.toUpperCase(Locale.ROOT).replace('.', '_');
    return test.getConfigurationParameter(name)
        .or(() -> Optional.ofNullable(System.getenv(variable)))
        .filter(value -> !value.isBlank());
  }

  /** Build tools give the tests' classes as a class path, a module path or a class loader. */
  private static String classPath(Class<?> testClass) {
    Set<String> entries = new LinkedHashSet<>();
    for (String property :
        List.of("surefire.test.class.path", "java.class.path", "jdk.module.path")) {
      entries.addAll(List.of(System.getProperty(property, "").split(File.pathSeparator)));
    }
    for (ClassLoader at = testClass.getClassLoader(); at != null; at = at.getParent()) {
      if (at instanceof URLClassLoader) {
        for (URL url : ((URLClassLoader) at).getURLs()) {
          entries.add(file(url));
        }
      }
    }
    entries.remove("");
    return String.join(File.pathSeparator, entries);
  }

  private static String file(URL url) {
    try {
      return url.getProtocol().equals("file") ? Path.of(url.toURI()).toString() : "";
    } catch (URISyntaxException notEscaped) {
      return url.getPath();
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JobSpec && parts().equals(((JobSpec) other).parts());
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(parts());
  }

  private List<Object> parts() {
    return List.of(ranks, threads, launcher, jvmArgs);
  }
}
