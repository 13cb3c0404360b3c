package cartwheel.core.buffers;

import static cartwheel.core.fixtures.Ints.ints;
import static mpi.MPI.COMM_SELF;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.core.fixtures.Calls;
import cartwheel.core.fixtures.Element;
import cartwheel.core.fixtures.Kind;
import cartwheel.core.fixtures.Memory;
import cartwheel.core.fixtures.Shape;
import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;

/**
 * Throws random buffers, counts, displacements and datatypes at the calls. A call must refuse if
 * the model says that it reaches outside the buffer, and otherwise move just the model's bytes.
 */
@Tag("pinning")
class BufferPropertyTest {
  private static final int TRIALS = 4000;
  private static final long SEED = Long.getLong("seed", 2024);

  private enum Outcome {
    MOVED,
    REFUSED,
    SKIPPED
  }

  /** Moves {@code bytes} between items of a random type in one buffer and a flat one. */
  private interface Move {
    void run(Object from, int fromCount, Datatype fromType, Object to, int toCount, Datatype toType)
        throws MPIException;
  }

  @MpiTest(ranks = 1)
  void withDefaultSettings() throws Exception {
    run();
  }

  @MpiTest(ranks = 1, jvmArgs = "-Dcartwheel.pin=never")
  void withoutPinning() throws Exception {
    run();
  }

  @MpiTest(ranks = 1, jvmArgs = "-Dcartwheel.pin=always")
  void alwaysPinning() throws Exception {
    run();
  }

  private static void run() throws MPIException {
    List<Outcome> outcomes = new ArrayList<>();
    try (Checks checks = new Checks()) {
      for (int trial = 0; trial < TRIALS; trial++) {
        Random random = new Random(new SplittableRandom(SEED + trial).nextLong());
        try (Shape shape = new RandomShapes(random).next()) {
          checks.run(
              "seed " + (SEED + trial) + ", " + shape, () -> outcomes.add(trial(shape, random)));
        }
      }
    }
    assertTrue(Collections.frequency(outcomes, Outcome.MOVED) > TRIALS / 4);
    assertTrue(Collections.frequency(outcomes, Outcome.REFUSED) > TRIALS / 10);
    World.assertUsable(COMM_SELF);
  }

  private static Outcome trial(Shape shape, Random random) throws MPIException {
    Kind kind = List.of(Kind.values()).get(random.nextInt(Kind.values().length));
    boolean receiving = random.nextBoolean();
    int count = random.nextInt(50) == 0 ? 300 : random.nextInt(4);
    int first = random.nextInt(3) == 0 ? random.nextInt(5) - 1 : 0;
    int[] places = shape.places(first, count).toArray();
    int low = Arrays.stream(places).min().orElse(0);
    int high = Arrays.stream(places).max().orElse(-1) + 1;
    int slack = random.nextInt(4) == 0 ? -random.nextInt(2 * Memory.GUARD) : 0;
    Memory typed = new Memory(kind, shape, 0, Math.max(0, high + slack)).scramble(random);

    boolean fits = low >= (kind.isSlice() ? -Memory.GUARD : 0) && high <= typed.capacity;
    boolean overlaps = Arrays.stream(places).distinct().count() < places.length;
    if (fits && receiving && overlaps) {
      return Outcome.SKIPPED;
    }
    Memory flat = new Memory(kind, Shape.of(Element.BYTE), places.length).fill(random.nextInt(99));
    Move move = anyMove(random, first, shape, receiving);
    try {
      if (receiving) {
        move.run(flat.buffer, places.length, MPI.BYTE, typed.buffer, count, shape.type);
      } else {
        move.run(typed.buffer, count, shape.type, flat.buffer, places.length, MPI.BYTE);
      }
    } catch (MPIException e) {
      assertEquals(MPI.ERR_BUFFER, e.getErrorClass(), e.getMessage());
      // The contract lets only a direct slice reach back into its parent.
      assertTrue(!fits || (low < 0 && kind == Kind.HEAP_SLICE), e.getMessage());
      typed.verify();
      flat.verify();
      return Outcome.REFUSED;
    }
    assertTrue(
        fits,
        () -> "accepted bytes " + low + " to " + high + " of " + typed.capacity + " in " + kind);
    if (receiving) {
      typed.expect(first, flat.packed(0, places.length));
    } else {
      flat.expect(0, typed.packed(first, count));
    }
    typed.verify();
    flat.verify();
    return Outcome.MOVED;
  }

  private static Move anyMove(Random random, int first, Shape shape, boolean receiving) {
    Calls calls = new Calls(COMM_SELF, random.nextBoolean());
    int[] out = {receiving ? 0 : first};
    int[] in = {receiving ? first : 0};
    List<Move> moves = new ArrayList<>();
    moves.add((from, n, s, to, m, r) -> calls.allToAllv(from, ints(n), out, s, to, ints(m), in, r));
    moves.add(
        (from, n, s, to, m, r) ->
            calls.allToAllw(
                from,
                ints(n),
                ints(out[0] * shape.extent),
                new Datatype[] {s},
                to,
                ints(m),
                ints(in[0] * shape.extent),
                new Datatype[] {r}));
    if (in[0] == 0) {
      moves.add((from, n, s, to, m, r) -> calls.scatterv(from, ints(n), out, s, to, m, r, 0));
    }
    if (out[0] == 0) {
      moves.add((from, n, s, to, m, r) -> calls.gatherv(from, n, s, to, ints(m), in, r, 0));
      moves.add((from, n, s, to, m, r) -> calls.allGatherv(from, n, s, to, ints(m), in, r));
    }
    if (first == 0) {
      moves.add((from, n, s, to, m, r) -> calls.gather(from, n, s, to, m, r, 0));
      moves.add((from, n, s, to, m, r) -> calls.scatter(from, n, s, to, m, r, 0));
      moves.add(calls::allToAll);
      moves.add((from, n, s, to, m, r) -> COMM_SELF.sendRecv(from, n, s, 0, 0, to, m, r, 0, 0));
      moves.add(BufferPropertyTest::throughPack);
      // The random side goes first, so that nothing is pending if it is refused.
      moves.add(
          (from, n, s, to, m, r) -> {
            Request started =
                receiving ? COMM_SELF.iRecv(to, m, r, 0, 0) : COMM_SELF.iSend(from, n, s, 0, 0);
            if (receiving) {
              COMM_SELF.send(from, n, s, 0, 0);
            } else {
              COMM_SELF.recv(to, m, r, 0, 0);
            }
            started.waitFor();
          });
    }
    return moves.get(random.nextInt(moves.size()));
  }

  private static void throughPack(
      Object from, int fromCount, Datatype fromType, Object to, int toCount, Datatype toType)
      throws MPIException {
    byte[] packed = new byte[COMM_SELF.packSize(fromCount, fromType)];
    COMM_SELF.pack(from, fromCount, fromType, packed, 0);
    COMM_SELF.unpack(packed, 0, to, toCount, toType);
  }
}
