package mpi;

import mpi.internal.Ranges;
import mpi.internal.bridge.Codes.SetOperation;
import mpi.internal.natives.GroupNatives;

/** An ordered set of processes. No call on a group communicates. */
public final class Group implements Freeable, AutoCloseable {

  long handle;

  Group(long handle) {
    this.handle = handle;
  }

  /** Returns the number of members. */
  public int getSize() throws MPIException {
    return GroupNatives.size(handle);
  }

  /** Returns this process's rank, or {@link MPI#UNDEFINED} if it is no member. */
  public int getRank() throws MPIException {
    return GroupNatives.rank(handle);
  }

  /** Returns the ranks in {@code group2} of these members, or {@link MPI#UNDEFINED}. */
  public static int[] translateRanks(Group group1, int[] ranks1, Group group2) throws MPIException {
    return GroupNatives.translate(Handles.of(group1), ranks1, Handles.of(group2));
  }

  /** Returns {@link MPI#IDENT}, {@link MPI#SIMILAR} or {@link MPI#UNEQUAL}. */
  public static int compare(Group group1, Group group2) throws MPIException {
    return GroupNatives.compare(Handles.of(group1), Handles.of(group2));
  }

  /** Returns the members of the first group, then the others of the second. */
  public static Group union(Group group1, Group group2) throws MPIException {
    return new Group(
        GroupNatives.combine(Handles.of(group1), Handles.of(group2), SetOperation.UNION));
  }

  /** Returns the members of the first group that are in the second. */
  public static Group intersection(Group group1, Group group2) throws MPIException {
    return new Group(
        GroupNatives.combine(Handles.of(group1), Handles.of(group2), SetOperation.INTERSECTION));
  }

  /** Returns the members of the first group that are not in the second. */
  public static Group difference(Group group1, Group group2) throws MPIException {
    return new Group(
        GroupNatives.combine(Handles.of(group1), Handles.of(group2), SetOperation.DIFFERENCE));
  }

  /** Returns these members, in this order. */
  public Group incl(int[] ranks) throws MPIException {
    return new Group(GroupNatives.select(handle, ranks, true));
  }

  /** Returns all but these members. */
  public Group excl(int[] ranks) throws MPIException {
    return new Group(GroupNatives.select(handle, ranks, false));
  }

  /** As {@link #incl}, for rows of first rank, last rank and stride. */
  public Group rangeIncl(int[][] ranges) throws MPIException {
    return new Group(GroupNatives.selectRanges(handle, Ranges.flatten(ranges), true));
  }

  /** As {@link #excl}, for rows of first rank, last rank and stride. */
  public Group rangeExcl(int[][] ranges) throws MPIException {
    return new Group(GroupNatives.selectRanges(handle, Ranges.flatten(ranges), false));
  }

  /** Tells whether the group has been freed. */
  public boolean isNull() {
    return handle == Handles.NULL;
  }

  /** Frees the group. Communicators made from it are not affected. */
  @Override
  public void free() throws MPIException {
    GroupNatives.free(handle);
    handle = Handles.NULL;
  }

  /** As {@link #free}; closing twice is harmless. */
  @Override
  public void close() throws MPIException {
    if (!isNull()) {
      free();
    }
  }

  @Override
  public String toString() {
    return Handles.describe(
        this,
        isNull(),
        () ->
            (getRank() == MPI.UNDEFINED ? "no member" : "rank " + getRank()) + " of " + getSize());
  }
}
