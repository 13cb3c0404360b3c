package mpi.junit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The driver's view of one rank: its process and what it prints. */
final class Rank {
  private static final Pattern JVM_THREAD =
      Pattern.compile("\"(Reference Handler|Finalizer|Common-Cleaner)\".*", Pattern.DOTALL);
  private static final Pattern FRAMEWORK_FRAME =
      Pattern.compile("\tat (jdk\\.internal\\.reflect|java\\.lang\\.(invoke|reflect))\\..*");
  private static final int DUMP_POLLS = 200;
  private static final int DUMP_POLL_MILLIS = 50;

  final int number;
  private final long pid;
  private final Path log;
  private long bytesRead;

  /** Takes the text of the rank's READY message. */
  Rank(String ready) {
    List<String> fields = List.of(ready.split(" ", 3));
    number = Integer.parseInt(fields.get(0));
    pid = Long.parseLong(fields.get(1));
    log = Path.of(fields.get(2));
  }

  /** What the rank has printed since the last call. */
  String newOutput() throws IOException {
    try (InputStream in = Files.newInputStream(log)) {
      long skipped = in.skip(bytesRead);
      byte[] bytes = in.readAllBytes();
      bytesRead = skipped + bytes.length;
      return new String(bytes, UTF_8);
    }
  }

  /** Where the rank's threads stand. The JVM says so on SIGQUIT, whatever they are doing. */
  String stacks() throws IOException, InterruptedException {
    new ProcessBuilder("/bin/sh", "-c", "kill -QUIT " + pid).start().waitFor();
    StringBuilder dump = new StringBuilder();
    for (int poll = 0; poll < DUMP_POLLS && dump.indexOf("JNI global ref") < 0; poll++) {
      Thread.sleep(DUMP_POLL_MILLIS);
      dump.append(newOutput());
    }
    String stacks =
        Arrays.stream(dump.toString().split("\n\n"))
            .filter(thread -> thread.startsWith("\"") && thread.contains("\tat "))
            .filter(thread -> !JVM_THREAD.matcher(thread).matches())
            .map(Rank::shorten)
            .collect(Collectors.joining("\n"));
    return stacks.isEmpty() ? "  (the JVM gave no stack)" : stacks;
  }

  /** Keeps a thread's name and its frames, down to where JUnit called the test. */
  private static String shorten(String thread) {
    String name = thread.substring(0, thread.indexOf('"', 1) + 1);
    return thread
        .lines()
        .filter(line -> line.startsWith("\t"))
        .takeWhile(line -> !line.startsWith("\tat org.junit.platform."))
        .filter(line -> !FRAMEWORK_FRAME.matcher(line).matches())
        .collect(Collectors.joining("\n", "  thread " + name + "\n", ""));
  }

  @Override
  public String toString() {
    return "rank " + number;
  }
}
