package mpi.launch.internal;

import java.io.File;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Class paths as lists of absolute names, which mean the same in any working folder. */
public final class ClassPath {
  private ClassPath() {}

  /** Reads a class path as {@code java} does, where {@code *} is every jar in a folder. */
  static List<String> entries(String classPath) {
    List<String> entries = new ArrayList<>();
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      File file = new File(entry).getAbsoluteFile();
      File[] siblings =
          file.getName().equals("*") ? file.toPath().resolveSibling("").toFile().listFiles() : null;
      if (siblings == null) {
        entries.add(file.getPath());
        continue;
      }
      Arrays.sort(siblings);
      for (File sibling : siblings) {
        if (sibling.getName().endsWith(".jar") || sibling.getName().endsWith(".JAR")) {
          entries.add(sibling.getPath());
        }
      }
    }
    return entries;
  }

  static List<String> ofThisJvm() {
    return seenBy(ClassPath.class.getClassLoader());
  }

  /** Build tools give a program's classes as a class path, a module path or a class loader. */
  public static List<String> seenBy(@Nullable ClassLoader loader) {
    Set<String> entries = new LinkedHashSet<>();
    for (String name : List.of("surefire.test.class.path", "java.class.path", "jdk.module.path")) {
      String value = System.getProperty(name, "");
      if (!value.isEmpty()) {
        entries.addAll(entries(value));
      }
    }
    for (ClassLoader at = loader; at != null; at = at.getParent()) {
      if (at instanceof URLClassLoader) {
        for (URL url : ((URLClassLoader) at).getURLs()) {
          if (url.getProtocol().equals("file")) {
            entries.add(file(url));
          }
        }
      }
    }
    return new ArrayList<>(entries);
  }

  static String join(List<String> entries) {
    return String.join(File.pathSeparator, new LinkedHashSet<>(entries));
  }

  private static String file(URL url) {
    try {
      return Path.of(url.toURI()).toString();
    } catch (URISyntaxException notEscaped) {
      return url.getPath();
    }
  }
}
