package mpi.grid;

import java.util.Arrays;
import java.util.stream.IntStream;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.Step;
import mpi.internal.bridge.Codes.RowOperation;
import mpi.internal.natives.EnvironmentNatives;
import mpi.internal.natives.ExchangeNatives;
import mpi.internal.support.Agreement;
import mpi.internal.support.AllReduce;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/**
 * The neighbour exchange, for numbers of rows that change from call to call.
 *
 * <p>Each message is planned with room to spare, and its first row says how many follow, column
 * after column. One reduction, by which the ranks also fail together, tells whether all rows fit.
 * If not, or if too much empty room has travelled, the ranks plan again, and any two may become
 * neighbours.
 */
final class ElasticExchange {
  /** What a call has to send. It does all that can fail before any row moves. */
  interface Load {
    /** Sets the rows for each other rank. Returns whether more are left for another round. */
    boolean count(int[] rowsByRank) throws MPIException;

    /** Makes room for up to so many rows from other ranks. */
    void reserve(int arriving) throws MPIException;
  }

  /** The calls that use an exchange. */
  enum Purpose {
    MIGRATION(8),
    GHOSTS(16);

    final int flag;

    Purpose(int flag) {
      this.flag = flag;
    }
  }

  private static final int FAILED = 1;
  private static final int PLAN = 2;
  private static final int MORE = 4;
  private static final int NOT_SAME = EnvironmentNatives.constant("ERR_NOT_SAME");

  /** Empty bytes that take about as long to send as a plan takes to make. */
  private static final int BYTES_WORTH_A_PLAN = 8 << 20;

  /** Bytes that take about as long to send as an empty message. */
  private static final int BYTES_WORTH_A_MESSAGE = 2048;

  /** Arrays that only just fit a new plan grow with it, and not by chance at some later step. */
  private static final double MARGIN_OF_A_PLAN = 1.125;

  private final Ranks comm;
  private final Purpose purpose;
  private final Load load;
  private final Step<MPIException> checkPlan = this::checkPlan;
  private final int self;

  /** In bytes. */
  private final int widestRow;

  private final Segments segments;
  private final boolean[] isNeighbour;
  private final long[] flags = new long[1];

  /** The rows that this rank sends to each, and receives from each. */
  final int[] sent;

  final int[] received;

  /** The planned rows of each message, its first included, or 0 where there is no message. */
  private final int[] sentRoom;

  /** The row at which each rank's message begins, and lastly the total. */
  private int[] sentStarts = {};

  private int[] receivedStarts = {};
  private long wastedBytes;
  private int wastefulRounds;

  /** The wasteful rounds after which a plan shrinks. It doubles, in case rows come in bursts. */
  private int patience = 4;

  /** The native plan has a communicator to itself. Null while there is no plan. */
  private @Nullable Ranks planComm;

  private long plan;

  /** The address of the messages: those to send, and then those to receive. */
  long stage;

  long stageBytes;

  // The round under way.
  private double margin;
  private int rowBytes;
  private boolean isReturn;

  /** Neighbours always have a message, so that a rare row for one needs no new plan. */
  ElasticExchange(Ranks comm, Purpose purpose, Load load, int widestRow, IntStream neighbours)
      throws MPIException {
    this.comm = comm;
    this.purpose = purpose;
    this.load = load;
    this.widestRow = widestRow;
    int ranks = comm.getSize();
    isNeighbour = new boolean[ranks];
    neighbours.forEach(rank -> isNeighbour[rank] = true);
    self = comm.getRank();
    isNeighbour[self] = false;
    segments = new Segments(ranks);
    sent = new int[ranks];
    received = new int[ranks];
    sentRoom = new int[ranks];
  }

  /** Gets all ranks ready for a round, or throws on all. Returns whether any has more to send. */
  boolean prepare() throws MPIException {
    together(checkPlan);
    if ((flags[0] & PLAN) != 0) {
      plan();
    }
    return (flags[0] & MORE) != 0;
  }

