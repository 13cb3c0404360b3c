package cartwheel.core.mistakes;

import static cartwheel.core.fixtures.Ints.contents;
import static cartwheel.core.fixtures.Ints.direct;
import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import cartwheel.core.fixtures.Calls;
import cartwheel.core.fixtures.Kind;
import cartwheel.core.fixtures.Memory;
import cartwheel.core.fixtures.Shape;
import cartwheel.core.fixtures.Shapes;
import cartwheel.core.fixtures.Threads;
import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import mpi.CartComm;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Prequest;
import mpi.Request;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** A message longer than its receive is ERR_TRUNCATE, and never writes past the count. */
@Tag("pinning")
class OversizedMessageTest {
  private static final int ROOM = 4;

  private interface Receive {
    void run(Object buffer, Datatype type, int length) throws MPIException;
  }

  /**
   * Runs a receive of ROOM items in a buffer that could hold the whole message, so that an overrun
   * is seen instead of crashing. MPI leaves the ROOM items themselves undefined.
   */
  private static void check(
      Checks checks, String name, int blocks, boolean mustThrow, Receive receive)
      throws MPIException {
    for (Shape each : Shapes.few()) {
      try (Shape shape = each) {
        for (Kind kind : List.of(Kind.ARRAY, Kind.DIRECT_SLICE)) {
          for (int length :
              ints(ROOM + 1, 5000, (kind == Kind.ARRAY ? 2 << 20 : 1 << 19) / shape.extent)) {
            checks.run(
                name + ", " + length + " of " + shape + " in " + kind,
                () -> {
                  Memory memory = new Memory(kind, shape, blocks * ROOM + length);
                  MPIException thrown = null;
                  try {
                    receive.run(memory.buffer, shape.type, length);
                  } catch (MPIException e) {
                    thrown = e;
                  }
                  COMM_WORLD.barrier();
                  memory.allowAnything(0, blocks * ROOM);
                  memory.verify();
                  assertTrue(thrown != null || !mustThrow, "passed silently");
                  // These pass on MPI's own class, which some releases leave vague.
                  boolean vague =
                      name.startsWith("bcast")
                          || name.startsWith("neighbor")
                          || (isRecentMpich() && List.of("gatherv", "allToAllv").contains(name));
                  if (thrown != null
                      && !(vague
                          && List.of(MPI.ERR_OTHER, MPI.ERR_IN_STATUS)
                              .contains(thrown.getErrorClass()))) {
                    assertEquals(MPI.ERR_TRUNCATE, thrown.getErrorClass(), thrown.getMessage());
                  }
                });
          }
        }
      }
    }
  }

  private static boolean isRecentMpich() throws MPIException {
    return MPI.getLibVersion().matches("(?s)MPICH Version:\\s+(4\\.[3-9]|5).*");
  }

  /** Zeros enough for {@code length} items of either test type. */
  private static byte[] zeros(int length, Datatype type) {
    return new byte[length * (type == MPI.INT ? 4 : 24)];
  }

  private static void checkPointToPoint(int to, int from) throws MPIException {
    Map<String, Receive> receives = new LinkedHashMap<>();
    receives.put("recv", (buffer, type, length) -> COMM_WORLD.recv(buffer, ROOM, type, from, 0));
    receives.put(
        "iRecv", (buffer, type, length) -> COMM_WORLD.iRecv(buffer, ROOM, type, from, 0).waitFor());
    receives.put(
        "recvInit",
        (buffer, type, length) -> {
          try (Prequest request = COMM_WORLD.recvInit(buffer, ROOM, type, from, 0)) {
            request.start();
            request.waitStatus();
          }
        });
    receives.put(
        "mRecv",
        (buffer, type, length) ->
            withMatched(from, length, type, message -> message.mRecv(buffer, ROOM, type)));
    receives.put(
        "imRecv",
        (buffer, type, length) ->
            withMatched(
                from, length, type, message -> message.imRecv(buffer, ROOM, type).waitFor()));
    receives.put(
        "sendRecv",
        (buffer, type, length) ->
            COMM_WORLD.sendRecv(null, 0, type, MPI.PROC_NULL, 0, buffer, ROOM, type, from, 0));
    receives.put(
        "sendRecvReplace",
        (buffer, type, length) ->
            COMM_WORLD.sendRecvReplace(buffer, ROOM, type, MPI.PROC_NULL, 0, from, 0));
    try (Checks checks = new Checks()) {
      for (Map.Entry<String, Receive> receive : receives.entrySet()) {
        check(
            checks,
            receive.getKey(),
            1,
            true,
            (buffer, type, length) -> {
              Request send = COMM_WORLD.iSend(zeros(length, type), length, type, to, 0);
              try {
                receive.getValue().run(buffer, type, length);
              } finally {
                send.waitFor();
              }
            });
      }
    }
    World.assertUsable(COMM_WORLD);
  }

