package mpi.grid;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.MPIException;
import mpi.internal.natives.MeshNatives;
import mpi.internal.support.Ranks;

/**
 * Takes particles to their owners. Arrivals wait behind a list's last row, and nothing is removed
 * until all have arrived, so a call that fails changes no particle.
 */
final class Migration implements ElasticExchange.Load {
  /** More particles for one rank take several rounds, so that memory stays bounded. */
  private static final int MESSAGE_BYTES = 2 << 20;

  private static final int ROUND_BYTES = 512 << 20;

  private final Space space;
  private final ElasticExchange exchange;
  private final Segments segments;
  private final int ranks;
  private final int rowBytes;
  final int messageRows;

  /** Those that have left through an open edge. */
  final ParticleList escaped;

  // The call under way.
  private ParticleList source;
  private ParticleList target;
  private boolean isSorted;
  private int arrived;

  /** The rows that move, in ascending order, and the group of each: a rank, or last the escaped. */
  private int[] movers = {};

  private int[] groups = {};
  private int moverCount;

  /** The same rows by group, and for each group where its unsent rows begin and end. */
  private int[] grouped = {};

  private final int[] starts;
  private final int[] ends;

  Migration(Ranks comm, Space space, List<ParticleField<?>> fields) throws MPIException {
    this.space = space;
    escaped = new ParticleList(fields);
    source = escaped;
    target = escaped;
    ranks = comm.getSize();
    rowBytes = Arrays.stream(escaped.columns).mapToInt(column -> column.rowBytes).sum();
    messageRows = Math.max(1, Math.min(MESSAGE_BYTES, ROUND_BYTES / ranks) / rowBytes);
    segments = new Segments(ranks);
    starts = new int[ranks + 1];
    ends = new int[ranks + 1];
    exchange =
        new ElasticExchange(
            comm, ElasticExchange.Purpose.MIGRATION, this, rowBytes, touchingRanks(space));
  }

  private static IntStream touchingRanks(Space space) {
    int[] cube = new int[space.axes];
    Arrays.fill(cube, 3);
    return IntStream.range(0, (int) Shapes.product(cube))
        .mapToObj(
            index -> Arrays.stream(Shapes.coordinates(index, cube)).map(at -> at - 1).toArray())
        .mapToInt(steps -> space.decomposition.neighbour(space.rank, steps))
        .filter(rank -> rank != Decomposition.NO_RANK);
  }

  /** Moves the particles that are outside this rank's block. The last ones fill their places. */
  void migrate(ParticleList particles) throws MPIException {
    escaped.count = 0;
    move(particles, particles);
    // From the back, so that the last row is never one that has left.
    for (int mover = moverCount - 1; mover >= 0; mover--) {
      if (groups[mover] == space.rank) {
        space.wrap(particles.positions(), movers[mover], 1);
      } else {
        particles.copyRow(--particles.count, particles, movers[mover]);
      }
    }
  }

  /**
   * Appends copies of up to {@link #messageRows} particles to their owners' {@code target}, in the
   * order of the ranks and rows that they come from, or to the escaped.
   */
  void deliver(ParticleList particles, ParticleList target) throws MPIException {
    try {
      move(particles, target);
    } finally {
      this.source = escaped;
      this.target = escaped;
    }
  }

  private void move(ParticleList source, ParticleList target) throws MPIException {
    this.source = source;
    this.target = target;
    isSorted = false;
    arrived = 0;
    boolean more;
    do {
      more = exchange.prepare();
      round();
    } while (more);
    space.wrap(target.positions(), target.count, arrived);
    target.count += arrived;
    copyGroup(ranks, unsent(ranks), escaped, escaped.count);
    escaped.count += unsent(ranks);
  }

  @Override
  public boolean count(int[] rowsByRank) throws MPIException {
    if (!isSorted) {
      findMovers();
      sortMovers();
      isSorted = true;
    }
    boolean more = false;
    for (int rank = 0; rank < ranks; rank++) {
      if (rank != space.rank) {
        rowsByRank[rank] = Math.min(unsent(rank), messageRows);
        more |= unsent(rank) > messageRows;
      }
    }
    return more;
  }

  @Override
  public void reserve(int arriving) throws MPIException {
    target.reserve(exchange.withMargin((long) target.count + arrived + ownRows() + arriving));
    escaped.reserve((long) escaped.count + unsent(ranks));
  }

  /** Those that this rank delivers to itself. Within one list, they stay where they are. */
  private int ownRows() {
    return source.equals(target) ? 0 : unsent(space.rank);
  }

  private int unsent(int group) {
    return ends[group] - starts[group];
  }

  private void findMovers() throws MPIException {
    movers = Scratch.atLeast(movers, source.count);
    if (source.equals(target)) {
      moverCount = MeshNatives.listOutside(source.positions(), source.count, space.block, movers);
    } else {
      moverCount = source.count;
      Arrays.setAll(movers, row -> row);
    }
  }

  private void sortMovers() throws MPIException {
    groups = Scratch.atLeast(groups, moverCount);
    grouped = Scratch.atLeast(grouped, moverCount);
    Arrays.fill(ends, 0);
    for (int mover = 0; mover < moverCount; mover++) {
      source.requireFinite(movers[mover]);
      int owner = space.owner(source.positions(), movers[mover]);
      groups[mover] = owner == Decomposition.NO_RANK ? ranks : owner;
      ends[groups[mover]]++;
    }
    for (int group = 0, start = 0; group <= ranks; group++) {
      starts[group] = start;
      start += ends[group];
      ends[group] = starts[group];
    }
    for (int mover = 0; mover < moverCount; mover++) {
      grouped[ends[groups[mover]]++] = movers[mover];
    }
  }

  private void round() throws MPIException {
    exchange.open(rowBytes, false);
    pack();
    exchange.beginCounted();
    int received = exchange.endCounted();
    int first = target.count + arrived;
    int before = 0;
    for (ParticleColumn column : target.columns) {
      column.unpack(exchange.receivedRanges(first, ownRows(), before), exchange);
      before += column.rowBytes;
    }
    for (int rank = 0; rank < space.rank; rank++) {
      first += exchange.received[rank];
    }
    copyGroup(space.rank, ownRows(), target, first);
    arrived += received + ownRows();
    starts[space.rank] = ends[space.rank];
  }

  private void pack() {
    int before = 0;
    for (ParticleColumn column : source.columns) {
      segments.clear();
      for (int rank = 0; rank < ranks; rank++) {
        segments.append(starts[rank], exchange.sent[rank], exchange.sentAt(rank, before));
      }
      column.pack(grouped, segments, exchange);
      before += column.rowBytes;
    }
    for (int rank = 0; rank < ranks; rank++) {
      starts[rank] += exchange.sent[rank];
    }
  }

  private void copyGroup(int group, int count, ParticleList into, int first) {
    for (int index = 0; index < into.columns.length; index++) {
      ParticleColumn column = source.columns[index];
      segments.clear();
      segments.append(starts[group], count, (long) first * column.rowBytes);
      column.copy(grouped, segments, into.columns[index]);
    }
  }

  void close() throws MPIException {
    exchange.close();
  }
}
