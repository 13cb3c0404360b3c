package mpi.internal.loader;

/** The program that started this process as one of a job's ranks. */
public final class Launcher {
  private final String description;
  private final long ranks;

  Launcher(String description, long ranks) {
    this.description = description;
    this.ranks = ranks;
  }

  /** Returns how many processes it is known to have started. */
  public long ranks() {
    return ranks;
  }

  @Override
  public String toString() {
    return description;
  }
}
