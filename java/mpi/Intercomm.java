package mpi;

import mpi.internal.natives.CommNatives;
import mpi.internal.natives.SessionNatives;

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

  /**
   * Joins two disjoint groups, such as those from a {@link Session}. Collective over both, which
   * give the same {@code stringtag}. Each leader is a rank of its own group, and the remote group
   * and its leader count on the local leader only.
   */
  public static Intercomm createFromGroups(
      Group localGroup, int localLeader, Group remoteGroup, int remoteLeader, String stringtag)
      throws MPIException {
    return createFromGroups(
        localGroup,
        localLeader,
        remoteGroup,
        remoteLeader,
        stringtag,
        MPI.INFO_NULL,
        MPI.ERRORS_RETURN);
  }

  /** As createFromGroups without them, with the result's hints and error handler. */
  public static Intercomm createFromGroups(
      Group localGroup,
      int localLeader,
      Group remoteGroup,
      int remoteLeader,
      String stringtag,
      Info info,
      Errhandler errhandler)
      throws MPIException {
    return new Intercomm(
        SessionNatives.createFromGroups(
            Handles.of(localGroup),
            localLeader,
            Handles.of(remoteGroup),
            remoteLeader,
            stringtag,
            Handles.of(info),
            Errhandler.code(errhandler)));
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
