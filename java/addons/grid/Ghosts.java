package mpi.grid;

import static mpi.grid.ParticleList.ID;
import static mpi.grid.ParticleList.POSITION;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.MPIException;
import mpi.grid.GhostSelection.Target;
import mpi.internal.support.Ranks;

/**
 * The copies that follow a rank's own particles in its arrays: first the periodic images of those
 * particles, and then the other ranks' in rank order. Each comes straight from its owner.
 */
final class Ghosts implements ElasticExchange.Load {
  private final ParticleList particles;
  private final GhostSelection selection;
  private final ElasticExchange exchange;
  private final Segments segments;
  private final int self;

  /** The columns that new ghosts get from their owners, and those that start at 0. */
  private final ParticleColumn[] copied;

  private final ParticleColumn[] cleared;
  private final int copiedBytes;

  private int ownImages;
  int count;

  Ghosts(
      Ranks comm,
      Space space,
      GhostSelection selection,
      ParticleList particles,
      List<ParticleField<?>> copiedFields)
      throws MPIException {
    this.particles = particles;
    this.selection = selection;
    self = space.rank;
    segments = new Segments(selection.targets.length);
    ParticleColumn[] columns = particles.columns;
    copied =
        IntStream.range(0, columns.length)
            .filter(at -> at == ID || at == POSITION || copiedFields.contains(columns[at].field))
            .mapToObj(at -> columns[at])
            .toArray(ParticleColumn[]::new);
    cleared =
        Arrays.stream(columns)
            .filter(it -> !Arrays.asList(copied).contains(it))
            .toArray(ParticleColumn[]::new);
    copiedBytes = Arrays.stream(copied).mapToInt(it -> it.rowBytes).sum();
    int widestRow =
        Arrays.stream(cleared).mapToInt(it -> it.rowBytes).reduce(copiedBytes, Math::max);
    IntStream neighbours = Arrays.stream(selection.targets).mapToInt(target -> target.rank);
    exchange = new ElasticExchange(comm, ElasticExchange.Purpose.GHOSTS, widestRow, neighbours);
  }

  /** Chooses the ghosts anew, and fills them. */
  void exchange() throws MPIException {
    exchange.prepare(this);
    exchange.open(copiedBytes, false);
    for (int i = 0, before = 0; i < copied.length; before += copied[i++].rowBytes) {
      copied[i].pack(selection.rows, toOthers(copied[i], before), exchange);
    }
    exchange.beginCounted();
    for (ParticleColumn column : copied) {
      column.copy(selection.rows, toSelf(column), column);
    }
    count = ownImages + exchange.endCounted();
    for (int i = 0, before = 0; i < copied.length; before += copied[i++].rowBytes) {
      copied[i].unpack(fromOthers(before), exchange);
    }
    for (ParticleColumn column : cleared) {
      column.clear(particles.count, count);
    }
  }

  @Override
  public boolean count(int[] rowsByRank) throws MPIException {
    selection.select(particles);
    Arrays.fill(rowsByRank, 0);
    for (Target target : selection.targets) {
      rowsByRank[target.rank] += target.count;
    }
    ownImages = rowsByRank[self];
    rowsByRank[self] = 0;
    return false;
  }

  @Override
  public void reserve(int arriving, double margin) throws MPIException {
    particles.reserve((long) (margin * ((double) particles.count + ownImages + arriving)));
  }

  /** Fills one column of the same ghosts again. */
  void update(int index) throws MPIException {
    ParticleColumn column = particles.columns[index];
    exchange.open(column.rowBytes, false);
    column.pack(selection.rows, toOthers(column, 0), exchange);
    exchange.begin(index);
    column.copy(selection.rows, toSelf(column), column);
    exchange.end();
    column.unpack(fromOthers(0), exchange);
  }

  /** Adds one column of the ghosts to their owners: the rank's own images, then in rank order. */
  void accumulate(int index) throws MPIException {
    ParticleColumn column = particles.columns[index];
    exchange.open(column.rowBytes, true);
    column.pack(null, fromOthers(0), exchange);
    exchange.begin(index);
    column.add(selection.rows, toSelf(column));
    exchange.end();
    column.addMessages(selection.rows, toOthers(column, 0), exchange);
  }

  /** The selected rows for other ranks, with their places in the messages. */
  private Segments toOthers(ParticleColumn column, int before) {
    segments.clear();
    int rank = self;
    long place = 0;
    for (Target target : selection.targets) {
      if (target.rank != self) {
        place = target.rank == rank ? place : exchange.sentAt(target.rank, before);
        rank = target.rank;
        place = append(target, column, place);
      }
    }
    return segments;
  }

  /** The selected rows for this rank, with their places in the column. */
  private Segments toSelf(ParticleColumn column) {
    segments.clear();
    long place = (long) particles.count * column.rowBytes;
    for (Target target : selection.targets) {
      if (target.rank == self) {
        place = append(target, column, place);
      }
    }
    return segments;
  }

  /** Returns the place after the target's rows. */
  private long append(Target target, ParticleColumn column, long place) {
    if (column.equals(particles.columns[POSITION])) {
      segments.appendShifted(target.start, target.count, place, target.shift);
    } else {
      segments.append(target.start, target.count, place);
    }
    return place + (long) target.count * column.rowBytes;
  }

  private Segments fromOthers(int before) {
    return exchange.receivedRanges(particles.count + ownImages, 0, before);
  }

  void close() throws MPIException {
    exchange.close();
  }
}
