import mpi.MPI;

/** Times a step in batches, as timing.h does in C. */
final class Timing {
  /**
   * A batch lasts an eighth of its time box, or this if less, so that some meet no interruption.
   */
  private static final double BATCH_NANOSECONDS = 5e5;

  /** Half as many again as the optimising compiler waits for, with the driver's JVM options. */
  private static final int WARM_UP_CALLS = 6000;

  private Timing() {}

  /** Runs the step until it is compiled, or for about so long, not counting the compiler's time. */
  static void warmUp(double nanoseconds, Step step) throws Exception {
    double fastest = Double.MAX_VALUE;
    for (int done = 0; done < WARM_UP_CALLS && done * fastest < nanoseconds; ) {
      int calls = 1 + done / 4;
      fastest = Math.min(fastest, batch(calls, step));
      done += calls;
    }
  }

  /**
   * Nanoseconds a call in the best of the batches that fill a time box, which are at least three.
   */
  static double best(double nanoseconds, Step step) throws Exception {
    double fastest = Double.MAX_VALUE;
    double best = Double.MAX_VALUE;
    double spent = 0;
    long calls = 1;
    for (int batches = 0; batches < 3 || spent < nanoseconds; ) {
      double each = batch(calls, step);
      fastest = Math.min(fastest, each);
      if (calls * fastest < Math.min(nanoseconds / 8, BATCH_NANOSECONDS)) {
        calls *= 2;
      } else {
        best = Math.min(best, each);
        // One long pause must not use the whole box up.
        spent += calls * Math.min(each, 3 * fastest);
        batches++;
      }
    }
    return best;
  }

  /** The slower rank's time, since a sender may run ahead, and so that both decide alike. */
  private static double batch(long calls, Step step) throws Exception {
    MPI.COMM_WORLD.barrier();
    long start = System.nanoTime();
    repeat(calls, step);
    double[] each = {(System.nanoTime() - start) / (double) calls};
    MPI.COMM_WORLD.allReduce(each, 1, MPI.DOUBLE, MPI.MAX);
    return each[0];
  }

  static void repeat(long calls, Step step) throws Exception {
    for (long i = 0; i < calls; i++) {
      step.run();
    }
  }
}
