package cartwheel.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.testing.Launch;
import java.util.List;
import java.util.concurrent.Semaphore;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("matrix")
class UncaughtExceptionTest {
  public static final class Thrower {
    public static void main(String[] args) throws MPIException {
      MPI.Init(args);
      new Thread(new Semaphore(0)::acquireUninterruptibly).start();
      if (MPI.COMM_WORLD.getRank() == 1) {
        throw new IllegalStateException("the mesh is inside out");
      }
      MPI.COMM_WORLD.barrier();
    }
  }

  @Test
  void itEndsTheJobWithRankAndTraceThoughOtherThreadsLive() {
    Launch.Result result = Launch.java(Thrower.class).ranks(3).run().assertFailure();
    Runs.find("(?i)(rank 1\\b).*uncaught", result);
    result.assertPrinted("IllegalStateException: the mesh is inside out");
    result.assertPrinted("Thrower.main(UncaughtExceptionTest.java:");
    assertEquals(List.of(), result.leftovers());
  }
}
