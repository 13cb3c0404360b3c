package cartwheel.objects;

import static cartwheel.testing.MpiAssertions.assertError;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.io.InvalidClassException;
import java.io.NotSerializableException;
import java.io.ObjectInputFilter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;
import mpi.objects.Codec;
import mpi.objects.ObjectComm;
import mpi.objects.ObjectRequest;
import org.junit.jupiter.api.function.Executable;

/** Each test ends with a call that must work, which shows that no message was left behind. */
class ObjectFaultTest {
  @MpiTest(ranks = 6)
  void anUnserializableValueFailsEveryRankThatNeededIt() throws Throwable {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD, 2)) {
      int rank = objects.getRank();
      for (int each = 0; each < 6; each++) {
        int culprit = each;
        int root = (2 * culprit + 1) % 6;
        Object own = rank == culprit ? new Object() : "fine";
        String blame = "rank " + culprit + " could not serialize a java.lang.Object";
        MPIException thrown =
            assertError(MPI.ERR_TYPE, "ObjectComm.bcast", () -> objects.bcast(own, culprit), blame);
        assertEquals(rank == culprit, thrown.getCause() instanceof NotSerializableException);
        assertError(MPI.ERR_TYPE, "ObjectComm.allGather", () -> objects.allGather(own), blame);
        assertError(
            MPI.ERR_TYPE,
            "ObjectComm.allReduce",
            () -> objects.allReduce(own, ObjectFaultTest::first),
            blame);
        List<Object> values = List.of("a", "b", "c", own, "e", "f");
        assertError(MPI.ERR_TYPE, "ObjectComm.allToAll", () -> objects.allToAll(values), blame);
        assertErrorIf(
            rank >= culprit,
            MPI.ERR_TYPE,
            "ObjectComm.scan",
            () -> objects.scan(own, ObjectFaultTest::first),
            blame);
        assertErrorIf(
            rank >= culprit,
            MPI.ERR_TYPE,
            "ObjectComm.exScan",
            () -> objects.exScan(own, ObjectFaultTest::first),
            blame);
        assertError(
            MPI.ERR_TYPE, "ObjectComm.scatter", () -> objects.scatter(values, culprit), blame);
        boolean concerned = rank == culprit || rank == root;
        assertErrorIf(
            concerned, MPI.ERR_TYPE, "ObjectComm.gather", () -> objects.gather(own, root), blame);
        assertErrorIf(
            concerned,
            MPI.ERR_TYPE,
            "ObjectComm.reduce",
            () -> objects.reduce(own, ObjectFaultTest::first, root),
            blame);
        assertErrorIf(
            rank == culprit || rank == (culprit + 1) % 6,
            MPI.ERR_TYPE,
            "ObjectComm.sendRecv",
            () -> objects.sendRecv(own, (rank + 1) % 6, 0, (rank + 5) % 6, 0),
            blame);
      }
      assertUsable(objects);
    }
  }

  @MpiTest(ranks = 6)
  void aThrowingOperatorFailsEveryRankThatNeededTheResult() throws Throwable {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD, 2)) {
      int rank = objects.getRank();
      RuntimeException mistake = new ArithmeticException("three is unlucky");
      BinaryOperator<Integer> sum =
          (a, b) -> {
            if (a == 2 && b == 3) {
              throw mistake;
            }
            return a + b;
          };
      String blame = "rank 2 failed in the operator: " + mistake;
      MPIException thrown =
          assertError(
              MPI.ERR_OP, "ObjectComm.allReduce", () -> objects.allReduce(rank, sum), blame);
      assertSame(rank == 2 ? mistake : null, thrown.getCause());
      assertErrorIf(
          rank == 2 || rank == 5,
          MPI.ERR_OP,
          "ObjectComm.reduce",
          () -> objects.reduce(rank, sum, 5),
          blame);

      BinaryOperator<Object> spoiling = rank == 4 ? (a, b) -> new Object() : ObjectFaultTest::first;
      assertError(
          MPI.ERR_TYPE,
          "ObjectComm.allReduce",
          () -> objects.allReduce("", spoiling),
          "rank 4 could not serialize");
      BinaryOperator<Object> missing = rank == 3 ? null : ObjectFaultTest::first;
      assertError(
          MPI.ERR_OP,
          "ObjectComm.allReduce",
          () -> objects.allReduce("", missing),
          "rank 3 gave a null operator");
      BinaryOperator<Object> reentrant =
          (a, b) -> {
            throw new IllegalStateException(
                assertError(MPI.ERR_OTHER, "ObjectComm.bcast", () -> objects.bcast(a, 0)));
          };
      assertError(
          MPI.ERR_OP,
          "ObjectComm.allReduce",
          () -> objects.allReduce("", reentrant),
          "another collective");
      assertUsable(objects);
    }
  }

  @MpiTest(ranks = 2)
  void aSendThatOverflowsTheStackFailsItsReceive() throws MPIException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      Object[] chain = {null};
      for (int i = 0; i < 200_000; i++) {
        chain[0] = new Object[] {chain[0]};
      }
      assertError(
          MPI.ERR_TYPE,
          objects.getRank() == 0 ? "ObjectComm.send" : "ObjectComm.recv",
          objects.getRank() == 0 ? () -> objects.send(chain, 1, 0) : () -> objects.recv(0, 0),
          "rank 0 could not serialize",
          "StackOverflowError");
      assertUsable(objects);
    }
  }

  @MpiTest(ranks = 4)
  void aGivenFilterIsObeyedWithoutCuttingOffTheRanksBelow() throws Throwable {
    int rank = MPI.COMM_WORLD.getRank();
    Codec strict = Codec.serialization(ObjectInputFilter.Config.createFilter("!java.util.BitSet"));
    try (ObjectComm objects =
        ObjectComm.create(MPI.COMM_WORLD, 2, rank == 2 ? strict : Codec.serialization())) {
      BitSet bits = BitSet.valueOf(new long[] {5});
      String blame = "rank 2 could not deserialize";
      assertErrorIf(
          rank == 2,
          MPI.ERR_TYPE,
          "ObjectComm.bcast",
          () -> assertEquals(bits, objects.bcast(bits, 0)),
          blame);
      assertError(
          MPI.ERR_TYPE,
          "ObjectComm.allReduce",
          () -> objects.allReduce(bits, ObjectFaultTest::first),
          blame);
      assertUsable(objects);
    }
  }

  @MpiTest(
      ranks = 2,
      jvmArgs = {"-Djdk.serialFilter=!java.util.BitSet", "-Xmx96m", "-XX:+UseSerialGC"})
  void theJvmsFilterIsObeyed() throws MPIException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      MPIException thrown =
          assertError(
              MPI.ERR_TYPE, "ObjectComm.bcast", () -> objects.bcast(new BitSet(), 0), "REJECTED");
      assertInstanceOf(InvalidClassException.class, thrown.getCause());
      assertUsable(objects);
    }
  }

  @MpiTest(
      ranks = 2,
      jvmArgs = {"-Djdk.serialFilter=!java.util.BitSet", "-Xmx96m", "-XX:+UseSerialGC"})
  void aReceiverWithNoRoomReleasesTheSender() throws MPIException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      if (objects.getRank() == 0) {
        objects.send(new byte[12 << 20], 1, 0);
        objects.send(new double[][] {new double[9000], new double[3 << 19]}, 1, 0);
      } else {
        List<byte[]> ballast = fillHeap();
        assertError(
            MPI.ERR_NO_MEM, "ObjectComm.recv", () -> objects.recv(0, 0), "rank 1 has no room");
        ObjectRequest<Object> request = objects.iRecv(0, 0);
        while (!request.test()) {
          Thread.onSpinWait();
        }
        assertError(MPI.ERR_NO_MEM, "ObjectRequest.waitFor", request::waitFor, "has no room");
        ballast.clear();
      }
      assertUsable(objects);
    }
  }

  @MpiTest(ranks = 2)
  void aMessageOfAnotherCallIsNeverTakenForTheResult() throws MPIException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      if (objects.getRank() == 0) {
        assertEquals("whole", objects.bcast("whole", 0));
      } else {
        assertError(
            MPI.ERR_OTHER,
            "ObjectComm.scatter",
            () -> objects.scatter(null, 0),
            "not in the same call as rank 0");
      }
      assertUsable(objects);
    }
  }

  @MpiTest(ranks = 4)
  void badArgumentsAreRefused() throws MPIException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      for (int root : new int[] {-1, 4}) {
        assertError(
            MPI.ERR_ROOT, "ObjectComm.bcast", () -> objects.bcast("", root), "root " + root);
        assertError(MPI.ERR_ROOT, "ObjectComm.gather", () -> objects.gather("", root));
        assertError(MPI.ERR_ROOT, "ObjectComm.scatter", () -> objects.scatter(List.of(), root));
        assertError(
            MPI.ERR_ROOT,
            "ObjectComm.reduce",
            () -> objects.reduce("", ObjectFaultTest::first, root));
      }
      for (int count : new int[] {3, 5}) {
        String blame = "rank 1 gave " + count + " values for 4 ranks";
        assertError(
            MPI.ERR_ARG,
            "ObjectComm.scatter",
            () -> objects.scatter(Collections.nCopies(count, ""), 1),
            blame);
      }
      assertError(
          MPI.ERR_ARG,
          "ObjectComm.scatter",
          () -> objects.scatter(null, 2),
          "rank 2 gave a null list");
      int rank = objects.getRank();
      assertError(
          MPI.ERR_ARG,
          "ObjectComm.allToAll",
          () -> objects.allToAll(Collections.nCopies(rank == 2 ? 3 : 4, "")),
          "rank 2 gave 3 values for 4 ranks");
      assertError(MPI.ERR_OP, "ObjectComm.scan", () -> objects.scan("", null), "null operator");
      assertError(MPI.ERR_RANK, "ObjectComm.iSend", () -> objects.iSend(new int[9000], 4, 0));
      assertError(MPI.ERR_TAG, "ObjectComm.send", () -> objects.send(new int[9000], 0, -7));
      assertError(MPI.ERR_RANK, "ObjectComm.iRecv", () -> objects.iRecv(4, 0));
      assertError(MPI.ERR_TAG, "ObjectComm.iProbe", () -> objects.iProbe(0, -7));
      assertError(MPI.ERR_REQUEST, "ObjectRequest.waitAny", () -> ObjectRequest.waitAny(null));
      assertError(MPI.ERR_RANK, "ObjectComm.send", () -> objects.send("", 4, 0));
      assertError(MPI.ERR_TAG, "ObjectComm.send", () -> objects.send("", 0, -7));
      assertError(MPI.ERR_RANK, "ObjectComm.recv", () -> objects.recv(4, 0));
      assertError(
          MPI.ERR_RANK, "ObjectComm.sendRecv", () -> objects.sendRecv("lost", rank, 0, 4, 0));
      assertEquals("kept", objects.sendRecv("kept", rank, 0, rank, 0));
      assertUsable(objects);
    }
  }

  @MpiTest(ranks = 4)
  void creationFailsOnAllRanksTogether() throws MPIException {
    Intracomm world = MPI.COMM_WORLD;
    int rank = world.getRank();
    assertError(
        MPI.ERR_ARG,
        "ObjectComm.create",
        () -> ObjectComm.create(world, rank == 3 ? 1 : 2),
        "rank 3 gave radix 1");
    assertError(
        MPI.ERR_ARG,
        "ObjectComm.create",
        () -> ObjectComm.create(world, rank == 1 ? 3 : 2),
        "rank 0 gave 2");
    Codec codec = rank == 2 ? null : Codec.serialization();
    assertError(
        MPI.ERR_ARG,
        "ObjectComm.create",
        () -> ObjectComm.create(world, codec),
        "rank 2 gave a null codec");
    assertError(MPI.ERR_COMM, "ObjectComm.create", () -> ObjectComm.create(null));
    try (Intracomm half = world.split(rank % 2, 0);
        Intercomm both = world.createIntercomm(half, 0, 1 - rank % 2, 0)) {
      assertError(
          MPI.ERR_ARG,
          "ObjectComm.create",
          () -> ObjectComm.create(both, codec),
          "of the two groups together gave a null codec");
    }
  }

  @MpiTest(ranks = 2)
  void outlivesItsCommunicatorAndClosesTwice() throws MPIException {
    Intracomm comm = MPI.COMM_WORLD.dup();
    ObjectComm objects = ObjectComm.create(comm, 3);
    comm.free();
    assertError(MPI.ERR_COMM, "ObjectComm.create", () -> ObjectComm.create(comm));
    assertUsable(objects);
    String rest = ", radix 3, Java serialization]";
    assertEquals("ObjectComm[rank " + objects.getRank() + " of 2" + rest, objects.toString());
    objects.close();
    objects.close();
    assertEquals("ObjectComm[closed" + rest, objects.toString());
    assertError(MPI.ERR_COMM, "ObjectComm.bcast", () -> objects.bcast("", 0), "closed");
    assertError(MPI.ERR_COMM, "ObjectComm.send", () -> objects.send("", 0, 0), "closed");
  }

  private static void assertErrorIf(
      boolean expected, int errorClass, String name, Executable call, String blame)
      throws Throwable {
    if (expected) {
      assertError(errorClass, name, call, blame);
    } else {
      call.execute();
    }
  }

  private static Object first(Object one, Object other) {
    return Objects.requireNonNullElse(one, other);
  }

  private static void assertUsable(ObjectComm objects) throws MPIException {
    assertEquals(objects.getSize(), objects.allReduce(1, Integer::sum));
  }

  /** Leaves about 4 MiB free. */
  private static List<byte[]> fillHeap() {
    List<byte[]> ballast = new ArrayList<>(1000);
    try {
      while (true) {
        ballast.add(new byte[1 << 20]);
      }
    } catch (OutOfMemoryError full) {
      for (int i = 0; i < 4; i++) {
        ballast.set(i, null);
      }
      return ballast;
    }
  }
}
