package mpi;

import java.util.Arrays;
import mpi.internal.face.Communicator;
import mpi.internal.natives.CartNatives;

/** A communicator whose ranks form a grid, in row-major order. */
public class Cartcomm extends Intracomm {
  private final int[] dims;

  Cartcomm(Communicator comm) {
    super(comm);
    int[] topology = CartNatives.getTopo(comm.enter());
    dims = Arrays.copyOf(topology, topology.length / 3);
  }

  @Override
  public Object clone() throws MPIException {
    return new Cartcomm(duplicate());
  }

  /** Fills the zeros of {@code dims}, to make the most balanced grid of {@code nnodes} ranks. */
  public static void Dims_create(int nnodes, int[] dims) throws MPIException {
    System.arraycopy(CartNatives.createDims(nnodes, dims), 0, dims, 0, dims.length);
  }

  /** Returns the grid, and the caller's place in it. */
  public CartParms Get() throws MPIException {
    int[] topology = CartNatives.getTopo(comm.enter());
    boolean[] periods = new boolean[dims.length];
    for (int axis = 0; axis < periods.length; axis++) {
      periods[axis] = topology[dims.length + axis] != 0;
    }
    return new CartParms(dims.clone(), periods, Coords(Rank()));
  }

  /** Returns the rank at a place. Coordinates wrap round on periodic axes. */
  public int Rank(int[] coords) throws MPIException {
    return CartNatives.getRank(comm.enter(), coords);
  }

  /** Returns the place of a rank. */
  public int[] Coords(int rank) throws MPIException {
    comm.enter();
    comm.checkRank("rank", rank);
    int[] coords = new int[dims.length];
    for (int axis = dims.length - 1, rest = rank; axis >= 0; rest /= dims[axis], axis--) {
      coords[axis] = rest % dims[axis];
    }
    return coords;
  }

  /** Returns the ranks {@code disp} steps behind and ahead of the caller along an axis. */
  public ShiftParms Shift(int direction, int disp) throws MPIException {
    long ranks = CartNatives.shift(comm.enter(), direction, disp);
    return new ShiftParms(
        Communicator.rankFromMpi((int) (ranks >> 32)), Communicator.rankFromMpi((int) ranks));
  }

  /** Returns the caller's part of the grid along the axes that remain. Collective. */
  public Cartcomm Sub(boolean[] remain_dims) throws MPIException {
    return new Cartcomm(comm.child(CartNatives.sub(comm.enter(), remain_dims)));
  }

  /** Returns the rank that the caller would have in a grid, or {@link MPI#UNDEFINED}. */
  public int Map(int[] dims, boolean[] periods) throws MPIException {
    return Communicator.rankFromMpi(CartNatives.map(comm.enter(), dims, periods));
  }
}
