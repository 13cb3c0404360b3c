package cartwheel.core.load;

import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static mpi.junit.MpiTest.Threads.MULTIPLE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import cartwheel.core.fixtures.Calls;
import cartwheel.core.fixtures.Element;
import cartwheel.core.fixtures.Shape;
import cartwheel.core.fixtures.Shapes;
import cartwheel.core.fixtures.Sums;
import cartwheel.core.fixtures.Texts;
import cartwheel.core.fixtures.Threads;
import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import mpi.CartComm;
import mpi.Freeable;
import mpi.Group;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Op;
import mpi.Request;
import mpi.Status;
import mpi.internal.loader.Loader;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Several threads in MPI at once, at THREAD_MULTIPLE and below it. */
@Tag("pinning")
class ThreadsTest {
  private static final int THREADS = 8;

  private static Intracomm[] duplicates() throws MPIException {
    Intracomm[] comms = new Intracomm[THREADS];
    for (int i = 0; i < THREADS; i++) {
      comms[i] = COMM_WORLD.dup();
    }
    return comms;
  }

  @MpiTest(ranks = 2, threads = MULTIPLE)
  void eightThreadsSendAndReceiveIntoSlicesOfOneArray() throws Exception {
    assertEquals(MPI.THREAD_MULTIPLE, MPI.queryThread());
    int to = World.next();
    int from = World.previous();
    // Odd lengths of bytes, so that neighbouring slices share a word.
    for (int length : ints(3, 40_001)) {
      byte[] shared = new byte[THREADS * length];
      Threads.together(
          THREADS,
          thread -> {
            assertFalse(MPI.isThreadMain());
            ByteBuffer slice = MPI.slice(shared, thread * length);
            for (int round = 0; round < 15; round++) {
              byte[] message = new byte[length];
              Arrays.fill(message, (byte) (THREADS * round + thread));
              Request send = COMM_WORLD.iSend(message, length, MPI.BYTE, to, thread);
              if (round % 2 == 0) {
                COMM_WORLD.recv(slice, length, MPI.BYTE, from, thread);
              } else {
                COMM_WORLD.iRecv(slice, length, MPI.BYTE, from, thread).waitFor();
              }
              send.waitFor();
              assertArrayEquals(
                  message, Arrays.copyOfRange(shared, thread * length, (thread + 1) * length));
            }
          });
      assertArrayEquals(Element.BYTE.encode(shared.length, i -> THREADS * 14 + i / length), shared);
    }
  }

  @MpiTest(ranks = 2, threads = MULTIPLE)
  void eightThreadsReduceWithOneSharedOperation() throws Exception {
    Intracomm[] comms = duplicates();
    int[] shared = new int[THREADS * 100];
    try (Op inJava = Sums.inJava(Shape.of(Element.INT))) {
      Threads.together(
          THREADS,
          thread -> {
            try (Intracomm comm = comms[thread]) {
              for (int round = 0; round < 16; round++) {
                Calls calls = new Calls(comm, round % 2 == 0);
                calls.allReduce(
                    filled(100, 100 * thread + round),
                    MPI.slice(shared, 100 * thread),
                    100,
                    MPI.INT,
                    round % 4 < 2 ? MPI.SUM : inJava);
                assertArrayEquals(
                    filled(100, 200 * thread + 2 * round),
                    Arrays.copyOfRange(shared, 100 * thread, 100 * thread + 100));
              }
            }
          });
    }
  }

  @MpiTest(ranks = 2, threads = MULTIPLE)
  void matchedProbesGiveEachMessageToOneThread() throws Exception {
    int each = 20;
    Set<Integer> lengths = ConcurrentHashMap.newKeySet();
    Threads.together(
        THREADS,
        thread -> {
          for (int i = 0; i < each; i++) {
            int sent = thread * each + i;
            Request send = COMM_WORLD.iSend(filled(sent, sent), sent, MPI.INT, World.next(), 0);
            Message message = new Message();
            int length = message.mProbe(MPI.ANY_SOURCE, 0, COMM_WORLD).getCount(MPI.INT);
            int[] data = new int[length];
            message.mRecv(data, length, MPI.INT);
            send.waitFor();
            assertArrayEquals(filled(length, length), data);
            lengths.add(length);
          }
        });
    assertEquals(THREADS * each, lengths.size());
  }