  private static void checkPostedFirst(int to, int from) throws MPIException {
    try (Checks checks = new Checks()) {
      check(
          checks,
          "iRecv",
          1,
          true,
          (buffer, type, length) -> {
            Request receive = COMM_WORLD.iRecv(buffer, ROOM, type, from, 0);
            COMM_WORLD.barrier();
            COMM_WORLD.send(zeros(length, type), length, type, to, 0);
            receive.waitFor();
          });
      check(
          checks,
          "sendRecv",
          1,
          true,
          (buffer, type, length) ->
              COMM_WORLD.sendRecv(
                  zeros(length, type), length, type, to, 0, buffer, ROOM, type, from, 0));
    }
  }

  private interface MatchedReceive {
    void run(Message message) throws MPIException;
  }

  /** A matched message's size is known, so the receive is refused and the message is kept. */
  private static void withMatched(int from, int length, Datatype type, MatchedReceive receive)
      throws MPIException {
    Message message = new Message();
    message.mProbe(from, 0, COMM_WORLD);
    try {
      receive.run(message);
    } finally {
      assertEquals(length, message.mRecv(zeros(length, type), length, type).getCount(type));
    }
  }

  @MpiTest(ranks = 2)
  @Tag("matrix")
  void fromAnotherRank() throws Exception {
    checkPointToPoint(World.next(), World.previous());
    checkPostedFirst(World.next(), World.previous());
  }

  @MpiTest(ranks = 1)
  @Tag("matrix")
  void fromOneself() throws Exception {
    checkPointToPoint(0, 0);
    checkPostedFirst(0, 0);
  }

  @MpiTest(ranks = 1)
  void fromOneselfInEveryModeIsReportedAndOneThatFitsIsWhole() throws Exception {
    MPI.attachBuffer(new byte[4096]);
    for (int length : ints(2, 3, 968, 969, 1024, 1025)) {
      byte[] sent = new byte[length];
      new Random(length).nextBytes(sent);
      List<Threads.Task> sends =
          List.of(
              () -> COMM_WORLD.send(sent, length, MPI.BYTE, 0, 0),
              () -> COMM_WORLD.bSend(sent, length, MPI.BYTE, 0, 0),
              () -> COMM_WORLD.sSend(sent, length, MPI.BYTE, 0, 0),
              () -> COMM_WORLD.rSend(sent, length, MPI.BYTE, 0, 0),
              () -> COMM_WORLD.iSend(sent, length, MPI.BYTE, 0, 0).waitFor());
      for (Threads.Task send : sends) {
        byte[] received = new byte[length];
        Request fits = COMM_WORLD.iRecv(received, length, MPI.BYTE, MPI.ANY_SOURCE, 0);
        send.run();
        assertEquals(length, fits.waitStatus().getCount(MPI.BYTE));
        assertArrayEquals(sent, received);

        Request tooSmall = COMM_WORLD.iRecv(received, length - 1, MPI.BYTE, MPI.ANY_SOURCE, 0);
        send.run();
        MPIException thrown = assertThrows(MPIException.class, tooSmall::waitFor);
        assertEquals(MPI.ERR_TRUNCATE, thrown.getErrorClass());
      }
    }
    MPI.detachBuffer();
  }

