package cartwheel.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** What a test finds when it runs in a rank. */
@Tag("matrix")
class LifecycleTest {
  private final List<String> steps = new ArrayList<>();

  @BeforeEach
  void before() throws MPIException {
    assertTrue(MPI.isInitialized());
    steps.add("before");
  }

  @AfterEach
  void after() {
    assertEquals(List.of("before", "test"), steps);
  }

  @MpiTest(ranks = 3)
  void runsOnEveryRank() throws MPIException {
    steps.add("test");
    int[] sum = {1 << MPI.COMM_WORLD.getRank()};
    MPI.COMM_WORLD.allReduce(sum, 1, MPI.INT, MPI.SUM);
    assertEquals(0b111, sum[0]);
  }

  @MpiTest(ranks = 2)
  void runsOnTheOnlyThread() throws MPIException {
    steps.add("test");
    assertTrue(MPI.isThreadMain());
    assertEquals(MPI.THREAD_SINGLE, MPI.queryThread());
    assertEquals(1, Thread.activeCount());
  }

  @MpiTest(ranks = 2, threads = MpiTest.Threads.MULTIPLE, jvmArgs = "-Dgreeting=a \"b\" \\c")
  void getsItsThreadLevelAndArguments() throws MPIException {
    steps.add("test");
    assertEquals(MPI.THREAD_MULTIPLE, MPI.queryThread());
    assertEquals("a \"b\" \\c", System.getProperty("greeting"));
  }

  @Nested
  class Inner {
    @MpiTest(ranks = 2)
    void getsParametersAndSystemProperties(@TempDir Path folder) {
      steps.add("test");
      assertTrue(Files.isDirectory(folder));
      assertTrue(Files.exists(Path.of(System.getProperty("test.root"), "build.gradle")));
    }
  }
}
