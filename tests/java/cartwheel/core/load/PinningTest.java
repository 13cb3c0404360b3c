package cartwheel.core.load;

import static cartwheel.core.fixtures.Ints.counting;
import static cartwheel.core.fixtures.Ints.direct;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cartwheel.core.fixtures.Element;
import cartwheel.core.fixtures.Shape;
import cartwheel.core.fixtures.Sums;
import cartwheel.core.fixtures.Threads;
import cartwheel.core.fixtures.World;
import cartwheel.testing.Launch;
import java.io.IOException;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Timer;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mpi.Datatype;
import mpi.MPI;
import mpi.Op;
import mpi.Request;
import mpi.UserFunction;
import mpi.internal.PinningReport;
import mpi.internal.natives.EnvironmentNatives;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** When arrays are pinned across a wait. These are whole programs, since any thread counts. */
@Tag("no-jni-check")
class PinningTest {
  private static final int LENGTH = 1 << 20;

  /** Two ranks, since MPICH never wakes a thread that waits in a communicator of one. */
  private static Launch serial(Class<?> program, String... args) {
    return Launch.java(program, args).ranks(2).jvmArgs("-XX:+UseSerialGC");
  }

  /** Waits for a large array while another thread collects, and tells whether that could. */
  private static boolean othersCanCollect(Executor executor, Duration limit) throws Exception {
    Thread waiter = Thread.currentThread();
    int self = rank();
    IntBuffer message = direct(7);
    FutureTask<Boolean> collected =
        new FutureTask<>(
            () -> {
              Threads.awaitInNativeCall(waiter);
              boolean done = Threads.collectsWithin(limit);
              COMM_WORLD.send(message, 1, MPI.INT, self, 0);
              return done;
            });
    executor.execute(collected);
    int[] array = new int[LENGTH];
    COMM_WORLD.recv(array, LENGTH, MPI.INT, self, 0);
    assertEquals(7, array[0]);
    return collected.get();
  }

  private static void startThread(Runnable task) {
    new Thread(task).start();
  }

  private static void awaitPinning() throws Exception {
    int[] array = new int[LENGTH];
    for (long end = System.nanoTime() + 20_000_000_000L;
        !PinningReport.pinsNow();
        Thread.sleep(10)) {
      assertTrue(System.nanoTime() < end, "never pinned again");
      COMM_SELF.bcast(array, LENGTH, MPI.INT, 0);
    }
  }

  static final class Automatic {
    public static void main(String[] args) throws Exception {
      MPI.InitThread(args, MPI.THREAD_MULTIPLE);
      assertTrue(PinningReport.pinsNow(), "alone");
      int[] from = counting(0, LENGTH);
      int[] to = new int[LENGTH];
      COMM_SELF.sendRecv(from, LENGTH, MPI.INT, 0, 0, to, LENGTH, MPI.INT, 0, 0);
      assertArrayEquals(from, to);
      assertTrue(EnvironmentNatives.keptStagingBytes() < LENGTH, "copied although alone");

      try (Op op = Sums.inJava(Shape.of(Element.INT))) {
        Request pending = COMM_WORLD.iAllReduce(ints(1), 1, MPI.INT, op);
        assertFalse(PinningReport.pinsNow(), "with a Java operation pending");
        pending.waitFor();
      }
      assertTrue(PinningReport.pinsNow(), "after the operation");

      assertTrue(othersCanCollect(PinningTest::startThread, Duration.ofSeconds(20)));
      awaitPinning();
      MPI.Finalize();
    }
  }

  @Test
  @Tag("matrix")
  void onlyWhileTheCallerIsAloneAndNoJavaOperationIsPending() {
    serial(Automatic.class).run().assertSuccess();
  }

  static final class Forced {
    public static void main(String[] args) throws Exception {
      MPI.InitThread(args, MPI.THREAD_MULTIPLE);
      boolean pins = PinningReport.pinsNow();
      Duration limit = Duration.ofMillis(pins ? 300 : 20_000);
      System.out.println(
          "pins " + pins + ", collects " + othersCanCollect(PinningTest::startThread, limit));
      MPI.Finalize();
    }
  }

  @Test
  void theSettingForcesEitherWay() {
    serial(Forced.class)
        .jvmArgs("-Dcartwheel.pin=always")
        .run()
        .assertSuccess()
        .assertPrinted("pins true, collects false");
    serial(Forced.class)
        .env("CARTWHEEL_PIN", "never")
        .run()
        .assertSuccess()
        .assertPrinted("pins false, collects true");
  }

  static final class Virtual {
    public static void main(String[] args) throws Exception {
      MPI.InitThread(args, MPI.THREAD_MULTIPLE);
      assertTrue(PinningReport.pinsNow(), "alone");
      Executor virtual =
          (Executor) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
      assertTrue(othersCanCollect(virtual, Duration.ofSeconds(20)));
      virtual.execute(() -> new Semaphore(0).acquireUninterruptibly());
      assertFalse(PinningReport.pinsNow(), "with a virtual thread");
      MPI.Finalize();
    }
  }

