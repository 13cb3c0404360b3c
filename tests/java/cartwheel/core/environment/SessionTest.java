package cartwheel.core.environment;

import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.core.fixtures.Threads;
import mpi.Comm;
import mpi.Group;
import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Session;
import mpi.junit.MpiTest;

/** Sessions in a program that has called Init. */
class SessionTest {
  static int sum(Comm comm, int own) throws MPIException {
    int[] sum = {0};
    comm.allReduce(ints(own), sum, 1, MPI.INT, MPI.SUM);
    return sum[0];
  }

  @MpiTest(ranks = 2)
  void aSessionDescribesItselfAndItsProcessSets() throws MPIException {
    try (Session session = new Session(MPI.THREAD_FUNNELED);
        Info info = session.getInfo();
        Info world = session.getPsetInfo("mpi://world");
        Info self = session.getPsetInfo(Session.SELF);
        Group everyone = COMM_WORLD.getGroup()) {
      try (Session asksForAll = new Session()) {
        assertEquals(MPI.THREAD_SERIALIZED, asksForAll.queryThread());
      }
      assertEquals(2, session.getNumPsets());
      assertEquals("mpi://WORLD", session.getNthPset(0));
      assertEquals("mpi://SELF", session.getNthPset(1));
      assertEquals("MPI_THREAD_FUNNELED", info.get("thread_level"));
      assertEquals(MPI.THREAD_FUNNELED, session.queryThread());
      assertEquals("2", world.get("mpi_size"));
      assertEquals("1", self.get("mpi_size"));
      assertEquals(MPI.IDENT, Group.compare(everyone, session.getGroup(Session.WORLD)));
      assertArrayEquals(
          ints(rank()), Group.translateRanks(session.getGroup(Session.SELF), ints(0), everyone));
      session.callErrhandler(MPI.ERR_OTHER);
      session.setErrhandler(MPI.ERRORS_ABORT);
      assertEquals("ERRORS_ABORT", session.getErrhandler().toString());
    }
  }

