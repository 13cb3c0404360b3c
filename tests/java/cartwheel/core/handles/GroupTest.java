package cartwheel.core.handles;

import static cartwheel.core.fixtures.Ints.counting;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.stream.Collectors;
import mpi.Group;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;

/** Groups of processes. */
class GroupTest {
  /** Asserts a group's members, as ranks of the world, and frees it. */
  private static void assertMembers(Group made, int... expected) throws MPIException {
    try (Group world = COMM_WORLD.getGroup()) {
      assertFalse(made.isNull());
      assertArrayEquals(expected, Group.translateRanks(made, counting(0, made.getSize()), world));
      int place = Arrays.stream(expected).boxed().collect(Collectors.toList()).indexOf(rank());
      assertEquals(place < 0 ? MPI.UNDEFINED : place, made.getRank());
      made.free();
      assertTrue(made.isNull());
    }
  }

  @MpiTest(ranks = 4)
  void selections() throws Exception {
    try (Group world = COMM_WORLD.getGroup()) {
      assertMembers(world.incl(ints(2, 0)), 2, 0);
      assertMembers(world.excl(ints(2, 0)), 1, 3);
      assertMembers(world.excl(new int[0]), 0, 1, 2, 3);
      assertMembers(world.rangeIncl(new int[][] {{3, 0, -2}, {0, 0, 1}}), 3, 1, 0);
      assertMembers(world.rangeExcl(new int[][] {{0, 3, 3}}), 1, 2);
    }
  }

  @MpiTest(ranks = 4)
  void setOperationsAndComparisons() throws Exception {
    try (Group world = COMM_WORLD.getGroup();
        Group first = world.incl(ints(3, 1, 0));
        Group second = world.incl(ints(0, 2, 3));
        Group same = world.excl(ints(1));
        Group all = Group.union(first, second)) {
      assertMembers(Group.union(first, second), 3, 1, 0, 2);
      assertMembers(Group.intersection(first, second), 3, 0);
      assertMembers(Group.difference(first, second), 1);
      assertEquals(MPI.IDENT, Group.compare(second, same));
      assertEquals(MPI.SIMILAR, Group.compare(world, all));
      assertEquals(MPI.UNEQUAL, Group.compare(first, second));
      assertArrayEquals(
          ints(2, MPI.UNDEFINED, MPI.PROC_NULL),
          Group.translateRanks(first, ints(0, 1, MPI.PROC_NULL), second));
    }
  }

  @MpiTest(ranks = 4)
  void anEmptyResultIsANewGroupThatCanBeFreed() throws Exception {
    try (Group world = COMM_WORLD.getGroup()) {
      for (int i = 0; i < 20; i++) {
        assertMembers(world.incl(new int[0]));
        assertMembers(world.excl(counting(0, 4)));
        assertMembers(world.rangeIncl(new int[0][]));
        assertMembers(Group.difference(world, world));
        assertMembers(Group.intersection(world, MPI.GROUP_EMPTY));
        assertMembers(Group.union(MPI.GROUP_EMPTY, MPI.GROUP_EMPTY));
      }
    }
    assertEquals(0, MPI.GROUP_EMPTY.getSize());
  }
}
