package mpi.internal;

import mpi.internal.bridge.Codes.Choice;
import mpi.internal.bridge.Mailbox;
import mpi.internal.bridge.Pinning;
import mpi.internal.loader.Loader;
import mpi.internal.loader.Settings;
import mpi.internal.natives.EnvironmentNatives;
import mpi.internal.natives.PointNatives;
import mpi.internal.natives.SessionNatives;
import mpi.internal.profile.Profile;
import org.jspecify.annotations.Nullable;

/** Starts and ends MPI, which runs from the first {@code Init} or session on. */
public final class Lifecycle {
  private static final long DEFAULT_STAGING_CAP = 256L << 20;
  private static final long DEFAULT_WARNING_SECONDS = 60;

  /** Whether calls are admitted. */
  private static volatile boolean running;

  /** Whether that is so, and no communicator has ended with a session or with {@code Finalize}. */
  private static volatile boolean keepsAnswers;

  private static volatile boolean isPaused;

  /** Null outside {@code Init} and {@code Finalize}. */
  private static volatile @Nullable Thread mainThread;

  private static volatile boolean callsMayOverlap;
  private static int threadLevel;
  private static int jobSize;
  private static int openSessions;

  /** Whether {@code Finalize} is to leave MPI running, for a session that may follow. */
  private static boolean finalizePauses;

  private Lifecycle() {}

  /** {@code Init}. Returns the thread level provided. */
  public static synchronized int start(int required) {
    startOnce(required);
    threadLevel = EnvironmentNatives.init(required);
    allow(threadLevel);
    Mailbox.makeMain();
    Thread main = Thread.currentThread();
    main.setUncaughtExceptionHandler(new JobEnder(main.getUncaughtExceptionHandler()));
    mainThread = main;
    Profile.startIfAsked(EnvironmentNatives.predefined("COMM_WORLD"));
    return threadLevel;
  }

  /** Comes before a session is opened. Returns its thread level. */
  public static synchronized int enterSession(int required) {
    startOnce(required);
    int provided = SessionNatives.admit(required);
    allow(provided);
    openSessions++;
    finalizePauses = true;
    running = true;
    return provided;
  }

  /** Comes after a session has been closed. */
  public static synchronized void leaveSession() {
    openSessions--;
    keepsAnswers = false;
  }

  private static void allow(int level) {
    if (level == EnvironmentNatives.constant("THREAD_MULTIPLE")) {
      callsMayOverlap = true;
      Pinning.configure(true, jobSize, new ShutdownGuard());
    }
  }

  private static void startOnce(int required) {
    if (jobSize != 0) {
      return;
    }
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
      finalizePauses = Settings.flag("finalize.pauses", false);
      givesWay = choice(Settings.choice("yield", "auto", "always", "never"));
    } catch (IllegalArgumentException e) {
      throw Failures.raise("ERR_ARG", String.valueOf(e.getMessage()), e);
    }
    int[] place =
        EnvironmentNatives.start(
            required,
            Loader.mayHaveForeignRanks(),
            stagingCap,
            checkCollectives,
            choice(Pinning.setting()),
            givesWay,
            watches ? new ThreadInspector() : null,
            warningSeconds);
    Job.setRank(place[0]);
    jobSize = place[1];
    Pinning.configure(false, jobSize, new ShutdownGuard());
    Mailbox.makeMain();
    String mismatch = Loader.worldMismatch(jobSize);
    if (mismatch != null) {
      // A program that catches this must still not get a result from N copies of rank 0.
      EnvironmentNatives.init(required);
      EnvironmentNatives.finish(false);
      throw Failures.raise("ERR_OTHER", mismatch, null);
    }
    running = true;
    keepsAnswers = true;
  }

  private static int choice(String value) {
    return value.equals("auto")
        ? Choice.AUTO
        : value.equals("always") ? Choice.ALWAYS : Choice.NEVER;
  }

  /** {@code Finalize}. */
  public static void finish() {
    Unfinished.endAll();
    Profile.finish();
    Ending ending = new Ending();
    Lookout.without(ending);
    // With no lock held, since other threads may go on using, opening and closing sessions.
    if (ending.isInSession) {
      EnvironmentNatives.finishBesideSession();
    }
    keepsAnswers = false;
    mainThread = null;
  }

  private static synchronized boolean finishUnlessInSession() {
    if (openSessions == 0) {
      EnvironmentNatives.finish(finalizePauses);
      running = false;
    }
    return openSessions == 0;
  }

  public static boolean callsMayOverlap() {
    return callsMayOverlap;
  }

  /** For a spelling whose {@code Finalize} leaves it to the end of the process to end MPI. */
  public static void setPaused(boolean paused) {
    if (paused) {
      Unfinished.endAll();
      Profile.finish();
    }
    isPaused = paused;
    EnvironmentNatives.expectExit(paused);
  }

  /** Whether another program could use MPI now. It would take a message that is left unreceived. */
  public static boolean isAsNew() {
    long world = EnvironmentNatives.predefined("COMM_WORLD");
    return mainThread != null
        && openSessions == 0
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

  /**
   * Whether a communicator may give an answer that it has kept, without asking if it still lives.
   */
  public static boolean keepsAnswers() {
    return keepsAnswers;
  }

  /** For calls that Java answers by itself. */
  public static void checkRunning() {
    if (!running) {
      EnvironmentNatives.checkRunning();
    }
  }

  private static void checkWorld() {
    if (mainThread == null) {
      EnvironmentNatives.checkWorld();
    }
  }

  public static int threadLevel() {
    checkWorld();
    return threadLevel;
  }

  public static boolean isMainThread() {
    checkWorld();
    return Thread.currentThread().equals(mainThread);
  }

  /** No lambda, since the first costs a program milliseconds. */
  private static final class Ending implements Runnable {
    boolean isInSession;

    @Override
    public void run() {
      isInSession = !finishUnlessInSession();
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
