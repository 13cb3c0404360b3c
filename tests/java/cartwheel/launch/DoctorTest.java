package cartwheel.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.util.concurrent.Semaphore;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DoctorTest {
  /** Stands in for rank 1 behind a bad network: it is silent, or sends the wrong bytes. */
  public static final class BadPeer {
    public static void main(String[] args) throws MPIException {
      MPI.Init(args);
      if (args[0].equals("damaged")) {
        byte[] bytes = new byte[1 << 20];
        MPI.COMM_WORLD.sendRecv(
            new byte[bytes.length],
            bytes.length,
            MPI.BYTE,
            0,
            0,
            bytes,
            bytes.length,
            MPI.BYTE,
            0,
            0);
      }
      new Semaphore(0).acquireUninterruptibly();
    }
  }

  private static Launch doctor(String... args) {
    return Launch.javaJar(Project.jar(), args);
  }

  @Test
  @Tag("matrix")
  void underALauncherItReportsTheJob() {
    Launch.Result result = doctor().ranks(3).run().assertSuccess();
    InstalledMpi mpi = InstalledMpi.underTest();
    result
        .assertPrinted(mpi.isMpich() ? "MPICH's mpirun" : "Open MPI's mpirun")
        .assertPrinted(" " + mpi.version() + " (/")
        .assertPrinted(": ranks 0-2")
        .assertPrinted("passed intact through 3 ranks")
        .assertPrinted("All is well.");
    assertTrue(Double.parseDouble(Runs.find("latency ([\\d.]+) us", result)) > 0);
    assertTrue(Double.parseDouble(Runs.find("bandwidth (\\d+) MB/s", result)) > 0);
  }

  @Test
  @Tag("project")
  void aloneItReportsTheInstallation() {
    Launch.Result result = doctor().jvmArgs("-XX:+UseSerialGC").run().assertSuccess();
    assertEquals("none found", Runs.find("launcher +(.*)", result));
    assertEquals("Serial", Runs.find("collector +(.*)", result));
    assertEquals(Runtime.version().toString(), Runs.find("JDK +(\\S*)", result));
    assertEquals("in place", Runs.find("arrays +(in place|copied)", result));
  }

  @Test
  @Tag("project")
  void aProblemIsAdviceAndNoStackTrace() {
    for (String setting : new String[] {"CARTWHEEL_MPI", "CARTWHEEL_PIN"}) {
      Launch.Result result = doctor().env(setting, "nonsense").run().assertPrinted(setting);
      assertEquals(1, result.exitCode());
      assertTrue(result.lines().stream().noneMatch(line -> line.startsWith("\tat ")));
    }
    doctor("-nonsense").run().assertFailure().assertPrinted("usage:");
    doctor("--help").run().assertSuccess().assertPrinted("usage:");
  }

  @Test
  @Tag("project")
  void aDamagedMessageIsFound() {
    doctor()
        .ranks(1)
        .and(Launch.java(BadPeer.class, "damaged"))
        .run()
        .assertFailure()
        .assertPrinted("from rank 1 to rank 0 arrived damaged");
  }

  @Test
  @Tag("project")
  void aHangEndsWithAdvice() {
    doctor()
        .env("CARTWHEEL_DOCTOR_TIMEOUT", "2")
        .ranks(1)
        .and(Launch.java(BadPeer.class, "silent"))
        .run()
        .assertFailure()
        .assertPrinted("A rank waited 2 s for");
  }
}
