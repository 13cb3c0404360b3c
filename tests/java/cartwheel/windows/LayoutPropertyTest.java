package cartwheel.windows;

import static cartwheel.testing.MpiAssertions.assertError;
import static cartwheel.windows.Ring.contents;
import static cartwheel.windows.Ring.direct;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.testing.Checks;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Win;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;

/** Random datatypes on both sides: each operation is refused, or does what a model does. */
@Tag("matrix")
class LayoutPropertyTest {
  private static final int INTS = 96;
  private static final int ORIGIN = 2048;
  private static final int ROUNDS = Integer.getInteger("rounds", 120);

  /** Every rank draws the same cases. */
  private final Random random = new Random(31);

  private int refused;

  /** A datatype of ints, and the index of each int of an item. */
  private static final class Model {
    final String name;
    final Datatype type;
    final int[] places;

    Model(String name, Datatype type, int[] places) {
      this.name = name;
      this.type = type;
      this.places = places;
    }

    int[] places(int... items) throws MPIException {
      int extent = type.getExtent();
      return Arrays.stream(items)
          .flatMap(i -> Arrays.stream(places).map(p -> i * extent + p))
          .toArray();
    }

    int[] first(int count) throws MPIException {
      return places(IntStream.range(0, count).toArray());
    }

    Model derived(String how, Datatype made, int... items) throws MPIException {
      Model model = new Model(name + "." + how + Arrays.toString(items), made, places(items));
      free();
      made.commit();
      return model;
    }

    void free() throws MPIException {
      if (!name.equals("INT")) {
        type.free();
      }
    }
  }

  private int between(int low, int high) {
    return low + random.nextInt(high - low + 1);
  }

  private Model model(int depth) throws MPIException {
    if (depth == 0) {
      return new Model("INT", MPI.INT, new int[1]);
    }
    Model old = model(depth - 1);
    int a = between(-4, 5);
    int b = between(-4, 5);
    switch (random.nextInt(4)) {
      case 0:
        return old.derived("contiguous", Datatype.createContiguous(2, old.type), 0, 1);
      case 1:
        return old.derived("vector", Datatype.createVector(3, 1, a, old.type), 0, a, 2 * a);
      case 2:
        Datatype indexed = Datatype.createIndexed(new int[] {1, 2}, new int[] {a, b}, old.type);
        return old.derived("indexed", indexed, a, b, b + 1);
      default:
        Datatype resized = Datatype.createResized(old.type, 4 * a, 8 * b);
        return old.derived("resized(" + a + ", " + 2 * b + ")", resized, 0);
    }
  }

  private static boolean isUsable(int[] places) {
    return Arrays.stream(places).filter(p -> Math.abs(p) < ORIGIN).distinct().count()
        == places.length;
  }

  @MpiTest(ranks = 3)
  void operationsFollowTheModel() throws Exception {
    try (Checks checks = new Checks()) {
      Ring.each(
          4 * INTS,
          ring -> {
            for (int round = 0; round < ROUNDS; ) {
              Model here = model(random.nextInt(3));
              Model there = model(random.nextInt(4));
              int times = between(1, 2);
              if (isUsable(here.first(times * there.places.length))
                  && isUsable(there.first(times * here.places.length))) {
                check(checks, ring, here, there, times, round++ % 5);
              }
              here.free();
              there.free();
            }
          });
    }
    assertTrue(refused > ROUNDS / 2 && refused < 5 * ROUNDS, refused + " refused");
  }

  private void check(Checks checks, Ring ring, Model here, Model there, int times, int kind)
      throws Exception {
    int count = times * there.places.length;
    int targetCount = times * here.places.length;
    int disp = between(0, INTS);
    int[] from = here.first(count);
    int[] to = Arrays.stream(there.first(targetCount)).map(p -> p + disp).toArray();
    boolean fits = Arrays.stream(to).allMatch(p -> p >= 0 && p < INTS);
    if (!fits && ring.isDynamic() && ring.next != ring.rank) {
      // Not a case: no origin knows the bounds of another rank's dynamic window, on any MPI.
      return;
    }
    int[] window = IntStream.range(0, INTS).map(i -> -i).toArray();
    int[] source = IntStream.range(0, 2 * ORIGIN).toArray();
    int[] result = new int[2 * ORIGIN];
    ring.fill(window);
    IntBuffer in = MPI.slice(direct(source), ORIGIN);
    IntBuffer whole = kind == 4 ? IntBuffer.allocate(2 * ORIGIN) : direct(result);
    IntBuffer out = MPI.slice(whole.duplicate(), ORIGIN);
    Win win = ring.win;
    long at = ring.at(4 * disp);
    String[] calls = {"put", "get", "accumulate", "getAccumulate", "rGetAccumulate"};
    Ring.Step[] steps = {
      () -> win.put(in, count, here.type, ring.next, at, targetCount, there.type),
      () -> win.get(out, count, here.type, ring.next, at, targetCount, there.type),
      () -> win.accumulate(in, count, here.type, ring.next, at, targetCount, there.type, MPI.SUM),
      () ->
          win.getAccumulate(
              in,
              count,
              here.type,
              out,
              count,
              here.type,
              ring.next,
              at,
              targetCount,
              there.type,
              MPI.SUM),
      () ->
          win.rGetAccumulate(
                  MPI.slice(source, ORIGIN),
                  count,
                  here.type,
                  out,
                  count,
                  here.type,
                  ring.next,
                  at,
                  targetCount,
                  there.type,
                  MPI.REPLACE)
              .waitFor()
    };
    String label =
        win
            + " "
            + calls[kind]
            + " "
            + count
            + " "
            + here.name
            + " to "
            + targetCount
            + " "
            + there.name
            + " at "
            + disp;
    if (fits) {
      ring.locked(() -> checks.run(label, steps[kind]::run));
      for (int i = 0; i < to.length; i++) {
        int old = window[to[i]];
        int value = source[ORIGIN + from[i]];
        result[ORIGIN + from[i]] = kind == 0 || kind == 2 ? 0 : old;
        window[to[i]] = kind == 1 ? old : kind == 2 || kind == 3 ? old + value : value;
      }
    } else {
      refused++;
      ring.locked(
          () ->
              checks.run(
                  label,
                  () -> assertError(MPI.ERR_RMA_RANGE, "Win." + calls[kind], steps[kind]::run)));
    }
    checks.run(label, () -> assertArrayEquals(window, ring.ints(INTS), "window"));
    checks.run(label, () -> assertArrayEquals(result, contents(whole), "result"));
  }
}
