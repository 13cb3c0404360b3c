package mpi.launch.internal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import mpi.internal.loader.BundledMpi;
import mpi.internal.loader.MpiLibrary;
import mpi.internal.loader.Platform;
import mpi.internal.loader.Settings;
import org.jspecify.annotations.Nullable;

/** The MPI's own launcher, which starts the ranks. */
final class Mpirun {
  static final String OPEN_MPI = "openmpi";
  static final String MPICH = "mpich";

  /** Fedora and its relatives keep MPI off the PATH. */
  private static final String OTHER_FOLDERS = ":/usr/lib64/openmpi/bin:/usr/lib64/mpich/bin";

  /**
   * How far a libmpi may lie below its installation, as in {@code lib/x86_64-linux-gnu/openmpi}.
   */
  private static final int DEEPEST_LIBRARY = 5;

  final List<String> command;

  /** Empty for a launcher of neither family. */
  final String family;

  /** Where the bundled MPI has been unpacked, if this is its launcher. */
  final @Nullable Path bundle;

  private Mpirun(List<String> command, String family, @Nullable Path bundle) {
    this.command = command;
    this.family = family;
    this.bundle = bundle;
  }

  static Mpirun find(Plan plan) throws LaunchException, IOException {
    if (!plan.mpirun.isEmpty()) {
      return named(plan.mpirun);
    }
    String setting = Settings.text("mpi");
    if (BundledMpi.isChosenBy(setting)) {
      Path bundle = BundledMpi.unpack();
      return new Mpirun(List.of(bundle.resolve("bin/mpiexec.hydra").toString()), MPICH, bundle);
    }
    String family = setting == null ? "" : setting.toLowerCase(Locale.ROOT);
    boolean isPath = setting != null && !family.equals(OPEN_MPI) && !family.equals(MPICH);
    Mpirun found;
    if (family.equals(MpiLibrary.STANDARD_ABI)) {
      found = ofStandardAbi();
    } else if (setting != null && isPath) {
      found = ofInstallation(new File(setting));
    } else {
      found = first(searchPath(), family);
    }
    if (found != null) {
      return found;
    }
    throw new LaunchException(
        setting == null
            ? "found no mpirun on the PATH. Install Open MPI or MPICH, or use the bundled jar,"
                + " which has an MPI inside for Linux on x86-64."
            : "found no mpirun for " + setting + ", which " + Settings.spell("mpi") + " asks for");
  }

  private static Mpirun named(List<String> command) throws LaunchException, IOException {
    String name = command.get(0);
    for (File folder : name.contains("/") ? List.of(new File(".")) : searchPath()) {
      File file = folder.toPath().resolve(name).toFile();
      if (isProgram(file)) {
        return new Mpirun(command, familyOf(file), null);
      }
    }
    throw new LaunchException("cannot run '" + name + "': there is no such program");
  }

  /** The first that is installed with a libmpi_abi, or else the first of all. */
  private static @Nullable Mpirun ofStandardAbi() throws IOException {
    List<File> folders = new ArrayList<>();
    String library = "libmpi_abi" + (Platform.isLinux() ? ".so.1" : ".1.dylib");
    for (File bin : searchPath()) {
      if (new File(bin, "../lib/" + library).exists()
          || new File(bin, "../lib64/" + library).exists()) {
        folders.add(bin);
      }
    }
    folders.addAll(searchPath());
    return first(folders, "");
  }

  private static @Nullable Mpirun ofInstallation(File path) throws IOException {
    if (!path.exists()) {
      return null;
    }
    File at = path.getCanonicalFile();
    // Debian keeps both families in one installation, so a library's number has to tell.
    String name = at.getName();
    String family = name.contains(".so.40") ? OPEN_MPI : name.contains(".so.12") ? MPICH : "";
    List<File> folders = new ArrayList<>();
    for (; at != null && folders.size() < DEEPEST_LIBRARY; at = at.getParentFile()) {
      // Not the system's own /bin, unless the path is among the system's.
      if (at.getParentFile() != null) {
        folders.add(new File(at, "bin"));
      }
    }
    return first(folders, family);
  }

  /** An empty family stands for any. */
  private static @Nullable Mpirun first(List<File> folders, String family) throws IOException {
    for (File folder : folders) {
      for (String name : List.of("mpirun." + family, "mpirun", "mpiexec")) {
        File file = new File(folder, name);
        if (isProgram(file) && (family.isEmpty() || family.equals(familyOf(file)))) {
          return new Mpirun(List.of(file.getAbsolutePath()), familyOf(file), null);
        }
      }
    }
    return null;
  }

  private static String familyOf(File program) throws IOException {
    File real = program.getCanonicalFile();
    if (real.getName().equals("orterun") || real.getName().equals("prterun")) {
      return OPEN_MPI;
    } else if (real.getName().equals("mpiexec.hydra")) {
      return MPICH;
    } else if (!real.getName().startsWith("mpi")) {
      return "";
    } else if (new File(real.getParentFile(), "ompi_info").exists()) {
      return OPEN_MPI;
    }
    return new File(real.getParentFile(), "hydra_pmi_proxy").exists() ? MPICH : "";
  }

  private static boolean isProgram(File file) {
    return file.isFile() && file.canExecute();
  }

  private static List<File> searchPath() {
    List<File> folders = new ArrayList<>();
    for (String name : (System.getenv().getOrDefault("PATH", "") + OTHER_FOLDERS).split(":", -1)) {
      if (!name.isEmpty()) {
        folders.add(new File(name));
      }
    }
    return folders;
  }
}
