package mpi.internal.loader;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.CodeSource;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * This library's resources, by absolute name. A plain jar is read directly, which spares every rank
 * the start-up of the JDK's URL handlers.
 */
public final class OwnJar {
  private OwnJar() {}

  static boolean has(String name) {
    try (ZipFile jar = open()) {
      return (jar != null && jar.getEntry(name.substring(1)) != null)
          || OwnJar.class.getResource(name) != null;
    } catch (IOException damaged) {
      return false;
    }
  }

  /** Returns a resource, or null if there is none. */
  public static byte @Nullable [] read(String name) throws IOException {
    try (ZipFile jar = open()) {
      ZipEntry entry = jar == null ? null : jar.getEntry(name.substring(1));
      if (jar != null && entry != null) {
        byte[] content = new byte[(int) entry.getSize()];
        new DataInputStream(jar.getInputStream(entry)).readFully(content);
        return content;
      }
    }
    try (InputStream in = OwnJar.class.getResourceAsStream(name)) {
      return in == null ? null : in.readAllBytes();
    }
  }

  private static @Nullable ZipFile open() throws IOException {
    CodeSource source = OwnJar.class.getProtectionDomain().getCodeSource();
    URL location = source == null ? null : source.getLocation();
    try {
      File file = location == null ? null : new File(location.toURI());
      return file != null && file.isFile() ? new ZipFile(file) : null;
    } catch (URISyntaxException | IllegalArgumentException notAFile) {
      return null;
    }
  }
}
