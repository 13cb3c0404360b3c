package mpi.grid;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.AllReduce;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/**
 * Particles in the box that a {@link Grid} fills. Each rank owns those in its block.
 *
 * <p>In the arrays, a rank's own particles come first, and then its ghosts: copies of the particles
 * within a cut-off of its block. {@link #add}, {@link #remove}, {@link #migrate} and {@link #read}
 * drop the ghosts. Once the numbers of particles are steady, no step allocates.
 */
public final class Particles extends ParticleList implements AutoCloseable {
  /** Makes the particles that all ranks have described alike. */
  interface Maker {
    Particles make(Ranks gridComm, Decomposition decomposition) throws MPIException;
  }

  private final Ranks comm;
  private final Space space;
  private final boolean hasCutoff;
  private final Migration migration;
  private final Ghosts ghosts;
  private final long[] total = new long[1];
  private boolean hasGhosts;

  private Particles(
      Ranks gridComm,
      Space space,
      double cutoff,
      List<ParticleField<?>> fields,
      List<ParticleField<?>> ghostFields)
      throws MPIException {
    super(ParticleFields.withBuiltIn(space.axes, fields));
    for (ParticleField<?> field : ghostFields) {
      column(field);
    }
    GhostSelection.check(space, cutoff);
    this.space = space;
    hasCutoff = cutoff > 0;
    comm = gridComm.dupThatThrows();
    migration = new Migration(comm, space, this.fields);
    ghosts = new Ghosts(comm, space, cutoff, this, ghostFields);
  }

  /** Returns the least coordinate of this rank's block along an axis. */
  public double lower(int axis) {
    return space.lower[axis];
  }

  /** Returns the coordinate at which this rank's block ends, and which is not part of it. */
  public double upper(int axis) {
    return space.upper[axis];
  }

  /** Returns the number of ghosts, which are numbered from {@link #count()} on. */
  public int ghostCount() {
    return hasGhosts ? ghosts.count : 0;
  }

  /** Adds up {@link #count()} over all ranks. Collective. */
  public synchronized long totalCount() throws MPIException {
    requireOpen();
    total[0] = count;
    AllReduce.SUM.run(comm, total);
    return total[0];
  }

  /**
   * Adds a particle on this rank, with every field 0, and returns its number.
   *
   * @param position anywhere: the next {@link #migrate} takes the particle to its owner
   */
  public synchronized int add(long id, double... position) throws MPIException {
    if (position == null || position.length != space.axes) {
      throw Errors.of(
          Constants.ERR_ARG,
          "position is "
              + Arrays.toString(position)
              + ", but the grid has "
              + space.axes
              + " axes");
    }
    int row = append();
    for (ParticleColumn column : columns) {
      column.clear(row, 1);
    }
    ids()[row] = id;
    System.arraycopy(position, 0, positions(), row * space.axes, space.axes);
    return row;
  }

  /**
   * Adds a copy of a particle, with its id and fields, and returns its number.
   *
   * @param list these particles, or those that they have handed back
   */
  public synchronized int add(ParticleList list, int particle) throws MPIException {
    if (!equals(list) && !migration.escaped.equals(list)) {
      throw Errors.of(
          Constants.ERR_ARG,
          "list is neither these particles nor those that they have handed back");
    }
    requireParticle(particle, list);
    int row = append();
    list.copyRow(particle, this, row);
    return row;
  }

  private int append() throws MPIException {
    requireOpen();
    reserve(count + 1L);
    hasGhosts = false;
    return count++;
  }

  /** Removes one of this rank's particles. The last one takes its number. */
  public synchronized void remove(int particle) throws MPIException {
    requireOpen();
    requireParticle(particle, this);
    hasGhosts = false;
    copyRow(--count, this, particle);
  }

  private static void requireParticle(int particle, ParticleList list) throws MPIException {
    if (particle < 0 || particle >= list.count) {
      throw Errors.of(
          Constants.ERR_ARG,
          "particle is " + particle + ", but there are " + list.count + ", numbered from 0");
    }
  }

