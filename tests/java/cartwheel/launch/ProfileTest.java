package cartwheel.launch;

import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.testing.Launch;
import java.nio.file.Path;
import java.util.List;
import mpi.MPI;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileTest {
  /** Prints the names of the processes, the sends, and whether all events fit the limit. */
  private static final String READER =
      "import json, sys\n"
          + "events = json.load(open(sys.argv[1]))['traceEvents']\n"
          + "print([e['args']['name'] for e in events if e['ph'] == 'M'])\n"
          + "print([(e['pid'], e['args']['bytes']) for e in events if e['name'] == 'Comm.send'])\n"
          + "print('bounded' if len(events) <= 100001 else len(events))";

  static final class Profiled {
    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      int rank = COMM_WORLD.getRank();
      double[] values = new double[100];
      if (rank == 0) {
        COMM_WORLD.send(values, 10, MPI.DOUBLE, 1, 0);
      } else {
        COMM_WORLD.recv(values, 100, MPI.DOUBLE, 0, 0);
      }
      for (int i = 0; i < 3; i++) {
        COMM_WORLD.allReduce(values, 2, MPI.DOUBLE, MPI.SUM);
      }
      COMM_WORLD.allReduce(values, 1, MPI.DOUBLE, MPI.SUM);
      try (Grid grid = Grid.builder(8).build(COMM_WORLD)) {
        Halo halo = grid.halo(1, Stencil.STAR);
        for (int i = 0; i < 5; i++) {
          halo.exchange(new int[halo.length()], new int[halo.length()]);
        }
      }
      MPI.Finalize();
    }
  }

  static final class Busy {
    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      for (int i = 0; i < 110_000; i++) {
        COMM_WORLD.barrier();
      }
      MPI.Finalize();
    }
  }

  /** The words of the first row with this name. */
  private static List<String> row(Launch.Result result, String name) {
    return result.lines().stream()
        .filter(line -> line.matches(".*\\d  " + name))
        .map(line -> List.of(line.strip().split(" +", -1)))
        .findFirst()
        .orElseThrow(() -> new AssertionError(name + " is missing in " + result));
  }

  private static Launch.Result read(Path timeline) {
    return Launch.command("python3", "-c", READER, timeline.toString()).run().assertSuccess();
  }

  @Test
  void rankZeroSumsUpAllRanksAndWritesTheirTimeline(@TempDir Path folder) {
    Path file = folder.resolve("time line.json");
    Launch.Result result =
        Launch.java(Profiled.class).jvmArgs("-Dcartwheel.profile=" + file).ranks(2).run();
    result.assertSuccess().assertPrinted("Cartwheel profile: 2 ranks");
    assertEquals(List.of("8", "112"), row(result, "Comm.allReduce").subList(4, 6));
    assertEquals(List.of("10", "160"), row(result, "Halo.exchange").subList(4, 6));
    List<String> receive = row(result, "Comm.recv at ProfileTest.java:\\d+");
    assertEquals(List.of("0.0000", receive.get(2), "1", "1", "80"), receive.subList(1, 6));
    assertEquals(2, result.lines().stream().filter(it -> it.contains("Comm.allReduce at")).count());
    read(file).assertPrinted("['rank 0', 'rank 1']").assertPrinted("[(1, 80)]");
  }

  @Test
  void aLongRunCountsEveryCallAndKeepsTheLongest(@TempDir Path folder) {
    Path file = folder.resolve("profile.json");
    Launch.Result result = Launch.java(Busy.class).jvmArgs("-Dcartwheel.profile=" + file).run();
    assertEquals("110000", row(result.assertSuccess(), "Comm.barrier").get(4));
    assertTrue(result.output().contains("shortest calls"), result::toString);
    read(file).assertPrinted("bounded");
  }

  @Test
  void aFileThatCannotBeWrittenFailsTheStart(@TempDir Path folder) {
    Launch job = Launch.java(Profiled.class).ranks(2);
    job.jvmArgs("-Dcartwheel.profile=" + folder.resolve("missing/profile.json"))
        .run()
        .assertFailure()
        .assertPrinted("MPI.Init: the setting CARTWHEEL_PROFILE");
  }
}
