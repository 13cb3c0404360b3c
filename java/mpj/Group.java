package mpi;

import static mpi.internal.Constants.ERR_GROUP;

import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;
import mpi.internal.Constants;
import mpi.internal.Failures;
import mpi.internal.Ranges;
import mpi.internal.bridge.Codes.SetOperation;
import mpi.internal.face.Communicator;
import mpi.internal.face.Groups;
import mpi.internal.natives.GroupNatives;
import org.jspecify.annotations.Nullable;

/** An ordered set of processes. It needs no freeing. */
public class Group {
  /** Their ranks in the world; null for {@link MPI#GROUP_NULL}. */
  private final int @Nullable [] members;

  Group(int @Nullable [] members) {
    this.members = members;
  }

  static int[] members(@Nullable Group group) {
    if (group == null || group.members == null) {
      throw Failures.raise(ERR_GROUP, "the group is null");
    }
    return group.members;
  }

  /** Returns the number of processes. */
  public int Size() throws MPIException {
    return members(this).length;
  }

  /** Returns the caller's rank, or {@link MPI#UNDEFINED} if it is no member. */
  public int Rank() throws MPIException {
    int own = Communicator.WORLD.rank();
    int[] all = members(this);
    for (int rank = 0; rank < all.length; rank++) {
      if (all[rank] == own) {
        return rank;
      }
    }
    return MPI.UNDEFINED;
  }

  /** Returns the ranks that members of one group have in another, or {@link MPI#UNDEFINED}. */
  public static int[] Translate_ranks(Group group1, int[] ranks1, Group group2)
      throws MPIException {
    int[] given =
        ranks1 == null
            ? null
            : Arrays.stream(ranks1)
                .map(r -> r == MPI.PROC_NULL ? Constants.PROC_NULL : r)
                .toArray();
    int[] ranks = withBoth(group1, group2, (a, b) -> GroupNatives.translate(a, given, b));
    return Arrays.stream(ranks).map(Communicator::rankFromMpi).toArray();
  }

  /** Returns {@link MPI#IDENT}, {@link MPI#SIMILAR} or {@link MPI#UNEQUAL}. */
  public static int Compare(Group group1, Group group2) throws MPIException {
    return MPI.comparison(withBoth(group1, group2, GroupNatives::compare));
  }

  /** Returns the members of the first group, and then the other members of the second. */
  public static Group Union(Group group1, Group group2) throws MPIException {
    return combine(group1, group2, SetOperation.UNION);
  }

  /** Returns the members of the first group that are in the second. */
  public static Group Intersection(Group group1, Group group2) throws MPIException {
    return combine(group1, group2, SetOperation.INTERSECTION);
  }

  /** Returns the members of the first group that are not in the second. */
  public static Group Difference(Group group1, Group group2) throws MPIException {
    return combine(group1, group2, SetOperation.DIFFERENCE);
  }

  /** Returns the group of these ranks, in this order. */
  public Group Incl(int[] ranks) throws MPIException {
    return derive(own -> GroupNatives.select(own, ranks, true));
  }

  /** Returns the group of all but these ranks. */
  public Group Excl(int[] ranks) throws MPIException {
    return derive(own -> GroupNatives.select(own, ranks, false));
  }

  /** As {@link #Incl}, for rows of {first, last, stride}. */
  public Group Range_incl(int[][] ranges) throws MPIException {
    return derive(own -> GroupNatives.selectRanges(own, Ranges.flatten(ranges), true));
  }

  /** As {@link #Excl}, for rows of {first, last, stride}. */
  public Group Range_excl(int[][] ranges) throws MPIException {
    return derive(own -> GroupNatives.selectRanges(own, Ranges.flatten(ranges), false));
  }

  private Group derive(LongUnaryOperator make) {
    return new Group(Groups.with(members(this), own -> Groups.takeMembers(make.applyAsLong(own))));
  }

  private static Group combine(Group group1, Group group2, int operation) {
    return new Group(
        withBoth(
            group1, group2, (a, b) -> Groups.takeMembers(GroupNatives.combine(a, b, operation))));
  }

  private static <T> T withBoth(Group group1, Group group2, BiFunction<Long, Long, T> use) {
    return Groups.with(members(group1), a -> Groups.with(members(group2), b -> use.apply(a, b)));
  }

  @Override
  public String toString() {
    return members == null ? "GROUP_NULL" : "Group" + Arrays.toString(members);
  }
}
