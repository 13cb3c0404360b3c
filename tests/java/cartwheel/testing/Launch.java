package cartwheel.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import mpi.junit.internal.JniWarnings;
import mpi.junit.internal.JobSpec;
import mpi.launch.internal.Jvm;

/** Runs a whole program, with or without a launcher, under a time limit, and leaves no process. */
public final class Launch {
  private final boolean isJava;
  private final List<String> program = new ArrayList<>();
  private final List<String> jvmArgs = new ArrayList<>();
  private final List<String> launcherArgs = new ArrayList<>();
  private final List<Launch> otherPrograms = new ArrayList<>();
  private final ProcessBuilder process = new ProcessBuilder();
  private List<Path> classPath = Project.classPath();
  private InstalledMpi mpi = InstalledMpi.underTest();
  private Duration limit = Duration.ofSeconds(90);
  private int ranks;

  private Launch(boolean isJava, List<String> start, String... args) {
    this.isJava = isJava;
    program.addAll(start);
    program.addAll(List.of(args));
  }

  public static Launch java(Class<?> main, String... args) {
    return java(main.getName(), args);
  }

  public static Launch java(String mainClass, String... args) {
    return new Launch(true, List.of(mainClass), args);
  }

  public static Launch javaJar(Path jar, String... args) {
    return new Launch(true, List.of("-jar", jar.toString()), args).classPath();
  }

  public static Launch command(String program, String... args) {
    return new Launch(false, List.of(program), args);
  }

  /** Runs the program under the launcher. Without this it runs by itself. */
  public Launch ranks(int ranks) {
    this.ranks = ranks;
    return this;
  }

  public Launch jvmArgs(String... args) {
    jvmArgs.addAll(List.of(args));
    return this;
  }

  public Launch launcherArgs(String... args) {
    launcherArgs.addAll(List.of(args));
    return this;
  }

  public Launch env(String name, String value) {
    process.environment().put(name, value);
    return this;
  }

  public Launch withoutEnv(String name) {
    process.environment().remove(name);
    return this;
  }

  /** Replaces the class path, which is the tests' own by default. */
  public Launch classPath(Path... entries) {
    classPath = List.of(entries);
    return this;
  }

  public Launch directory(Path directory) {
    process.directory(directory.toFile());
    return this;
  }

  public Launch timeoutSeconds(int seconds) {
    limit = Duration.ofSeconds(seconds);
    return this;
  }

  /** Uses another launcher than that of the MPI under test. */
  public Launch on(InstalledMpi mpi) {
    this.mpi = mpi;
    return this;
  }

  /** Adds the ranks of another program to this job. The environment is this one's. */
  public Launch and(Launch other) {
    otherPrograms.add(other);
    return this;
  }

  /** The words that {@link #run} executes. */
  public List<String> commandLine() {
    if (ranks == 0) {
      return programWords();
    }
    List<String> words = new ArrayList<>(mpi.launcher());
    words.addAll(launcherArgs);
    addRanksTo(words);
    for (Launch other : otherPrograms) {
      words.add(":");
      other.addRanksTo(words);
    }
    return words;
  }

  private void addRanksTo(List<String> words) {
    words.addAll(List.of("-n", String.valueOf(Math.max(ranks, 1))));
    words.addAll(programWords());
  }

