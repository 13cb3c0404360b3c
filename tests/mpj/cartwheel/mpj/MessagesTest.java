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
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import mpi.MPI;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.io.TempDir;

class MessagesTest {
  @MpiTest(ranks = RANKS)
  void isendTakesItsDataAtTheCallAndMayBeDropped() {
    for (int length : new int[] {1, 2000, 200_000}) {
      int[] data = range(rank(), length);
      WORLD.Isend(data, 0, length, MPI.INT, next(), 0);
      WORLD.Isend(new int[][] {data}, 0, 1, MPI.OBJECT, next(), 0);
      Arrays.fill(data, -1);
      WORLD.Barrier();
      int[][] rows = {data, null};
      WORLD.Recv(data, 0, length, MPI.INT, previous(), 0);
      WORLD.Recv(rows, 1, 1, MPI.OBJECT, previous(), 0);
      assertArrayEquals(new int[][] {range(previous(), length), range(previous(), length)}, rows);
    }
  }

  @MpiTest(ranks = RANKS)
  void persistentSendsReadTheArrayAtEachStart() {
    MPI.Buffer_attach(new byte[4]);
    int[] out = new int[1];
    int[] in = new int[3];
    String[] words = new String[2];
    Prequest[] all = {
      WORLD.Recv_init(in, 0, 1, MPI.INT, previous(), 0),
      WORLD.Recv_init(in, 1, 1, MPI.INT, previous(), 0),
      WORLD.Recv_init(in, 2, 1, MPI.INT, previous(), 0),
      WORLD.Recv_init(words, 1, 1, MPI.OBJECT, previous(), 0),
      WORLD.Rsend_init(out, 0, 1, MPI.INT, next(), 0),
      WORLD.Ssend_init(out, 0, 1, MPI.INT, next(), 0),
      WORLD.Bsend_init(out, 0, 1, MPI.INT, next(), 0),
      WORLD.Send_init(words, 0, 1, MPI.OBJECT, next(), 0)
    };
    for (int round = 1; round <= 3; round++) {
      out[0] = round;
      words[0] = "round " + round;
      Prequest.Startall(all);
      Request.Waitall(all);
      assertArrayEquals(new int[] {round, round, round}, in);
      assertEquals("round " + round, words[1]);
    }
    MPI.Buffer_detach();
    WORLD.Barrier();
    all[0].Start();
    assertMistake("Prequest.Start", all[0]::Start, "still active");
    all[0].Cancel();
    assertTrue(all[0].Wait().Test_cancelled());
    assertFalse(all[0].Is_null());
    all[0].Free();
    assertTrue(all[0].Is_null());
    assertMistake("Prequest.Start", all[0]::Start, "freed");
  }

  @MpiTest(ranks = RANKS)
  void tagsMayBeNegativeOrLarge() {
    int[] tags = {-1, -3, -1_000_000, 0, 1_000_000, (Integer) WORLD.Attr_get(MPI.TAG_UB)};
    for (int tag : tags) {
      WORLD.Send(new int[] {tag}, 0, 1, MPI.INT, next(), tag);
    }
    assertEquals(-1, WORLD.Probe(previous(), MPI.ANY_TAG).tag);
    for (int i = tags.length - 1; i >= 0; i--) {
      int[] got = new int[1];
      assertEquals(tags[i], WORLD.Recv(got, 0, 1, MPI.INT, MPI.ANY_SOURCE, tags[i]).tag);
      assertEquals(tags[i], got[0]);
    }
    assertMistake("Comm.Send", () -> WORLD.Send(tags, 0, 1, MPI.INT, 0, -2), "ANY_TAG");
    assertMistake(
        "Comm.Send", () -> WORLD.Send(tags, 0, 1, MPI.INT, 0, tags[5] + 1), "not in the range");
    assertMistake("Comm.Iprobe", () -> WORLD.Iprobe(0, Integer.MIN_VALUE), "not in the range");
  }

  @MpiTest(ranks = RANKS)
  void sendOf128KibReturnsBeforeAnyReceive() {
    for (int length : new int[] {1, 64, 65, 2000, 32 << 10}) {
      int[] data = range(rank(), length);
      WORLD.Send(data, 0, length, MPI.INT, next(), 0);
      WORLD.Send(data, 0, length, MPI.INT, rank(), 0);
      WORLD.Send(new int[][] {data}, 0, 1, MPI.OBJECT, rank(), 0);
      WORLD.Isend(data, 0, length, MPI.INT, next(), 0).Wait();
      WORLD.Barrier();
      for (int source : new int[] {previous(), rank(), previous()}) {
        WORLD.Recv(data, 0, length, MPI.INT, source, 0);
        assertArrayEquals(range(source, length), data);
      }
      int[][] rows = new int[1][];
      WORLD.Recv(rows, 0, 1, MPI.OBJECT, rank(), 0);
      assertArrayEquals(range(rank(), length), rows[0]);
    }
  }

