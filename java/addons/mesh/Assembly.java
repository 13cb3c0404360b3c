package mpi.mesh;

import static mpi.mesh.Arguments.bad;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import mpi.MPIException;
import mpi.internal.Task;
import mpi.internal.support.Agreement;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/**
 * Makes a matrix from entries that lie on any ranks. They first meet in blocks of rows, where
 * repeats add up, and a partition then moves whole rows. All calls are collective.
 */
final class Assembly {
  private static final int ROOT = 0;

  private final Ranks comm;
  private final int rank;
  private final Blocks rows;
  private final Blocks columns;
  private Entries entries = new Entries();

  Assembly(Ranks comm, int rowCount, int columnCount) throws MPIException {
    this.comm = comm;
    rank = comm.getRank();
    rows = new Blocks(rowCount, comm.getSize());
    columns = new Blocks(columnCount, comm.getSize());
  }

  /** Rank 0 reads a batch at a time and deals it out, so no rank holds the whole file. */
  static Assembly read(Ranks comm, @Nullable Path path, boolean needsGraph) throws MPIException {
    try (RootReader reader = new RootReader(comm.getRank() == ROOT)) {
      Agreement.together(comm, () -> reader.open(path, needsGraph));
      int[] sizes = reader.sizes();
      comm.bcast(sizes, sizes.length, ROOT);
      Assembly assembly = new Assembly(comm, sizes[0], sizes[1]);
      while (comm.min(reader.isFinished() ? 1 : 0) == 0) {
        assembly.add(Agreement.result(comm, reader::readBatch));
      }
      return assembly;
    }
  }

  void add(Entries given) throws MPIException {
    Entries arrived = given.sendTo(comm, rows::owner);
    Agreement.together(comm, () -> entries.addAll(arrived));
  }

  SparseMatrix byBlocks() throws MPIException {
    merge();
    int[] ownRows = Agreement.result(comm, () -> rows.of(rank));
    return matrix(
        ownRows,
        rows.count == columns.count ? ownRows : Agreement.result(comm, () -> columns.of(rank)));
  }

  SparseMatrix byMetis() throws MPIException {
    requireSquare("METIS");
    if (comm.getSize() == 1) {
      return byBlocks();
    }
    merge();
    long[] pattern = sendToRoot(Agreement.result(comm, entries::places));
    return byRanks(() -> balanced(Entries.graph(rows.count, pattern)));
  }

  private long[] sendToRoot(long[] values) throws MPIException {
    return new Routing(comm, Agreement.result(comm, () -> new int[values.length])).send(values);
  }

  /** A product takes time for each entry, so a vertex weighs as much as its row is long. */
  private Partition balanced(Graph graph) throws MPIException {
    int[] weights = IntStream.range(0, rows.count).map(row -> 1 + graph.degree(row)).toArray();
    return Partition.kway(
        weights.length == 0 ? graph : graph.withVertexWeights(1, weights), comm.getSize());
  }

  SparseMatrix byPartition(@Nullable Partition partition) throws MPIException {
    requireSquare("a partition");
    merge();
    return byRanks(() -> Arguments.present(partition, "partition"));
  }

  private void requireSquare(String method) throws MPIException {
    if (rows.count != columns.count) {
      throw bad(
          "there are "
              + rows.count
              + " rows and "
              + columns.count
              + " columns, but "
              + method
              + " needs a square matrix");
    }
  }

  private SparseMatrix byRanks(Task<Partition, MPIException> onRoot) throws MPIException {
    int[] owners =
        ownersOfBlock(
            Agreement.result(comm, () -> rank == ROOT ? ranksOf(onRoot.call()) : new int[0]));
    int first = rows.start(rank);
    entries = entries.sendTo(comm, row -> owners[row - first]);
    // The blocks ascend with their ranks, so rows and entries arrive in order.
    long[] block =
        Agreement.result(comm, () -> Arrays.stream(rows.of(rank)).asLongStream().toArray());
    long[] arrived = new Routing(comm, owners).send(block);
    int[] own =
        Agreement.result(comm, () -> Arrays.stream(arrived).mapToInt(row -> (int) row).toArray());
    return matrix(own, own);
  }

  private int[] ranksOf(Partition partition) throws MPIException {
    int[] ranks = partition.asRanks(comm.getSize());
    if (ranks.length != rows.count) {
      throw bad(
          "the partition has "
              + ranks.length
              + " vertices, but the matrix has "
              + rows.count
              + " rows");
    }
    return ranks;
  }

  private int[] ownersOfBlock(int[] allOnRoot) throws MPIException {
    int[] sizes = IntStream.range(0, comm.getSize()).map(rows::size).toArray();
    int[] owners = Agreement.result(comm, () -> new int[sizes[rank]]);
    comm.scatterv(allOnRoot, sizes, Routing.starts(sizes), owners, ROOT);
    return owners;
  }

  private void merge() throws MPIException {
    entries = Agreement.result(comm, entries::merged);
  }

  private SparseMatrix matrix(int[] ownRows, int[] ownColumns) throws MPIException {
    LocalMatrix local = Agreement.result(comm, () -> new LocalMatrix(entries, ownRows, ownColumns));
    entries = new Entries();
    return new SparseMatrix(comm, rows.count, columns.count, local);
  }

  /** The file on rank 0, and nothing on the others. Its errors are in MPI's terms. */
  private static final class RootReader implements AutoCloseable {
    private final boolean isRoot;
    private @Nullable MatrixMarketFile file;
    private String attempt = "";

    RootReader(boolean isRoot) {
      this.isRoot = isRoot;
    }

    void open(@Nullable Path path, boolean needsGraph) throws MPIException {
      attempt = "cannot read " + path;
      try {
        file = isRoot ? MatrixMarketFile.open(Arguments.present(path, "path")) : null;
      } catch (IOException e) {
        throw Errors.ofFile(attempt, e);
      }
      if (file != null && needsGraph) {
        file.requireGraph();
      }
    }

    int[] sizes() {
      return file == null ? new int[2] : new int[] {file.rowCount, file.columnCount};
    }

    boolean isFinished() {
      return file == null || file.isFinished();
    }

    Entries readBatch() throws MPIException {
      Entries batch = new Entries();
      try {
        if (file != null) {
          file.readBatch(batch);
        }
      } catch (IOException e) {
        throw Errors.ofFile(attempt, e);
      }
      return batch;
    }

    @Override
    public void close() {
      try {
        if (file != null) {
          file.close();
        }
      } catch (IOException ignored) {
        // Nothing was written, and an error on this rank alone would leave the others waiting.
      }
    }
  }
}
