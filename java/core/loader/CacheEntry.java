package mpi.internal.loader;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * An archive of the jar's, unpacked into a folder of the user's cache that is named by its content.
 * Each file gets its name only when it is whole, so a folder with every file is ready, and any
 * other is completed: after a kill half-way, or after a cleaner of temporary folders has been
 * there.
 */
final class CacheEntry {
  private static final int OPEN_TO_OTHERS = 0b000_111_111;

  private final String archive;
  private final String key;
  private final Map<String, Long> sizes = new LinkedHashMap<>();

  /** The index has the key on its first line, and then a size and a name for each file. */
  CacheEntry(String index, String archive) {
    this.archive = archive;
    String[] lines = index.strip().split("\n", -1);
    key = lines[0];
    for (int i = 1; i < lines.length; i++) {
      String[] fields = lines[i].split(" ", 2);
      sizes.put(fields[1], Long.valueOf(fields[0]));
    }
  }

  Path unpackIn(String parent, boolean mayCreate) throws IOException {
    if (mayCreate && !new File(parent).isDirectory()) {
      Files.createDirectories(Path.of(parent), PrivateFile.ownerOnly());
    }
    Path cache = privateCache(parent);
    Path folder = cache.resolve(key);
    if (!isWhole(folder)) {
      // The system releases the lock if this process is killed.
      try (FileChannel lock = FileChannel.open(cache.resolve("lock"), CREATE, WRITE)) {
        lock.lock();
        if (!isWhole(folder)) {
          extract(folder);
        }
      }
    }
    return folder;
  }

  /** A file that we have just made shows who we are, and that programs can safely run from here. */
  private static Path privateCache(String parent) throws IOException {
    Path cache;
    Object user;
    try (PrivateFile probe = PrivateFile.create(parent, "probe", new byte[0])) {
      user = Files.getAttribute(probe.folder(), "unix:uid");
      cache = probe.folder().resolveSibling("cartwheel-cache-" + user);
    }
    try {
      return Files.createDirectory(cache, PrivateFile.ownerOnly());
    } catch (FileAlreadyExistsException e) {
      Map<String, Object> found = Files.readAttributes(cache, "unix:uid,mode", NOFOLLOW_LINKS);
      if (!user.equals(found.get("uid"))) {
        throw new IOException("another user owns " + cache, e);
      }
      if (((Integer) Objects.requireNonNull(found.get("mode")) & OPEN_TO_OTHERS) != 0) {
        throw new IOException("other users can reach into " + cache, e);
      }
      return cache;
    }
  }

  private boolean isWhole(Path folder) {
    for (Map.Entry<String, Long> file : sizes.entrySet()) {
      if (folder.resolve(file.getKey()).toFile().length() != file.getValue()) {
        return false;
      }
    }
    return true;
  }

  private void extract(Path folder) throws IOException {
    Path partial = Files.createDirectories(folder).resolve("partial");
    try (InputStream bytes = CacheEntry.class.getResourceAsStream(archive);
        ZipInputStream zip = new ZipInputStream(Objects.requireNonNull(bytes, archive))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (!sizes.containsKey(entry.getName())) {
          continue;
        }
        try (FileOutputStream out = new FileOutputStream(partial.toFile())) {
          zip.transferTo(out);
          out.getFD().sync();
        }
        partial.toFile().setExecutable(true);
        Path file = folder.resolve(entry.getName());
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
      }
    } finally {
      Files.deleteIfExists(partial);
    }
    if (!isWhole(folder)) {
      throw new IOException("the jar is damaged; copy or build it again");
    }
  }
}
