package mpi.launch.internal;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The hosts of a job. The families read lists differently, so both are told exact counts. */
public final class Hosts {
  private static final int MOST_BYTES = 1 << 24;
  private static final int MOST_SLOTS = 100_000;

  /** MPICH's {@code host:4} and Open MPI's {@code host slots=4}. */
  private static final Pattern ENTRY =
      Pattern.compile(
          "(\\w[\\w.@-]*+)(?:(?:\\h*+:|\\h++slots\\h*+=)\\h*+(\\S++))?(?:\\h++max[-_]slots=\\d++)?",
          Pattern.CASE_INSENSITIVE);

  private final Map<String, Integer> slots = new LinkedHashMap<>();

  private Hosts() {}

  /** Reads a list such as {@code a:4,b}. */
  public static Hosts ofList(String list) throws LaunchException {
    Hosts hosts = new Hosts();
    for (String entry : list.split(",", -1)) {
      hosts.add(entry, "-hosts");
    }
    return hosts.unlessEmpty("-hosts");
  }

  /** Reads a file with a host on each line, and comments from {@code #}. */
  public static Hosts ofFile(Path file) throws LaunchException {
    Hosts hosts = new Hosts();
    int number = 0;
    for (String line : read(file).split("\\R", -1)) {
      hosts.add(line.split("#", 2)[0], file + ", line " + ++number);
    }
    return hosts.unlessEmpty(file.toString());
  }

  private static String read(Path file) throws LaunchException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new LaunchException("the host file " + file + " is larger than 16 MiB");
      }
      boolean hasUtf16Mark = bytes.length > 1 && (bytes[0] & 0xfe) == 0xfe;
      return new String(bytes, hasUtf16Mark ? UTF_16 : UTF_8).replace("\uFEFF", "");
    } catch (IOException e) {
      throw new LaunchException("cannot read the host file: " + e, e);
    }
  }

  private void add(String text, String place) throws LaunchException {
    String entry = text.replace('\u00a0', ' ').strip();
    if (entry.isEmpty()) {
      return;
    }
    Matcher parts = ENTRY.matcher(entry);
    if (!parts.matches()) {
      throw new LaunchException(
          place + ": \"" + entry + "\" is not HOST, HOST:RANKS or HOST slots=RANKS");
    }
    String count = parts.group(2) == null ? "1" : parts.group(2);
    int userEnd = parts.group(1).indexOf('@') + 1;
    String user = parts.group(1).substring(0, userEnd);
    String host = parts.group(1).substring(userEnd).toLowerCase(Locale.ROOT);
    slots.merge(user + host, Command.number(place, count, 1, MOST_SLOTS), Integer::sum);
  }

  private Hosts unlessEmpty(String source) throws LaunchException {
    long total = slots.values().stream().mapToLong(Integer::longValue).sum();
    if (total == 0 || total > Command.MOST_RANKS) {
      throw new LaunchException(source + (total == 0 ? " names no host" : " has too many ranks"));
    }
    return this;
  }

  int slots() {
    return slots.values().stream().mapToInt(Integer::intValue).sum();
  }

  boolean areThisHost() {
    return Set.of("localhost", "127.0.0.1").containsAll(slots.keySet());
  }

  /** Fills the hosts in order, as often as it takes, and returns a list such as {@code a:3,b:2}. */
  String place(int ranks) {
    int rounds = ranks / slots();
    int left = ranks % slots();
    StringJoiner list = new StringJoiner(",");
    for (Map.Entry<String, Integer> host : slots.entrySet()) {
      int extra = Math.min(left, host.getValue());
      left -= extra;
      if (rounds + extra > 0) {
        list.add(host.getKey() + ":" + (rounds * host.getValue() + extra));
      }
    }
    return list.toString();
  }
}