  /**
   * Takes each particle to the rank that owns its position, however far that is, and wraps it into
   * the box along periodic axes. The particles get new numbers. Collective.
   *
   * @return this rank's particles that are beyond an open edge, as they were. They are no longer
   *     among the others, and the next {@code migrate} or {@link #read} reuses the list.
   * @throws MPIException on every rank, with no particle changed: {@code ERR_ARG} and the id if a
   *     position is NaN or infinite, {@code ERR_NO_MEM} if a rank has no room for its arrivals
   */
  public synchronized ParticleList migrate() throws MPIException {
    requireOpen();
    hasGhosts = false;
    migration.migrate(this);
    return migration.escaped;
  }

  /**
   * Makes a ghost of each particle, and each periodic image of one, that is outside this rank's
   * block but within the cut-off of it along every axis. An image's position is shifted to lie next
   * to the block. Collective.
   *
   * @throws MPIException on every rank, with {@code ERR_ARG} if there is no cut-off, or a particle
   *     has left its block since {@link #migrate}
   */
  public synchronized void exchangeGhosts() throws MPIException {
    requireOpen();
    if (!hasCutoff) {
      throw Errors.of(Constants.ERR_ARG, "the particles were built without a cutoff");
    }
    hasGhosts = false;
    ghosts.exchange();
    hasGhosts = true;
  }

  /**
   * Copies the positions to the same ghosts again, with the same shifts, so that neighbour lists
   * stay valid. All ranks call this, and wait only for their neighbours.
   */
  public synchronized void updateGhosts() throws MPIException {
    requireGhosts();
    ghosts.update(POSITION);
  }

  /** As {@link #updateGhosts()}, for a field. */
  public synchronized void updateGhosts(ParticleField<?> field) throws MPIException {
    requireGhosts();
    ghosts.update(column(field));
  }

  /**
   * Adds each ghost's values of a field to those of the particle that it stands for, in a fixed
   * order, and leaves the ghosts at 0. All ranks call this, and wait only for their neighbours.
   */
  public synchronized void accumulate(ParticleField<?> field) throws MPIException {
    requireGhosts();
    int column = column(field);
    if (field.type.equals(boolean[].class)) {
      throw Errors.of(Constants.ERR_TYPE, "field " + field + " cannot be added up");
    }
    ghosts.accumulate(column);
  }

  /**
   * Writes all ranks' particles, without ghosts, as records in a NumPy {@code .npy} file. A write
   * that fails or is killed leaves the previous file whole. Collective.
   *
   * @param path the same on every rank, in a folder that all of them see
   * @throws MPIException on every rank, also if a position is NaN or infinite
   */
  public synchronized void write(Path path) throws MPIException {
    requireOpen();
    new ParticleCheckpoint(comm, this, path).write();
  }

  /** Does {@link #write(Path)} with the name of a file. */
  public synchronized void write(String path) throws MPIException {
    requireOpen();
    write(CheckpointFiles.path(comm, path));
  }

  /**
   * Replaces the particles with those of a file that any number of ranks, or NumPy, has written.
   * Each goes to its owner as in {@link #migrate}, and they keep the file's order. Collective.
   *
   * @param path the same on every rank
   * @return the particles beyond an open edge, each on one rank, in the list of {@link #migrate}
   * @throws MPIException on every rank, with the particles unchanged: {@code ERR_TYPE} unless the
   *     file has just their fields, {@code ERR_IO} if it is short or damaged
   */
  public synchronized ParticleList read(Path path) throws MPIException {
    requireOpen();
    hasGhosts = false;
    new ParticleCheckpoint(comm, this, path).read(migration);
    return migration.escaped;
  }

  /** Does {@link #read(Path)} with the name of a file. */
  public synchronized ParticleList read(String path) throws MPIException {
    requireOpen();
    return read(CheckpointFiles.path(comm, path));
  }

