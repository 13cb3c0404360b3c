package mpi.junit.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import mpi.junit.MpiTest;
import mpi.launch.internal.ClassPath;
import mpi.launch.internal.Jvm;
import mpi.launch.internal.LaunchException;
import mpi.launch.internal.Plan;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;

/** How a job is started. Tests with equal specifications can share one. */
public final class JobSpec {
  static final String SECRET_VARIABLE = "CARTWHEEL_JUNIT_SECRET";

  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|\\S+");

  final int ranks;
  final MpiTest.Threads threads;
  private final List<String> launcher;
  private final List<String> jvmArgs = new ArrayList<>();
  private final List<String> classPath;

  JobSpec(MpiTest wanted, ExtensionContext test) {
    if (wanted.ranks() < 1 || wanted.timeoutSeconds() < 1) {
      throw new ExtensionConfigurationException(
          "ranks and timeoutSeconds must be at least 1: " + wanted);
    }
    ranks = wanted.ranks();
    threads = wanted.threads();
    launcher = words(setting(test, "cartwheel.junit.launcher").orElse(""));

    Class<?> testClass = test.getRequiredTestClass();
    jvmArgs.add(testClass.desiredAssertionStatus() ? "-ea" : "-da");
    jvmArgs.addAll(words(setting(test, "cartwheel.junit.jvm.args").orElse("")));
    jvmArgs.addAll(List.of(wanted.jvmArgs()));
    classPath = ClassPath.seenBy(testClass.getClassLoader());
  }

  /** Starts the ranks, which get the driver's address and port as their arguments. */
  mpi.launch.internal.Job launch(List<String> driver, String secret, Path logFolder)
      throws IOException {
    Plan plan = new Plan();
    plan.ranks = ranks;
    plan.mpirun.addAll(launcher);
    plan.jvmOptions.addAll(jvmArgs);
    plan.classPath.addAll(classPath);
    plan.program = "mpi.junit.internal.RankMain";
    plan.arguments.addAll(driver);
    plan.logFolder = logFolder;
    // Other users can read a command line, but not the environment.
    plan.environment.put(SECRET_VARIABLE, secret);
    plan.environment.put("OMPI_MCA_odls_base_sigkill_timeout", "0");
    try {
      return mpi.launch.internal.Job.start(plan);
    } catch (LaunchException e) {
      throw new IOException(
          e.getMessage() + "\nTo choose the launcher, set cartwheel.junit.launcher.", e);
    }
  }

  /** Returns the {@code java} command of the ranks. */
  public static String java() {
    return Jvm.command();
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

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JobSpec && parts().equals(((JobSpec) other).parts());
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(parts());
  }

  private List<Object> parts() {
    return List.of(ranks, threads, launcher, jvmArgs, classPath);
  }
}
