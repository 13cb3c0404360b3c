package mpi.internal.loader;

import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Loads the native code in three steps: a small library with no MPI in it, the libmpi which that
 * one chooses, and our library for that libmpi's family.
 *
 * <p>Every rank waits for this, so the path that succeeds uses no lambda, stream or regular
 * expression: the first use of each costs a cold JVM more than all the rest.
 */
public final class Loader {
  private static boolean booted;
  private static boolean started;
  private static @Nullable Launcher launcher;
  private static @Nullable MpiLibrary library;
  private static @Nullable String failure;

  private Loader() {}

  /**
   * Loads the native code, once.
   *
   * @throws UnsatisfiedLinkError with what was tried and what to set, on this and every later call
   */
  public static synchronized void load() {
    // Set first: registering natives initialises classes, which may call this again.
    if (!started) {
      started = true;
      try {
        boot();
        library = Boot.open(chooseMpi(), NativeLibraries.families());
        NativeLibraries.load(library.family());
      } catch (RuntimeException | Error e) {
        failure = explain(e);
      }
    }
    if (failure != null) {
      throw new UnsatisfiedLinkError(failure);
    }
  }

  private static void boot() {
    if (!booted) {
      Platform.requireUnix();
      NativeLibraries.load("boot");
      // Now, because MPI_Init in a lone process sets variables that look like a launcher's.
      launcher = Boot.findLauncher();
      booted = true;
    }
  }

  /** Another launcher's ranks need that launcher's library, whatever the jar holds. */
  private static @Nullable String chooseMpi() {
    String setting = Settings.text("mpi");
    if ((setting == null && launcher != null) || !BundledMpi.isChosenBy(setting)) {
      return setting;
    }
    if (launcher == null) {
      for (Map.Entry<String, String> variable : BundledMpi.environment(true).entrySet()) {
        Boot.setDefault(variable.getKey(), variable.getValue());
      }
    }
    return BundledMpi.unpack().toString();
  }

  /** Returns whether a launcher started this process, without loading an MPI. */
  public static synchronized boolean isUnderLauncher() {
    boot();
    return launcher != null;
  }

  /**
   * Replaces this process by a shell that runs a script. Unlike a child of a JVM, that keeps the
   * file descriptor through which MPICH's launcher talks to a rank.
   */
  public static synchronized void replaceProcess(String script) throws IOException {
    boot();
    throw new IOException(Boot.execute(script)[0]);
  }

  /** Loads the library with METIS and the row kernels, which most programs never need. */
  public static synchronized void loadMesh() {
    load();
    try {
      NativeLibraries.load("mesh");
    } catch (UnsatisfiedLinkError e) {
      throw new UnsatisfiedLinkError(explain(e));
    }
  }

  /** Returns the MPI library in use, loading it if need be. */
  public static synchronized MpiLibrary library() {
    load();
    if (library == null) {
      throw new IllegalStateException("the MPI library is still being loaded");
    }
    return library;
  }

  /** Returns what started this process, or null if it was started by itself. */
  public static synchronized @Nullable Launcher launcher() {
    load();
    return launcher;
  }

  /**
   * Checks that MPI joined the launcher's job. A library that does not understand the launcher
   * quietly makes each process a world of its own.
   *
   * @param worldSize the size of {@code COMM_WORLD}
   * @return what went wrong and what to set, or null if all is well
   */
  public static @Nullable String worldMismatch(int worldSize) {
    Launcher launcher = launcher();
    // A larger world is sound: a launcher may count only its own part of a job.
    if (launcher == null || worldSize >= launcher.ranks() || !Settings.flag("check.world", true)) {
      return null;
    }
    return launcher
        + " started "
        + launcher.ranks()
        + " processes, but "
        + library()
        + " sees a world of "
        + worldSize
        + ", so the library does not belong to the launcher. Use that library's own mpirun, or set "
        + Settings.spell("mpi")
        + " to the path of the launcher's libmpi; under srun, also try --mpi=pmix for Open MPI or"
        + " --mpi=pmi2 for MPICH. If the processes are meant to be independent, set "
        + Settings.spell("check.world")
        + " to false";
  }

  /** Returns whether Open MPI's launcher started several programs, which may not all be Java. */
  public static boolean mayHaveForeignRanks() {
    String applications = System.getenv("OMPI_NUM_APP_CTX");
    return applications != null && !applications.equals("1");
  }

  private static String explain(Throwable cause) {
    boolean expected = cause instanceof UnsatisfiedLinkError;
    String message = "Cartwheel cannot load MPI: " + (expected ? cause.getMessage() : cause);
    if (library != null) {
      message += "\nThe MPI library is " + library + ".";
    }
    // The JVM turns each byte that its locale cannot decode into this character.
    if (message.indexOf('\uFFFD') >= 0) {
      message += "\nA path has letters that this JVM's locale lacks: set LC_ALL=C.UTF-8.";
    }
    return message;
  }
}
