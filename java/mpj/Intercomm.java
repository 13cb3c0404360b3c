package mpi;

import mpi.internal.face.Communicator;
import mpi.internal.natives.CommNatives;

/** A communicator between two groups. Sources and destinations are ranks of the other group. */
public class Intercomm extends Comm {
  Intercomm(Communicator comm) {
    super(comm);
  }

  @Override
  public Object clone() throws MPIException {
    return new Intercomm(duplicate());
  }

  /** Returns the number of ranks in the other group. */
  public int Remote_size() throws MPIException {
    return CommNatives.remoteSize(comm.enter());
  }

  /** Returns the other group. */
  public Group Remote_group() throws MPIException {
    comm.enter();
    return new Group(comm.peers());
  }

  /** Returns a communicator of both groups, in which the {@code high} one is second. Collective. */
  public Intracomm Merge(boolean high) throws MPIException {
    return new Intracomm(comm.child(CommNatives.merge(comm.enter(), high)));
  }
}
