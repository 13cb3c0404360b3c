package mpi.internal;

import mpi.internal.bridge.Codes.Choice;
import mpi.internal.bridge.Mailbox;
import mpi.internal.bridge.Pinning;
import mpi.internal.loader.Loader;
import mpi.internal.loader.Settings;
import mpi.internal.natives.CommNatives;
import mpi.internal.natives.EnvironmentNatives;
import mpi.internal.natives.PointNatives;
import mpi.internal.profile.Profile;
import org.jspecify.annotations.Nullable;

/** Starts and ends MPI. */
public final class Lifecycle {
  private static final long DEFAULT_STAGING_CAP = 256L << 20;
  private static final long DEFAULT_WARNING_SECONDS = 60;

  private static volatile boolean running;
  private static volatile boolean isPaused;
  private static volatile @Nullable Thread mainThread;
  private static volatile boolean callsMayOverlap;
  private static int threadLevel;

  private Lifecycle() {}

  public static synchronized int start(int required) {
    checkOneSpelling();
    long stagingCap;
    boolean checkCollectives;
    boolean watches;
    long warningSeconds;
    int givesWay;
    try {
      stagingCap = Settings.bytes("staging.cap", DEFAULT_STAGING_CAP);
      checkCollectives = Settings.flag("check.collectives", false);
      Pinning.readSetting();
      watches = Settings.flag("watch", true);
      warningSeconds = Settings.number("wait.warning", DEFAULT_WARNING_SECONDS);
      givesWay = choice(Settings.choice("yield", "auto", "always", "never"));
    } catch (IllegalArgumentException e) {
      throw Failures.raise("ERR_ARG", String.valueOf(e.getMessage()), e);
    }
    threadLevel =
        EnvironmentNatives.init(
            required,
            Loader.mayHaveForeignRanks(),
            stagingCap,
            checkCollectives,
            choice(Pinning.setting()),
            givesWay,
            watches ? new ThreadInspector() : null,
            warningSeconds);
    long world = EnvironmentNatives.predefined("COMM_WORLD");
    int size = CommNatives.size(world);
    callsMayOverlap = threadLevel == EnvironmentNatives.constant("THREAD_MULTIPLE");
    Pinning.configure(callsMayOverlap, size, new ShutdownGuard());
    Mailbox.makeMain();
    Job.setRank(CommNatives.rank(world));
    Thread main = Thread.currentThread();
    main.setUncaughtExceptionHandler(new JobEnder(main.getUncaughtExceptionHandler()));
    mainThread = main;
    running = true;
    String mismatch = Loader.worldMismatch(size);
    if (mismatch != null) {
      // A program that catches this must still not get a result from N copies of rank 0.
      finish();
      throw Failures.raise("ERR_OTHER", mismatch, null);
    }
    Profile.startIfAsked(world);
    return threadLevel;
  }

  private static int choice(String value) {
    return value.equals("auto")
        ? Choice.AUTO
        : value.equals("always") ? Choice.ALWAYS : Choice.NEVER;
  }

  public static void finish() {
    Profile.finish();
    Lookout.without(new Ending());
  }

  public static boolean callsMayOverlap() {
    return callsMayOverlap;
  }

  /** For a spelling whose {@code Finalize} leaves it to the end of the process to end MPI. */
  public static void setPaused(boolean paused) {
    if (paused) {
      Profile.finish();
    }
    isPaused = paused;
    EnvironmentNatives.expectExit(paused);
  }

  /** Whether another program could use MPI now. It would take a message that is left unreceived. */
  public static boolean isAsNew() {
    long world = EnvironmentNatives.predefined("COMM_WORLD");
    return running
        && !isPaused
        && !PointNatives.probe(world, Constants.ANY_SOURCE, Constants.ANY_TAG, false);
  }

  private static void checkOneSpelling() {
    if (isPresent("OpenMpiFace") && isPresent("MpjFace")) {
      throw Failures.raise(
          "ERR_OTHER",
          "both mpi.jar and mpj.jar are on the class path, and both have the package mpi. Keep"
              + " mpj.jar if the program calls COMM_WORLD.Rank(), or mpi.jar if it calls getRank()",
          null);
    }
  }

  private static boolean isPresent(String face) {
    try {
      Class.forName("mpi.internal.face." + face, false, Lifecycle.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException absent) {
      return false;
    }
  }

  public static boolean isRunning() {
    return running;
  }

  /** For calls that Java answers by itself. */
  public static void checkRunning() {
    if (!running) {
      EnvironmentNatives.checkRunning();
    }
  }

  public static int threadLevel() {
    checkRunning();
    return threadLevel;
  }

  public static boolean isMainThread() {
    checkRunning();
    return Thread.currentThread().equals(mainThread);
  }

  /** No lambda, since the first costs a program milliseconds. */
  private static final class Ending implements Runnable {
    @Override
    public void run() {
      EnvironmentNatives.finish();
      running = false;
    }
  }

  /** Makes sure that a signal ends the process even if its shutdown hooks need a collection. */
  private static final class ShutdownGuard implements Runnable {
    private static final long GRACE_MILLIS = 5000;

    @Override
    public void run() {
      EnvironmentNatives.exitIfStillPinned(GRACE_MILLIS);
    }
  }

  /** The other ranks would wait for ever for one whose main thread has died. */
  private static final class JobEnder implements Thread.UncaughtExceptionHandler {
    private final Thread.@Nullable UncaughtExceptionHandler earlier;

    /** A thread without a handler reports its group. */
    JobEnder(Thread.UncaughtExceptionHandler own) {
      earlier = own instanceof ThreadGroup ? null : own;
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
      Thread.UncaughtExceptionHandler programs =
          earlier == null ? Thread.getDefaultUncaughtExceptionHandler() : earlier;
      try {
        if (programs != null) {
          programs.uncaughtException(thread, thrown);
        }
      } finally {
        Job.abort("has an uncaught exception in thread \"" + thread.getName() + "\"", thrown, 1);
      }
    }
  }
}
