import mpi.MPI;

/** Shows what it costs that any thread may call at any time. */
public final class MpjSpeedOnOneThread {
  private MpjSpeedOnOneThread() {}

  public static void main(String[] args) {
    MPI.InitThread(args, MPI.THREAD_SINGLE);
    MpjSpeed.main(args);
  }
}
