package mpi.launch.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("project")
class TaggedOutputTest {
  private static String tag(int group, int rank) {
    return TaggedOutput.PATTERN.replace("%g", "" + group).replace("%r", "" + rank);
  }

  @Test
  void linesAreWholeWhereverTheStreamIsCut() throws InterruptedException {
    byte[] stream =
        (tag(0, 0) + "ab" + tag(0, 12) + "\u0001car\u0001\n" + "own\n" + tag(1, 0) + "x\n")
            .concat(tag(0, 0) + "c\n" + tag(0, 12) + "end")
            .getBytes(UTF_8);
    Plan plan = new Plan();
    plan.labelsOutput = true;
    for (int cut = 0; cut <= stream.length; cut++) {
      ByteArrayOutputStream merged = new ByteArrayOutputStream();
      Lines lines = new Lines(new PrintStream(merged, true, UTF_8));
      TaggedOutput output = new TaggedOutput(InputStream.nullInputStream(), lines, plan);
      output.accept(stream, cut);
      output.accept(Arrays.copyOfRange(stream, cut, stream.length), stream.length - cut);
      output.end();
      assertEquals("[12] \u0001car\u0001\nown\n[1.0] x\n[0] abc\n[12] end", merged.toString(UTF_8));
    }
  }
}
