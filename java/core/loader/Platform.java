package mpi.internal.loader;

import java.util.Locale;

/** The operating system and the processor. */
public final class Platform {
  private Platform() {}

  public static boolean isLinux() {
    return system().equals("linux");
  }

  /**
   * Refuses Windows.
   *
   * @throws UnsatisfiedLinkError with where to run instead
   */
  public static void requireUnix() {
    if (system().startsWith("windows")) {
      throw new UnsatisfiedLinkError(
          "Cartwheel does not run on Windows itself, but it does in WSL, the Linux that comes with"
              + " Windows.\nRun \"wsl --install\", install Java there, and use the same jar.");
    }
  }

  /** A name such as {@code linux-x86_64} or {@code macos-aarch64}. */
  static String name() {
    String processor = System.getProperty("os.arch", "");
    return system() + "-" + (processor.equals("amd64") ? "x86_64" : processor);
  }

  static String librarySuffix() {
    return system().equals("macos") ? ".dylib" : ".so";
  }

  private static String system() {
    String name = System.getProperty("os.name", "").toLowerCase(Locale.ROOT);
    return name.startsWith("mac") ? "macos" : name;
  }
}
