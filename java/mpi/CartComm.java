package mpi;

import mpi.internal.natives.CartNatives;
import mpi.internal.natives.CommNatives;
import org.jspecify.annotations.Nullable;

/**
 * A communicator whose ranks form a grid, numbered in row-major order. Make one with {@link
 * Intracomm#createCart}.
 */
public final class CartComm extends Intracomm {
  /** Kept, as a topology never changes. */
  private @Nullable CartParms topology;

  CartComm(long handle) {
    super(handle);
  }

  @Override
  public CartComm dup() throws MPIException {
    return inherit(new CartComm(CommNatives.dup(handle, Handles.NULL)));
  }

  @Override
  public CartComm dupWithInfo(Info info) throws MPIException {
    return inherit(new CartComm(CommNatives.dup(handle, Handles.of(info))));
  }

  @Override
  public CartComm iDup() throws MPIException {
    return startDup(CartComm::new, MPI.INFO_NULL);
  }

  @Override
  public CartComm iDupWithInfo(Info info) throws MPIException {
    return startDup(CartComm::new, info);
  }

  @Override
  public CartComm clone() {
    return Handles.cloned(this::dup);
  }

  /**
   * Fills the zeros in {@code dims} so that the grid has {@code nnodes} ranks and is as balanced as
   * can be, the same on every MPI. They come out non-increasing, with the smallest gap between
   * largest and smallest; ties go to the lexicographically smallest. On an error the array is
   * unchanged.
   */
  public static void createDims(int nnodes, int[] dims) throws MPIException {
    System.arraycopy(CartNatives.createDims(nnodes, dims), 0, dims, 0, dims.length);
  }

  /** Returns the grid's shape and this rank's coordinates. */
  public CartParms getTopo() throws MPIException {
    CartParms known = topology;
    if (known == null || !isUsable()) {
      known = new CartParms(CartNatives.getTopo(handle));
      topology = known;
    }
    return known;
  }

  /** Returns this rank's partners when data moves {@code disp} ranks up axis {@code direction}. */
  public ShiftParms shift(int direction, int disp) throws MPIException {
    long ranks = CartNatives.shift(handle, direction, disp);
    return new ShiftParms((int) (ranks >> 32), (int) ranks);
  }

  /** Returns a rank's coordinates. */
  public int[] getCoords(int rank) throws MPIException {
    long fields = CartNatives.getCoords(handle, rank);
    return getTopo().unpack(fields);
  }

  /**
   * Returns the rank at these coordinates. They wrap on periodic axes, and extra ones are ignored.
   */
  public int getRank(int[] coords) throws MPIException {
    int axes = getTopo().getDimCount();
    if (coords == null || coords.length < axes || axes == 0 || axes > 3) {
      return CartNatives.getRank(handle, coords);
    }
    return CartNatives.getRank3(handle, coords[0], coords[axes / 2], coords[axes - 1]);
  }

  /**
   * Splits the grid into smaller ones that keep the flagged axes, and returns this rank's. Flags
   * past the last axis are ignored. Collective.
   */
  public CartComm sub(boolean[] remainDims) throws MPIException {
    return new CartComm(CartNatives.sub(handle, remainDims));
  }

  /** Returns the rank that MPI would give this process in such a grid, or {@link MPI#UNDEFINED}. */
  public int map(int[] dims, boolean[] periods) throws MPIException {
    return CartNatives.map(handle, dims, periods);
  }

  @Override
  String details() throws MPIException {
    return super.details() + ", " + getTopo().details();
  }
}
