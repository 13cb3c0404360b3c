package cartwheel.core.environment;

import static cartwheel.core.fixtures.World.next;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.BYTE;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INFO_NULL;
import static mpi.MPI.INT;
import static mpi.MPI.SUM;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cartwheel.core.fixtures.World;
import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mpi.Comm;
import mpi.Datatype;
import mpi.Info;
import mpi.Intercomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;
import mpi.Session;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the table of docs/mpi-4.md true. A feature is missing if it throws, and native if the
 * dynamic linker has seen the library look up MPI's function, which it does only to call it.
 */
@Tag("matrix")
@Tag("no-jni-check")
class Mpi4TableTest {

  private interface Use {
    void run() throws Exception;
  }

  private static final String UNWATCHED =
      "Partitioned messages with `watch` off, or to another job";
  private static final long MANY = 1L << 32;

  /** By the first cell of their rows. The second names the function. */
  private static Map<String, Use> features() {
    Map<String, Use> all = new TreeMap<>();
    all.put(
        "A persistent `allReduce` of up to 2 KiB",
        () -> COMM_WORLD.allReduceInit(new int[512], SUM).free());
    all.put(
        "Other persistent collectives",
        () -> {
          try (Prequest request = COMM_WORLD.barrierInit()) {
            request.start();
            request.waitFor();
          }
        });
    all.put(
        "`iSendRecv`",
        () -> COMM_WORLD.iSendRecvReplace(new int[1], 1, INT, next(), 0, next(), 0).waitFor());
    all.put("Partitioned messages", Mpi4TableTest::sendPartitions);
    all.put(UNWATCHED, Mpi4TableTest::sendPartitions);
    all.put(
        "`iDupWithInfo`",
        () -> {
          try (Info info = new Info();
              Comm copy = COMM_WORLD.iDupWithInfo(info)) {
            copy.getRequest().waitFor();
          }
        });
    all.put(
        "Splits by hardware",
        () -> COMM_WORLD.splitType(Comm.TYPE_HW_UNGUIDED, 0, INFO_NULL).close());
    all.put("Sessions", () -> new Session().close());
    all.put(
        "Status queries on many requests",
        () -> Request.getStatusAll(new Request[] {MPI.REQUEST_NULL}));
    all.put(
        "Send buffers",
        () -> {
          COMM_WORLD.attachBuffer(MPI.BUFFER_AUTOMATIC);
          COMM_WORLD.detachBuffer();
        });
    all.put(
        "A large count in a message, a window or a plain collective",
        () -> {
          try (Datatype empty = Datatype.createContiguous(0, INT)) {
            empty.commit();
            COMM_WORLD.bcast(null, MANY, empty, 0);
          }
        });
    all.put(
        "Large counts in a v collective",
        () -> COMM_WORLD.allGatherv(new int[1], new long[] {1, 0}, new long[] {0, MANY}, INT));
    all.put(
        "A large count in a reduction",
        () -> {
          // It gets as far as the buffer. FiveGibibytesTest has the memory to go on.
          assertError(
              MPI.ERR_BUFFER,
              "Comm.allReduce",
              () -> COMM_WORLD.allReduce(new byte[1], MANY, BYTE, SUM));
        });
    all.put(
        "A large `reduceScatter` on an intercommunicator",
        () -> {
          try (Intercomm halves = World.halves(1)) {
            halves.reduceScatterBlock(new byte[1], new byte[1], MANY, BYTE, SUM);
          }
        });
    return all;
  }

  private static void sendPartitions() throws MPIException {
    int[] sent = new int[2];
    int[] received = new int[2];
    try (Prequest send = COMM_WORLD.pSendInit(sent, 2, 1, INT, next(), 0);
        Prequest receive = COMM_WORLD.pRecvInit(received, 2, 1, INT, next(), 0)) {
      for (int round = 1; round < 3; round++) {
        Prequest.startAll(new Prequest[] {send, receive});
        Arrays.fill(sent, round);
        send.pReadyRange(0, 1);
        while (!receive.pArrived(1)) {
          send.test();
        }
        assertEquals(round, received[1]);
        Request.waitAll(new Request[] {send, receive});
        assertArrayEquals(sent, received);
      }
    }
  }

  static final class Uses {
    private Uses() {}

    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      for (Map.Entry<String, Use> feature : features().entrySet()) {
        if (feature.getKey().equals(UNWATCHED) == Boolean.parseBoolean(args[0])) {
          continue;
        }
        try {
          feature.getValue().run();
        } catch (MPIException e) {
          assertEquals(MPI.ERR_UNSUPPORTED_OPERATION, e.getErrorClass(), e.getMessage());
          assertTrue(e.getMessage().contains("MPI 4."), e.getMessage());
          System.out.println("missing: " + feature.getKey() + ".");
        }
      }
      MPI.Finalize();
    }
  }

  /** What the ranks have printed, and what the dynamic linker has logged of them. */
  private static String trace(Path folder, boolean isWatched) throws IOException {
    Path logs = Files.createTempDirectory(folder, "linker");
    Launch launch =
        Launch.java(Uses.class, Boolean.toString(isWatched))
            .ranks(2)
            .jvmArgs("-Dcartwheel.watch=" + isWatched)
            .env("LD_DEBUG", "bindings")
            .env("LD_DEBUG_OUTPUT", logs.resolve("log").toString());
    StringBuilder text = new StringBuilder(launch.run().assertSuccess().output());
    try (Stream<Path> files = Files.list(logs)) {
      for (Path file : files.collect(Collectors.toList())) {
        Files.readAllLines(file).stream()
            .filter(
                line ->
                    line.contains("`MPI_") && !line.matches(".*binding file \\S*/libmpi[^/ ]* .*"))
            .forEach(text::append);
      }
    }
    return text.toString();
  }

  @Test
  void theTableSaysWhatThisMpiDoes(@TempDir Path folder) throws IOException {
    InstalledMpi mpi = InstalledMpi.underTest();
    List<List<String>> table =
        Files.readAllLines(Project.root().resolve("docs/mpi-4.md")).stream()
            .dropWhile(line -> !line.startsWith("| Feature |"))
            .takeWhile(line -> line.startsWith("|"))
            .map(line -> List.of(line.substring(2, line.length() - 2).split(" \\| ", -1)))
            .collect(Collectors.toList());
    int column = table.get(0).indexOf((mpi.isOpenMpi() ? "Open MPI " : "MPICH ") + mpi.major());
    assumeTrue(column > 0, "the table has no column for " + mpi);
    String watched = trace(folder, true);
    String unwatched = trace(folder, false);
    Map<String, String> stated = new TreeMap<>();
    Map<String, String> found = new TreeMap<>();
    for (List<String> row : table.subList(2, table.size())) {
      String feature = row.get(0);
      String trace = feature.equals(UNWATCHED) ? unwatched : watched;
      boolean isNative = trace.contains(row.get(1).replaceFirst("`$", "'"));
      stated.put(feature, row.get(column));
      found.put(
          feature,
          trace.contains("missing: " + feature + ".") ? "missing" : isNative ? "native" : "built");
    }
    assertEquals(features().keySet(), stated.keySet());
    assertEquals(stated, found);
  }
}
