package cartwheel.core.processes;

import static cartwheel.core.fixtures.Ints.counting;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.core.fixtures.World.size;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cartwheel.core.fixtures.Texts;
import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;
import mpi.junit.internal.JobSpec;
import org.junit.jupiter.api.Test;

/** Spawning, ports and names. Each test is skipped where the same calls fail from C. */
class DynamicProcessTest {
  private static Path probe;

  /** Open MPI reaches another job only through TCP, which stays on the loopback interface. */
  private static Launch onTwoRanks(Launch launch) {
    String shared = System.getenv().getOrDefault("OMPI_MCA_btl", "self,vader");
    return launch
        .ranks(2)
        .env("OMPI_MCA_btl", shared + ",tcp")
        .env("OMPI_MCA_btl_tcp_if_include", "lo");
  }

  private static Launch.Result fromC(String feature) {
    if (probe == null) {
      probe = InstalledMpi.underTest().compileC(Path.of("tests/c/dynamic.c"));
    }
    return onTwoRanks(Launch.command(probe.toString(), feature)).run();
  }

  private static void runIfCCan(String feature, Class<?> program) {
    Launch.Result inC = fromC(feature);
    assumeTrue(
        inC.output().contains("works"),
        () -> InstalledMpi.underTest() + " cannot do this from C: " + inC);
    onTwoRanks(Launch.java(program)).run().assertSuccess().assertPrinted("done");
  }

  private static void finish() throws MPIException {
    World.assertUsable(COMM_WORLD);
    MPI.Finalize();
    System.out.println("done");
  }

