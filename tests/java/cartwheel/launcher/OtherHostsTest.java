package cartwheel.launcher;

import static cartwheel.launcher.Jobs.launcher;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher with ranks in two network namespaces. */
@Tag("no-jni-check")
class OtherHostsTest {
  private static final Path SCRIPTS = Project.root().resolve("tests/cluster");
  private static final String TWO_HOSTS = SCRIPTS.resolve("two-hosts").toString();

  @TempDir Path folder;

  @BeforeAll
  static void needNamespaces() {
    Launch.Result trial = Launch.command(TWO_HOSTS, "true").run();
    assumeTrue(trial.exitCode() == 0, () -> "needs ip and namespaces: " + trial.output());
  }

  /** All that is set here is what stands in for ssh. */
  private Launch.Result run(Launch job) {
    return Jobs.script("PATH=$SCRIPTS:$PATH; echo 1234 | \"$@\"", job, TWO_HOSTS)
        .directory(folder)
        .env("SCRIPTS", SCRIPTS.toString())
        .env("GREETING", "good day")
        .env("OMPI_MCA_plm_rsh_agent", "remote-shell")
        .env("PRTE_MCA_plm_ssh_agent", "remote-shell")
        .env("HYDRA_LAUNCHER", "rsh")
        .env("HYDRA_LAUNCHER_EXEC", SCRIPTS.resolve("remote-shell").toString())
        .run();
  }

  @Test
  void ranksElsewhereGetWhatTheLauncherWasGiven() throws IOException {
    Files.writeString(folder.resolve("hosts"), "# ours\r\nnear\r\nfar slots=1\r\n");
    String echo = Ranks.Echo.class.getName();
    run(launcher("-hostfile", "hosts", "-label", "-Db=x y", echo, ":", "it's \"so\""))
        .assertSuccess()
        .assertPrinted("[1] arguments [:, it's \"so\"]")
        .assertPrinted("[1] properties null, x y")
        .assertPrinted("[1] variable good day")
        .assertPrinted("[1] folder " + folder.toRealPath())
        .assertPrinted("[0] input 5");
  }

  @Test
  void linesNeverMix() {
    InstalledMpi mpi = InstalledMpi.underTest();
    assumeFalse(mpi.isOpenMpi() && mpi.major() == 4, "Open MPI 4 cuts output at 4 KiB, unmarked");
    JobTest.assertWholeLines(
        run(launcher("-hosts", "near:2,far:1", Ranks.Chatter.class.getName())), 3);
  }
}
