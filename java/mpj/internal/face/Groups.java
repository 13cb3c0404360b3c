package mpi.internal.face;

import java.util.Arrays;
import java.util.function.LongFunction;
import mpi.internal.natives.CommNatives;
import mpi.internal.natives.GroupNatives;

/**
 * This spelling cannot free a group. So a group is its members' ranks in the world, and the engine
 * has one only for the length of a call.
 */
public final class Groups {
  private Groups() {}

  /** Lends {@code use} the engine's number for the group of these members. */
  public static <T> T with(int[] members, LongFunction<T> use) {
    Session.checkOpen();
    long group = closing(world(), all -> GroupNatives.select(all, members, true));
    return closing(group, use);
  }

  /** Frees a group of the engine's, and returns its members. */
  public static int[] takeMembers(long group) {
    int[] ranks = new int[GroupNatives.size(group)];
    Arrays.setAll(ranks, rank -> rank);
    return closing(group, own -> closing(world(), all -> GroupNatives.translate(own, ranks, all)));
  }

  private static long world() {
    return CommNatives.group(Session.privateWorld());
  }

  private static <T> T closing(long group, LongFunction<T> use) {
    try {
      return use.apply(group);
    } finally {
      GroupNatives.free(group);
    }
  }
}
