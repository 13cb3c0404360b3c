package mpi.launch.internal;

import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/**
 * The output of ranks on several hosts, as MPICH's launcher delivers it: in pieces that end
 * anywhere, each of which starts with a tag. Text with no tag is the launcher's own.
 */
final class TaggedOutput extends Relay {
  private static final String TAG_START = "\u0001cartwheel:";
  private static final char TAG_END = '\u0002';
  private static final int LONGEST_TAG = 40;

  /**
   * The launcher replaces {@code %g} by the group, 0 unless spawned, and {@code %r} by the rank.
   */
  static final String PATTERN = TAG_START + "%g.%r" + TAG_END;

  private final Plan plan;
  private final Lines.Source untagged;
  private final Map<String, Lines.Source> sources = new HashMap<>();
  private final StringBuilder tag = new StringBuilder();
  private Lines.Source current;

  TaggedOutput(InputStream stream, Lines lines, Plan plan) {
    super(stream, lines, label(plan, "0"), /* mayPrompt= */ true);
    this.plan = plan;
    untagged = lines.source("");
    current = untagged;
    sources.put("0.0", source());
  }

  @Override
  void accept(byte[] bytes, int length) throws InterruptedException {
    int start = 0;
    for (int at = 0; at < length; at++) {
      char next = (char) (bytes[at] & 0xff);
      if (tag.length() > 0 && !continuesTag(next)) {
        passOnFalseTag();
      }
      if (tag.length() > 0 || next == TAG_START.charAt(0)) {
        current.accept(bytes, start, at);
        start = at + 1;
        extendTag(next);
      } else if (next == '\n') {
        current.accept(bytes, start, at + 1);
        start = at + 1;
        current = untagged;
      }
    }
    current.accept(bytes, start, length);
  }

  private boolean continuesTag(char next) {
    return tag.length() < TAG_START.length()
        ? next == TAG_START.charAt(tag.length())
        : tag.length() < LONGEST_TAG && (next == TAG_END || next == '.' || Character.isDigit(next));
  }

  private void extendTag(char next) {
    if (next != TAG_END) {
      tag.append(next);
      return;
    }
    current =
        sources.computeIfAbsent(
            tag.substring(TAG_START.length()),
            name -> lines.source(label(plan, name.replaceFirst("^0\\.", ""))));
    tag.setLength(0);
  }

  private void passOnFalseTag() throws InterruptedException {
    current.accept(tag.toString().getBytes(StandardCharsets.ISO_8859_1), 0, tag.length());
    tag.setLength(0);
  }

  @Override
  void end() throws InterruptedException {
    passOnFalseTag();
    super.end();
    for (Lines.Source source : sources.values()) {
      source.end();
    }
    untagged.end();
  }
}
