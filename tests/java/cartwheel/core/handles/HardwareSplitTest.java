package cartwheel.core.handles;

import static cartwheel.core.fixtures.World.rank;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import cartwheel.testing.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import mpi.CartComm;
import mpi.Comm;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Splits by hardware, and a nonblocking duplicate with hints. */
@Tag("matrix")
class HardwareSplitTest {

  private static final String KEY = "mpi_hw_resource_type";

  @MpiTest(ranks = 2)
  void aDuplicateKeepsItsClassAndTakesItsHints() throws Exception {
    String hint = "mpi_assert_no_any_source";
    try (CartComm ring = World.ring();
        Info info = new Info()) {
      info.set(hint, "true");
      info.set("mpi_assert_allow_overtaking", "true");
      try (CartComm copy = ring.iDupWithInfo(info)) {
        info.set(hint, "false");
        copy.getRequest().waitFor();
        int[] ranks = {1};
        copy.allReduce(ranks, MPI.SUM);
        copy.barrier();
        assertEquals(2, ranks[0]);
        try (Info used = copy.getInfo()) {
          assertEquals("true", used.get(hint));
        }
      }
    }
  }

  @MpiTest(ranks = 2)
  void aHostHoldsAllItsRanksAndAnUnknownResourceIsRefused() throws Exception {
    try (Info info = new Info();
        Checks checks = new Checks()) {
      checks.error(
          MPI.ERR_INFO_VALUE,
          "Intracomm.splitType",
          () -> COMM_WORLD.splitType(Comm.TYPE_HW_GUIDED, 0, info),
          KEY,
          "NUMANode");
      info.set(KEY, "mpi_shared_memory");
      try (Intracomm host = COMM_WORLD.splitType(Comm.TYPE_HW_GUIDED, -rank(), info)) {
        assertEquals(1 - rank(), host.getRank());
      }
    }
  }

  /** Each argument is the processors to which that rank is bound, as taskset takes them. */
  static final class Bound {
    private Bound() {}

    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      for (String binding : args) {
        String pid = Long.toString(ProcessHandle.current().pid());
        String own = binding.split("/", -1)[rank()];
        assertEquals(0, new ProcessBuilder("taskset", "-cp", own, pid).start().waitFor());
        try (Info named = new Info();
            Info chosen = new Info()) {
          named.set(KEY, "hwloc://pu");
          try (Intracomm thread = COMM_WORLD.splitType(Comm.TYPE_HW_GUIDED, 0, named);
              Intracomm part = COMM_WORLD.splitType(Comm.TYPE_HW_UNGUIDED, 0, chosen)) {
            assertEquals(part.isNull(), chosen.get(KEY) == null);
            System.out.println(
                binding + " rank " + rank() + ": " + sizeOf(thread) + " " + sizeOf(part));
          }
        }
      }
      MPI.Finalize();
    }

    private static int sizeOf(Comm comm) throws MPIException {
      return comm.isNull() ? 0 : comm.getSize();
    }
  }

  @Test
  void ranksAreSplitByWhatTheyAreBoundTo() throws IOException {
    String status = Files.readString(Path.of("/proc/self/status"));
    assumeTrue(status.matches("(?s).*Cpus_allowed_list:\\s*0-.*"), "processors 0 and 1 are needed");
    Launch.java(Bound.class, "0/0/1", "1/1/1", "0,1/0,1/0,1")
        .ranks(3)
        .run()
        .assertSuccess()
        .assertPrinted("0/0/1 rank 1: 2 2")
        .assertPrinted("0/0/1 rank 2: 1 1")
        .assertPrinted("1/1/1 rank 0: 3 0")
        .assertPrinted("0,1/0,1/0,1 rank 2: 0 0");
  }
}
