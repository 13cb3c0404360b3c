package mpi.grid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpi.CartComm;
import mpi.Intracomm;
import mpi.MPIException;
import mpi.internal.CommHandles;
import mpi.internal.Constants;
import mpi.internal.natives.CartNatives;
import mpi.internal.support.Agreement;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/**
 * A structured grid of cells, with any number of axes, split into one {@link Block} a rank.
 *
 * <p>Coordinates are global and count cells from 0. Ranks are those of {@link #comm()}: they may
 * differ from the ranks of the communicator that the grid was built on, except that 0 stays 0.
 *
 * <p>Building a grid, making a halo and closing are collective. If any rank's arguments are bad,
 * every rank throws.
 */
public final class Grid implements AutoCloseable {
  private final Decomposition decomposition;
  private final CartComm comm;

  /** A duplicate that the program never sees, so it can neither free it nor send on it. */
  private final Ranks privateComm;

  private final int rank;
  private final Block block;
  private final List<Halo> halos = new ArrayList<>();
  private final List<Particles> particleSets = new ArrayList<>();

  private Grid(Decomposition decomposition, CartComm comm) throws MPIException {
    this.decomposition = decomposition;
    this.comm = comm;
    privateComm = Ranks.of(comm).dupThatThrows();
    rank = privateComm.getRank();
    block = decomposition.block(rank);
  }

  /**
   * Starts to describe a grid.
   *
   * @param sizes the number of cells along each axis
   */
  public static Builder builder(int... sizes) {
    return new Builder(sizes);
  }

  /** Returns the number of axes. */
  public int axes() {
    return decomposition.axes();
  }

  /** Returns the number of cells along an axis of the whole grid. */
  public int size(int axis) {
    return decomposition.sizes[axis];
  }

  /** Returns whether an axis wraps around. */
  public boolean isPeriodic(int axis) {
    return decomposition.periodic[axis];
  }

  /** Returns the number of ranks along an axis. */
  public int processes(int axis) {
    return decomposition.processes[axis];
  }

  /** Returns the first coordinate that this rank owns along an axis. */
  public int start(int axis) {
    return block.start(axis);
  }

  /** Returns the coordinate just past the last that this rank owns along an axis. */
  public int end(int axis) {
    return block.end(axis);
  }

  /** Returns the caller's rank in {@link #comm()}. */
  public int rank() {
    return rank;
  }

  /** Returns the cells that this rank owns. */
  public Block block() {
    return block;
  }

  /**
   * Returns the cells that a rank owns. Along an axis, the first blocks have one cell more than the
   * rest if the size does not divide evenly.
   *
   * @throws IndexOutOfBoundsException if there is no such rank
   */
  public Block block(int rank) {
    if (rank < 0 || rank >= decomposition.ranks()) {
      throw new IndexOutOfBoundsException(
          "Grid.block: rank " + rank + " is not one of the grid's " + decomposition.ranks());
    }
    return decomposition.block(rank);
  }

  /**
   * Returns the rank that owns a cell. Coordinates wrap around a periodic axis.
   *
   * @param cell one coordinate for each axis
   * @throws IndexOutOfBoundsException if the cell lies beyond an open edge
   * @throws IllegalArgumentException if there are more or fewer coordinates than axes
   */
  public int owner(int... cell) {
    Shapes.requireCoordinates(cell.length, axes());
    int owner = decomposition.owner(cell);
    if (owner == Decomposition.NO_RANK) {
      throw new IndexOutOfBoundsException(
          "Grid.owner: cell " + Arrays.toString(cell) + " is beyond an open edge of the " + this);
    }
    return owner;
  }

  /**
   * Returns the Cartesian communicator of the process grid, for the program's own messages. The
   * grid sends nothing on it, and frees it in {@link #close()}.
   */
  public CartComm comm() {
    return comm;
  }

  /**
   * Makes a halo for fields of one value a cell. Collective.
   *
   * @param width the layers of ghost cells at each end of every axis
   */
  public Halo halo(int width, Stencil stencil) throws MPIException {
    return halo(width, stencil, 1);
  }

  /**
   * Makes a halo for fields of several values a cell. Collective.
   *
   * @param width the layers of ghost cells at each end of every axis
   * @param values the elements of a cell, which lie next to each other in a field
   */
  public Halo halo(int width, Stencil stencil, int values) throws MPIException {
    int[] widths = new int[axes()];
    Arrays.fill(widths, width);
    return halo(widths, stencil, values);
  }

  /**
   * Makes a halo with a width for each axis, for fields of one value a cell. Collective.
   *
   * @param widths the layers of ghost cells at each end of each axis
   */
  public Halo halo(int[] widths, Stencil stencil) throws MPIException {
    return halo(widths, stencil, 1);
  }

  /**
   * Makes a halo with a width for each axis, for fields of several values a cell. Collective.
   *
   * @param widths the layers of ghost cells at each end of each axis, from 0 to the size of the
   *     smallest block
   * @param values the elements of a cell, which lie next to each other in a field
   * @throws MPIException {@code ERR_ARG} on every rank, if the ranks disagree, a width is out of
   *     range, or a block is too large for an array
   */
  public synchronized Halo halo(int[] widths, Stencil stencil, int values) throws MPIException {
    requireOpen();
    int[] used = GridArguments.first(axes(), widths);
    Agreement.requireSame(
        privateComm,
        "widths " + Arrays.toString(used) + ", stencil " + stencil + " and values " + values);
    if (used == null || stencil == null) {
      throw Errors.of(Constants.ERR_ARG, (used == null ? "widths" : "stencil") + " is null");
    }
    Layout layout = new Layout(decomposition, rank, used, values);
    Halo halo = new Halo(this, privateComm.dup(), layout, stencil);
    halos.removeIf(Halo::isClosed);
    halos.add(halo);
    return halo;
  }

