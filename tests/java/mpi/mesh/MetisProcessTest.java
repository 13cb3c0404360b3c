package mpi.mesh;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.testing.Launch;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import mpi.MPIException;
import org.junit.jupiter.api.Test;

/** METIS leaves the process alone: its output, its signals, its collector and its life. */
class MetisProcessTest {
  @Test
  void printsNothingAndSurvivesALackOfMemory() {
    Launch.Result result =
        Launch.java(Starved.class)
            .jvmArgs("-XX:+UseSerialGC", "-XX:CICompilerCount=1")
            .env("MALLOC_ARENA_MAX", "1")
            .run()
            .assertSuccess();
    assertEquals(
        List.of("Partition.kway: METIS ran out of memory (MPI_ERR_NO_MEM)", "same again: true"),
        result.lines());
  }

  @Test
  void collectionsRunAndSigtermEndsTheJvmNormallyDuringAPartition() {
    try (Launch.Running jvm = Launch.java(Interrupted.class).jvmArgs("-XX:+UseSerialGC").start()) {
      jvm.awaitOutput("collected").process().destroy();
      Launch.Result result = jvm.finish();
      assertEquals(List.of("collected: true", "hook ran"), result.lines());
      assertEquals(128 + 15, result.exitCode());
    }
  }

  static final class Starved {
    public static void main(String[] args) throws Exception {
      // One vertex outweighs all others, so METIS has nothing to bisect and would complain.
      int[] weights = new int[40];
      weights[0] = 1;
      Graph lopsided = Graphs.lattice(5, 8).withVertexWeights(1, weights);
      int[] before = Partition.kway(lopsided, 30).toArray();

      Graph graph = Graphs.lattice(1000, 1000);
      // Room for the copy of the graph and its check, about 48 MB, but not for METIS.
      limitAddressSpace(String.valueOf(addressSpace() + (80 << 20)));
      try {
        System.out.println(Partition.kway(graph, 8));
      } catch (MPIException e) {
        System.out.println(e.getMessage());
      }
      System.out.println(
          "same again: " + Arrays.equals(before, Partition.kway(lopsided, 30).toArray()));
    }

    private static long addressSpace() throws IOException, InterruptedException {
      // The first child process starts threads, which take address space of their own.
      limitAddressSpace("unlimited");
      String status = Files.readString(Path.of("/proc/self/status"));
      return 1024 * Long.parseLong(status.replaceFirst("(?s).*VmSize:\\s*(\\d+).*", "$1"));
    }

    private static void limitAddressSpace(String bytes) throws IOException, InterruptedException {
      String self = "--pid=" + ProcessHandle.current().pid();
      assertEquals(
          0,
          new ProcessBuilder("prlimit", self, "--as=" + bytes + ":").inheritIO().start().waitFor());
    }
  }

  static final class Interrupted {
    public static void main(String[] args) throws Exception {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
      // Minutes of work: the volume of a graph with no structure, in many parts.
      Graph graph = Graphs.random(new Random(6), 40_000, 400_000);
      Partition.Options slow =
          Partition.options().objective(Partition.Objective.COMMUNICATION_VOLUME);
      ExecutorService thread = Executors.newSingleThreadExecutor();
      Future<Partition> partition = thread.submit(() -> Partition.kway(graph, 2000, slow));
      while (Thread.getAllStackTraces().values().stream().noneMatch(Interrupted::isInMetis)) {
        Thread.sleep(10);
      }
      Thread.sleep(200);
      // The serial collector skips a collection for as long as any array is pinned.
      WeakReference<Object> garbage = new WeakReference<>(new Object());
      System.gc();
      System.out.println("collected: " + (garbage.get() == null && !partition.isDone()));
      System.out.println(partition.get());
    }

    private static boolean isInMetis(StackTraceElement[] stack) {
      return stack.length > 0
          && stack[0].isNativeMethod()
          && stack[0].getMethodName().startsWith("partition");
    }
  }
}
