package cartwheel.mpj;

import static cartwheel.mpj.World.RANKS;
import static cartwheel.mpj.World.WORLD;
import static cartwheel.mpj.World.assertMistake;
import static cartwheel.mpj.World.next;
import static cartwheel.mpj.World.previous;
import static cartwheel.mpj.World.range;
import static cartwheel.mpj.World.rank;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import mpi.CartParms;
import mpi.Cartcomm;
import mpi.Comm;
import mpi.Graphcomm;
import mpi.Group;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;
import mpi.ShiftParms;
import mpi.Status;
import mpi.junit.MpiTest;

class CommunicatorsTest {
  private static int[] inWorld(Group group) {
    return Group.Translate_ranks(group, range(0, group.Size()), WORLD.Group());
  }

  /** Sends a row that is too long for a label, whose chunks must find the peer in the world. */
  private static int exchange(Comm comm, int dest, int source) {
    int[][] rows = {range(rank(), 1000)};
    comm.Sendrecv_replace(rows, 0, 1, MPI.OBJECT, dest, -7, source, -7);
    return rows[0][0];
  }

  @MpiTest(ranks = RANKS)
  void groups() {
    Group all = WORLD.Group();
    Group odd = all.Incl(new int[] {3, 1});
    Group low = all.Range_incl(new int[][] {{0, 1, 1}});
    assertEquals(new int[] {MPI.UNDEFINED, 1, MPI.UNDEFINED, 0}[rank()], odd.Rank());
    assertArrayEquals(new int[] {3, 1, 0}, inWorld(Group.Union(odd, low)));
    assertArrayEquals(new int[] {1}, inWorld(Group.Intersection(odd, low)));
    assertArrayEquals(new int[] {3}, inWorld(Group.Difference(odd, low)));
    assertArrayEquals(new int[] {MPI.UNDEFINED, 1}, Group.Translate_ranks(low, range(0, 2), odd));
    assertEquals(MPI.SIMILAR, Group.Compare(odd, all.Excl(new int[] {0, 2})));
    assertEquals(MPI.IDENT, Group.Compare(low, all.Range_excl(new int[][] {{2, 3, 1}})));
    assertEquals(MPI.IDENT, Group.Compare(MPI.GROUP_EMPTY, Group.Difference(low, all)));
    assertEquals(MPI.UNEQUAL, Group.Compare(odd, low));
    assertMistake("Group.Incl", () -> all.Incl(new int[] {4}), "4 is not a rank");
    assertMistake("Group.Size", MPI.GROUP_NULL::Size, "MPI_ERR_GROUP");
  }