  /**
   * Frees the native memory and the communicators. Collective; a second call does nothing. The
   * arrays can still be read.
   */
  @Override
  public synchronized void close() throws MPIException {
    migration.close();
    ghosts.close();
    comm.free();
  }

  boolean isClosed() {
    return comm.isNull();
  }

  @Override
  public String toString() {
    return "Particles[" + count + " owned, " + ghostCount() + " ghosts]";
  }

  private int column(@Nullable ParticleField<?> field) throws MPIException {
    int index = indexOf(field);
    if (index < 0) {
      throw Errors.of(Constants.ERR_ARG, whyUnknown(field));
    }
    return index;
  }

  private void requireOpen() throws MPIException {
    if (isClosed()) {
      throw Errors.of(Constants.ERR_COMM, "the particles are closed");
    }
  }

  private void requireGhosts() throws MPIException {
    requireOpen();
    if (!hasGhosts) {
      throw Errors.of(
          Constants.ERR_REQUEST,
          "there are no ghosts; call exchangeGhosts after add, remove, migrate or read");
    }
  }

  /** Describes particles. Only {@link #build} checks the description, so that all ranks throw. */
  public static final class Builder {
    private final Grid grid;
    private double @Nullable [] lower;
    private double @Nullable [] upper;
    private double cutoff;
    private @Nullable List<ParticleField<?>> fields = List.of();
    private @Nullable List<ParticleField<?>> ghostFields;
    private boolean choosesGhostFields;

    Builder(Grid grid) {
      this.grid = grid;
      lower = new double[grid.axes()];
      upper = new double[grid.axes()];
      Arrays.setAll(upper, grid::size);
    }

    /**
     * Sets the box that the grid's cells divide evenly. By default a cell is 1 long, and the box
     * starts at 0.
     *
     * @param lower the least coordinate along each axis
     * @param upper the coordinate at which each axis ends, which is outside the box
     */
    public Builder box(double[] lower, double[] upper) {
      this.lower = lower == null ? null : lower.clone();
      this.upper = upper == null ? null : upper.clone();
      return this;
    }

    /** Sets how far ghosts reach, which may be further than a block or the box is long. */
    public Builder cutoff(double cutoff) {
      this.cutoff = cutoff;
      return this;
    }

    /** Sets what each particle has besides its id and position. By default that is nothing. */
    public Builder fields(ParticleField<?>... fields) {
      this.fields = fields == null ? null : Arrays.asList(fields.clone());
      return this;
    }

    /**
     * Sets the fields that {@link Particles#exchangeGhosts} copies along with ids and positions.
     * The others are 0 on new ghosts. By default all are copied.
     */
    public Builder ghostFields(ParticleField<?>... fields) {
      ghostFields = fields == null ? null : Arrays.asList(fields.clone());
      choosesGhostFields = true;
      return this;
    }

    /**
     * Makes an empty set of particles, which closes with the grid at the latest. Collective.
     *
     * @throws MPIException on every rank, if the ranks disagree or an argument is bad
     */
    public Particles build() throws MPIException {
      String description =
          String.format(
              "box %s to %s, cutoff %s, fields %s and ghostFields %s",
              Arrays.toString(lower), Arrays.toString(upper), cutoff, fields, copiedFields());
      return grid.adopt(description, this::make);
    }

    private @Nullable List<ParticleField<?>> copiedFields() {
      return choosesGhostFields ? ghostFields : fields;
    }

    private Particles make(Ranks gridComm, Decomposition decomposition) throws MPIException {
      List<ParticleField<?>> copied = copiedFields();
      if (lower == null || upper == null || fields == null || copied == null) {
        String name =
            lower == null
                ? "lower"
                : upper == null ? "upper" : fields == null ? "fields" : "ghostFields";
        throw Errors.of(Constants.ERR_ARG, name + " is null");
      }
      Space space = new Space(decomposition, grid.rank(), lower, upper);
      return new Particles(gridComm, space, cutoff, fields, copied);
    }
  }
}
