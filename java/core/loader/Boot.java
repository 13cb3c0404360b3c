package mpi.internal.loader;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls into the boot library, which must have been loaded. */
public final class Boot {
  private Boot() {}

  /** Returns what started this process, or null. */
  public static @Nullable Launcher findLauncher() {
    String[] found = launcher();
    return found.length == 0 ? null : new Launcher(found[0], Long.parseLong(found[1]));
  }

  /**
   * Opens the right libmpi, after telling its network libraries to leave the JVM's signals alone.
   *
   * @param setting a family or a path chosen by the user, or null
   * @param families the families that we have a library for
   * @throws UnsatisfiedLinkError if there is none
   */
  public static MpiLibrary open(@Nullable String setting, List<String> families) {
    String[] found = openMpi(setting == null ? "" : setting, String.join(" ", families));
    if (found.length == 1) {
      throw new UnsatisfiedLinkError(found[0]);
    }
    return new MpiLibrary(found[0], found[1], found[2]);
  }

  /** Sets an environment variable for native code, unless it is set. */
  static native void setDefault(String name, String value);

  /** Replaces this process by a shell that runs a script. Returns {why it failed}, or never. */
  static native String[] execute(String script);

  /** Returns {description, ranks}, or nothing. */
  private static native String[] launcher();

  /** Returns {family, path, version}, or {why it failed}. */
  private static native String[] openMpi(String setting, String families);
}
