package cartwheel.core.processes;

import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertFalse;

import cartwheel.core.fixtures.Element;
import cartwheel.core.fixtures.Kind;
import cartwheel.core.fixtures.Memory;
import cartwheel.core.fixtures.Shape;
import cartwheel.core.fixtures.World;
import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpi.MPI;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A Java rank and a C rank in one job. The C side is tests/c/peer.c. */
public class MixedJobTest {
  public static final class JavaRank {
    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      int peer = World.next();
      Shape ints = Shape.of(Element.INT);
      for (Kind kind : List.of(Kind.ARRAY, Kind.DIRECT_SLICE)) {
        for (int count : ints(0, 1, 5000, 1 << 20)) {
          Memory data = new Memory(kind, ints, count).fill(Element.INT.encode(count, i -> i));
          COMM_WORLD.send(data.buffer, count, MPI.INT, peer, 0);
          COMM_WORLD.recv(data.buffer, count, MPI.INT, peer, 0);
          data.expect(0, Element.INT.encode(count, i -> i + 1)).verify();
        }
        for (boolean blocking : List.of(true, false)) {
          int count = 1 << 20;
          Memory guarded = new Memory(kind, ints, count);
          COMM_WORLD.send(new int[count], count, MPI.INT, peer, 0);
          if (blocking) {
            assertError(
                MPI.ERR_TRUNCATE,
                "Comm.recv",
                () -> COMM_WORLD.recv(guarded.buffer, 4, MPI.INT, peer, 0));
          } else {
            assertError(
                MPI.ERR_TRUNCATE,
                "Request.waitFor",
                COMM_WORLD.iRecv(guarded.buffer, 4, MPI.INT, peer, 0)::waitFor);
          }
          guarded.allowAnything(0, 4);
          guarded.verify();
        }
      }
      COMM_WORLD.send(null, 0, MPI.INT, peer, 1);
      double[] sum = {0.5};
      COMM_WORLD.allReduce(sum, 1, MPI.DOUBLE, MPI.SUM);
      System.out.println("Java has " + sum[0]);
      MPI.Finalize();
    }
  }

  @Test
  @Tag("matrix")
  void largeMessagesGoBothWaysAndAnOversizedOneDoesNoHarm() {
    String peer = InstalledMpi.underTest().compileC(Path.of("tests/c/peer.c")).toString();
    Launch.command(peer)
        .ranks(1)
        .and(Launch.java(JavaRank.class).ranks(1))
        .run()
        .assertSuccess()
        .assertPrinted("Java has 2.5")
        .assertPrinted("C has 2.5");
  }

  @Test
  void aRankInCBehindAWrapperScriptIsLeftAlone() {
    String peer = InstalledMpi.underTest().compileC(Path.of("tests/c/peer.c")).toString();
    String script = "[ \"$PMI_RANK$OMPI_COMM_WORLD_RANK\" = 0 ] || exec \"$0\"; exec \"$@\"";
    List<String> words = new ArrayList<>(List.of("-c", script, peer));
    words.addAll(Launch.java(JavaRank.class).commandLine());
    Launch.Result result = Launch.command("sh", words.toArray(new String[0])).ranks(2).run();
    result.assertSuccess().assertPrinted("C has 2.5");
    assertFalse(result.output().contains("Cartwheel:"), result::toString);
  }
}
