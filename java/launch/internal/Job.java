package mpi.launch.internal;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import mpi.internal.loader.NativeLibraries;
import mpi.internal.loader.Platform;
import org.jspecify.annotations.Nullable;

/** A running job. Nothing of it outlives {@link #close} or this JVM. */
public final class Job implements AutoCloseable {
  /** See {@link Plan#logFolder}. */
  public static final String LAUNCHER_LOG = "launcher.log";

  /** See {@link Plan#logFolder}. */
  public static final String LOG_VARIABLE = "CARTWHEEL_RANK_LOG";

  /** The file in which each rank that fails notes its number and status. */
  static final String FAILURES = "failures";

  /** A shell reports a death by a signal as this plus the signal's number. */
  private static final int SIGNALLED = 128;

  private static final Duration POLL = Duration.ofMillis(250);

  /** How long the other ranks have to end by themselves after one has failed. */
  private static final Duration LAST_WORDS = Duration.ofSeconds(2);

  private final Plan plan;
  private final JobFolder folder;
  private final Pipes pipes;
  private final Keeper keeper;
  private @Nullable Process launcher;
  private @Nullable Long failureSeen;
  private boolean closed;

  private Job(Plan plan, Mpirun mpirun) throws IOException {
    this.plan = plan;
    folder = new JobFolder(mpirun);
    pipes = new Pipes(plan);
    keeper = new Keeper(folder, pipes.names());
  }

  /** Starts a job. The plan becomes the job's own. */
  public static Job start(Plan plan) throws LaunchException, IOException {
    Platform.requireUnix();
    Mpirun mpirun = Mpirun.find(plan);
    Job job = new Job(plan, mpirun);
    boolean started = false;
    try {
      job.launch(mpirun);
      started = true;
      return job;
    } finally {
      if (!started) {
        job.close();
      }
    }
  }

  private void launch(Mpirun mpirun) throws LaunchException, IOException {
    String source = plan.program;
    boolean ranksCompile = Program.isSource(plan) && !plan.isOnThisHost();
    Program.prepare(plan, folder.path);
    if (ranksCompile) {
      // The other hosts cannot see the classes, which have only shown that there is no error.
      plan.classPath.remove(0);
      plan.program = new File(source).getAbsolutePath();
    }
    if (plan.isOnThisHost()) {
      plan.jvmOptions.addAll(
          0, NativeLibraries.unpackForRanks(folder.path, mpirun.family, mpirun.bundle != null));
    }
    ProcessBuilder process = MpirunProcess.of(plan, mpirun, folder);
    keeper.awaitPipes();
    if (plan.logFolder != null) {
      process.redirectErrorStream(true);
      process.redirectOutput(plan.logFolder.resolve(LAUNCHER_LOG).toFile());
    }
    boolean launcherReads = plan.logFolder == null && !plan.isOnThisHost();
    process.redirectInput(launcherReads ? Redirect.INHERIT : Redirect.from(new File("/dev/null")));
    Process started = process.start();
    launcher = started;
    keeper.watch(started);
    if (plan.logFolder == null) {
      pipes.joinLauncher(started, launcherReads && !mpirun.family.equals(Mpirun.OPEN_MPI));
      if (plan.isOnThisHost()) {
        pipes.joinRanks(folder.path);
      }
    }
  }

  /** Returns whether the job has ended within the limit. */
  public boolean waitFor(Duration limit) throws InterruptedException {
    long start = System.nanoTime();
    for (long left = limit.toNanos(); ; left = limit.toNanos() - (System.nanoTime() - start)) {
      if (launcher().waitFor(Math.min(left, POLL.toNanos()), TimeUnit.NANOSECONDS)) {
        return true;
      }
      endIfRankHasFailed();
      if (left <= 0) {
        return false;
      }
    }
  }

  /** MPICH's launcher lets the others wait for ever for a rank that dies before {@code Init}. */
  private void endIfRankHasFailed() {
    if (failureSeen == null && folder.path.resolve(FAILURES).toFile().length() > 0) {
      failureSeen = System.nanoTime();
    } else if (failureSeen != null && System.nanoTime() - failureSeen > LAST_WORDS.toNanos()) {
      // Not Process.destroy, which would close the launcher's outputs.
      launcher().toHandle().destroy();
    }
  }

  /** Waits for the job, stops it if this JVM is told to stop, and returns its status. */
  int runToEnd() throws IOException, InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Stopper());
    waitFor(Duration.ofNanos(Long.MAX_VALUE));
    int status;
    String failure;
    synchronized (this) {
      status = status();
      failure = failure();
      close();
    }
    if (!failure.isEmpty()) {
      System.err.println("Cartwheel: " + failure);
    }
    return status;
  }

  /**
   * Returns the status of the first rank that failed, or else the launcher's. MPICH's launcher
   * would mix in those of the ranks that it has killed. The job must have ended.
   */
  public int status() throws IOException {
    List<String> first = firstFailure();
    return first.isEmpty() ? launcher().exitValue() : Integer.parseInt(first.get(1));
  }

  /** Says which rank failed first, or nothing. */
  public String failure() throws IOException {
    List<String> first = firstFailure();
    if (first.isEmpty()) {
      return "";
    }
    int status = Integer.parseInt(first.get(1));
    String cause = status == SIGNALLED + 9 ? ", as when it is killed or memory runs out" : "";
    return "rank " + first.get(0) + " exited with status " + status + cause;
  }

  private List<String> firstFailure() throws IOException {
    Path file = folder.path.resolve(FAILURES);
    List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
    return lines.isEmpty() ? List.of() : List.of(lines.get(0).split(" ", 2));
  }

  private Process launcher() {
    return Objects.requireNonNull(launcher);
  }

  /** Stops whatever still runs, removes the job's files, and passes on the last of its output. */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      keeper.clearUp(launcher);
      pipes.drain();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private final class Stopper extends Thread {
    @Override
    public void run() {
      close();
    }
  }
}
