package cartwheel.watch;

import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import mpi.MPI;
import mpi.junit.MpiTest;

/** Mistakes in collectives that a comparison of the ranks would not reveal. */
class RefusalTest {
  @MpiTest(ranks = 2, threads = MpiTest.Threads.MULTIPLE)
  void theSecondOfTwoThreadsInACollectiveIsRefused() throws Exception {
    int[] sum = {1};
    if (rank() == 1) {
      COMM_WORLD.recv(null, 0, INT, 0, 0);
      COMM_WORLD.allReduce(sum, 1, INT, MPI.SUM);
    } else {
      CompletionService<Boolean> threads =
          new ExecutorCompletionService<>(task -> new Thread(task).start());
      for (int i = 0; i < 2; i++) {
        threads.submit(
            () -> {
              COMM_WORLD.allReduce(sum, 1, INT, MPI.SUM);
              return true;
            });
      }
      assertError(
          MPI.ERR_OTHER,
          "Comm.allReduce",
          () -> {
            try {
              threads.take().get();
            } catch (ExecutionException e) {
              throw e.getCause();
            }
          },
          "another thread is in a collective on COMM_WORLD");
      COMM_WORLD.send(null, 0, INT, 1, 0);
      threads.take().get();
    }
    assertEquals(2, sum[0]);
  }

  @MpiTest(ranks = 2)
  void aRanksOwnBlockMustKeepItsType() {
    assertError(
        MPI.ERR_TYPE,
        "Comm.allGather",
        () -> COMM_WORLD.allGather(new int[] {rank()}, 1, INT, new float[2], 1, MPI.FLOAT),
        "sendtype is INT",
        "recvtype is FLOAT");
  }
}
