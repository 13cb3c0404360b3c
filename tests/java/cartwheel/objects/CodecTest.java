package cartwheel.objects;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import javax.tools.ToolProvider;
import mpi.objects.Codec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodecTest {
  @Test
  void findsClassesThatOnlyTheCallerOrItsThreadCanSee(@TempDir Path folder) throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("Guest.java"),
            "public class Guest implements java.io.Serializable {"
                + " public Object run(java.util.concurrent.Callable<?> c) throws Exception {"
                + " return c.call(); } }");
    assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()));
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      Class<?> type = loader.loadClass("Guest");
      Object guest = type.getConstructor().newInstance();
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      Codec.serialization().encode(guest, bytes);
      Callable<Object> decode =
          () -> Codec.serialization().decode(new ByteArrayInputStream(bytes.toByteArray()));

      assertThrows(ClassNotFoundException.class, decode::call);
      assertSame(type, type.getMethod("run", Callable.class).invoke(guest, decode).getClass());
      Thread.currentThread().setContextClassLoader(loader);
      assertSame(type, decode.call().getClass());
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }

  @Test
  void aNullFilterDoesNotPassForNoFilter() {
    assertThrows(NullPointerException.class, () -> Codec.serialization(null));
  }
}
