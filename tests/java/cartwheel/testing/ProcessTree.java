package cartwheel.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** A process and all that it starts, none of which outlives {@link #close} or this JVM. */
public final class ProcessTree implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration EXIT_POLL = Duration.ofMillis(10);
  private static final Duration EXIT_LIMIT = Duration.ofSeconds(3);

  private final Process root;
  private final Process watchdog;

  /** Remembered, because a process whose parent has died is no longer a descendant. */
  private final Set<ProcessHandle> seen = new LinkedHashSet<>();

  private ProcessTree(Process root) throws IOException {
    this.root = root;
    seen.add(root.toHandle());
    // Its input ends when this JVM does, even by SIGKILL, which no shutdown hook would see.
    watchdog = new ProcessBuilder("/bin/sh", "-c", "read -r line || kill " + root.pid()).start();
  }

  /** Starts a process with no input, and with both of its outputs going to a file. */
  public static ProcessTree start(ProcessBuilder process, Path output) throws IOException {
    return new ProcessTree(
        process
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start());
  }

  /** Returns the process that was started. */
  public ProcessHandle root() {
    return root.toHandle();
  }

  /** Notes the processes that exist now, and returns all that still run. */
  public List<ProcessHandle> observe() {
    if (root.isAlive()) {
      root.descendants().forEach(seen::add);
    }
    return seen.stream().filter(ProcessTree::isRunning).collect(Collectors.toList());
  }

  /** Returns whether the root has exited within the limit. */
  public boolean waitFor(Duration limit) throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    do {
      observe();
      long wait = Math.min(POLL.toNanos(), deadline - System.nanoTime());
      if (root.waitFor(wait, TimeUnit.NANOSECONDS)) {
        return true;
      }
    } while (System.nanoTime() - deadline < 0);
    return false;
  }

  /** Returns the exit code of the root, which must have exited. */
  public int exitCode() {
    return root.exitValue();
  }

  /** Gives the processes a moment to exit, and returns those that did not. */
  public List<ProcessHandle> survivors() {
    long deadline = System.nanoTime() + EXIT_LIMIT.toNanos();
    List<ProcessHandle> running = observe();
    while (!running.isEmpty() && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(EXIT_POLL.toNanos());
      running = observe();
    }
    return running;
  }

  /** A zombie counts as alive for Java, and a container may have nobody to reap it. */
  public static boolean isRunning(ProcessHandle process) {
    try {
      Path stat = Path.of("/proc", String.valueOf(process.pid()), "stat");
      return process.isAlive() && !Files.readString(stat, ISO_8859_1).contains(") Z ");
    } catch (IOException gone) {
      return process.isAlive();
    }
  }

  /** Ends every process. The root is asked first, so that a launcher removes its files. */
  @Override
  public void close() {
    observe();
    if (root.isAlive()) {
      root.destroy();
      survivors();
    }
    observe().forEach(ProcessHandle::destroyForcibly);
    survivors();
    watchdog.destroyForcibly();
  }
}
