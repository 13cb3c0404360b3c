package mpi;

import mpi.internal.EnvironmentNatives;
import mpi.internal.Errors;
import mpi.internal.Job;
import mpi.internal.Loader;
import mpi.internal.Pinning;
import mpi.internal.Settings;
import mpi.internal.SlowClose;
import org.jspecify.annotations.Nullable;

/** Starts and ends MPI. */
final class Lifecycle {
  private static final long DEFAULT_STAGING_CAP = 256L << 20;

  private static volatile boolean running;
  private static volatile @Nullable Thread mainThread;
  private static int threadLevel;
  private static boolean callsMayOverlap;
  private static volatile boolean checksCollectives;

  private Lifecycle() {}

  static synchronized int start(int required) throws MPIException {
    long stagingCap;
    boolean checkCollectives;
    try {
      stagingCap = Settings.bytes("staging.cap", DEFAULT_STAGING_CAP);
      checkCollectives = Settings.flag("check.collectives", false);
      Pinning.readSetting();
      SlowClose.limitSeconds();
    } catch (IllegalArgumentException e) {
      throw Errors.of(MPI.ERR_ARG, String.valueOf(e.getMessage()), e);
    }
    boolean foreignRanks = Loader.mayHaveForeignRanks();
    threadLevel = EnvironmentNatives.init(required, foreignRanks, stagingCap, checkCollectives);
    callsMayOverlap = threadLevel == MPI.THREAD_MULTIPLE;
    checksCollectives = checkCollectives;
    Pinning.configure(callsMayOverlap);
    Status.loadNatives();
    Job.setRank(MPI.COMM_WORLD.getRank());
    Thread main = Thread.currentThread();
    main.setUncaughtExceptionHandler(new JobEnder(main.getUncaughtExceptionHandler()));
    mainThread = main;
    running = true;
    String mismatch = Loader.worldMismatch(MPI.COMM_WORLD.getSize());
    if (mismatch != null) {
      // A program that catches this must still not get a result from N copies of rank 0.
      finish();
      throw Errors.of(MPI.ERR_OTHER, mismatch);
    }
    return threadLevel;
  }

  static void finish() throws MPIException {
    if (running) {
      ActiveRequests.finishSends();
    }
    EnvironmentNatives.finish();
    running = false;
  }

  static boolean isRunning() {
    return running;
  }

  /** For calls that Java answers by itself. */
  static void checkRunning() throws MPIException {
    if (!running) {
      EnvironmentNatives.checkRunning();
    }
  }

  static int threadLevel() throws MPIException {
    checkRunning();
    return threadLevel;
  }

  static boolean checksCollectives() {
    return checksCollectives;
  }

  static boolean callsMayOverlap() {
    return callsMayOverlap;
  }

  static boolean isMainThread() throws MPIException {
    checkRunning();
    return isMain(Thread.currentThread());
  }

  static boolean isMain(Thread thread) {
    return thread.equals(mainThread);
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