  static final class Child {
    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      Intercomm parent = Intercomm.getParent();
      int[] report = {Integer.parseInt(args[0]), size(), parent.getRemoteSize()};
      parent.gather(report, 3, MPI.INT, null, 0, MPI.DATATYPE_NULL, 1);
      Intercomm.getParent().barrier();
      parent.disconnect();
      assertTrue(Intercomm.getParent().isNull());
      MPI.Finalize();
    }
  }

  static final class Parent {
    private static String[] child(int label) {
      return new String[] {
        "-XX:TieredStopAtLevel=1",
        "-cp",
        System.getProperty("java.class.path"),
        Child.class.getName(),
        Integer.toString(label)
      };
    }

    private static void assertReports(Intercomm children, int... expected) throws MPIException {
      int[] reports = new int[3 * children.getRemoteSize()];
      children.gather(
          null, 0, MPI.DATATYPE_NULL, reports, 3, MPI.INT, rank() == 1 ? MPI.ROOT : MPI.PROC_NULL);
      assertArrayEquals(rank() == 1 ? expected : new int[expected.length], reports);
      children.barrier();
      children.disconnect();
    }

    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      String java = JobSpec.java();
      int[] codes = {-1, -1};
      assertReports(COMM_WORLD.spawn(java, child(7), 1, MPI.INFO_NULL, 0, codes), 7, 1, 2);
      assertArrayEquals(ints(MPI.SUCCESS, -1), codes);

      Info[] infos = {MPI.INFO_NULL, MPI.INFO_NULL};
      Intercomm several =
          rank() == 1
              ? COMM_WORLD.spawnMultiple(
                  new String[] {java, java},
                  new String[][] {child(8), child(9)},
                  ints(1, 1),
                  infos,
                  1,
                  null)
              : COMM_WORLD.spawnMultiple(null, null, null, null, 1, null);
      assertReports(several, 8, 2, 2, 9, 2, 2);
      finish();
    }
  }

  @Test
  void spawnAndSpawnMultiple() {
    runIfCCan("spawn", Parent.class);
  }

  static final class Meeting {
    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      boolean server = rank() == 0;
      try (Info info = new Info()) {
        for (boolean withInfo : List.of(false, true)) {
          String port =
              Texts.bcast(
                  !server ? "" : withInfo ? Intracomm.openPort(info) : Intracomm.openPort());
          Intercomm other;
          if (server) {
            other = withInfo ? COMM_SELF.accept(port, info, 0) : COMM_SELF.accept(port, 0);
          } else {
            other = withInfo ? COMM_SELF.connect(port, info, 0) : COMM_SELF.connect(port, 0);
          }
          int[] data = counting(rank(), 100_000);
          other.sendRecvReplace(data, data.length, MPI.INT, 0, 0, 0, 0);
          assertArrayEquals(counting(World.next(), data.length), data);
          assertError(MPI.ERR_RANK, "Comm.send", () -> other.send(data, 1, MPI.INT, 1, 0));
          other.disconnect();
          if (server) {
            Intracomm.closePort(port);
          }
        }
      }
      finish();
    }
  }

  @Test
  void acceptAndConnect() {
    runIfCCan("connect", Meeting.class);
  }

  static final class Names {
    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      String mine = "service" + rank();
      String theirs = "service" + World.next();
      try (Info info = new Info()) {
        Intracomm.publishName(mine, "port" + rank());
        Intracomm.publishName(mine + "b", info, "other" + rank());
        COMM_WORLD.barrier();
        assertEquals("port" + World.next(), Intracomm.lookupName(theirs));
        assertEquals("other" + World.next(), Intracomm.lookupName(theirs + "b", info));
        COMM_WORLD.barrier();
        Intracomm.unpublishName(mine, "port" + rank());
        Intracomm.unpublishName(mine + "b", info, "other" + rank());
      }
      for (String gone : List.of(mine, mine + "b")) {
        assertError(MPI.ERR_NAME, "Intracomm.lookupName", () -> Intracomm.lookupName(gone));
      }
      finish();
    }
  }

  @Test
  void namesArePublishedLookedUpAndWithdrawn() {
    runIfCCan("names", Names.class);
  }

  @MpiTest(ranks = 1)
  void mistakesAreRefusedEvenWhereTheMpiCannotDoTheRest() throws Exception {
    Info none = MPI.INFO_NULL;
    String[] commands = {"true"};
    Info[] infos = {none};
    String spawn = "Intracomm.spawn";
    String multiple = "Intracomm.spawnMultiple";
    try (Checks checks = new Checks()) {
      checks.error(MPI.ERR_ARG, spawn, () -> COMM_SELF.spawn(null, null, 1, none, 0, null));
      checks.error(
          MPI.ERR_ARG, spawn, () -> COMM_SELF.spawn("true", new String[1], 1, none, 0, null));
      checks.error(MPI.ERR_ARG, spawn, () -> COMM_SELF.spawn("true", null, -1, none, 0, null));
      checks.error(MPI.ERR_ARG, spawn, () -> COMM_SELF.spawn("true", null, 2, none, 0, new int[1]));
      checks.error(MPI.ERR_INFO, spawn, () -> COMM_SELF.spawn("true", null, 1, null, 0, null));
      checks.error(
          MPI.ERR_INFO,
          multiple,
          () -> COMM_SELF.spawnMultiple(commands, null, ints(1), new Info[1], 0, null));
      checks.error(MPI.ERR_ROOT, spawn, () -> COMM_SELF.spawn("true", null, 1, none, 1, null));
      checks.error(
          MPI.ERR_ARG,
          multiple,
          () -> COMM_SELF.spawnMultiple(new String[0], null, ints(1), infos, 0, null));
      checks.error(
          MPI.ERR_ARG,
          multiple,
          () -> COMM_SELF.spawnMultiple(commands, new String[0][], ints(1), infos, 0, null));
      checks.error(
          MPI.ERR_ARG,
          multiple,
          () -> COMM_SELF.spawnMultiple(commands, null, new int[0], infos, 0, null));
      checks.error(
          MPI.ERR_ARG,
          multiple,
          () -> COMM_SELF.spawnMultiple(commands, null, ints(1), new Info[0], 0, null));
      for (String port : Arrays.asList(null, "", "p".repeat(MPI.MAX_PORT_NAME + 1))) {
        int bad = port == null ? MPI.ERR_ARG : MPI.ERR_PORT;
        checks.error(bad, "Intracomm.accept", () -> COMM_SELF.accept(port, 0));
        checks.error(bad, "Intracomm.connect", () -> COMM_SELF.connect(port, 0));
        checks.error(bad, "Intracomm.closePort", () -> Intracomm.closePort(port));
        checks.error(bad, "Intracomm.publishName", () -> Intracomm.publishName("service", port));
      }
      checks.error(MPI.ERR_ROOT, "Intracomm.accept", () -> COMM_SELF.accept("port", 1));
      checks.error(MPI.ERR_ARG, "Intracomm.lookupName", () -> Intracomm.lookupName(null));
    }
    World.assertUsable(COMM_SELF);
  }
}