  @MpiTest(ranks = RANKS)
  void createGivesOutsidersACommunicatorAndDoesNotNeedThem() {
    Group odd = WORLD.Group().Incl(new int[] {3, 1});
    Request wildcard = WORLD.Irecv(new int[1], 0, 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
    Intracomm part = WORLD.Create(odd);
    assertEquals(List.of(odd.Rank(), 2), List.of(part.Rank(), part.Size()));
    assertEquals(MPI.IDENT, Group.Compare(odd, part.Group()));
    if (rank() % 2 == 0) {
      assertMistake("Intracomm.Barrier", part::Barrier, "not in the communicator's group");
    } else {
      Intracomm again = WORLD.Create(odd);
      assertEquals(4 - rank(), exchange(again, 1 - again.Rank(), MPI.ANY_SOURCE));
      assertMistake("Intracomm.Create", () -> again.Create(WORLD.Group()), "MPI_ERR_GROUP");
      again.Free();
    }
    part.Free();
    assertTrue(part.Is_null());
    wildcard.Cancel();
    assertTrue(wildcard.Wait().Test_cancelled());
  }

  @MpiTest(ranks = RANKS)
  void splitCloneCompareAndFree() {
    Intracomm reversed = WORLD.Split(0, -rank());
    Intracomm copy = (Intracomm) WORLD.clone();
    assertEquals(3 - rank(), reversed.Rank());
    assertEquals(3 - rank(), exchange(reversed, rank(), rank()));
    assertEquals(rank(), exchange(MPI.COMM_SELF, 0, 0));
    assertEquals(MPI.IDENT, Comm.Compare(WORLD, WORLD));
    assertEquals(MPI.CONGRUENT, Comm.Compare(WORLD, copy));
    assertEquals(MPI.SIMILAR, Comm.Compare(WORLD, reversed));
    assertEquals(MPI.UNEQUAL, Comm.Compare(WORLD, MPI.COMM_SELF));
    assertEquals(rank() == 0, WORLD.Split(rank() == 0 ? MPI.UNDEFINED : 5, 0) == null);
    assertEquals(MPI.UNDEFINED, copy.Topo_test());
    assertEquals(MPI.ERRORS_RETURN, copy.Errorhandler_get());

    String[] word = new String[1];
    Request pending = copy.Irecv(word, 0, 1, MPI.OBJECT, previous(), 0);
    copy.Send(new String[] {"x".repeat(999)}, 0, 1, MPI.OBJECT, next(), 0);
    copy.Free();
    pending.Wait();
    assertEquals(999, word[0].length());
    assertMistake("Comm.Rank", copy::Rank, "freed");
    assertMistake("Comm.Free", WORLD::Free, "MPI_ERR_COMM");
    assertTrue(MPI.COMM_NULL.Is_null());
    assertFalse(WORLD.Is_null());
  }

  @MpiTest(ranks = RANKS)
  void intercommunicator() {
    Intracomm half = WORLD.Split(rank() % 2, 0);
    Intercomm across = WORLD.Create_intercomm(half, 0, 1 - rank() % 2, -5);
    assertTrue(across.Test_inter());
    assertFalse(half.Test_inter());
    assertEquals(2, across.Remote_size());
    assertArrayEquals(new int[] {1 - rank() % 2, 3 - rank() % 2}, inWorld(across.Remote_group()));
    assertEquals(rank() ^ 1, exchange((Intercomm) across.clone(), across.Rank(), across.Rank()));
    assertEquals(new int[] {2, 0, 3, 1}[rank()], across.Merge(rank() % 2 == 0).Rank());
  }

  @MpiTest(ranks = RANKS)
  void gridKeepsRanksAndLeavesTheRestNull() {
    Cartcomm line = WORLD.Create_cart(new int[] {3}, new boolean[] {false, true}, true);
    assertEquals(rank() == 3, line == null);
    Cartcomm grid =
        (Cartcomm) WORLD.Create_cart(new int[] {2, 2}, new boolean[] {false, true}, true).clone();
    int[] place = {rank() / 2, rank() % 2};
    CartParms parms = grid.Get();
    assertEquals(
        List.of(rank(), rank(), MPI.CART),
        List.of(grid.Rank(), grid.Rank(place), grid.Topo_test()));
    assertArrayEquals(
        new Object[] {new int[] {2, 2}, new boolean[] {false, true}, place},
        new Object[] {parms.dims, parms.periods, parms.coords});
    assertArrayEquals(new int[] {1, 0}, grid.Coords(2));
    assertEquals(rank() % 2, grid.Sub(new boolean[] {false, true}).Rank());
    assertEquals(rank() < 2 ? rank() : MPI.UNDEFINED, grid.Map(new int[] {2}, new boolean[1]));
    assertMistake("Cartcomm.Coords", () -> grid.Coords(-1), "rank -1");
  }

  @MpiTest(ranks = RANKS)
  void openEdgeIsProcNullWhichDoesNothing() {
    Cartcomm line = WORLD.Create_cart(new int[] {RANKS}, new boolean[1], false);
    ShiftParms shift = line.Shift(0, 1);
    assertEquals(
        List.of(rank() - 1, rank() == 3 ? -1 : rank() + 1),
        List.of(shift.rank_source, shift.rank_dest));
    assertEquals(Math.max(rank() - 1, 0), exchange(line, shift.rank_dest, shift.rank_source));
    int[] kept = {5};
    line.Send(kept, 0, 1, MPI.INT, MPI.PROC_NULL, 0);
    line.Issend(kept, 0, 1, MPI.INT, -1, 0).Wait();
    for (Status status :
        List.of(
            line.Recv(kept, 0, 1, MPI.INT, -1, 0),
            line.Irecv(kept, 0, 1, MPI.INT, -1, 0).Wait(),
            line.Probe(-1, 0))) {
      assertEquals(
          List.of(MPI.PROC_NULL, MPI.ANY_TAG, 0), List.of(status.source, status.tag, status.count));
    }
    assertEquals(5, kept[0]);
  }

  @MpiTest(ranks = RANKS)
  void graph() {
    int[] index = {2, 3, 4};
    int[] edges = {1, 2, 0, 0};
    Graphcomm star = WORLD.Create_graph(index, edges, true);
    assertEquals(rank() == 3, star == null);
    if (star != null) {
      Graphcomm copy = (Graphcomm) star.clone();
      assertEquals(
          List.of(rank(), rank(), MPI.GRAPH),
          List.of(copy.Rank(), copy.Map(index, edges), copy.Topo_test()));
      assertArrayEquals(
          new int[][] {index, edges, {1, 2}},
          new int[][] {copy.Get().index, copy.Get().edges, copy.Neighbours(0)});
    }
  }

  @MpiTest(ranks = RANKS)
  void dimsAreBalancedAndTheLargestTagIsAnInteger() {
    int[] dims = new int[2];
    Cartcomm.Dims_create(72, dims);
    assertArrayEquals(new int[] {9, 8}, dims);
    assertTrue(assertInstanceOf(Integer.class, WORLD.Attr_get(MPI.TAG_UB)) >= 1_000_000);
    assertMistake("Comm.Attr_get", () -> WORLD.Attr_get(99), "MPI_ERR_KEYVAL");
    assertMistake("Comm.Attr_delete", () -> WORLD.Attr_delete(MPI.TAG_UB), "predefined");
  }
}
