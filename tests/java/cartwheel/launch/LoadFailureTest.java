package cartwheel.launch;

import static cartwheel.launch.Runs.load;

import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each way in which loading fails says what was tried and what to set, every time. */
@Tag("project")
class LoadFailureTest {
  private static final String FAMILY = InstalledMpi.underTest().family();

  @TempDir Path folder;

  private static void assertFails(Launch launch, String... texts) {
    Launch.Result result = launch.run().assertFailure();
    result.assertPrinted("UnsatisfiedLinkError: Cartwheel cannot load MPI: ");
    result.assertPrinted("same again: true");
    for (String text : texts) {
      result.assertPrinted(text);
    }
  }

  private String impostor(String version, String marker) {
    return impostor(version, marker, -1);
  }

  private String impostor(String version, String marker, int abiVersion) {
    String library = folder.resolve("libimpostor.so").toString();
    String source = Project.root().resolve("tests/c/impostor.c").toString();
    String text = "-DVERSION=\"" + version + "\"";
    String abi = "-DABI=" + abiVersion;
    Launch.command("cc", "-shared", "-fPIC", text, abi, "-DMARKER=" + marker, source, "-o", library)
        .run()
        .assertSuccess();
    return library;
  }

  private Launch unpacked(String... names) throws IOException {
    String processor = System.getProperty("os.arch").replace("amd64", "x86_64");
    try (FileSystem jar = FileSystems.newFileSystem(Project.jar(), (ClassLoader) null)) {
      for (String name : names) {
        String file = "libcartwheel_" + name + ".so";
        Path source = jar.getPath("mpi/internal/native/linux-" + processor, file);
        Files.copy(source, folder.resolve(file));
      }
    }
    return load("-Dcartwheel.native.dir=" + folder, "-Dcartwheel.tmpdir=/absent");
  }

  @Test
  void aSettingThatLeadsNowhere() {
    assertFails(
        load("-Dcartwheel.mpi=/absent/libmpi.so"),
        "found no usable MPI library",
        "/absent/libmpi.so: cannot open shared object file",
        "set CARTWHEEL_MPI");
    assertFails(load("-Dcartwheel.mpi=" + folder), folder + ": no libmpi.so.");
  }

  @Test
  void aLibraryThatIsNotAKnownMpi() {
    assertFails(load("-Dcartwheel.mpi=libm.so.6"), "libm.so.6: not an MPI library");
    assertFails(
        load("-Dcartwheel.mpi=" + impostor("Other MPI 1.0", "other")),
        "Other MPI 1.0 has neither Open MPI's ABI, nor MPICH's, nor the standard one");
    assertFails(
        load("-Dcartwheel.mpi=" + impostor("Future MPI", "other", 2)),
        "Future MPI has version 2 of the standard ABI, not 1");
    assertFails(
        load("-Dcartwheel.mpi=" + impostor("Open MPI v3.1.6, package", "ompi_mpi_comm_world")),
        "Open MPI 3.1.6 is not supported");
  }

  @Test
  void anMpiThatLacksFunctions() {
    String marker = FAMILY.equals("mpich") ? "MPIR_Dup_fn" : "ompi_mpi_comm_world";
    assertFails(
        load("-Dcartwheel.mpi=" + impostor("Partial MPI", marker)),
        "the system refused libcartwheel_" + FAMILY + ".so",
        "undefined symbol",
        "The MPI library is Partial MPI");
  }

  @Test
  void anotherMpiIsPreloaded() {
    boolean mpich = FAMILY.equals("mpich");
    String other = impostor("Rival MPI", mpich ? "ompi_mpi_comm_world" : "MPIR_Dup_fn");
    assertFails(
        load("-Dcartwheel.mpi=" + FAMILY).env("LD_PRELOAD", other),
        "another MPI is already loaded in this process: it is Rival MPI");
  }

  /** Our library of that ABI is a stand-in, so the load fails once an MPI has been chosen. */
  @Test
  void aLibraryOfTheStandardAbiIsTakenOnlyUnderItsMakersLauncher() throws IOException {
    Launch launch = unpacked("boot");
    Files.createFile(folder.resolve("libcartwheel_abi.so"));
    Path library = folder.resolve("libmpi_abi.so.1");
    Files.move(Path.of(impostor("Open MPI v6.0.0, package", "ompi_mpi_comm_world", 1)), library);
    launch.env("LD_LIBRARY_PATH", folder.toString()).env("OMPI_COMM_WORLD_SIZE", "1");
    assertFails(launch, "The MPI library is Open MPI 6.0.0, standard ABI (" + library);
    launch.withoutEnv("OMPI_COMM_WORLD_SIZE").env("MPI_LOCALNRANKS", "1").env("PATH", "/absent");
    assertFails(launch, "asks for the MPICH library");
  }

  @Test
  void aJarForAnotherProcessor() {
    assertFails(load("-Dos.arch=riscv64"), "has no libcartwheel_boot.so for linux-riscv64");
  }

  @Test
  void aFolderOfLibrariesMustBeWhole() throws IOException {
    assertFails(unpacked(), folder + " holds no libcartwheel_boot.so", "CARTWHEEL_NATIVE_DIR");
    assertFails(unpacked("boot"), "holds no libcartwheel_openmpi.so or libcartwheel_mpich.so");
    unpacked(FAMILY).run().assertSuccess().assertPrinted("loaded " + FAMILY);
  }

  @Test
  void aFamilyThatWasNotBuilt() throws IOException {
    String other = FAMILY.equals("mpich") ? "openmpi" : "mpich";
    assertFails(
        unpacked("boot", FAMILY).env("CARTWHEEL_MPI", other), "this mpi.jar was built without it");
  }
}
