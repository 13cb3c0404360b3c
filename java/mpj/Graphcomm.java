package mpi;

import java.util.Arrays;
import mpi.internal.face.Communicator;
import mpi.internal.natives.GraphNatives;

/** A communicator whose ranks are the nodes of a graph. */
public class Graphcomm extends Intracomm {
  private final int[] index;
  private final int[] edges;

  Graphcomm(Communicator comm, int[] index, int[] edges) {
    super(comm);
    this.index = index.clone();
    this.edges = Arrays.copyOf(edges, index[index.length - 1]);
  }

  @Override
  public Object clone() throws MPIException {
    return new Graphcomm(duplicate(), index, edges);
  }

  /** Returns the graph. */
  public GraphParms Get() throws MPIException {
    comm.enter();
    return new GraphParms(index.clone(), edges.clone());
  }

  /** Returns the neighbours of a rank. */
  public int[] Neighbours(int rank) throws MPIException {
    return GraphNatives.neighbors(comm.enter(), rank);
  }

  /** Returns the rank that the caller would have in a graph, or {@link MPI#UNDEFINED}. */
  public int Map(int[] index, int[] edges) throws MPIException {
    return Communicator.rankFromMpi(GraphNatives.map(comm.enter(), index, edges));
  }
}