  @Test
  @Tag("matrix")
  void notWhileAVirtualThreadLives() throws IOException {
    Optional<Path> home = jdkWithVirtualThreads();
    assumeTrue(home.isPresent(), "no JDK 21 or later is installed beside this one");
    String java = home.orElseThrow().resolve("bin/java").toString();
    Launch.command(
            java,
            "--enable-native-access=ALL-UNNAMED",
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"),
            Virtual.class.getName())
        .ranks(2)
        .run()
        .assertSuccess();
  }

  private static Optional<Path> jdkWithVirtualThreads() throws IOException {
    Path own = Path.of(System.getProperty("java.home"));
    try (Stream<Path> siblings = Files.list(own.getParent())) {
      for (Path home : Stream.concat(Stream.of(own), siblings).toArray(Path[]::new)) {
        Path release = home.resolve("release");
        Matcher version =
            Pattern.compile("JAVA_VERSION=\"(\\d+)")
                .matcher(Files.exists(release) ? Files.readString(release) : "");
        if (version.find() && Integer.parseInt(version.group(1)) >= 21) {
          return Optional.of(home);
        }
      }
    }
    return Optional.empty();
  }

  /** Allocates in a Java operation that runs inside an unrelated wait for a large array. */
  static final class AllocatingOperation {
    static volatile byte[] garbage;

    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      int[] calls = {0};
      Op greedy =
          new Op(
              new UserFunction() {
                @Override
                public void call(Object in, Object inOut, int count, Datatype datatype) {
                  calls[0]++;
                  churn();
                }
              },
              true);
      int[] array = new int[LENGTH];
      COMM_WORLD.allReduce(array, LENGTH, MPI.INT, greedy);
      Request pending = COMM_WORLD.iAllReduce(ints(1), 1, MPI.INT, greedy);
      COMM_WORLD.sendRecvReplace(array, LENGTH, MPI.INT, World.next(), 0, World.previous(), 0);
      pending.waitFor();
      COMM_WORLD.allReduce(calls, 1, MPI.INT, MPI.SUM);
      assertTrue(calls[0] >= 2);
      MPI.Finalize();
    }

    /** Allocates more than the heap holds, so it ends only if the collector can run. */
    static void churn() {
      for (int i = 0; i < 150; i++) {
        garbage = new byte[1 << 20];
      }
    }
  }

  @Test
  void neverWhileAJavaOperationCouldRunWhateverTheSetting() {
    serial(AllocatingOperation.class)
        .jvmArgs("-Xmx100m", "-Dcartwheel.pin=always")
        .run()
        .assertSuccess();
  }

  @MpiTest(ranks = 2)
  void ranksWithASecondThreadExchangeLargeArraysWhetherOrNotTheyMeet() throws Exception {
    Timer secondThread = new Timer(true);
    int rank = COMM_WORLD.getRank();
    int[] own = new int[1 << 16];
    int[] other = new int[own.length];
    int[] early = new int[own.length];
    for (int round = 0; round < 40; round++) {
      Arrays.fill(own, 2 * round + rank);
      Thread.sleep(round % 8 == rank ? 2 : 0);
      // An earlier receive takes the first message, which the blocking one must not count on.
      Request first =
          COMM_WORLD.iRecv(
              early, early.length, MPI.INT, round % 5 == 0 ? 1 - rank : MPI.PROC_NULL, 0);
      if (round % 5 == 0) {
        COMM_WORLD.send(own, own.length, MPI.INT, 1 - rank, 0);
      } else {
        first.waitFor();
      }
      for (int sender = 0; sender < 2; sender++) {
        if (rank == sender) {
          COMM_WORLD.send(own, own.length, MPI.INT, 1 - rank, 0);
        } else {
          COMM_WORLD.recv(other, other.length, MPI.INT, sender, 0);
        }
      }
      first.waitFor();
      COMM_WORLD.sendRecv(
          other, other.length, MPI.INT, 1 - rank, 0, own, own.length, MPI.INT, 1 - rank, 0);
      COMM_WORLD.allReduce(own, own.length, MPI.INT, MPI.SUM);
      assertArrayEquals(new int[] {4 * round + 1}, Arrays.stream(own).distinct().toArray());
    }
    secondThread.cancel();
  }

  static final class WaitsForever {
    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      if (args[0].equals("hook")) {
        Runtime.getRuntime().addShutdownHook(new Thread(AllocatingOperation::churn));
      }
      int[] array = new int[LENGTH];
      System.out.println("pins " + PinningReport.pinsNow());
      COMM_WORLD.recv(array, LENGTH, MPI.INT, 0, 0);
    }
  }

  @Test
  void sigtermEndsARankThatWaitsOnAPinnedArray() throws InterruptedException {
    for (String variant : List.of("plain", "hook")) {
      // With no launcher, so that nothing follows the signal with a SIGKILL.
      try (Launch.Running rank =
          serial(WaitsForever.class, variant)
              .ranks(0)
              .jvmArgs("-Xmx100m", "-Dcartwheel.watch=false")
              .timeoutSeconds(40)
              .start()) {
        rank.awaitOutput("pins true");
        Thread.sleep(300);
        rank.process().destroy();
        Launch.Result result = rank.finish();
        assertEquals(128 + 15, result.exitCode(), result::toString);
      }
    }
  }
}