  private List<String> programWords() {
    List<String> words = new ArrayList<>();
    if (isJava) {
      words.addAll(List.of(JobSpec.java(), "-ea"));
      words.addAll(Jvm.nativeAccess());
      words.addAll(JobSpec.words(Project.property("cartwheel.junit.jvm.args")));
      if (!classPath.equals(Project.classPath())) {
        // With an archive made for another class path, the JVM would not even use its own.
        words.removeIf(word -> word.startsWith("-XX:SharedArchiveFile="));
      }
      words.addAll(jvmArgs);
      if (!classPath.isEmpty()) {
        words.add("-cp");
        words.add(
            classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
      }
    }
    words.addAll(program);
    return words;
  }

  /** Runs to the end. Outlasting the time limit, or a warning from -Xcheck:jni, fails the test. */
  public Result run() {
    try (Running running = start()) {
      return running.finish();
    }
  }

  public Running start() {
    return unchecked(() -> new Running(process.command(commandLine()), limit));
  }

  private interface Step<T> {
    T take() throws IOException, InterruptedException;
  }

  private static <T> T unchecked(Step<T> step) {
    try {
      return step.take();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /** A program that has been started. Closing it ends all of its processes. */
  public static final class Running implements AutoCloseable {
    private final Path log = Files.createTempFile("launch", ".log");
    private final ProcessTree processes;
    private final Duration limit;
    private final long deadline;

    private Running(ProcessBuilder process, Duration limit) throws IOException {
      this.limit = limit;
      deadline = System.nanoTime() + limit.toNanos();
      processes = ProcessTree.start(process, log);
    }

    /** Both outputs so far. */
    public String output() {
      return unchecked(() -> new String(Files.readAllBytes(log), UTF_8));
    }

    public Running awaitOutput(String text) {
      while (!output().contains(text)) {
        boolean ended = unchecked(() -> processes.waitFor(Duration.ofMillis(50)));
        if ((ended || timeLeft().isNegative()) && !output().contains(text)) {
          throw new AssertionError("never printed '" + text + "':\n" + output());
        }
      }
      return this;
    }

    /** The processes that the program has started and that still run. */
    public List<ProcessHandle> descendants() {
      List<ProcessHandle> running = new ArrayList<>(processes.observe());
      running.remove(process());
      return running;
    }

    /** The launcher, or the program if it has none. */
    public ProcessHandle process() {
      return processes.root();
    }

    public Result finish() {
      if (!unchecked(() -> processes.waitFor(timeLeft()))) {
        throw new AssertionError("did not end within " + limit.toSeconds() + " s:\n" + output());
      }
      List<ProcessHandle> leftovers = processes.survivors();
      String output = output();
      JniWarnings.assertNone(output);
      return new Result(processes.exitCode(), output, leftovers);
    }

    private Duration timeLeft() {
      return Duration.ofNanos(deadline - System.nanoTime());
    }

    @Override
    public void close() {
      processes.close();
      unchecked(() -> Files.deleteIfExists(log));
    }
  }

  /** How a program ended. */
  public static final class Result {
    private final int exitCode;
    private final String output;
    private final List<ProcessHandle> leftovers;

    private Result(int exitCode, String output, List<ProcessHandle> leftovers) {
      this.exitCode = exitCode;
      this.output = output;
      this.leftovers = leftovers;
    }

    public int exitCode() {
      return exitCode;
    }

    /** Standard output and standard error together. */
    public String output() {
      return output;
    }

    public List<String> lines() {
      return output.lines().collect(Collectors.toList());
    }

    /** The processes that outlived the program. They have been ended since. */
    public List<ProcessHandle> leftovers() {
      return leftovers;
    }

    public Result assertSuccess() {
      assertEquals(0, exitCode, this::toString);
      return this;
    }

    public Result assertFailure() {
      assertNotEquals(0, exitCode, this::toString);
      return this;
    }

    public Result assertPrinted(String text) {
      assertTrue(output.contains(text), () -> "expected '" + text + "' from " + this);
      return this;
    }

    /** As {@link #assertPrinted}, where {@code *} stands for anything within a line. */
    public void assertPrintedLike(String text) {
      Pattern pattern = Pattern.compile(Pattern.quote(text).replace("*", "\\E.*\\Q"));
      assertTrue(pattern.matcher(output).find(), () -> "expected '" + text + "' from " + this);
    }

    @Override
    public String toString() {
      return "exit code " + exitCode + ", output:\n" + output;
    }
  }
}