  @MpiTest(ranks = RANKS)
  void sentMessagesArriveWhileTheirSenderIsOutsideMpi(@TempDir Path own) throws Exception {
    String[] receipt = {own.resolve("received").toString()};
    WORLD.Bcast(receipt, 0, 1, MPI.OBJECT, 0);
    int[][] data = {range(0, 4000), range(0, 200_000)};
    if (rank() == 0) {
      WORLD.Send(data[0], 0, 4000, MPI.INT, 1, 0);
      WORLD.Send(data, 1, 1, MPI.OBJECT, 1, 0);
      while (!Files.exists(Path.of(receipt[0]))) {
        Thread.sleep(5);
      }
    } else if (rank() == 1) {
      int[][] got = {new int[4000], null};
      WORLD.Irecv(got[0], 0, 4000, MPI.INT, 0, 0).Wait();
      WORLD.Recv(got, 1, 1, MPI.OBJECT, 0, 0);
      Files.createFile(Path.of(receipt[0]));
      assertArrayEquals(data, got);
    }
  }

  @MpiTest(ranks = RANKS)
  void synchronousSendsWaitForTheirReceives() {
    Request numbers = WORLD.Issend(new int[1], 0, 1, MPI.INT, next(), 0);
    Request objects = WORLD.Issend(new Object[1], 0, 1, MPI.OBJECT, next(), 0);
    WORLD.Barrier();
    assertNull(numbers.Test());
    assertNull(objects.Test());
    WORLD.Barrier();
    WORLD.Recv(new int[1], 0, 1, MPI.INT, previous(), 0);
    WORLD.Recv(new Object[1], 0, 1, MPI.OBJECT, previous(), 0);
    Request.Waitall(new Request[] {numbers, objects});

    int[] got = new int[3];
    Request[] posted = new Request[3];
    Arrays.setAll(posted, i -> WORLD.Irecv(got, i, 1, MPI.INT, previous(), 0));
    WORLD.Barrier();
    WORLD.Ssend(new int[] {1}, 0, 1, MPI.INT, next(), 0);
    WORLD.Rsend(new int[] {2}, 0, 1, MPI.INT, next(), 0);
    WORLD.Irsend(new int[] {3}, 0, 1, MPI.INT, next(), 0).Wait();
    Request.Waitall(posted);
    assertArrayEquals(range(1, 3), got);
  }

  @MpiTest(ranks = RANKS)
  void statusCountsItemsAndElements() {
    for (int sent = 3; sent <= 4; sent++) {
      int items = sent == 4 ? 2 : MPI.UNDEFINED;
      WORLD.Send(range(0, sent), 0, sent, MPI.INT, next(), 7);
      Status probed = WORLD.Probe(MPI.ANY_SOURCE, 7);
      assertEquals(MPI.UNDEFINED, probed.count);
      assertEquals(sent, probed.Get_count(MPI.INT));
      assertEquals(sent, probed.count);
      Status got = WORLD.Recv(new int[6], 0, 3, MPI.INT2, MPI.ANY_SOURCE, MPI.ANY_TAG);
      assertEquals(
          List.of(previous(), 7, items, sent), List.of(got.source, got.tag, got.count, got.numEls));
      assertEquals(items, got.Get_count(MPI.INT2));
      assertEquals(sent, got.Get_elements(MPI.INT2));
    }
  }

  @MpiTest(ranks = RANKS)
  void notYetIsNullOrEmpty() {
    Request[] requests = {
      null,
      WORLD.Irecv(new int[1], 0, 1, MPI.INT, rank(), 1),
      MPI.REQUEST_NULL,
      WORLD.Irecv(new Object[1], 0, 1, MPI.OBJECT, rank(), 3)
    };
    assertNull(WORLD.Iprobe(rank(), MPI.ANY_TAG));
    assertNull(requests[1].Test());
    assertNull(Request.Testany(requests));
    assertEquals(0, Request.Testsome(requests).length);

    WORLD.Send(new Object[1], 0, 1, MPI.OBJECT, rank(), 3);
    assertNull(Request.Testall(requests));
    assertFalse(requests[3].Is_null());
    assertEquals(3, Request.Waitany(requests).index);
    assertTrue(requests[3].Is_null());

    WORLD.Send(new int[1], 0, 1, MPI.INT, rank(), 1);
    Status[] some = Request.Waitsome(requests);
    assertEquals(List.of(1, 1, 1), List.of(some.length, some[0].index, some[0].tag));
    assertEquals(MPI.UNDEFINED, Request.Waitany(requests).index);

    int[] tags = Arrays.stream(Request.Waitall(requests)).mapToInt(status -> status.tag).toArray();
    assertArrayEquals(new int[] {MPI.ANY_TAG, 1, MPI.ANY_TAG, 3}, tags);
    assertEquals(4, Request.Testall(requests).length);
    assertEquals(rank(), requests[1].Wait().source);
    assertEquals(1, requests[1].Test().count);
  }

