package mpi.grid;

import static mpi.grid.ParticleList.ID;
import static mpi.grid.ParticleList.POSITION;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.MPIException;
import mpi.grid.GhostSelection.Target;
import mpi.internal.Step;
import mpi.internal.support.Ranks;

/**
 * The copies that follow a rank's own particles in its arrays. They are made in two steps. Along
 * the axes that have several ranks, each comes straight from its owner. Along the others, the rank
 * then makes periodic images of all that it has, which so need not travel:
 *
 * <pre>
 * | particles | from this rank, round the box | from the others, in rank order | images |
 * </pre>
 */
final class Ghosts implements ElasticExchange.Load {
  private final ParticleList particles;
  private final GhostSelection sent;
  private final GhostSelection imaged;
  private final Step<MPIException> selectImages = this::selectImages;
  private final ElasticExchange exchange;
  private final Segments segments;
  private final int self;

  /** The columns that new ghosts get from their owners, and those that start at 0. */
  private final ParticleColumn[] copied;

  private final ParticleColumn[] cleared;
  private final int copiedBytes;

  private int fromSelf;
  private int firstImage;
  int count;

  Ghosts(
      Ranks comm,
      Space space,
      double cutoff,
      ParticleList particles,
      List<ParticleField<?>> copiedFields)
      throws MPIException {
    this.particles = particles;
    sent = new GhostSelection(space, cutoff, /* alongSplitAxes= */ true);
    imaged = new GhostSelection(space, cutoff, /* alongSplitAxes= */ false);
    self = space.rank;
    segments = new Segments(Math.max(sent.targets.length, imaged.targets.length));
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
    IntStream neighbours = Arrays.stream(sent.targets).mapToInt(target -> target.rank);
    exchange =
        new ElasticExchange(comm, ElasticExchange.Purpose.GHOSTS, this, widestRow, neighbours);
  }

  /** Chooses the ghosts anew, and fills them. */
  void exchange() throws MPIException {
    exchange.prepare();
    exchange.open(copiedBytes, false);
    for (int i = 0, before = 0; i < copied.length; before += copied[i++].rowBytes) {
      copied[i].pack(sent.rows, toOthers(copied[i], before), exchange);
    }
    exchange.beginCounted();
    firstImage = particles.count + fromSelf + exchange.endCounted();
    for (int i = 0, before = 0; i < copied.length; before += copied[i++].rowBytes) {
      fill(copied[i], before);
    }
    count = firstImage - particles.count;
    if (imaged.targets.length > 0) {
      exchange.together(selectImages);
    }
    for (ParticleColumn column : copied) {
      fillImages(column);
    }
    for (ParticleColumn column : cleared) {
      column.clear(particles.count, count);
    }
  }

  @Override
  public boolean count(int[] rowsByRank) throws MPIException {
    sent.select(particles.positions(), particles.count);
    sent.requireInBlock(particles);
    Arrays.fill(rowsByRank, 0);
    for (Target target : sent.targets) {
      rowsByRank[target.rank] += target.count;
    }
    fromSelf = rowsByRank[self];
    rowsByRank[self] = 0;
    return false;
  }

  @Override
  public void reserve(int arriving) throws MPIException {
    particles.reserve(exchange.withMargin((long) particles.count + fromSelf + arriving));
  }

  private void selectImages() throws MPIException {
    int images = imaged.select(particles.positions(), firstImage);
    particles.reserve(exchange.withMargin((long) firstImage + images));
    count += images;
  }

  /** Fills one column of the same ghosts again. */
  void update(int index) throws MPIException {
    ParticleColumn column = particles.columns[index];
    exchange.open(column.rowBytes, false);
    column.pack(sent.rows, toOthers(column, 0), exchange);
    exchange.begin(index);
    exchange.end();
    fill(column, 0);
    fillImages(column);
  }

  private void fill(ParticleColumn column, int before) {
    column.copy(sent.rows, toSelf(sent, column, particles.count), column);
    column.unpack(fromOthers(before), exchange);
  }

  private void fillImages(ParticleColumn column) {
    column.copy(imaged.rows, toSelf(imaged, column, firstImage), column);
  }

  /** Moves one column of the ghosts to their owners, back along the way that they came. */
  void accumulate(int index) throws MPIException {
    ParticleColumn column = particles.columns[index];
    column.add(imaged.rows, toSelf(imaged, column, firstImage));
    exchange.open(column.rowBytes, true);
    column.pack(null, fromOthers(0), exchange);
    exchange.begin(index);
    column.add(sent.rows, toSelf(sent, column, particles.count));
    column.clear(particles.count, count);
    exchange.end();
    column.addMessages(sent.rows, toOthers(column, 0), exchange);
  }

  /** The selected rows for other ranks, with their places in the messages. */
  private Segments toOthers(ParticleColumn column, int before) {
    segments.clear();
    int rank = self;
    long place = 0;
    for (Target target : sent.targets) {
      if (target.rank != self) {
        place = target.rank == rank ? place : exchange.sentAt(target.rank, before);
        rank = target.rank;
        place = append(target, column, place);
      }
    }
    return segments;
  }

  /** The selected rows for this rank, with their places in the column from a row on. */
  private Segments toSelf(GhostSelection selection, ParticleColumn column, int first) {
    segments.clear();
    long place = (long) first * column.rowBytes;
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
    return exchange.receivedRanges(particles.count + fromSelf, 0, before);
  }

  void close() throws MPIException {
    exchange.close();
  }
}
