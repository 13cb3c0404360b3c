package mpi;

/** The two partners in a shift along an axis. Past an open edge, one is {@link MPI#PROC_NULL}. */
public final class ShiftParms {
  private final int source;
  private final int dest;

  ShiftParms(int source, int dest) {
    this.source = source;
    this.dest = dest;
  }

  /** Returns the rank to receive from. */
  public int getRankSource() {
    return source;
  }

  /** Returns the rank to send to. */
  public int getRankDest() {
    return dest;
  }

  @Override
  public String toString() {
    return "ShiftParms[source " + Status.rankText(source) + ", dest " + Status.rankText(dest) + "]";
  }
}
