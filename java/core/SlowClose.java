package mpi.internal;

import mpi.internal.loader.Settings;
import mpi.internal.natives.EnvironmentNatives;

/**
 * Warns about a collective close that waits long. If this rank is leaving a try block because it
 * threw, the others are elsewhere, and the exception would otherwise never be seen.
 */
public final class SlowClose {
  private SlowClose() {}

  public static long limitSeconds() {
    return Settings.number("close.warning", 30);
  }

  public static <E extends Exception> void run(Step<E> close) throws E {
    run("if it is leaving a try block because of an exception, they may never come", close);
  }

  /** {@code hint} ends the warning. */
  public static <E extends Exception> void run(String hint, Step<E> close) throws E {
    long seconds = Math.min(limitSeconds(), Integer.MAX_VALUE);
    if (seconds <= 0) {
      close.run();
      return;
    }
    String event =
        "has waited "
            + seconds
            + " s in "
            + Failures.currentCall()
            + " for the other ranks; "
            + hint;
    String text = Job.report(event, new Throwable("waiting here"));
    long warning = EnvironmentNatives.warnAfter(seconds * 1000, text);
    try {
      close.run();
    } finally {
      EnvironmentNatives.cancelWarning(warning);
    }
  }
}