  private void checkPlan() throws MPIException {
    flags[0] |= load.count(sent) ? MORE : 0;
    if (needsPlan()) {
      flags[0] |= PLAN;
    } else {
      margin = 1;
      load.reserve(total(receivedStarts));
    }
  }

  /** As {@link Agreement#together}, but allocates nothing, and notices a rank in the other call. */
  void together(Step<MPIException> step) throws MPIException {
    MPIException failure = null;
    flags[0] = purpose.flag;
    try {
      step.run();
    } catch (MPIException e) {
      failure = e;
    } catch (OutOfMemoryError e) {
      failure = Errors.outOfMemory(e);
    }
    flags[0] |= failure == null ? 0 : FAILED;
    AllReduce.BOR.run(comm, flags);
    if ((flags[0] & ~(FAILED | PLAN | MORE)) != purpose.flag) {
      throw Errors.of(NOT_SAME, "some ranks are in migrate, and others in exchangeGhosts");
    }
    if ((flags[0] & FAILED) != 0) {
      Agreement.share(comm, failure);
    }
  }

  /** The rows to make room for, if so many are needed in this round. */
  long withMargin(long rows) {
    return (long) (margin * (double) rows);
  }

  private boolean needsPlan() {
    boolean fits = planComm != null;
    long spareBytes = 0;
    for (int rank = 0; rank < sent.length; rank++) {
      fits &= sent[rank] == 0 || sent[rank] < sentRoom[rank];
      if (sentRoom[rank] > 0) {
        long wanted = roomFor(rank);
        spareBytes +=
            (sentRoom[rank] - 2 * wanted) * widestRow + (wanted == 0 ? BYTES_WORTH_A_MESSAGE : 0);
      }
    }
    wastedBytes = spareBytes > 0 ? wastedBytes + spareBytes : 0;
    wastefulRounds = spareBytes > 0 ? wastefulRounds + 1 : 0;
    return !fits || shouldShrink();
  }

  private boolean shouldShrink() {
    return wastedBytes > BYTES_WORTH_A_PLAN || wastefulRounds > patience;
  }

  /** Allows for slow growth, and for four standard deviations of a random count. */
  private int roomFor(int rank) {
    long rows = sent[rank];
    if (rows == 0 && !isNeighbour[rank]) {
      return 0;
    }
    return (int)
        Math.min(Integer.MAX_VALUE, rows + rows / 16 + 4 * (long) Math.sqrt((double) rows) + 16);
  }

  private void plan() throws MPIException {
    margin = MARGIN_OF_A_PLAN;
    boolean shrinks = shouldShrink();
    if (shrinks) {
      patience = Math.min(2 * patience, BYTES_WORTH_A_PLAN);
      wastedBytes = 0;
      wastefulRounds = 0;
    }
    Arrays.setAll(sentRoom, rank -> Math.max(roomFor(rank), shrinks ? 0 : sentRoom[rank]));
    close();
    int[] receivedRoom = comm.allToAll(sentRoom);
    planComm = comm.dup();
    plan = ExchangeNatives.create(planComm.handle(), 0, messages(sentRoom), messages(receivedRoom));
    try {
      Agreement.together(
          comm,
          () -> {
            allocate(receivedRoom);
            load.reserve(total(receivedStarts));
          });
    } catch (MPIException e) {
      close();
      Arrays.fill(sentRoom, 0);
      throw e;
    }
  }

  private void allocate(int[] receivedRoom) throws MPIException {
    long rows =
        IntStream.concat(Arrays.stream(sentRoom), Arrays.stream(receivedRoom)).asLongStream().sum();
    if (rows * widestRow > Integer.MAX_VALUE) {
      throw Errors.of(
          Constants.ERR_COUNT,
          rows
              + " particles of "
              + widestRow
              + " bytes are more than the 2 GiB that a rank can exchange at once");
    }
    sentStarts = starts(sentRoom);
    receivedStarts = starts(receivedRoom);
    stage = ExchangeNatives.stage(plan, widestRow);
    stageBytes = rows * widestRow;
  }