  @MpiTest(ranks = 4)
  void onlyTheMembersMakeACommunicatorAndNoReceiveOfTheProgramsInterferes() throws MPIException {
    int[] got = {-1};
    Request wildcard = COMM_WORLD.iRecv(got, 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
    try (Session session = new Session();
        Info hints = new Info()) {
      Group three = session.getGroup(Session.WORLD).incl(ints(3, 0, 2));
      hints.set("mpi_assert_no_any_tag", "true");
      Intracomm comm = Intracomm.createFromGroup(three, "three", hints, MPI.ERRORS_ABORT);
      assertEquals(rank() == 1, comm.isNull());
      if (rank() != 1) {
        assertEquals(ints(1, -1, 2, 0)[rank()], comm.getRank());
        assertEquals(5, sum(comm, rank()));
        assertEquals("ERRORS_ABORT", comm.getErrhandler().toString());
      }
      assertTrue(Intracomm.createFromGroup(MPI.GROUP_EMPTY, "nobody").isNull());
    }
    COMM_WORLD.send(ints(7), 1, MPI.INT, rank(), 0);
    wildcard.waitFor();
    assertEquals(7, got[0]);
  }

  @MpiTest(ranks = 4)
  void twoGroupsMakeAnIntercommunicator() throws MPIException {
    try (Session session = new Session()) {
      Group all = session.getGroup(Session.WORLD);
      Group one = all.incl(ints(2));
      Group others = all.excl(ints(2));
      Intercomm comm =
          rank() == 2
              ? Intercomm.createFromGroups(one, 0, others, 1, "sides")
              : Intercomm.createFromGroups(others, 1, rank() == 1 ? one : null, 0, "sides");
      assertEquals(rank() == 2 ? 3 : 1, comm.getRemoteSize());
      assertEquals(rank() == 2 ? 4 : 2, sum(comm, rank()));
    }
  }

  @MpiTest(ranks = 2, threads = MpiTest.Threads.MULTIPLE)
  void threadsMakeCommunicatorsAtOnceUnderDifferentStrings() throws Exception {
    Threads.together(2, i -> assertEquals(20 * 2 * (i + 1), sumInSessions("thread " + i, i + 1)));
  }

  private static int sumInSessions(String stringtag, int own) throws MPIException {
    int total = 0;
    for (int i = 0; i < 20; i++) {
      try (Session session = new Session()) {
        total += sum(Intracomm.createFromGroup(session.getGroup(Session.WORLD), stringtag), own);
      }
    }
    return total;
  }

  @MpiTest(ranks = 2)
  void closingFreesWhatIsLeftOfThatSessionAlone() throws MPIException {
    try (Session stays = new Session()) {
      Intracomm kept = Intracomm.createFromGroup(stays.getGroup(Session.WORLD), "kept");
      Session session = new Session();
      Group group = session.getGroup(Session.WORLD);
      Intracomm comm = Intracomm.createFromGroup(group, "gone");
      Intracomm child = comm.split(0, 0);
      Group ofChild = child.getGroup();
      assertEquals(rank(), comm.getRank());
      session.close();
      session.close();

      assertTrue(session.isNull());
      assertError(MPI.ERR_SESSION, "Session.free", session::free, "freed");
      assertError(MPI.ERR_SESSION, "Session.getGroup", () -> session.getGroup(Session.SELF));
      assertError(MPI.ERR_COMM, "Comm.getRank", comm::getRank, "freed");
      assertError(MPI.ERR_COMM, "Comm.barrier", child::barrier, "freed");
      assertError(MPI.ERR_GROUP, "Group.getSize", group::getSize, "freed");
      assertError(MPI.ERR_GROUP, "Group.getSize", ofChild::getSize, "freed");
      assertEquals(2, sum(kept, 1));
    }
    // More than MPICH has.
    for (int i = 0; i < 2100; i++) {
      try (Session session = new Session()) {
        assertEquals(1, Intracomm.createFromGroup(session.getGroup(Session.SELF), "").getSize());
      }
    }
  }

  @MpiTest(ranks = 2)
  void mistakesAreRefused() throws MPIException {
    assertError(MPI.ERR_ARG, "new Session", () -> new Session(99), "THREAD_");
    try (Session session = new Session()) {
      Group all = session.getGroup(Session.WORLD);
      Group own = session.getGroup(Session.SELF);
      assertError(MPI.ERR_ARG, "Session.getGroup", () -> session.getGroup("WORLD"), "mpi://WORLD");
      assertError(MPI.ERR_ARG, "Session.getGroup", () -> session.getGroup(null), "psetName");
      assertError(MPI.ERR_ARG, "Session.getNthPset", () -> session.getNthPset(2), "among 2");
      assertError(MPI.ERR_ARG, "Session.getNthPset", () -> session.getNthPset(-1));
      String intra = "Intracomm.createFromGroup";
      assertError(MPI.ERR_GROUP, intra, () -> Intracomm.createFromGroup(null, "a"), "group");
      assertError(MPI.ERR_ARG, intra, () -> Intracomm.createFromGroup(all, null), "stringtag");
      String inter = "Intercomm.createFromGroups";
      assertError(
          MPI.ERR_GROUP, inter, () -> Intercomm.createFromGroups(own, 0, all, 0, "a"), "in common");
      assertError(
          MPI.ERR_GROUP,
          inter,
          () -> Intercomm.createFromGroups(own, 0, null, 0, "a"),
          "remoteGroup");
      assertError(
          MPI.ERR_RANK,
          inter,
          () -> Intercomm.createFromGroups(own, 1, all, 0, "a"),
          "localLeader");
      assertError(
          MPI.ERR_RANK,
          inter,
          () -> Intercomm.createFromGroups(own, 0, all, 2, "a"),
          "remoteLeader");
    }
  }
}
