package mpi.launch.internal;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("project")
class HostsTest {
  @TempDir Path folder;

  private Hosts read(byte[] content) throws IOException, LaunchException {
    return Hosts.ofFile(Files.write(folder.resolve("hosts"), content));
  }

  @Test
  void aFileReadsTheSameHoweverItWasSaved() throws IOException, LaunchException {
    for (byte[] content :
        List.of(
            "a:2\nb\n".getBytes(UTF_8),
            "a\nb\na".getBytes(UTF_8),
            "\uFEFFa slots=2\r\n\r\nb\r\n".getBytes(UTF_8),
            "# ours\r\tA\tSLOTS = 2 max_slots=8 # big\rb : 1\u00a0\r".getBytes(UTF_8),
            "a:2\nb".getBytes(UTF_16),
            "\uFEFFa:2\r\nb\r\n".getBytes(UTF_16LE))) {
      Hosts hosts = read(content);
      assertEquals("a:2,b:1", hosts.place(hosts.slots()));
    }
  }

  @Test
  void ranksFillTheHostsInOrder() throws LaunchException {
    Hosts hosts = Hosts.ofList("a:2, b");
    assertEquals("a:1", hosts.place(1));
    assertEquals("a:5,b:2", hosts.place(7));
  }

  @Test
  void aBadLineIsNamed() {
    for (String line : List.of("-oProxyCommand=x", "a b", "a:0", "a:many", "a;b", "a:9999999999")) {
      LaunchException thrown =
          assertThrows(LaunchException.class, () -> read(("ok\n" + line).getBytes(UTF_8)));
      assertTrue(thrown.getMessage().contains("hosts, line 2"), thrown::getMessage);
    }
    assertThrows(LaunchException.class, () -> read("# none\n".getBytes(UTF_8)));
  }
}
