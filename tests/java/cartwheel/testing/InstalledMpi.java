package cartwheel.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** An MPI on this machine. */
public final class InstalledMpi {
  private static final Map<String, Path> PROGRAMS = new ConcurrentHashMap<>();

  private final String family;
  private final String version;
  private final String mpicc;
  private final String mpirun;

  /** Takes a line that scripts/lib/find-mpi printed. */
  private InstalledMpi(String line) {
    List<String> fields = List.of(line.split("\t"));
    family = fields.get(0);
    version = fields.get(1);
    mpicc = fields.get(2);
    mpirun = fields.get(3);
  }

  public static InstalledMpi underTest() {
    return new InstalledMpi(Project.property("test.mpi"));
  }

  /** One MPI of each family that the build found. */
  public static List<InstalledMpi> all() {
    return Launch.command(Project.root().resolve("scripts/lib/find-mpi").toString())
        .run()
        .assertSuccess()
        .lines()
        .stream()
        .map(InstalledMpi::new)
        .collect(Collectors.toList());
  }

  /** Either "openmpi" or "mpich". */
  public String family() {
    return family;
  }

  public boolean isOpenMpi() {
    return family.equals("openmpi");
  }

  public boolean isMpich() {
    return family.equals("mpich");
  }

  /** Such as "4.1.4". */
  public String version() {
    return version;
  }

  public int major() {
    return Integer.parseInt(version.substring(0, version.indexOf('.')));
  }

  /** The launcher's path, and then the arguments that keep it on this host. */
  public List<String> launcher() {
    return isMpich() ? List.of(mpirun, "-hosts", "127.0.0.1") : List.of(mpirun);
  }

  /** Compiles a C program, given relative to the checkout or in full, and returns the result. */
  public Path compileC(Path source) {
    return PROGRAMS.computeIfAbsent(mpicc + " " + source, key -> compile(source));
  }

  private Path compile(Path source) {
    // A folder of its own, since other passes compile and run the same programs meanwhile.
    Path folder;
    try {
      Path parent = Files.createDirectories(Project.root().resolve("build/c"));
      folder = Files.createTempDirectory(parent, family + "-" + version + "-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Path program = folder.resolve(source.getFileName().toString().replaceFirst("\\.c$", ""));
    String libraries = Path.of(mpicc).getParent().resolveSibling("lib").toString();
    Launch.command(
            mpicc,
            "-O1",
            "-Wall",
            "-Werror",
            Project.root().resolve(source).toString(),
            "-o",
            program.toString(),
            "-Wl,-rpath," + libraries,
            "-lm")
        .env("OMPI_CC", "cc")
        .env("MPICH_CC", "cc")
        .run()
        .assertSuccess();
    return program;
  }

  @Override
  public String toString() {
    return family + " " + version;
  }
}
