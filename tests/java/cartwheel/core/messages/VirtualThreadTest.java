package cartwheel.core.messages;

import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Request;
import mpi.junit.MpiTest;
import mpi.junit.MpiTest.Threads;
import mpi.objects.ObjectComm;
import mpi.objects.ObjectRequest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** With one carrier, a virtual thread that kept it would stop all others. */
@Tag("matrix")
class VirtualThreadTest {
  private static final String ONE_CARRIER = "-Djdk.virtualThreadScheduler.parallelism=1";

  @BeforeEach
  void needsVirtualThreads() {
    assumeTrue(Runtime.version().feature() >= 21, "virtual threads came with JDK 21");
  }

  /** By reflection, since the tests are compiled for Java 11. */
  private static <T> FutureTask<T> start(Callable<T> work) throws ReflectiveOperationException {
    FutureTask<T> task = new FutureTask<>(work);
    Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task);
    return task;
  }

  /** Each tag waits in its own way. */
  private static int receive(int source, int tag) throws MPIException {
    int[] value = new int[1];
    int way = tag < 100 ? tag % 7 : 0;
    if (way == 0) {
      assertEquals(tag, COMM_WORLD.recv(value, 1, INT, source, tag).getTag());
    } else if (way == 1) {
      COMM_WORLD.iRecv(value, 1, INT, source, tag).waitFor();
    } else if (way == 2) {
      Request[] requests = {MPI.REQUEST_NULL, COMM_WORLD.iRecv(value, 1, INT, source, tag)};
      assertEquals(1, Request.waitAny(requests));
    } else if (way == 3) {
      Request.waitAll(new Request[] {COMM_WORLD.iRecv(value, 1, INT, source, tag)});
    } else if (way == 4) {
      COMM_WORLD.recv(value, COMM_WORLD.probe(source, tag).getCount(INT), INT, source, tag);
    } else if (way == 5) {
      Message message = new Message();
      message.mRecv(value, message.mProbe(source, tag, COMM_WORLD).getCount(INT), INT);
    } else {
      COMM_WORLD.sendRecv(new int[1], 1, INT, MPI.PROC_NULL, 0, value, 1, INT, source, tag);
    }
    return value[0];
  }

  @MpiTest(ranks = 2, threads = Threads.MULTIPLE, jvmArgs = ONE_CARRIER)
  void tenThousandWaitAtOnce() throws Exception {
    int other = 1 - COMM_WORLD.getRank();
    int count = 10_000;
    CountDownLatch running = new CountDownLatch(count);
    List<FutureTask<Integer>> receivers = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int tag = i;
      receivers.add(
          start(
              () -> {
                running.countDown();
                return receive(other, tag);
              }));
    }
    running.await();
    COMM_WORLD.barrier();
    for (int tag = 0; tag < count; tag++) {
      COMM_WORLD.send(new int[] {-tag}, 1, INT, other, tag);
    }
    for (int tag = 0; tag < count; tag++) {
      assertEquals(-tag, receivers.get(tag).get());
    }
  }

  @MpiTest(ranks = 2, threads = Threads.MULTIPLE, jvmArgs = ONE_CARRIER)
  void aSendParksTooAndAFailureNamesItsCall() throws Exception {
    int other = 1 - COMM_WORLD.getRank();
    FutureTask<Integer> sender =
        start(
            () -> {
              COMM_WORLD.sSend(new int[2], 2, INT, other, 0);
              return 2;
            });
    start(
            () ->
                assertError(
                    MPI.ERR_TRUNCATE,
                    "Comm.recv",
                    () -> COMM_WORLD.recv(new int[1], 1, INT, other, 0)))
        .get();
    assertEquals(2, sender.get());
  }

  @MpiTest(ranks = 1, threads = Threads.MULTIPLE, jvmArgs = ONE_CARRIER)
  void aWaitForAnObjectParksToo() throws Exception {
    try (ObjectComm objects = ObjectComm.create(COMM_WORLD)) {
      CountDownLatch running = new CountDownLatch(1);
      FutureTask<String> receiver =
          start(
              () -> {
                ObjectRequest<String> request = objects.iRecv(0, 0);
                running.countDown();
                return request.waitFor();
              });
      running.await();
      start(() -> objects.iSend("parked", 0, 0).waitFor()).get();
      assertEquals("parked", receiver.get());
    }
  }
}
