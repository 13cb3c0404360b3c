package mpi.internal.loader;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;

/** An executable temporary file that no other user can change or replace. Closing deletes it. */
public final class PrivateFile implements AutoCloseable {
  static final String FOLDER_SETTING = "tmpdir";

  private static final int WRITABLE_BY_OTHERS = 0b000_010_010;
  private static final int STICKY = 1 << 9;
  private static final int ROOT = 0;

  /** How a user namespace shows owners from outside it, root among them. */
  private static final int UNMAPPED = 65534;

  private final Path folder;
  private final Path file;

  private PrivateFile(Path folder, String name) {
    this.folder = folder;
    this.file = folder.resolve(name);
  }

  /** Returns the folders to try, best first. */
  static Set<String> folders() {
    String chosen = Settings.text(FOLDER_SETTING);
    if (chosen != null) {
      return Set.of(chosen);
    }
    Set<String> folders =
        new LinkedHashSet<>(
            Arrays.asList(
                System.getProperty("java.io.tmpdir"),
                System.getenv("TMPDIR"),
                System.getenv("XDG_RUNTIME_DIR"),
                "/dev/shm",
                "/var/tmp",
                System.getProperty("user.home"),
                System.getProperty("user.dir")));
    folders.remove(null);
    folders.remove("");
    return folders;
  }

  /** Writes a file in a new folder under {@code parent}, leaving nothing there if that fails. */
  static PrivateFile create(String parent, String name, byte[] content) throws IOException {
    PrivateFile created = new PrivateFile(newFolder(Path.of(parent).toRealPath()), name);
    try {
      created.checkParents();
      created.write(content);
      return created;
    } catch (IOException | RuntimeException e) {
      created.close();
      throw e;
    }
  }

  /** Puts a failure of {@link #create} in a few words. */
  static String reason(Exception failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such folder";
    } else if (failure instanceof AccessDeniedException) {
      return "permission denied";
    } else if (failure instanceof FileSystemException) {
      return String.valueOf(((FileSystemException) failure).getReason());
    } else if (failure instanceof InvalidPathException) {
      return "not a name in this JVM's locale";
    }
    return String.valueOf(failure.getMessage());
  }

  /** Returns the permissions of a folder that is closed to other users. */
  public static FileAttribute<?> ownerOnly() {
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));
  }

  /** Returns the new folder that holds the file. */
  public Path folder() {
    return folder;
  }

  public String path() {
    return file.toString();
  }

  @Override
  public void close() {
    // NFS keeps a hidden file while the library is mapped, so the folder may have to wait.
    file.toFile().delete();
    if (!folder.toFile().delete()) {
      folder.toFile().deleteOnExit();
    }
  }

  /** Not {@code createTempDirectory}: its SecureRandom is slow, and mkdir fails on a clash. */
  private static Path newFolder(Path parent) throws IOException {
    for (int clashes = 0; ; clashes++) {
      try {
        return Files.createDirectory(
            parent.resolve("cartwheel-".concat(Long.toHexString(System.nanoTime()))), ownerOnly());
      } catch (FileAlreadyExistsException e) {
        if (clashes == 100) {
          throw new IOException("every name is taken", e);
        }
      }
    }
  }

  /** Whoever can rename any folder on the path can put another file at its end. */
  private void checkParents() throws IOException {
    int user = attribute(folder, "unix:uid");
    for (Path each = folder; each != null; each = each.getParent()) {
      int owner = attribute(each, "unix:uid");
      if (owner != user && owner != ROOT && !(owner == UNMAPPED && inUserNamespace())) {
        throw new IOException("another user owns " + each);
      }
      int mode = attribute(each, "unix:mode");
      if ((mode & WRITABLE_BY_OTHERS) != 0 && (mode & STICKY) == 0) {
        throw new IOException("other users can replace files in " + each);
      }
    }
  }

  private void write(byte[] content) throws IOException {
    try (OutputStream out = new FileOutputStream(file.toFile())) {
      out.write(content);
    }
    if (!file.toFile().setExecutable(true) || !file.toFile().canExecute()) {
      throw new IOException("mounted noexec");
    }
  }

  private static int attribute(Path path, String name) throws IOException {
    return (Integer) Files.getAttribute(path, name);
  }

  private static boolean inUserNamespace() throws IOException {
    String everyUser = Integer.toUnsignedString(-1);
    return Platform.isLinux()
        && !Files.readString(Path.of("/proc/self/uid_map")).contains(everyUser);
  }
}
