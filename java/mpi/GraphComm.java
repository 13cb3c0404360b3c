package mpi;

import java.util.stream.IntStream;
import mpi.internal.natives.CommNatives;
import mpi.internal.natives.GraphNatives;

/** A communicator whose ranks form a graph, known to all or distributed. */
public final class GraphComm extends Intracomm {
  GraphComm(long handle) {
    super(handle);
  }

  @Override
  public GraphComm dup() throws MPIException {
    return inherit(new GraphComm(CommNatives.dup(handle, Handles.NULL)));
  }

  @Override
  public GraphComm dupWithInfo(Info info) throws MPIException {
    return inherit(new GraphComm(CommNatives.dup(handle, Handles.of(info))));
  }

  @Override
  public GraphComm iDup() throws MPIException {
    return startDup(GraphComm::new, MPI.INFO_NULL);
  }

  @Override
  public GraphComm iDupWithInfo(Info info) throws MPIException {
    return startDup(GraphComm::new, info);
  }

  @Override
  public GraphComm clone() {
    return Handles.cloned(this::dup);
  }

  /** Returns the whole graph, which must not be a distributed one. */
  public GraphParms getDims() throws MPIException {
    int[] index = new int[getSize()];
    IntStream.Builder edges = IntStream.builder();
    for (int rank = 0, count = 0; rank < index.length; rank++) {
      for (int neighbor : getNeighbors(rank)) {
        edges.add(neighbor);
        count++;
      }
      index[rank] = count;
    }
    return new GraphParms(index, edges.build().toArray());
  }

  /** Returns a rank's neighbours in a graph that is not distributed. */
  public int[] getNeighbors(int rank) throws MPIException {
    return GraphNatives.neighbors(handle, rank);
  }

  /** Returns this rank's edges in a distributed graph. */
  public DistGraphNeighbors getDistGraphNeighbors() throws MPIException {
    return new DistGraphNeighbors(
        GraphNatives.adjacent(handle, false),
        GraphNatives.adjacent(handle, true),
        GraphNatives.isWeighted(handle));
  }

  /**
   * Returns the rank that MPI would give this process in such a graph, or {@link MPI#UNDEFINED}.
   */
  public int map(int[] index, int[] edges) throws MPIException {
    return GraphNatives.map(handle, index, edges);
  }
}