  /** The cases that some MPI keeps quiet about. The argument says whether they must throw. */
  static final class MaybeQuiet {
    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      checkCollectives(collectives(true), true, Boolean.parseBoolean(args[0]));
      checkCollectives(collectives(false), false, Boolean.parseBoolean(args[0]));
      COMM_WORLD.barrier();
      System.out.println("nothing was overrun");
      MPI.Finalize();
    }
  }

  @Test
  @Tag("no-jni-check")
  void inANonblockingOrNeighborCollective() {
    InstalledMpi mpi = InstalledMpi.underTest();
    String probe = mpi.compileC(Path.of("tests/c/truncated.c")).toString();
    String inC =
        Launch.command(probe).ranks(2).run().assertSuccess().assertPrinted("nonblocking").output();
    boolean mustThrow = inC.contains("reported");
    Launch.Result result = Launch.java(MaybeQuiet.class, "" + mustThrow).ranks(2).run();
    result.assertPrinted("nothing was overrun");
    if (mustThrow || !result.output().contains("Ranks disagree")) {
      result.assertSuccess();
    }
  }

  @MpiTest(ranks = 2)
  void fromOneselfInSendRecvIsReported() throws MPIException {
    int me = rank();
    int[] guarded = {-1, -1, -1};
    MPIException thrown =
        assertThrows(
            MPIException.class,
            () ->
                COMM_WORLD.sendRecv(ints(1, 2, 3), 3, MPI.INT, me, 0, guarded, 2, MPI.INT, me, 0));
    assertEquals(MPI.ERR_TRUNCATE, thrown.getErrorClass());
    assertEquals(-1, guarded[2]);
  }

  private interface Collective {
    /** Rank 1 sends {@code sent} items, where rank 0 receives ROOM. */
    void run(Calls calls, Object send, int sent, Object recv, Datatype type) throws MPIException;
  }

  @MpiTest(ranks = 2)
  void inBlockingCollectives() throws Exception {
    Map<String, Collective> thatThrow = collectives(true);
    thatThrow.remove("neighborAllGather");
    checkCollectives(thatThrow, true, true);
  }

  @MpiTest(ranks = 2)
  void inABlockingBcast() throws Exception {
    assumeFalse(isRecentMpich(), "from MPICH 4.3 on, the root never returns: see the next test");
    checkCollectives(Map.of("bcast", OversizedMessageTest::bcast), true, false);
  }

  static final class ShortBcast {
    public static void main(String[] args) throws MPIException {
      MPI.Init(args);
      try {
        COMM_WORLD.bcast(new int[5000], rank() == 1 ? 5000 : ROOM, MPI.INT, 1);
      } catch (MPIException e) {
        System.out.println("caught " + e.getMessage());
      }
      COMM_WORLD.barrier();
      MPI.Finalize();
    }
  }

  @Test
  @Tag("no-jni-check")
  @Tag("matrix")
  void aRootThatAFailedBcastLeavesWaitingIsReported() {
    Launch.Result result = Launch.java(ShortBcast.class).ranks(2).run();
    result.assertPrinted("caught Comm.bcast");
    if (result.exitCode() != 0) {
      result.assertPrinted("rank 1 called bcast(20000 bytes of INT, root 1)");
    }
  }

  private static void bcast(Calls calls, Object send, int sent, Object recv, Datatype type)
      throws MPIException {
    calls.bcast(rank() == 0 ? recv : send, sent, type, 1);
  }

  private static Map<String, Collective> collectives(boolean blocking) throws MPIException {
    boolean victim = rank() == 0;
    int[] rooms = {ROOM, ROOM};
    int[] places = {0, ROOM};
    Map<String, Collective> collectives = new LinkedHashMap<>();
    // The blocking bcast is a test of its own, so that an MPI on which it hangs can skip it.
    if (!blocking) {
      collectives.put("bcast", OversizedMessageTest::bcast);
    }
    // Ranks pick gather's algorithm by their own count, and counts far apart can hang, as in C.
    collectives.put(
        "gather",
        (calls, send, sent, recv, type) ->
            calls.gather(send, Math.min(sent, ROOM + 1), type, recv, ROOM, type, 0));
    collectives.put(
        "gatherv",
        (calls, send, sent, recv, type) ->
            calls.gatherv(send, sent, type, recv, rooms, places, type, 0));
    collectives.put(
        "scatter",
        (calls, send, sent, recv, type) -> calls.scatter(victim ? recv : send, sent, type, 1));
    collectives.put(
        "scatterv",
        (calls, send, sent, recv, type) ->
            calls.scatterv(send, ints(sent, ROOM), new int[2], type, recv, ROOM, type, 1));
    collectives.put(
        "allToAllv",
        (calls, send, sent, recv, type) ->
            calls.allToAllv(send, ints(sent, ROOM), new int[2], type, recv, rooms, places, type));
    collectives.put(
        "neighborAllGather",
        (calls, send, sent, recv, type) ->
            calls.neighborAllGather(send, sent, type, recv, ROOM, type));
    return collectives;
  }

  private static void checkCollectives(
      Map<String, Collective> collectives, boolean blocking, boolean strict) throws MPIException {
    boolean victim = rank() == 0;
    try (Checks checks = new Checks()) {
      for (Map.Entry<String, Collective> collective : collectives.entrySet()) {
        // MPICH builds its blocking neighbour collectives on the nonblocking ones.
        boolean allReport = blocking && !collective.getKey().startsWith("neighbor");
        check(
            checks,
            collective.getKey(),
            2,
            victim && (strict || allReport),
            (buffer, type, length) -> {
              // After a failed collective, MPI promises nothing about its communicator.
              try (CartComm ring = World.ring()) {
                collective
                    .getValue()
                    .run(
                        new Calls(ring, blocking),
                        zeros(2 * length, type),
                        victim ? ROOM : length,
                        buffer,
                        type);
              }
            });
      }
    }
    World.assertUsable(COMM_WORLD);
  }

  /** Where both counts are large, Open MPI would copy the whole block directly. */
  @MpiTest(ranks = 2)
  void inACollectiveOfLargeBlocks() throws MPIException {
    int room = 1 << 14;
    int sent = rank() == 0 ? room : 4 * room;
    int[] rooms = {room, room};
    int[] places = {0, room};
    IntBuffer buffer = direct(filled(8 * room, -1));
    try (CartComm ring = World.ring()) {
      Executable gatherv =
          () -> ring.gatherv(new int[sent], sent, MPI.INT, buffer, rooms, places, MPI.INT, 0);
      if (rank() == 0) {
        assertThrows(MPIException.class, gatherv);
      } else {
        assertDoesNotThrow(gatherv);
      }
    }
    assertArrayEquals(
        filled(6 * room, -1), Arrays.copyOfRange(contents(buffer), 2 * room, 8 * room));
  }

  @MpiTest(ranks = 2)
  void intoACountOfZero() throws MPIException {
    for (int source : ints(rank(), World.previous())) {
      for (int length : ints(1, 100, 1 << 20)) {
        Request receive = COMM_WORLD.iRecv(null, 0, MPI.BYTE, source, 0);
        int dest = source == rank() ? source : World.next();
        Request send = COMM_WORLD.iSend(new byte[length], length, MPI.BYTE, dest, 0);
        assertError(MPI.ERR_TRUNCATE, "Request.waitFor", receive::waitFor);
        send.waitFor();
      }
    }
  }

  @MpiTest(ranks = 1)
  void inARanksOwnBlockOfACollective() throws Exception {
    int[] room = {ROOM};
    int[] start = {0};
    Map<String, Collective> collectives = new LinkedHashMap<>();
    collectives.put(
        "gather",
        (calls, send, sent, recv, type) -> calls.gather(send, sent, type, recv, ROOM, type, 0));
    collectives.put(
        "gatherv",
        (calls, send, sent, recv, type) ->
            calls.gatherv(send, sent, type, recv, room, start, type, 0));
    collectives.put(
        "scatter",
        (calls, send, sent, recv, type) -> calls.scatter(send, sent, type, recv, ROOM, type, 0));
    collectives.put(
        "scatterv",
        (calls, send, sent, recv, type) ->
            calls.scatterv(send, ints(sent), start, type, recv, ROOM, type, 0));
    collectives.put(
        "allGather",
        (calls, send, sent, recv, type) -> calls.allGather(send, sent, type, recv, ROOM, type));
    collectives.put(
        "allGatherv",
        (calls, send, sent, recv, type) ->
            calls.allGatherv(send, sent, type, recv, room, start, type));
    collectives.put(
        "allToAll",
        (calls, send, sent, recv, type) -> calls.allToAll(send, sent, type, recv, ROOM, type));
    collectives.put(
        "allToAllv",
        (calls, send, sent, recv, type) ->
            calls.allToAllv(send, ints(sent), start, type, recv, room, start, type));
    collectives.put(
        "allToAllw",
        (calls, send, sent, recv, type) ->
            calls.allToAllw(
                send,
                ints(sent),
                start,
                new Datatype[] {type},
                recv,
                room,
                start,
                new Datatype[] {type}));
    try (Checks checks = new Checks()) {
      for (Map.Entry<String, Collective> collective : collectives.entrySet()) {
        for (Calls calls : Calls.bothForms(COMM_WORLD)) {
          check(
              checks,
              calls + " " + collective.getKey(),
              1,
              true,
              (buffer, type, length) ->
                  collective.getValue().run(calls, zeros(length, type), length, buffer, type));
        }
      }
    }
  }

  @MpiTest(ranks = 2)
  void waitAllReportsTheTruncationAndLosesNoOtherMessage() throws Exception {
    int[] cells = filled(4, -1);
    Request[] receives = new Request[3];
    for (int tag = 0; tag < 3; tag++) {
      receives[tag] = COMM_WORLD.iRecv(MPI.slice(cells, tag), 1, MPI.INT, World.previous(), tag);
    }
    for (int tag = 0; tag < 3; tag++) {
      COMM_WORLD.send(ints(tag, 99), tag == 1 ? 2 : 1, MPI.INT, World.next(), tag);
    }
    // Enough other requests that the library looks at these three before the program does.
    COMM_WORLD.barrier();
    for (int i = 0; i < 1000; i++) {
      COMM_WORLD.iSend(cells, 0, MPI.INT, MPI.PROC_NULL, 0);
    }
    assertError(MPI.ERR_TRUNCATE, "Request.waitAll", () -> Request.waitAll(receives));
    Request.waitAll(receives);
    assertEquals(List.of(0, 2, -1), List.of(cells[0], cells[2], cells[3]));
  }
}