  private static int[] messages(int[] room) {
    return IntStream.range(0, room.length)
        .filter(rank -> room[rank] > 0)
        .flatMap(rank -> IntStream.of(rank, room[rank]))
        .toArray();
  }

  private static int[] starts(int[] room) {
    int[] starts = new int[room.length + 1];
    for (int rank = 0; rank < room.length; rank++) {
      starts[rank + 1] = starts[rank] + room[rank];
    }
    return starts;
  }

  private static int total(int[] starts) {
    return starts[starts.length - 1];
  }

  /** Starts to pack a round. A return goes the other way, with the rows of the round before. */
  void open(int rowBytes, boolean isReturn) {
    this.rowBytes = rowBytes;
    this.isReturn = isReturn;
  }

  /**
   * Where a column begins in the message of the rows {@link #sent} to a rank.
   *
   * @param before the bytes that a row has in earlier columns
   */
  long sentAt(int rank, int before) {
    return columnAt(sentStarts, isReturn ? total(receivedStarts) : 0, rank, before);
  }

  private long receivedAt(int rank, int before) {
    return columnAt(receivedStarts, isReturn ? 0 : total(sentStarts), rank, before);
  }

  private long columnAt(int[] starts, int firstRow, int rank, int before) {
    long room = starts[rank + 1] - 1L - starts[rank];
    return (firstRow + starts[rank] + 1L) * rowBytes + room * before;
  }

  /**
   * A column of the rows {@link #received}, as ranges from {@code first} on in rank order.
   *
   * @param gap the rows to leave out at this rank's own turn
   */
  Segments receivedRanges(int first, int gap, int before) {
    segments.clear();
    for (int rank = 0, next = first; rank < received.length; rank++) {
      segments.append(next, received[rank], receivedAt(rank, before));
      next += rank == self ? gap : received[rank];
    }
    return segments;
  }

  /** Sends what has been packed, with the numbers of rows, which {@link #endCounted} receives. */
  void beginCounted() {
    segments.clear();
    for (int rank = 0; rank < sent.length; rank++) {
      segments.append(rank, sentRoom[rank] > 0 ? 1 : 0, sentAt(rank, 0) - rowBytes);
    }
    segments.pack(sent, null, 1, this);
    ExchangeNatives.begin(plan, false, rowBytes, 0);
  }

  /** Waits for the messages, and returns how many rows they have together. */
  int endCounted() throws MPIException {
    end();
    segments.clear();
    for (int rank = 0; rank < received.length; rank++) {
      received[rank] = 0;
      segments.append(
          rank,
          receivedStarts[rank] < receivedStarts[rank + 1] ? 1 : 0,
          receivedAt(rank, 0) - rowBytes);
    }
    segments.unpack(received, null, 1, this, RowOperation.REPLACE);
    int rows = 0;
    for (int count : received) {
      rows += count;
    }
    return rows;
  }

  /** Sends as many rows as the last counted round had. The neighbours must give the same column. */
  void begin(int column) {
    ExchangeNatives.begin(plan, isReturn, rowBytes, 2 * column + (isReturn ? 2 : 1));
  }

  void end() throws MPIException {
    try {
      ExchangeNatives.end(plan);
    } catch (Exception e) {
      // A native declares no exception, and words this one for an index map.
      if (e instanceof MPIException && ((MPIException) e).getErrorClass() == NOT_SAME) {
        throw Errors.of(NOT_SAME, "a neighbour is in another call, or gave another field", e);
      }
      throw e;
    }
  }

  /** Frees the plan, if there is one. Collective. */
  void close() throws MPIException {
    Ranks closing = planComm;
    if (closing != null) {
      planComm = null;
      stageBytes = 0;
      ExchangeNatives.free(plan);
      closing.free();
    }
  }
}
