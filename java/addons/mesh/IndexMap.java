package mpi.mesh;

import java.util.List;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.MPIException;
import mpi.Op;
import mpi.internal.Constants;
import mpi.internal.natives.ExchangeNatives;
import mpi.internal.natives.MeshNatives;
import mpi.internal.support.Agreement;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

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
  private final Ranks comm;
  private final IndexPlan plan;
  private final long exchange;
  private boolean closed;

  // The exchange under way, if one has begun.
  private boolean begun;
  private boolean towardsOwners;
  private @Nullable Object destination;
  private long stage;
  private int element;
  private int rowLength;
  private int operation;

  private IndexMap(Ranks comm, IndexPlan plan) {
    this.comm = comm;
    this.plan = plan;
    exchange =
        ExchangeNatives.create(
            comm.handle(), plan.localRows, pairs(plan.withWanters), pairs(plan.withOwners));
  }

  private static int[] pairs(List<IndexPlan.Message> messages) {
    return messages.stream().flatMapToInt(it -> IntStream.of(it.rank, it.rows)).toArray();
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
    return over(Arguments.intracomm(comm), owned, wanted);
  }

  static IndexMap over(Ranks shared, long[] owned, long[] wanted) throws MPIException {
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
    Object owned = Rows.typed(ownedRows, "ownedRows");
    Object wanted = Rows.typed(wantedRows, "wantedRows");
    prepare(owned, wanted, rowLength, Rows.REPLACE, false);
    pack(owned, plan.ownedRowOfSlot, null, Rows.REPLACE);
    begin(wanted);
  }

  /** Waits for the rows of the gather that has begun, and writes them. */
  public synchronized void gatherEnd() throws MPIException {
    end(false, plan.slotOfWantedRow, null);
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
    Object owned = Rows.typed(ownedRows, "ownedRows");
    Object wanted = Rows.typed(wantedRows, "wantedRows");
    prepare(owned, wanted, rowLength, Rows.code(op), true);
    pack(wanted, plan.firstWantedRowOfSlot, null, Rows.REPLACE);
    pack(wanted, plan.repeatsIntoSlots.sources, plan.repeatsIntoSlots.targets, operation);
    begin(owned);
  }

  /** Waits for the rows of the scatter that has begun, and combines them into the owned rows. */
  public synchronized void scatterEnd() throws MPIException {
    end(true, plan.slotsIntoOwned.sources, plan.slotsIntoOwned.targets);
  }

  /**
   * Frees the map's memory and communicator. This is collective, and harmless a second time. An
   * exchange that has begun is dropped, and writes no rows.
   */
  @Override
  public synchronized void close() throws MPIException {
    if (closed) {
      return;
    }
    closed = true;
    destination = null;
    ExchangeNatives.free(exchange);
    comm.free();
  }

  @Override
  public String toString() {
    return "IndexMap[" + ownedCount() + " owned, " + wantedCount() + " wanted]";
  }

  private void prepare(
      @Nullable Object ownedRows,
      @Nullable Object wantedRows,
      int rowLength,
      int operation,
      boolean towardsOwners)
      throws MPIException {
    checkOpen();
    if (begun) {
      String call = name(this.towardsOwners);
      throw Errors.of(
          Constants.ERR_PENDING, "a " + call + " has begun; call " + call + "End first");
    }
    element =
        ExchangeNatives.check(
            ownedRows, ownedCount(), wantedRows, wantedCount(), rowLength, towardsOwners);
    this.rowLength = rowLength;
    this.operation = operation;
    this.towardsOwners = towardsOwners;
    stage = ExchangeNatives.stage(exchange, rowBytes());
  }

  private long rowBytes() {
    // The codes of the element types come in pairs of one width.
    return (long) rowLength << (element / 2);
  }

  private void pack(@Nullable Object table, int[] rows, int @Nullable [] slots, int how) {
    if (rows.length > 0) {
      transfer(table, rows, slots, true, how);
    }
  }

  private void begin(@Nullable Object table) {
    // A message's size gives away another rowLength.
    int signature = element | operation << 3 | (towardsOwners ? 1 : 0) << 5;
    ExchangeNatives.begin(exchange, towardsOwners, rowBytes(), signature);
    begun = true;
    destination = table;
  }

  private void end(boolean towardsOwners, int[] slots, int @Nullable [] rows) throws MPIException {
    checkOpen();
    if (!begun || this.towardsOwners != towardsOwners) {
      throw Errors.of(Constants.ERR_REQUEST, "no " + name(towardsOwners) + " has begun");
    }
    Object table = destination;
    begun = false;
    destination = null;
    ExchangeNatives.end(exchange);
    if (slots.length > 0) {
      transfer(table, rows, slots, false, operation);
    }
  }

  private void transfer(
      @Nullable Object table,
      int @Nullable [] rows,
      int @Nullable [] slots,
      boolean packs,
      int how) {
    MeshNatives.transferStaged(
        table, rows, stage, plan.slotCount, slots, packs, element, rowLength, how, Rows.workers());
  }

  private void checkOpen() throws MPIException {
    if (closed) {
      throw Errors.of(Constants.ERR_COMM, "the map has been closed");
    }
  }

  private static String name(boolean towardsOwners) {
    return towardsOwners ? "scatter" : "gather";
  }
}