  @MpiTest(ranks = 2, threads = MULTIPLE)
  void handlesFreedDuringAnotherThreadsCallLastUntilItEnds() throws Exception {
    Intracomm comm = COMM_WORLD.dup();
    Shape shape = Shapes.gapped();
    Op sum = Sums.inJava(shape);
    double[] data = {1, 2, 3};
    Threads.Task freeing = () -> {};
    if (rank() == 0) {
      Thread caller = Thread.currentThread();
      freeing =
          Threads.start(
              () -> {
                Threads.awaitInNativeCall(caller);
                for (Freeable handle : List.of(sum, shape.type, comm)) {
                  handle.free();
                }
                System.gc();
                COMM_WORLD.send(null, 0, MPI.INT, 1, 0);
              });
    } else {
      COMM_WORLD.recv(null, 0, MPI.INT, 0, 0);
    }
    comm.allReduce(data, 1, shape.type, sum);
    freeing.run();
    assertArrayEquals(new double[] {2, 2, 6}, data);
    comm.close();
    shape.close();
    sum.close();
  }

  private interface Use<T> {
    void accept(T handle) throws Exception;
  }

  /** One thread makes and frees handles while two use and free whichever is the latest. */
  private static <T extends Freeable> void race(Callable<T> make, int errorClass, Use<T> use)
      throws Exception {
    AtomicReference<T> latest = new AtomicReference<>(make.call());
    AtomicBoolean done = new AtomicBoolean();
    Threads.together(
        3,
        thread -> {
          try {
            for (int round = 0; thread == 0 ? round < 1000 : !done.get(); round++) {
              try {
                if (thread == 0) {
                  latest.getAndSet(make.call()).free();
                } else if (round % 8 == 0) {
                  latest.get().free();
                } else {
                  use.accept(latest.get());
                }
              } catch (MPIException e) {
                assertEquals(errorClass, e.getErrorClass(), e.getMessage());
              }
              LockSupport.parkNanos(1);
            }
          } finally {
            done.set(true);
          }
        });
  }

  @MpiTest(ranks = 2, threads = MULTIPLE)
  void racingToFreeAHandleNeverCrashes() throws Exception {
    race(COMM_SELF::dup, MPI.ERR_COMM, comm -> assertNull(comm.iProbe(0, 0)));
    race(
        MPI.INT::dup,
        MPI.ERR_TYPE,
        type -> assertEquals(8, COMM_SELF.pack(ints(1, 2), 2, type, new byte[8], 0)));
    race(COMM_WORLD::getGroup, MPI.ERR_GROUP, group -> assertEquals(2, group.getSize()));
    race(Info::new, MPI.ERR_INFO, info -> info.set("key", "value"));
    race(
        () -> COMM_SELF.iSend(ints(1), 1, MPI.INT, MPI.PROC_NULL, 0),
        MPI.ERR_REQUEST,
        Request::waitFor);
    World.assertUsable(COMM_WORLD);
  }

  @MpiTest(ranks = 2, threads = MULTIPLE)
  void anotherThreadCanCancelAReceiveThatOneWaitsFor() throws Exception {
    Request receive = COMM_WORLD.iRecv(new int[1], 1, MPI.INT, MPI.ANY_SOURCE, 0);
    Thread waiter = Thread.currentThread();
    Threads.Task cancelling =
        Threads.start(
            () -> {
              Threads.awaitInNativeCall(waiter);
              receive.cancel();
            });
    assertTrue(receive.waitStatus().isCancelled());
    cancelling.run();
  }

  @MpiTest(ranks = 2)
  void belowMultipleThreadsMayTakeTurns() throws Exception {
    Object turn = new Object();
    int[] total = {0};
    Threads.together(
        4,
        thread -> {
          synchronized (turn) {
            int[] ranks = {1};
            COMM_WORLD.allReduce(ranks, 1, MPI.INT, MPI.SUM);
            total[0] += ranks[0];
          }
        });
    assertEquals(8, total[0]);
  }

