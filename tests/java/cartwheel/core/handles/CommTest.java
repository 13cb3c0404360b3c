package cartwheel.core.handles;

import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertContains;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.core.fixtures.World;
import java.util.List;
import mpi.CartComm;
import mpi.Comm;
import mpi.Datatype;
import mpi.Errhandler;
import mpi.Freeable;
import mpi.GraphComm;
import mpi.Group;
import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.Request;
import mpi.UserFunction;
import mpi.junit.MpiTest;

/** Making, comparing and freeing communicators. */
class CommTest {
  private static void assertMembers(Comm comm, int... worldRanks) throws MPIException {
    assertEquals(worldRanks.length, comm.getSize());
    assertEquals(rank(), worldRanks[comm.getRank()]);
    int[] members = new int[worldRanks.length];
    comm.allGather(ints(rank()), 1, MPI.INT, members, 1, MPI.INT);
    assertArrayEquals(worldRanks, members);
  }

  /** Checks that each copy is a separate, working twin of the same class, and frees it. */
  private static void assertCopies(Comm original, Comm... copies) throws MPIException {
    for (Comm copy : copies) {
      assertEquals(original.getClass(), copy.getClass());
      assertEquals(MPI.CONGRUENT, Comm.compare(original, copy));
      assertEquals(original.getTopology(), copy.getTopology());
      assertEquals(original.isInter(), copy.isInter());
      copy.barrier();
      copy.free();
      assertTrue(copy.isNull());
    }
  }

  private static Comm completed(Comm pending) throws MPIException {
    pending.getRequest().waitFor();
    return pending;
  }

  @MpiTest(ranks = 4)
  void everyWayToDuplicateKeepsTheClass() throws Exception {
    try (Info info = new Info();
        CartComm cart = World.ring();
        GraphComm graph = COMM_WORLD.createGraph(ints(1, 2, 3, 4), ints(1, 0, 3, 2), false);
        Intercomm inter = World.halves(1)) {
      Intracomm world = COMM_WORLD;
      assertCopies(
          world, world.dup(), world.dupWithInfo(info), world.clone(), completed(world.iDup()));
      assertCopies(cart, cart.dup(), cart.dupWithInfo(info), cart.clone(), completed(cart.iDup()));
      assertCopies(
          graph, graph.dup(), graph.dupWithInfo(info), graph.clone(), completed(graph.iDup()));
      assertCopies(
          inter, inter.dup(), inter.dupWithInfo(info), inter.clone(), completed(inter.iDup()));
      for (Comm comm : List.of(world, cart, graph, inter)) {
        assertCopies(
            comm,
            comm.dup(),
            comm.dupWithInfo(MPI.INFO_NULL),
            comm.clone(),
            completed(comm.iDup()));
        assertNull(comm.getRequest());
      }
      try (Intracomm plain = cart.split(0, 0)) {
        assertEquals(Intracomm.class, plain.getClass());
        assertEquals(MPI.UNDEFINED, plain.getTopology());
      }
    }
  }

  @MpiTest(ranks = 4)
  void aDuplicateHasItsOwnMessages() throws Exception {
    try (Intracomm twin = COMM_WORLD.dup()) {
      Request first = COMM_WORLD.iSend(ints(1), 1, MPI.INT, World.next(), 0);
      int[] value = {2};
      twin.sendRecvReplace(value, 1, MPI.INT, World.next(), 0, World.previous(), 0);
      assertEquals(2, value[0]);
      COMM_WORLD.recv(value, 1, MPI.INT, World.previous(), 0);
      first.waitFor();
      assertEquals(1, value[0]);
    }
  }

  @MpiTest(ranks = 4)
  void splitOrdersByKeyAndLeavesOutTheUndefined() throws Exception {
    try (Intracomm reversed = COMM_WORLD.split(0, -rank());
        Intracomm parity = COMM_WORLD.split(rank() % 2, 0);
        Intracomm most = COMM_WORLD.split(rank() == 0 ? MPI.UNDEFINED : 5, 0);
        Intracomm host = COMM_WORLD.splitType(Comm.TYPE_SHARED, -rank(), MPI.INFO_NULL);
        Intracomm none = COMM_WORLD.splitType(MPI.UNDEFINED, 0, MPI.INFO_NULL)) {
      assertMembers(reversed, 3, 2, 1, 0);
      assertMembers(parity, rank() % 2, rank() % 2 + 2);
      assertMembers(host, 3, 2, 1, 0);
      assertTrue(none.isNull());
      assertEquals(rank() == 0, most.isNull());
      if (rank() > 0) {
        assertMembers(most, 1, 2, 3);
      }
      assertEquals(MPI.IDENT, Comm.compare(parity, parity));
      assertEquals(MPI.SIMILAR, Comm.compare(reversed, COMM_WORLD));
      assertEquals(MPI.UNEQUAL, Comm.compare(parity, COMM_WORLD));
      assertMembers(COMM_SELF, rank());
    }
  }

