package mpi.internal.bridge;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import mpi.internal.loader.Loader;
import mpi.internal.loader.OwnJar;

/** Binds each class of natives to its library, the first time that the class is used. */
public final class Registry {
  private static volatile boolean versionsMatch;

  private Registry() {}

  public static void bind(Class<?> natives, String topic) {
    load();
    register(natives, topic);
  }

  static void load() {
    Loader.load();
    if (!versionsMatch) {
      checkVersion(version());
      versionsMatch = true;
    }
  }

  /** That library binds its one class as it loads. */
  public static void loadMesh() {
    Loader.loadMesh();
  }

  public static void checkVersion(String library) {
    String jar;
    try {
      byte[] text = OwnJar.read("/mpi/internal/version.txt");
      jar = text == null ? "unknown" : new String(text, StandardCharsets.UTF_8).strip();
    } catch (IOException e) {
      throw new LinkageError("Cartwheel cannot read its own jar", e);
    }
    if (!jar.equals(library)) {
      throw new UnsatisfiedLinkError(
          "Cartwheel's jar is version " + jar + ", but its native library is version " + library);
    }
  }

  private static native void register(Object natives, String topic);

  private static native String version();

  static native long address(Object direct);

  static native void adoptKeptArray(int index, Object array);
}