  @MpiTest(ranks = 2)
  void belowMultipleOverlappingCallsThrowAndLocalQueriesWork(@TempDir Path folder)
      throws Exception {
    assumeFalse(
        Loader.library().family().equals("abi"), "MPI runs at THREAD_MULTIPLE for the watcher");
    Path release = Path.of(Texts.bcast(folder.toString())).resolve("release");
    int[] value = {rank()};
    try (CartComm ring = World.ring();
        Group group = ring.getGroup();
        Checks checks = new Checks()) {
      Status status = ring.probe(MPI.PROC_NULL, 0);
      Threads.Task intruder = () -> {};
      if (rank() == 0) {
        Thread waiter = Thread.currentThread();
        intruder =
            Threads.start(
                () -> {
                  Threads.awaitInNativeCall(waiter);
                  checks.error(
                      MPI.ERR_OTHER,
                      "Comm.send",
                      () -> ring.send(ints(1), 1, MPI.INT, 1, 0),
                      "THREAD_MULTIPLE");
                  checks.error(
                      MPI.ERR_OTHER, "Comm.iRecv", () -> ring.iRecv(ints(1), 1, MPI.INT, 1, 0));
                  checks.error(MPI.ERR_OTHER, "Comm.barrier", ring::barrier);
                  checks.error(MPI.ERR_OTHER, "Comm.iProbe", () -> ring.iProbe(0, 0));
                  checks.error(MPI.ERR_OTHER, "MPI.Finalize", MPI::Finalize);
                  checks.run(
                      "local queries",
                      () -> {
                        assertEquals(
                            List.of(0, 2, 1, 0),
                            List.of(
                                ring.getRank(),
                                ring.getSize(),
                                ring.shift(0, 1).getRankDest(),
                                ring.getTopo().getCoord(0)));
                        assertEquals(
                            List.of(2, 1, 0),
                            List.of(
                                group.getSize(), MPI.INT.getExtent(), status.getCount(MPI.INT)));
                        assertTrue(MPI.wtime() >= 0 && !MPI.isThreadMain());
                      });
                  Files.createFile(release);
                });
      }
      while (rank() == 1 && !Files.exists(release)) {
        Thread.sleep(5);
      }
      COMM_WORLD.bcast(value, 1, MPI.INT, 1);
      intruder.run();
      checks.run("afterwards", () -> World.assertUsable(ring));
    }
    assertEquals(1, value[0]);
  }

  @MpiTest(ranks = 2, threads = MULTIPLE, jvmArgs = "-XX:+UseSerialGC")
  @Tag("no-jni-check")
  void aWaitingThreadNeverStallsAnothersCollection() throws Exception {
    int n = 1 << 18;
    int[] a = new int[2 * n];
    int[] b = new int[2 * n];
    boolean first = rank() == 0;
    int other = World.next();
    Intracomm world = COMM_WORLD;
    Threads.Task send = () -> world.sSend(a, n, MPI.INT, other, 0);
    Threads.Task recv = () -> world.recv(a, n, MPI.INT, other, 0);
    Map<String, Threads.Task> calls = new LinkedHashMap<>();
    calls.put("recv", first ? recv : send);
    calls.put("sSend", first ? send : recv);
    calls.put("waitFor", first ? () -> world.iRecv(a, n, MPI.INT, other, 0).waitFor() : send);
    calls.put("sendRecv", () -> world.sendRecv(a, 1, MPI.INT, other, 0, b, 1, MPI.INT, other, 0));
    calls.put("sendRecvReplace", () -> world.sendRecvReplace(a, n, MPI.INT, other, 0, other, 0));
    calls.put("bcast", () -> world.bcast(a, n, MPI.INT, 1));
    calls.put("allReduce", () -> world.allReduce(a, b, n, MPI.INT, MPI.SUM));
    calls.put(
        "allToAllv",
        () ->
            world.allToAllv(
                a, ints(n, n), ints(0, n), MPI.INT, b, ints(n, n), ints(0, n), MPI.INT));
    calls.put("createCart", () -> World.ring().free());
    Thread caller = Thread.currentThread();
    try (Checks checks = new Checks()) {
      calls.forEach(
          (name, call) ->
              checks.run(
                  name,
                  () -> {
                    Threads.Task collector = () -> {};
                    if (first) {
                      collector =
                          Threads.start(
                              () -> {
                                Threads.awaitInNativeCall(caller);
                                boolean collected = Threads.collectsWithin(Duration.ofSeconds(5));
                                world.send(null, 0, MPI.INT, 1, 1);
                                assertTrue(collected);
                              });
                    } else {
                      world.recv(null, 0, MPI.INT, 0, 1);
                    }
                    call.run();
                    collector.run();
                  }));
    }
  }
}
