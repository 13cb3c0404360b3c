package cartwheel.objects;

import static cartwheel.testing.MpiAssertions.assertError;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;
import mpi.objects.Envelope;
import mpi.objects.ObjectComm;
import mpi.objects.ObjectRequest;
import mpi.objects.Received;

class ObjectRequestTest {
  /** In longs: one message, the largest such, one slice, and two. */
  private static final int[] LENGTHS = {3, 2000, 40_000, 600_000};

  @MpiTest(ranks = 2)
  void receivesMatchInTheOrderOfTheirStartAndSendsTakeACopy() throws MPIException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      int other = 1 - objects.getRank();
      List<ObjectRequest<long[]>> receives = new ArrayList<>();
      List<ObjectRequest<Void>> sends = new ArrayList<>();
      for (int length : LENGTHS) {
        receives.add(objects.iRecv(MPI.ANY_SOURCE, MPI.ANY_TAG));
        long[] value = noise(length);
        sends.add(objects.iSend(value, other, length));
        Arrays.fill(value, 0);
      }
      objects.send("last", other, 0);
      assertEquals("last", objects.recv(other, MPI.ANY_TAG));
      assertEquals(Arrays.asList(null, null, null, null), ObjectRequest.waitAll(sends));
      for (int i = LENGTHS.length - 1; i >= 0; i--) {
        Received<long[]> got = receives.get(i).waitStatus();
        assertArrayEquals(noise(LENGTHS[i]), got.value());
        assertEquals(List.of(other, LENGTHS[i]), List.of(got.source(), got.tag()));
        assertSame(got.value(), receives.get(i).waitFor());
      }
    }
  }

  @MpiTest(ranks = 2)
  void aSendEndsOnceItsReceiveIsPostedWhereverTheReceiverWaits() throws MPIException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      int rank = objects.getRank();
      for (int length : LENGTHS) {
        for (int dest : new int[] {rank, 1 - rank}) {
          ObjectRequest<long[]> request = objects.iRecv(dest, 0);
          objects.send(noise(length), dest, 0);
          assertArrayEquals(noise(length), request.waitFor());
        }
        if (rank == 0) {
          long[] value = noise(length);
          objects.send(value, 1, 0);
          objects.iSend(value, 1, 0).waitFor();
          Arrays.fill(value, 0);
          MPI.COMM_WORLD.barrier();
        } else {
          List<ObjectRequest<long[]>> requests = List.of(objects.iRecv(0, 0), objects.iRecv(0, 0));
          MPI.COMM_WORLD.barrier();
          ObjectRequest.waitAll(requests).forEach(got -> assertArrayEquals(noise(length), got));
        }
      }
    }
  }

  @MpiTest(ranks = 2)
  void testingAloneMovesAValue() throws MPIException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      int other = 1 - objects.getRank();
      for (int length : LENGTHS) {
        ObjectRequest<long[]> receive = objects.iRecv(other, 0);
        assertFalse(receive.test());
        MPI.COMM_WORLD.barrier();
        ObjectRequest<Void> send = objects.iSend(noise(length), other, 0);
        while (!send.test() || !receive.test()) {
          Thread.onSpinWait();
        }
        assertArrayEquals(noise(length), receive.waitFor());
      }
    }
  }

  @MpiTest(ranks = 2)
  void thousandsOfRequestsKeepTheirOutcomes() throws MPIException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      int other = 1 - objects.getRank();
      List<ObjectRequest<Integer>> receives = new ArrayList<>();
      List<ObjectRequest<Void>> sends = new ArrayList<>();
      for (int i = 0; i < 1500; i++) {
        receives.add(objects.iRecv(other, MPI.ANY_TAG));
        sends.add(objects.iSend(i, other, i));
      }
      ObjectRequest.waitAll(sends);
      for (int i = 0; i < receives.size(); i++) {
        assertEquals(
            "Received[source=" + other + ", tag=" + i + ", value=" + i + "]",
            receives.get(i).waitStatus().toString());
      }
    }
  }

  @MpiTest(ranks = 3)
  void waitAnyReturnsEachRequestOnceAsItEnds() throws MPIException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      if (objects.getRank() == 0) {
        List<ObjectRequest<long[]>> requests = List.of(objects.iRecv(1, 0), objects.iRecv(2, 0));
        for (int source : new int[] {2, 1}) {
          objects.send("go", source, 0);
          assertEquals(source - 1, ObjectRequest.waitAny(requests));
        }
        assertEquals(-1, ObjectRequest.waitAny(requests));
        assertArrayEquals(noise(600_002), requests.get(1).waitFor());
      } else {
        objects.recv(0, 0);
        long[] value = noise(600_000 + objects.getRank());
        assertEquals(0, ObjectRequest.waitAny(List.of(objects.iSend(value, 0, 0))));
      }
    }
  }

  @MpiTest(ranks = 2)
  void aProbeFindsAValueAndLeavesIt() throws MPIException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      int other = 1 - objects.getRank();
      assertNull(objects.iProbe(MPI.ANY_SOURCE, MPI.ANY_TAG));
      MPI.COMM_WORLD.barrier();
      ObjectRequest<Void> send = objects.iSend(noise(40_000), other, 7);
      Envelope found = objects.probe(MPI.ANY_SOURCE, MPI.ANY_TAG);
      assertEquals("Envelope[source=" + other + ", tag=7]", found.toString());
      assertEquals(7, objects.iProbe(other, 7).tag());
      assertNull(objects.iProbe(other, 8));
      assertArrayEquals(noise(40_000), objects.<long[]>recv(found.source(), found.tag()));
      assertNull(objects.iProbe(MPI.ANY_SOURCE, MPI.ANY_TAG));
      send.waitFor();
      assertEquals(MPI.PROC_NULL, objects.probe(MPI.PROC_NULL, 0).source());
      assertNull(objects.iRecv(MPI.PROC_NULL, 0).waitFor());
      assertNull(objects.iSend(noise(40_000), MPI.PROC_NULL, 0).waitFor());
    }
  }

  @MpiTest(ranks = 2)
  void onlyAnUnmatchedReceiveIsCancelled() throws MPIException {
    ObjectRequest<String> left;
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      int other = 1 - objects.getRank();
      ObjectRequest<long[]> unmatched = objects.iRecv(other, 0);
      assertTrue(unmatched.cancel());
      assertTrue(unmatched.test());
      assertError(MPI.ERR_REQUEST, "ObjectRequest.waitFor", unmatched::waitFor, "cancelled");
      MPI.COMM_WORLD.barrier();
      ObjectRequest<long[]> matched = objects.iRecv(other, 0);
      ObjectRequest<Void> send = objects.iSend(noise(40_000), other, 0);
      assertFalse(send.cancel());
      objects.sendRecv("", other, 1, other, 1);
      assertFalse(matched.cancel());
      assertArrayEquals(noise(40_000), matched.waitFor());
      send.waitFor();
      left = objects.iRecv(other, 0);
    }
    assertError(MPI.ERR_REQUEST, "ObjectRequest.waitFor", left::waitFor, "cancelled");
  }

  @MpiTest(ranks = 2)
  void aFailedSendFailsItsReceiveAndNoOther() throws MPIException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      int other = 1 - objects.getRank();
      List<ObjectRequest<String>> requests =
          List.of(objects.iRecv(other, 0), objects.iRecv(other, 0));
      assertError(MPI.ERR_TYPE, "ObjectComm.iSend", () -> objects.iSend(new Object(), other, 0));
      objects.send("fine", other, 0);
      assertError(
          MPI.ERR_TYPE,
          "ObjectRequest.waitAll",
          () -> ObjectRequest.waitAll(requests),
          "rank " + other + " could not serialize");
      assertEquals("fine", requests.get(1).waitFor());
    }
  }

  @MpiTest(ranks = 2, threads = MpiTest.Threads.MULTIPLE)
  void threadsThatShareATagEachGetWholeLargeValues() throws Exception {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      int other = 1 - objects.getRank();
      List<FutureTask<long[]>> threads = new ArrayList<>();
      for (int i = 0; i < 6; i++) {
        long[] value = noise(30_000 + i);
        threads.add(
            new FutureTask<>(
                () -> {
                  ObjectRequest<long[]> request = objects.iRecv(other, 0);
                  objects.send(value, other, 0);
                  return request.waitFor();
                }));
        new Thread(threads.get(i)).start();
      }
      int lengths = 0;
      for (FutureTask<long[]> thread : threads) {
        assertArrayEquals(noise(thread.get().length), thread.get());
        lengths |= 1 << (thread.get().length - 30_000);
      }
      assertEquals(0b111111, lengths);

      ObjectRequest<Object> never = objects.iRecv(other, 1);
      FutureTask<Boolean> canceller =
          new FutureTask<>(
              () -> {
                Thread.sleep(30);
                return never.cancel();
              });
      new Thread(canceller).start();
      assertError(MPI.ERR_REQUEST, "ObjectRequest.waitFor", never::waitFor, "cancelled");
      assertTrue(canceller.get());
    }
  }

  private static long[] noise(int length) {
    return new SplittableRandom(length).longs(length).toArray();
  }
}