  @MpiTest(ranks = 4)
  void createFromAGroup() throws Exception {
    try (Group world = COMM_WORLD.getGroup();
        Group odd = world.incl(ints(3, 1));
        Intracomm byAll = COMM_WORLD.create(odd);
        Intracomm empty = COMM_WORLD.create(MPI.GROUP_EMPTY)) {
      assertTrue(empty.isNull());
      assertEquals(rank() % 2 == 0, byAll.isNull());
      if (rank() % 2 == 1) {
        assertMembers(byAll, 3, 1);
        // Open MPI's own messages for this call would match it.
        Request wildcard = COMM_WORLD.iRecv(new int[1], 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
        try (Intracomm byMembers = COMM_WORLD.createGroup(odd, 7)) {
          assertMembers(byMembers, 3, 1);
        }
        wildcard.cancel();
        assertTrue(wildcard.waitStatus().isCancelled());
      }
    }
  }

  @MpiTest(ranks = 4)
  void anIntercommunicatorAddressesTheOtherGroupAndMerges() throws Exception {
    boolean alone = rank() == 0;
    try (Intercomm inter = World.halves(1);
        Group remote = inter.getRemoteGroup();
        Group local = inter.getGroup();
        Intracomm merged = inter.merge(alone)) {
      assertTrue(inter.isInter());
      assertFalse(merged.isInter());
      assertEquals(
          alone ? List.of(1, 1, 3, 3) : List.of(3, 3, 1, 1),
          List.of(inter.getSize(), local.getSize(), inter.getRemoteSize(), remote.getSize()));
      assertMembers(merged, 1, 2, 3, 0);
      if (alone) {
        inter.send(ints(42), 1, MPI.INT, 2, 0);
      } else if (rank() == 3) {
        int[] value = new int[1];
        assertEquals(0, inter.recv(value, 1, MPI.INT, MPI.ANY_SOURCE, 0).getSource());
        assertEquals(42, value[0]);
      }
      assertError(
          MPI.ERR_RANK,
          "Comm.send",
          () -> inter.send(ints(1), 1, MPI.INT, inter.getRemoteSize(), 0));
    }
    assertTrue(Intercomm.getParent().isNull());
  }

  @MpiTest(ranks = 2)
  void namesAndHints() throws Exception {
    assertEquals("MPI_COMM_WORLD", COMM_WORLD.getName());
    try (Intracomm comm = COMM_WORLD.dup();
        Info hints = new Info()) {
      comm.setName("größe-𝜋");
      assertEquals("größe-𝜋", comm.getName());
      assertContains(comm.toString(), "größe-𝜋");
      hints.set("mpi_assert_no_any_source", "true");
      comm.setInfo(hints);
      try (Info used = comm.getInfo()) {
        assertEquals("true", used.get("mpi_assert_no_any_source"));
      }
    }
  }

  @MpiTest(ranks = 2)
  void freeAndDisconnectTurnTheObjectNull() throws Exception {
    Intracomm freed = COMM_WORLD.dup();
    Intracomm disconnected = COMM_WORLD.dup();
    Freeable asFreeable = freed;
    asFreeable.free();
    disconnected.disconnect();
    for (Comm comm : List.of(freed, disconnected)) {
      assertTrue(comm.isNull());
      assertError(MPI.ERR_COMM, "Comm.free", comm::free);
      RuntimeException failure = assertThrows(RuntimeException.class, comm::clone);
      assertEquals(MPI.ERR_COMM, ((MPIException) failure.getCause()).getErrorClass());
      comm.close();
    }
  }

  @MpiTest(ranks = 2)
  void closingTwiceIsHarmless() throws Exception {
    Comm comm = COMM_WORLD.dup();
    Datatype type = MPI.INT.dup();
    Group group = comm.getGroup();
    Info info = new Info();
    Op op = new Op(new UserFunction() {}, true);
    Request request = comm.sendInit(ints(1), 1, MPI.INT, 0, 0);
    for (AutoCloseable handle : List.<AutoCloseable>of(request, op, info, group, type, comm)) {
      assertFalse(handle.toString().contains("@"), handle.toString());
      handle.close();
      handle.close();
      assertFalse(handle.toString().contains("@"), handle.toString());
    }
    assertTrue(
        comm.isNull()
            && type.isNull()
            && group.isNull()
            && info.isNull()
            && op.isNull()
            && request.isNull());
  }

  @MpiTest(ranks = 2)
  void freedCommunicatorsAreReallyReleased() throws Exception {
    // MPICH has about 2000 of them.
    for (int i = 0; i < 3000; i++) {
      try (Intracomm comm = COMM_SELF.dup()) {
        assertEquals(1, comm.getSize());
        comm.iBarrier().waitFor();
      }
    }
  }

  @MpiTest(ranks = 2)
  void everyCommunicatorStartsWithErrorsReturn() throws Exception {
    try (Comm cart = World.ring();
        Comm inter = World.halves(1);
        Comm pending = completed(COMM_WORLD.iDup())) {
      for (Comm comm : List.of(COMM_WORLD, COMM_SELF, cart, inter, pending)) {
        comm.callErrhandler(MPI.ERR_OTHER);
        Errhandler original = comm.getErrhandler();
        assertNotSame(MPI.ERRORS_RETURN, original);
        assertEquals(MPI.ERRORS_RETURN.toString(), original.toString());
        comm.setErrhandler(MPI.ERRORS_ARE_FATAL);
        assertEquals(MPI.ERRORS_ARE_FATAL.toString(), comm.getErrhandler().toString());
        comm.setErrhandler(MPI.ERRORS_ABORT);
        comm.setErrhandler(original);
        assertError(MPI.ERR_RANK, "Comm.send", () -> comm.send(ints(1), 1, MPI.INT, 99, 0));
      }
    }
  }
}
