package cartwheel.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job has the ranks that its launcher started, or it fails. */
@Tag("no-jni-check")
class WorldTest {
  private final InstalledMpi mpi = InstalledMpi.underTest();

  private static Launch hello() {
    return Launch.java(Programs.Hello.class);
  }

  private Launch alone() {
    return hello().env("CARTWHEEL_MPI", mpi.family());
  }

  @Test
  void withNoLauncherAProgramIsOneRank() {
    hello().run().assertSuccess().assertPrinted("rank 0 of 1");
  }

  @Test
  void manyRanksStartAtOnceAndLeaveNothing(@TempDir Path folder) throws IOException {
    int ranks = 12;
    Launch.Result result =
        hello().jvmArgs("-Dcartwheel.tmpdir=" + folder).ranks(ranks).run().assertSuccess();
    for (int rank = 0; rank < ranks; rank++) {
      result.assertPrinted("rank " + rank + " of " + ranks);
    }
    result.assertPrinted("foreign ranks: false");
    assertEquals(List.of(), result.leftovers());
    Runs.assertEmpty(folder);
  }

  @Test
  @Tag("matrix")
  void severalProgramsAreOneWorld() {
    hello()
        .ranks(1)
        .and(hello().ranks(1))
        .run()
        .assertSuccess()
        .assertPrinted("rank 1 of 2")
        .assertPrinted("foreign ranks: " + mpi.isOpenMpi());
  }

  @Test
  void anUnknownLauncherWorksWithTheSetting() {
    // Without these the loader sees only the PMI or PMIx variables, as under a batch system.
    String hide = "unset OMPI_COMM_WORLD_SIZE HYDI_CONTROL_FD MPI_LOCALNRANKS; exec \"$@\"";
    Runs.script(Project.root(), hide, hello())
        .env("CARTWHEEL_MPI", mpi.family())
        .env("PATH", Path.of(mpi.launcher().get(0)).getParent() + ":" + System.getenv("PATH"))
        .ranks(2)
        .run()
        .assertSuccess()
        .assertPrinted("rank 1 of 2");
  }

  @Test
  @Tag("project")
  void aBatchScriptIsOneRankButAStepMustBeWhole() {
    alone().env("SLURM_NTASKS", "4").env("SLURM_PROCID", "0").run().assertSuccess();
    Launch step = alone().env("SLURM_STEP_NUM_TASKS", "4");
    assertRefused(step.run().assertPrinted("Slurm's srun started 4 processes"));
    step.env("CARTWHEEL_CHECK_WORLD", "false").run().assertSuccess().assertPrinted("rank 0 of 1");
  }

  @Test
  @Tag("project")
  void theOtherFamilysLibraryIsAnErrorAndNotCopiesOfRankZero() {
    List<InstalledMpi> all = InstalledMpi.all();
    assumeTrue(all.size() == 2, "needs both families");
    for (int i = 0; i < 2; i++) {
      Launch mixed = hello().on(all.get(i)).env("CARTWHEEL_MPI", all.get(1 - i).family());
      assertRefused(mixed.ranks(2).run().assertPrinted("mpirun").assertPrinted("started 2 proc"));
    }
  }

  @Test
  @Tag("project")
  void theNearestLauncherCounts() {
    List<InstalledMpi> all = InstalledMpi.all();
    assumeTrue(all.size() == 2, "needs both families");
    for (int i = 0; i < 2; i++) {
      Launch inner = Runs.load().on(all.get(i)).ranks(1);
      Runs.script(Project.root(), "\"$@\"", inner)
          .on(all.get(1 - i))
          .ranks(1)
          .run()
          .assertSuccess()
          .assertPrinted("loaded " + all.get(i).family());
    }
  }

  private static void assertRefused(Launch.Result result) {
    result.assertFailure().assertPrinted("sees a world of 1").assertPrinted("CARTWHEEL_MPI");
    assertFalse(result.output().contains("rank 0 of 1"), result::toString);
  }
}
