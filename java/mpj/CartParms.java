package mpi;

/** What {@link Cartcomm#Get} returns. Each array has an entry for each axis. */
public class CartParms {
  /** The number of processes. */
  public int[] dims;

  /** Whether the axis wraps round. */
  public boolean[] periods;

  /** The caller's place. */
  public int[] coords;

  CartParms(int[] dims, boolean[] periods, int[] coords) {
    this.dims = dims;
    this.periods = periods;
    this.coords = coords;
  }
}
