package mpi;

import mpi.internal.natives.CommNatives;

/** A communicator between two groups. A rank in a message names a member of the other group. */
public final class Intercomm extends Comm {
  Intercomm(long handle) {
    super(handle);
  }

  @Override
  public Intercomm dup() throws MPIException {
    return inherit(new Intercomm(CommNatives.dup(handle, Handles.NULL)));
  }

  @Override
  public Intercomm dupWithInfo(Info info) throws MPIException {
    return inherit(new Intercomm(CommNatives.dup(handle, Handles.of(info))));
  }

  @Override
  public Intercomm iDup() throws MPIException {
    return startDup(Intercomm::new, MPI.INFO_NULL);
  }

  @Override
  public Intercomm iDupWithInfo(Info info) throws MPIException {
    return startDup(Intercomm::new, info);
  }

  @Override
  public Intercomm clone() {
    return Handles.cloned(this::dup);
  }

  /** Returns the number of ranks in the other group. */
  public int getRemoteSize() throws MPIException {
    return CommNatives.remoteSize(handle);
  }

  /** Returns the other group, to be freed by the caller. */
  public Group getRemoteGroup() throws MPIException {
    return new Group(CommNatives.remoteGroup(handle));
  }

  /**
   * Returns the communicator of both groups, with the one that passes {@code high} last.
   * Collective.
   */
  public Intracomm merge(boolean high) throws MPIException {
    return new Intracomm(CommNatives.merge(handle, high));
  }

  /**
   * Returns the link to the job that spawned this one; it {@linkplain #isNull is null} if none did.
   */
  public static Intercomm getParent() throws MPIException {
    return Processes.parent();
  }

  @Override
  String details() throws MPIException {
    return super.details() + ", " + getRemoteSize() + " remote";
  }
}