  /** Starts to describe a set of particles, of which each rank owns those in its block. */
  public Particles.Builder particles() {
    return new Particles.Builder(this);
  }

  /** Makes a set of particles, once the ranks have described it alike. */
  synchronized Particles adopt(String description, Particles.Maker maker) throws MPIException {
    requireOpen();
    Agreement.requireSame(privateComm, description);
    Particles particles = maker.make(privateComm, decomposition);
    particleSets.removeIf(Particles::isClosed);
    particleSets.add(particles);
    return particles;
  }

  private void requireOpen() throws MPIException {
    if (privateComm.isNull()) {
      throw Errors.of(Constants.ERR_COMM, "the grid is closed");
    }
  }

  /**
   * Closes the halos and particles that are still open and frees the communicator. Collective; a
   * second call does nothing. Sizes, blocks and owners can still be asked for.
   */
  @Override
  public synchronized void close() throws MPIException {
    for (Particles particles : particleSets) {
      particles.close();
    }
    particleSets.clear();
    for (Halo halo : halos) {
      halo.close();
    }
    halos.clear();
    privateComm.free();
    CommHandles.get().close(comm);
  }

  /** Returns the shape, as in {@code grid of 100x64 cells on 2x2 ranks}. */
  @Override
  public String toString() {
    return String.format(
        "grid of %s cells on %s ranks",
        Shapes.text(decomposition.sizes), Shapes.text(decomposition.processes));
  }

  /** Describes a grid. Only {@link #build} checks the description, so that all ranks throw. */
  public static final class Builder {
    private final int @Nullable [] sizes;
    private boolean @Nullable [] periodic;
    private int @Nullable [] processes;
    private boolean reorder = true;

    private Builder(int @Nullable [] sizes) {
      this.sizes = sizes == null ? null : sizes.clone();
      periodic = new boolean[sizes == null ? 0 : sizes.length];
      processes = new int[periodic.length];
    }

    /**
     * Says which axes wrap around. By default none does.
     *
     * @param periodic one flag for each axis
     */
    public Builder periodic(boolean... periodic) {
      this.periodic = periodic == null ? null : periodic.clone();
      return this;
    }

    /**
     * Fixes the process grid, or part of it. What is left open is chosen for the least halo
     * surface.
     *
     * @param processes the number of ranks along each axis, or 0 to leave it open
     */
    public Builder processes(int... processes) {
      this.processes = processes == null ? null : processes.clone();
      return this;
    }

    /**
     * Says whether ranks may be renumbered so that those of one host get a compact block, as they
     * are by default. If not, the grid's ranks are those of the communicator that it is built on.
     */
    public Builder reorder(boolean reorder) {
      this.reorder = reorder;
      return this;
    }

    /**
     * Builds the grid on all ranks of a communicator, which stays the program's own. Collective.
     *
     * @throws MPIException on every rank: {@code ERR_ARG} if the ranks disagree or an argument is
     *     bad, {@code ERR_DIMS} if no process grid gives each rank a cell
     */
    public Grid build(Intracomm comm) throws MPIException {
      Decomposition decomposition = agree(comm);
      return place(comm, decomposition, reorder ? hostOf(Ranks.of(comm)) : 0);
    }

    /** Builds the grid as if this rank ran on the host with a given label. */
    Grid buildOnHost(Intracomm comm, int host) throws MPIException {
      return place(comm, agree(comm), host);
    }

    private Decomposition agree(Intracomm comm) throws MPIException {
      if (comm == null) {
        throw Errors.of(Constants.ERR_COMM, "comm is null");
      }
      int axes = sizes == null ? 0 : sizes.length;
      boolean[] periodic = GridArguments.first(axes, this.periodic);
      int[] processes = GridArguments.first(axes, this.processes);
      Agreement.requireSame(
          Ranks.of(comm),
          String.format(
              "sizes %s, periodic %s, processes %s and reorder %s",
              Arrays.toString(sizes),
              Arrays.toString(periodic),
              Arrays.toString(processes),
              reorder));
      if (sizes == null || periodic == null || processes == null) {
        String name = sizes == null ? "sizes" : periodic == null ? "periodic" : "processes";
        throw Errors.of(Constants.ERR_ARG, name + " is null");
      }
      return GridArguments.decompose(sizes, periodic, processes, Ranks.of(comm).getSize());
    }

    /** The lowest rank that shares memory with this one. */
    private static int hostOf(Ranks comm) throws MPIException {
      int[] leader = {comm.getRank()};
      Ranks host = comm.onThisHost();
      host.bcast(leader, 1, 0);
      host.free();
      return leader[0];
    }

    private static Grid place(Intracomm parent, Decomposition decomposition, int host)
        throws MPIException {
      Ranks comm = Ranks.of(parent);
      int[] hosts = comm.allGather(host);
      int[] processes = decomposition.processes;
      boolean[] periodic = decomposition.periodic;
      int[] positions =
          new Placement(processes, periodic, decomposition.faceAreas()).positions(hosts);
      Ranks placed = comm.reordered(positions[comm.getRank()]);
      try {
        long grid = CartNatives.create(placed.handle(), processes, periodic, false);
        return new Grid(decomposition, (CartComm) CommHandles.get().wrapGrid(grid, parent));
      } finally {
        placed.free();
      }
    }
  }
}
