package mpi.mesh;

import mpi.Comm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import org.jspecify.annotations.Nullable;
import mpi.internal.support.Agreement;
import mpi.internal.support.Errors;
import mpi.internal.natives.MeshNatives;

/**
 * Moves rows of numbers between the rank that owns an id and the ranks that want it.
 *
 * <p>Row {@code i} of {@code ownedRows} belongs to id {@code owned[i]}, and row {@code i} of {@code
 * wantedRows} to {@code wanted[i]}. Both are tables as in {@link Rows}, of one element type. They
 * may be longer than needed, may share memory, and may be null on a rank that has no such rows.
 *
 * <p>All ranks make the same exchanges in the same order, with the same element type, {@code
 * rowLength} and {@code op}. A rank that hears from one that differs throws {@code ERR_NOT_SAME}.
 * Only ranks that share ids exchange messages, and an id that a rank wants many times travels once.
 * A map runs one exchange at a time, and repeating one allocates nothing.
 */
public final class IndexMap implements AutoCloseable {
  private final Intracomm comm;
  private final IndexPlan plan;
  private final Channels channels;
  private boolean closed;

  // The exchange under way, if there is a channel.
  private @Nullable Channel channel;
  private @Nullable Object destination;
  private int element;
  private int rowLength;
  private int operation;

  private IndexMap(Intracomm comm, IndexPlan plan) {
    this.comm = comm;
    this.plan = plan;
    channels = new Channels(comm, plan);
  }

  /**
   * Works out who sends what to whom. This is collective, and a bad argument on one rank throws on
   * all. A rank needs memory for its own lists and its share of all ids, whatever their values. The
   * map keeps neither array, and its messages never meet others on {@code comm}.
   *
   * @param owned the ids that this rank owns, in any order; any {@code long} is an id
   * @param wanted the ids that it wants, its own included, in any order and with any repeats
   * @throws MPIException with {@code ERR_ARG} and the id, if one has two owners, or is wanted and
   *     has none
   */
  public static IndexMap create(Comm comm, long[] owned, long[] wanted) throws MPIException {
    Intracomm shared = Arguments.intracomm(comm);
    Agreement.together(
        shared,
        () -> {
          Arguments.present(owned, "owned");
          Arguments.present(wanted, "wanted");
        });
    IndexPlan plan = new IndexPlan(shared, owned, wanted);
    return new IndexMap(shared.dup(), plan);
  }

  /** Returns the number of ids that this rank owns. */
  public int ownedCount() {
    return plan.ownedCount;
  }

  /** Returns the number of ids that this rank wants, repeats included. */
  public int wantedCount() {
    return plan.slotOfWantedRow.length;
  }

  /** Returns the other ranks that own an id that this one wants, in ascending order. */
  public int[] ownerRanks() {
    return plan.withOwners.stream().mapToInt(message -> message.rank).toArray();
  }

  /** Returns the other ranks that want an id that this one owns, in ascending order. */
  public int[] wanterRanks() {
    return plan.withWanters.stream().mapToInt(message -> message.rank).toArray();
  }

  /**
   * Sets each wanted row to its owner's row.
   *
   * @param rowLength in elements
   */
  public synchronized void gather(
      @Nullable Object ownedRows, @Nullable Object wantedRows, int rowLength) throws MPIException {
    gatherBegin(ownedRows, wantedRows, rowLength);
    gatherEnd();
  }

  /**
   * Begins a {@link #gather}. The owned rows have been read when this returns, and the wanted rows
   * are not written until {@link #gatherEnd}, so both are free to use meanwhile.
   */
  public synchronized void gatherBegin(
      @Nullable Object ownedRows, @Nullable Object wantedRows, int rowLength) throws MPIException {
    Channel next = prepare(ownedRows, wantedRows, rowLength, Rows.REPLACE, false);
    transfer(ownedRows, plan.ownedRowOfSlot, next.staging, null, Rows.REPLACE);
    begin(next, wantedRows);
  }

  /** Waits for the rows of the gather that has begun, and writes them. */
  public synchronized void gatherEnd() throws MPIException {
    Object wantedRows = destination;
    transfer(end(false).staging, plan.slotOfWantedRow, wantedRows, null, Rows.REPLACE);
  }

