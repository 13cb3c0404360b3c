package mpi.grid;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import mpi.internal.support.Errors;

/**
 * A new file that takes the place of another in one step, once it is whole.
 *
 * <p>It is named {@code .NAME.RANDOM.partial}. The random part keeps two writers of one path from
 * mixing their data. What a killed writer leaves is removed by the next.
 */
final class Replacement {
  private static final int MAX_LINKS = 40;

  /** Leaves room in a name of 255 bytes for what this class and the MPI library add. */
  private static final int MAX_STEM = 40;

  private final Path target;
  private final Path folder;
  final Path partial;

  /** Creates the new file, empty. */
  Replacement(Path path) throws IOException {
    target = followLinks(path.toAbsolutePath());
    if (Files.exists(target) && !Files.isRegularFile(target)) {
      throw new FileSystemException(null, null, Errors.NOT_A_FILE);
    }
    // A rename would go through, but whoever made the file read-only meant to keep it.
    if (Files.exists(target) && !Files.isWritable(target)) {
      throw new AccessDeniedException(target.toString());
    }
    folder = Objects.requireNonNull(target.getParent());
    String stem = stem(target.getFileName().toString());
    removeLeftovers(Pattern.compile(Pattern.quote(stem) + "\\p{XDigit}{16}\\.partial"));
    long random = ThreadLocalRandom.current().nextLong();
    partial = Files.createFile(folder.resolve(String.format("%s%016x.partial", stem, random)));
  }

  /** A link stays a link, also one whose file does not exist yet. */
  private static Path followLinks(Path path) throws IOException {
    Path target = path;
    for (int links = 0; Files.isSymbolicLink(target); links++) {
      if (links == MAX_LINKS) {
        throw new FileSystemException(null, null, "too many levels of symbolic links");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }

  private static String stem(String name) {
    if (name.codePointCount(0, name.length()) <= MAX_STEM) {
      return "." + name + ".";
    }
    String start = name.substring(0, name.offsetByCodePoints(0, MAX_STEM));
    return String.format(".%s%08x.", start, name.hashCode());
  }

  private void removeLeftovers(Pattern name) {
    try (DirectoryStream<Path> leftovers =
        Files.newDirectoryStream(
            folder, file -> name.matcher(file.getFileName().toString()).matches())) {
      leftovers.forEach(file -> file.toFile().delete());
    } catch (IOException | DirectoryIteratorException ignored) {
      // A folder that cannot be listed may still be written; if not, creating the file says why.
    }
  }

  /** Renames the new file, whose data must be on disk, over the old one. */
  void commit() throws IOException {
    try {
      Files.setPosixFilePermissions(partial, Files.getPosixFilePermissions(target));
    } catch (IOException | UnsupportedOperationException ignored) {
      // There is no old file, or this file system keeps no permissions.
    }
    Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    try (FileChannel entries = FileChannel.open(folder)) {
      entries.force(true);
    } catch (IOException ignored) {
      // Some file systems cannot sync a folder. After a power cut, either file is then whole.
    }
  }

  /** Removes the new file, unless it was committed. */
  void discard() {
    partial.toFile().delete();
  }
}
