package mpi.internal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import mpi.internal.loader.OwnJar;

/** Binds each class of natives to the library, the first time that the class is used. */
final class RegistryNatives {
  private static volatile boolean versionsMatch;

  private RegistryNatives() {}

  static void bind(Class<?> natives) {
    Loader.load();
    if (!versionsMatch) {
      checkVersions();
      versionsMatch = true;
    }
    register(natives, natives.getSimpleName());
  }

  private static void checkVersions() {
    String jar;
    try {
      byte[] text = OwnJar.read("/mpi/internal/version.txt");
      jar = text == null ? "unknown" : new String(text, StandardCharsets.UTF_8).strip();
    } catch (IOException e) {
      throw new LinkageError("Cartwheel cannot read its own jar", e);
    }
    if (!jar.equals(version())) {
      throw new UnsatisfiedLinkError(
          "Cartwheel's jar is version " + jar + ", but its native library is version " + version());
    }
  }

  private static native void register(Object natives, String name);

  private static native String version();
}