  /**
   * Combines each wanted row into its owner's row, with the arithmetic of {@link Rows#update}. The
   * order is fixed: each rank first combines its own rows of one id in their order, and the owner
   * then takes these in rank order. So {@code REPLACE} keeps the last row of the highest rank.
   *
   * @param rowLength in elements
   * @param op {@code MPI.SUM}, {@code MPI.MIN}, {@code MPI.MAX} or {@code MPI.REPLACE}
   */
  public synchronized void scatter(
      @Nullable Object wantedRows, @Nullable Object ownedRows, int rowLength, Op op)
      throws MPIException {
    scatterBegin(wantedRows, ownedRows, rowLength, op);
    scatterEnd();
  }

  /**
   * Begins a {@link #scatter}. The wanted rows have been read when this returns, and the owned rows
   * are not touched until {@link #scatterEnd}, so both are free to use meanwhile.
   */
  public synchronized void scatterBegin(
      @Nullable Object wantedRows, @Nullable Object ownedRows, int rowLength, Op op)
      throws MPIException {
    Channel next = prepare(ownedRows, wantedRows, rowLength, Rows.code(op), true);
    transfer(wantedRows, plan.firstWantedRowOfSlot, next.wanterSide, null, Rows.REPLACE);
    IndexPlan.Updates repeats = plan.repeatsIntoSlots;
    transfer(wantedRows, repeats.sources, next.staging, repeats.targets, operation);
    begin(next, ownedRows);
  }

  /** Waits for the rows of the scatter that has begun, and combines them into the owned rows. */
  public synchronized void scatterEnd() throws MPIException {
    Object ownedRows = destination;
    IndexPlan.Updates updates = plan.slotsIntoOwned;
    transfer(end(true).staging, updates.sources, ownedRows, updates.targets, operation);
  }

  /**
   * Frees the map's requests and communicator. This is collective, and harmless a second time. An
   * exchange that has begun is dropped, and writes no rows.
   */
  @Override
  public synchronized void close() throws MPIException {
    if (closed) {
      return;
    }
    closed = true;
    channel = null;
    destination = null;
    channels.clear();
    comm.close();
  }

  @Override
  public String toString() {
    return "IndexMap[" + ownedCount() + " owned, " + wantedCount() + " wanted]";
  }

  private Channel prepare(
      @Nullable Object ownedRows,
      @Nullable Object wantedRows,
      int rowLength,
      int operation,
      boolean towardsOwners)
      throws MPIException {
    checkOpen();
    if (channel != null) {
      String call = name(channel.towardsOwners);
      throw Errors.of(MPI.ERR_PENDING, "a " + call + " has begun; call " + call + "End first");
    }
    element =
        MeshNatives.checkExchange(
            ownedRows, ownedCount(), wantedRows, wantedCount(), rowLength, towardsOwners);
    this.rowLength = rowLength;
    this.operation = operation;
    // The codes of the element types come in pairs of one width.
    return channels.get((long) rowLength << (element / 2), towardsOwners);
  }

  private void begin(Channel next, @Nullable Object rows) throws MPIException {
    next.begin(Channel.signature(element, operation, next.towardsOwners, rowLength));
    channel = next;
    destination = rows;
  }

  private Channel end(boolean towardsOwners) throws MPIException {
    checkOpen();
    Channel begun = channel;
    if (begun == null || begun.towardsOwners != towardsOwners) {
      throw Errors.of(MPI.ERR_REQUEST, "no " + name(towardsOwners) + " has begun");
    }
    channel = null;
    destination = null;
    begun.end(Channel.signature(element, operation, towardsOwners, rowLength));
    return begun;
  }

  private void transfer(
      @Nullable Object source,
      int[] sourceRows,
      @Nullable Object target,
      int @Nullable [] targetRows,
      int how)
      throws MPIException {
    if (sourceRows.length > 0) {
      MeshNatives.transferPlanned(
          source, sourceRows, target, targetRows, element, rowLength, how, Rows.workers());
    }
  }

  private void checkOpen() throws MPIException {
    if (closed) {
      throw Errors.of(MPI.ERR_COMM, "the map has been closed");
    }
  }

  private static String name(boolean towardsOwners) {
    return towardsOwners ? "scatter" : "gather";
  }
}
