package mpi.internal;

import java.io.PrintWriter;
import java.io.StringWriter;
import mpi.internal.natives.EnvironmentNatives;

/** This process as one rank of a job: how it reports trouble, and how it ends them all. */
public final class Job {
  private static volatile int rank;

  private Job() {}

  public static int rank() {
    return rank;
  }

  static void setRank(int worldRank) {
    rank = worldRank;
  }

  /** One piece of text, so that the reports of several ranks do not interleave. */
  private static String report(String event, Throwable stack) {
    StringWriter text = new StringWriter();
    text.append("Cartwheel: rank " + rank + " " + event + "\n");
    stack.printStackTrace(new PrintWriter(text, true));
    return text.toString();
  }

  /** Prints what this rank has met, and ends the job. */
  public static void abort(String event, Throwable stack, int exitCode) {
    try {
      System.err.print(report(event + "; ending the job", stack));
    } finally {
      abort(exitCode);
    }
  }

  public static void abort(int exitCode) {
    try {
      System.out.flush();
      System.err.flush();
    } finally {
      EnvironmentNatives.abort(exitCode);
    }
  }
}
