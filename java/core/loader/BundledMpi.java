package mpi.internal.loader;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The MPICH that a bundled jar holds, as an archive and an index of it. */
public final class BundledMpi {
  private static final String NAME = "bundled";
  private static final String CACHE_SETTING = "cache";

  private BundledMpi() {}

  public static boolean isInJar() {
    return OwnJar.has(resource("index"));
  }

  /** Returns whether this value of the setting {@code mpi}, or its absence, means this MPI. */
  public static boolean isChosenBy(@Nullable String setting) {
    return setting == null ? isInJar() : NAME.equalsIgnoreCase(setting);
  }

  /** Returns the variables that it runs with, unless the user has set them. */
  public static Map<String, String> environment(boolean onOneHost) {
    // On one host, libfabric would poll its sockets between any two looks at shared memory. UCX
    // has none then, and with these transports its address is short enough for a port's name.
    return onOneHost
        ? Map.of("MPIR_CVAR_CH4_NETMOD", "ucx", "UCX_TLS", "self,posix")
        : Map.of("MPIR_CVAR_CH4_NETMOD", "ofi");
  }

  /**
   * Returns its installation, which the first call on a machine unpacks.
   *
   * @throws UnsatisfiedLinkError with what was tried and what to set
   */
  public static synchronized Path unpack() {
    CacheEntry entry = new CacheEntry(index(), resource("mpi.zip"));
    StringBuilder tried = new StringBuilder();
    String chosen = Settings.text(CACHE_SETTING);
    List<String> parents = chosen != null ? List.of(chosen) : usersCaches();
    int owned = parents.size();
    if (chosen == null) {
      parents.addAll(PrivateFile.folders());
    }
    for (int i = 0; i < parents.size(); i++) {
      try {
        return entry.unpackIn(parents.get(i), /* mayCreate= */ i < owned);
      } catch (IOException | InvalidPathException e) {
        tried.append("  " + parents.get(i) + ": " + PrivateFile.reason(e) + "\n");
      }
    }
    throw new UnsatisfiedLinkError(
        "found no folder to unpack the bundled MPI into. Tried:\n"
            + tried
            + "Set "
            + Settings.spell(CACHE_SETTING)
            + " to a folder of yours that has 40 MB free and is not mounted noexec.");
  }

  private static List<String> usersCaches() {
    List<String> folders = new ArrayList<>();
    String named = System.getenv("XDG_CACHE_HOME");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home", ""));
    if (named != null && named.startsWith("/")) {
      folders.add(named);
    } else if (home.startsWith("/") && new File(home).isDirectory()) {
      folders.add(home + "/.cache");
    }
    return folders;
  }

  private static String index() {
    byte[] index;
    try {
      index = OwnJar.read(resource("index"));
    } catch (IOException e) {
      throw new UnsatisfiedLinkError("the jar is damaged (" + e + ").\nCopy or build it again.");
    }
    if (index == null) {
      throw new UnsatisfiedLinkError(
          Settings.spell("mpi")
              + " asks for the bundled MPI, but this jar has none for "
              + Platform.name()
              + ".");
    }
    return new String(index, UTF_8);
  }

  private static String resource(String name) {
    return "/mpi/internal/bundle/" + Platform.name() + "/" + name;
  }
}
