package mpi.internal.loader;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Loads our own native libraries, from the jar or from a folder that the user names. */
public final class NativeLibraries {
  private static final String FOLDER_SETTING = "native.dir";

  private NativeLibraries() {}

  /** Returns the MPI families that there is a library for. */
  public static List<String> families() {
    List<String> families = new ArrayList<>();
    String folder = Settings.text(FOLDER_SETTING);
    for (String family : List.of("openmpi", "mpich", MpiLibrary.STANDARD_ABI)) {
      if (folder != null
          ? new File(folder, fileName(family)).isFile()
          : OwnJar.has(resource(family))) {
        families.add(family);
      }
    }
    if (families.isEmpty()) {
      throw missing(fileName("openmpi") + " or " + fileName("mpich"));
    }
    return families;
  }

  /**
   * Loads a library.
   *
   * @param name {@code boot}, {@code mesh} or a family
   * @throws UnsatisfiedLinkError with what was tried and what to set
   */
  public static void load(String name) {
    String folder = Settings.text(FOLDER_SETTING);
    if (folder != null) {
      link(name, inFolder(folder, name).getAbsolutePath());
      return;
    }
    try (PrivateFile file = unpack(name)) {
      link(name, file.path());
    }
  }

  private static File inFolder(String folder, String name) {
    File file = new File(folder, fileName(name));
    if (!file.isFile()) {
      throw missing(fileName(name));
    }
    return file;
  }

  private static byte[] read(String name) {
    String folder = Settings.text(FOLDER_SETTING);
    try {
      byte[] content =
          folder == null
              ? OwnJar.read(resource(name))
              : Files.readAllBytes(inFolder(folder, name).toPath());
      if (content == null) {
        throw missing(fileName(name));
      }
      return content;
    } catch (IOException e) {
      throw new UnsatisfiedLinkError("mpi.jar is damaged (" + e + ").\nCopy or build it again.");
    }
  }

  /**
   * Copies a library into a new private folder.
   *
   * @throws UnsatisfiedLinkError with what was tried and what to set
   */
  public static PrivateFile unpack(String name) {
    byte[] content = read(name);
    StringBuilder tried = new StringBuilder();
    for (String folder : PrivateFile.folders()) {
      try {
        return PrivateFile.create(folder, fileName(name), content);
      } catch (IOException | InvalidPathException e) {
        tried.append("  ").append(folder).append(": ").append(PrivateFile.reason(e)).append('\n');
      }
    }
    throw new UnsatisfiedLinkError(
        "found no folder to unpack its native library into. Tried:\n"
            + tried
            + "Set "
            + Settings.spell(PrivateFile.FOLDER_SETTING)
            + " to a folder of yours that has room and is not mounted noexec. Or unzip "
            + resourceFolder().substring(1)
            + " from mpi.jar and set "
            + Settings.spell(FOLDER_SETTING)
            + " to it.");
  }

  /**
   * Copies all that a rank of a family loads into a private folder, which spares each rank that.
   *
   * @return the JVM options that make a rank use them
   */
  public static List<String> unpackForRanks(Path folder, String family, boolean isBundled)
      throws IOException {
    List<String> names = new ArrayList<>(List.of("boot", "mesh", family));
    // Only a rank can tell which interface its launcher's MPI has.
    if (!isBundled && OwnJar.has(resource(MpiLibrary.STANDARD_ABI))) {
      names.add(MpiLibrary.STANDARD_ABI);
    }
    for (String name : names) {
      if (Settings.text(FOLDER_SETTING) != null || !OwnJar.has(resource(name))) {
        return List.of();
      }
    }
    for (String name : names) {
      try (OutputStream out = new FileOutputStream(folder.resolve(fileName(name)).toFile())) {
        out.write(read(name));
      }
    }
    return List.of("-Dcartwheel." + FOLDER_SETTING + "=" + folder);
  }

  private static void link(String name, String path) {
    try {
      System.load(path);
    } catch (UnsatisfiedLinkError e) {
      throw new UnsatisfiedLinkError(
          "the system refused "
              + fileName(name)
              + ": "
              + e.getMessage()
              + "\nIf that names GLIBC or an MPI symbol, build mpi.jar on this machine. If it is"
              + " about permission, set "
              + Settings.spell(PrivateFile.FOLDER_SETTING)
              + " to a folder from which programs may run.");
    }
  }

  private static UnsatisfiedLinkError missing(String file) {
    String folder = Settings.text(FOLDER_SETTING);
    if (folder != null) {
      return new UnsatisfiedLinkError(
          folder
              + " holds no "
              + file
              + ".\nUnzip "
              + resourceFolder().substring(1)
              + " from mpi.jar and set "
              + Settings.spell(FOLDER_SETTING)
              + " to that folder, or unset it.");
    }
    return new UnsatisfiedLinkError(
        "this mpi.jar has no "
            + file
            + " for "
            + Platform.name()
            + ".\n"
            + "Use a jar from scripts/release, which runs on Linux, or build the jar on this"
            + " machine.");
  }

  private static String resource(String name) {
    return resourceFolder() + "/" + fileName(name);
  }

  private static String resourceFolder() {
    return "/mpi/internal/native/" + Platform.name();
  }

  private static String fileName(String name) {
    return "libcartwheel_" + name + Platform.librarySuffix();
  }
}