  @MpiTest(ranks = RANKS)
  void waitanyReportsEachRequestOnce() {
    int[] got = new int[RANKS];
    Request[] requests = new Request[2 * RANKS];
    for (int peer = 0; peer < RANKS; peer++) {
      requests[peer] = WORLD.Irecv(got, peer, 1, MPI.INT, peer, 0);
      requests[RANKS + peer] = WORLD.Isend(new int[] {rank()}, 0, 1, MPI.INT, peer, 0);
    }
    int[] order = new int[requests.length];
    Arrays.setAll(order, i -> Request.Waitany(requests).index);
    Arrays.sort(order);
    assertArrayEquals(range(0, requests.length), order);
    assertArrayEquals(range(0, RANKS), got);
  }

  @MpiTest(ranks = RANKS)
  void oneFailureInWaitallLosesNoOtherMessage() {
    String[] word = new String[1];
    Request[] requests = {
      WORLD.Irecv(new int[1], 0, 1, MPI.INT, previous(), 0),
      WORLD.Irecv(word, 0, 1, MPI.OBJECT, previous(), 1)
    };
    WORLD.Send(new int[2], 0, 2, MPI.INT, next(), 0);
    WORLD.Send(new String[] {"kept"}, 0, 1, MPI.OBJECT, next(), 1);
    assertMistake("Request.Waitall", () -> Request.Waitall(requests), "MPI_ERR_TRUNCATE");
    assertEquals("kept", word[0]);
    assertEquals(1, requests[1].Wait().tag);
  }

  @MpiTest(ranks = RANKS)
  void cancelledReceivesLeaveTheMessageForTheNext() {
    int[] number = {0};
    String[] word = {"old"};
    for (Request request :
        List.of(
            WORLD.Irecv(number, 0, 1, MPI.INT, rank(), 0),
            WORLD.Irecv(word, 0, 1, MPI.OBJECT, rank(), 0))) {
      request.Cancel();
      assertTrue(request.Wait().Test_cancelled());
    }
    assertEquals("old", word[0]);
    WORLD.Send(new int[] {5}, 0, 1, MPI.INT, rank(), 0);
    assertFalse(WORLD.Recv(number, 0, 1, MPI.INT, rank(), 0).Test_cancelled());
    assertEquals(5, number[0]);
  }

  @MpiTest(ranks = RANKS)
  void freedRequestsStillDeliver() {
    int[] number = new int[1];
    String[] word = new String[1];
    WORLD.Irecv(number, 0, 1, MPI.INT, previous(), 0).Free();
    WORLD.Irecv(word, 0, 1, MPI.OBJECT, previous(), 0).Free();
    WORLD.Issend(new int[] {5}, 0, 1, MPI.INT, next(), 0).Free();
    WORLD.Send(new String[] {"late"}, 0, 1, MPI.OBJECT, next(), 0);
    WORLD.Send(null, 0, 0, MPI.INT, next(), 0);
    WORLD.Recv(null, 0, 0, MPI.INT, previous(), 0);
    assertEquals(5, number[0]);
    assertEquals("late", word[0]);
  }

  @MpiTest(ranks = RANKS)
  void anyThreadMayCallAtAnyTime() throws Exception {
    ExecutorService pool = Executors.newCachedThreadPool();
    List<Future<?>> threads = new ArrayList<>();
    for (int tag : range(0, 3)) {
      threads.add(
          pool.submit(
              () -> {
                for (int round = 0; round < 10; round++) {
                  int[][] rows = new int[1][];
                  WORLD.Recv(rows, 0, 1, MPI.OBJECT, previous(), tag);
                  assertArrayEquals(range(100 * tag + round, 40_000), rows[0]);
                }
              }));
      threads.add(
          pool.submit(
              () -> {
                for (int round = 0; round < 10; round++) {
                  int[][] rows = {range(100 * tag + round, 40_000)};
                  WORLD.Ssend(rows, 0, 1, MPI.OBJECT, next(), tag);
                }
              }));
    }
    WORLD.Barrier();
    for (Future<?> thread : threads) {
      thread.get();
    }
    pool.shutdown();
  }
}
