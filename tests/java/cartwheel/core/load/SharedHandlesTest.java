package cartwheel.core.load;

import static mpi.MPI.COMM_SELF;
import static mpi.junit.MpiTest.Threads.MULTIPLE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.core.fixtures.Threads;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import mpi.Datatype;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Win;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;

/** Two threads change and read one object at once, which the MPIs themselves do not all survive. */
@Tag("matrix")
@Tag("no-jni-check")
class SharedHandlesTest {
  private static final List<String> TEXTS = List.of("a", "b".repeat(60));

  /** The threads start each round together, so that they do collide. */
  private static void inStep(int rounds, Threads.NumberedTask step) throws Exception {
    AtomicInteger arrived = new AtomicInteger();
    Threads.together(
        2,
        thread -> {
          try {
            for (int round = 1; round <= rounds; round++) {
              arrived.incrementAndGet();
              awaitAtLeast(arrived, 2 * round);
              step.run(thread);
            }
          } finally {
            arrived.addAndGet(2 * rounds);
          }
        });
  }

  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the scheduler.
  private static void awaitAtLeast(AtomicInteger count, int least) {
    for (int spins = 0; count.get() < least; spins++) {
      if (spins > 1000) {
        Thread.yield();
      }
    }
  }

  private static void assertWhole(String text) {
    assertTrue(TEXTS.contains(text), text);
  }

  @MpiTest(ranks = 1, threads = MULTIPLE)
  void anInfoHoldsOneValueOrTheOther() throws Exception {
    try (Info info = new Info()) {
      inStep(
          20_000,
          thread -> {
            info.set("key", TEXTS.get(thread));
            assertWhole(info.get("key"));
          });
    }
  }

  @MpiTest(ranks = 1, threads = MULTIPLE, timeoutSeconds = 180)
  void anInfoMayChangeWhileItServesAsHints() throws Exception {
    try (Info info = new Info()) {
      inStep(
          5000,
          thread -> {
            if (thread == 0) {
              try (Intracomm copy = COMM_SELF.dupWithInfo(info)) {
                assertEquals(1, copy.getSize());
              }
              return;
            }
            for (int i = 0; i < 20; i++) {
              info.set("key", "value");
              info.delete("key");
            }
          });
    }
  }

  @MpiTest(ranks = 1, threads = MULTIPLE, timeoutSeconds = 180)
  void aNameIsOneOrTheOther() throws Exception {
    try (Intracomm comm = COMM_SELF.dup();
        Datatype type = MPI.INT.dup();
        Win win = new Win(MPI.INFO_NULL, comm)) {
      inStep(
          20_000,
          thread -> {
            comm.setName(TEXTS.get(thread));
            assertWhole(comm.getName());
            type.setName(TEXTS.get(thread));
            assertWhole(type.getName());
            win.setName(TEXTS.get(thread));
            assertWhole(win.getName());
          });
    }
  }
}
