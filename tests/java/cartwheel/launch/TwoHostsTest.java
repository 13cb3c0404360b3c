package cartwheel.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cartwheel.core.processes.MixedJobTest;
import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import cartwheel.testing.ProcessTree;
import cartwheel.testing.Project;
import cartwheel.watch.Deadlocks;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs over TCP between two network namespaces, with the launcher in one of them. */
@Tag("no-jni-check")
class TwoHostsTest {
  private static final Path SCRIPTS = Project.root().resolve("tests/cluster");
  private static final String TWO_HOSTS = SCRIPTS.resolve("two-hosts").toString();

  @TempDir Path folder;

  @BeforeAll
  static void needNamespaces() {
    Launch.Result trial = Launch.command(TWO_HOSTS, "true").run();
    assumeTrue(trial.exitCode() == 0, () -> "needs ip and namespaces: " + trial.output());
  }

  private Launch onBothHosts(int ranksEach, Launch program) {
    return onBothHosts(ranksEach, 2 * ranksEach, program);
  }

  private Launch onBothHosts(int ranksEach, int ranks, Launch program) {
    InstalledMpi mpi = InstalledMpi.underTest();
    String hosts = "near:" + ranksEach + ",far:" + ranksEach;
    String option = mpi.isMpich() ? "-hosts" : "--host";
    return Runs.wrap(program, TWO_HOSTS, mpi.launcher().get(0), option, hosts, "-n", "" + ranks)
        .directory(folder)
        // Found through PATH, since Open MPI splits the agent's name at spaces.
        .env("PATH", SCRIPTS + ":" + System.getenv("PATH"))
        .env("OMPI_MCA_plm_rsh_agent", "remote-shell")
        .env("PRTE_MCA_plm_ssh_agent", "remote-shell")
        .env("OMPI_MCA_btl", "self,vader,tcp")
        .env("OMPI_MCA_btl_tcp_if_include", "cable")
        .env("OMPI_MCA_oob_tcp_if_include", "cable")
        // Allowed to oversubscribe by core, Open MPI 5 would put every rank on the first host.
        .env("PRTE_MCA_rmaps_default_mapping_policy", "slot:oversubscribe")
        // Both hosts would bind their ranks to the same cores.
        .env("OMPI_MCA_hwloc_base_binding_policy", "none")
        .env("PRTE_MCA_hwloc_default_binding_policy", "none")
        .env("HYDRA_LAUNCHER", "rsh")
        .env("HYDRA_LAUNCHER_EXEC", SCRIPTS.resolve("remote-shell").toString())
        .env("HYDRA_IFACE", "cable")
        .env("UCX_TLS", "self,tcp")
        .env("UCX_NET_DEVICES", "cable");
  }

  @Test
  void heatGivesTheSameChecksum() {
    Launch.Result result = onBothHosts(2, Launch.java("Heat", "301", "40")).run();
    assertEquals(HeatTest.checksumFromC(301, 40), Runs.checksum(result));
    long crossed = Long.parseLong(Runs.find("bytes from far: (\\d+)", result));
    assertTrue(crossed > 150 * 301 * Double.BYTES, "half of the plate crosses the cable");
  }

  @Test
  void theDoctorSeesBothHosts() {
    onBothHosts(1, Launch.javaJar(Project.jar()))
        .run()
        .assertSuccess()
        .assertPrinted("near: rank 0")
        .assertPrinted("far: rank 1")
        .assertPrinted("between hosts");
  }

  @Test
  void aDeadlockIsFoundAcrossHosts() {
    onBothHosts(1, Launch.java(Deadlocks.class, "LARGE_SENDS"))
        .run()
        .assertFailure()
        .assertPrinted("Deadlock: 2 ranks wait for each other.")
        .assertPrinted("rank 1 in Comm.send(dest 0, tag 5) at Deadlocks.java:");
  }

  @Test
  void aRankInCOnTheOtherHostIsLeftAlone() {
    String peer = InstalledMpi.underTest().compileC(Path.of("tests/c/peer.c")).toString();
    List<String> words = new ArrayList<>(Launch.java(MixedJobTest.JavaRank.class).commandLine());
    words.addAll(List.of(":", "-n", "1", peer));
    Launch both = Launch.command(words.remove(0), words.toArray(new String[0]));
    try (Launch.Running job = onBothHosts(1, 1, both).start()) {
      // Its end is not awaited: with a rank in C, MPICH's Finalize may hang as it does in C alone.
      String output = job.awaitOutput("Java has 2.5").output();
      assertFalse(output.contains("Cartwheel:"), output);
    }
  }

  @Test
  void aKilledRankEndsTheJobAndLeavesNoProcess() throws InterruptedException {
    // A remote daemon detaches itself, so it and its ranks are not the launcher's descendants.
    List<ProcessHandle> processes = new ArrayList<>();
    try (Launch.Running job = onBothHosts(1, Launch.java(Programs.Endless.class)).start()) {
      for (String host : List.of("far", "near")) {
        Matcher ids = Pattern.compile(host + " runs (\\d+) under (\\d+)\\.").matcher("");
        assertTrue(ids.reset(job.awaitOutput(host + " runs ").output()).find(), job::output);
        processes.add(ProcessHandle.of(Long.parseLong(ids.group(1))).orElseThrow());
        processes.add(ProcessHandle.of(Long.parseLong(ids.group(2))).orElseThrow());
      }
      processes.get(0).destroyForcibly();

      assertEquals(List.of(), job.finish().assertFailure().leftovers());
      for (int wait = 0; wait < 100 && !processes.isEmpty(); wait++) {
        TimeUnit.MILLISECONDS.sleep(50);
        processes.removeIf(process -> !ProcessTree.isRunning(process));
      }
      assertEquals(List.of(), processes);
    } finally {
      processes.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
