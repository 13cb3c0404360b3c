package cartwheel.launch;

import static cartwheel.launch.Runs.load;

import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which libmpi the loader picks. */
@Tag("project")
class ChoiceTest {
  private static final InstalledMpi MPI = InstalledMpi.underTest();
  private static final Path LIBRARY = Runs.libraryOf(MPI.family());

  @TempDir Path folder;

  /** Makes another installation of the MPI under test, and returns its libmpi. */
  private Path install(String prefix) throws IOException {
    Files.createDirectories(folder.resolve(prefix + "/bin"));
    Path libraries = Files.createDirectories(folder.resolve(prefix + "/lib"));
    return Files.createSymbolicLink(libraries.resolve(LIBRARY.getFileName()), LIBRARY);
  }

  /** A relocatable MPI finds its other libraries beside itself, so a link needs this. */
  private static Launch withDependencies(Launch launch) {
    return launch.env("LD_LIBRARY_PATH", LIBRARY.getParent().toString());
  }

  @Test
  void theSettingNamesAFamilyAndThePropertyWins() {
    for (InstalledMpi mpi : InstalledMpi.all()) {
      String loaded = "loaded " + mpi.family();
      load().env("CARTWHEEL_MPI", mpi.family()).run().assertPrinted(loaded);
      load("-Dcartwheel.mpi=" + mpi.family()).env("CARTWHEEL_MPI", "x").run().assertPrinted(loaded);
    }
  }

  @Test
  void theSettingNamesAFileAFolderOrAnInstallationEvenUnderALauncher() throws IOException {
    Path library = install("my mpi");
    for (Path path : new Path[] {library, library.getParent(), folder.resolve("my mpi")}) {
      withDependencies(load("-Dcartwheel.mpi=" + path)).ranks(1).run().assertPrinted(library + ")");
    }
  }

  @Test
  void theLibraryPathComesBeforeTheCommandPath() throws IOException {
    Path library = install("module");
    load()
        .env("LD_LIBRARY_PATH", library.getParent() + ":" + LIBRARY.getParent())
        .run()
        .assertPrinted(library + ")");
  }

  @Test
  void anUnknownLauncherGetsTheMpiOnThePath() {
    for (InstalledMpi mpi : InstalledMpi.all()) {
      String script = "mkdir -p bin; ln -sf \"$MPIRUN\" bin/mpirun; PATH=$PWD/bin \"$@\"";
      Runs.script(folder, script, load())
          .env("MPIRUN", mpi.launcher().get(0))
          .env("SLURM_STEP_NUM_TASKS", "1")
          .withoutEnv("LD_LIBRARY_PATH")
          .run()
          .assertPrinted("loaded " + mpi.family());
    }
  }

  @Test
  void theDaemonsInstallationIsFoundUnderAnyNameInThePosixLocale() throws IOException {
    install("plain");
    String script =
        "prefix=$PWD/$'\\303\\251 \\346\\227\\245'; mv plain \"$prefix\";"
            + " cp \"$BASH\" \"$prefix/bin/$DAEMON\";"
            + " LC_ALL=C \"$prefix/bin/$DAEMON\" -c '\"$@\"; exit' - \"$@\"; rm -r \"$prefix\"";
    withDependencies(Runs.script(folder, script, load()))
        .env("DAEMON", MPI.isMpich() ? "hydra_pmi_proxy" : "orted")
        .env(MPI.isMpich() ? "MPI_LOCALNRANKS" : "OMPI_COMM_WORLD_SIZE", "1")
        .run()
        .assertSuccess()
        .assertPrinted("(" + folder.toRealPath() + "/");
  }
}
