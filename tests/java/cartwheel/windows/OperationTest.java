package cartwheel.windows;

import static cartwheel.testing.MpiAssertions.assertError;
import static cartwheel.windows.Ring.contents;
import static cartwheel.windows.Ring.direct;
import static mpi.MPI.INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPI;
import mpi.Op;
import mpi.Request;
import mpi.Win;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;

/** What each one-sided operation moves and computes. */
@Tag("matrix")
class OperationTest {
  @MpiTest(ranks = 3, timeoutSeconds = 180)
  void putAndGetMoveEverySize() throws Exception {
    int most = 1 << 19;
    Ring.each(
        4 * (most + 2),
        ring -> {
          for (int count : new int[] {0, 1, 1000, most}) {
            int[] sent = IntStream.range(0, count).map(i -> i ^ ring.rank ^ count).toArray();
            ring.fenced(
                () -> ring.win.put(direct(sent), count, INT, ring.next, ring.at(4), count, INT));
            int[] expected = new int[count + 2];
            Arrays.setAll(expected, i -> i < 1 || i > count ? 0 : (i - 1) ^ ring.previous ^ count);
            assertArrayEquals(expected, ring.ints(count + 2));

            IntBuffer back = MPI.newIntBuffer(count + 1);
            ring.locked(() -> ring.win.get(back, count, INT, ring.next, ring.at(4), count, INT));
            assertArrayEquals(Arrays.copyOf(sent, count + 1), contents(back));
          }
        });
  }

  @MpiTest(ranks = 3)
  void accumulatesApplyEachOperation() throws Exception {
    List<Map.Entry<Op, IntBinaryOperator>> operations =
        List.of(
            Map.entry(MPI.SUM, Integer::sum),
            Map.entry(MPI.PROD, (a, b) -> a * b),
            Map.entry(MPI.MAX, Math::max),
            Map.entry(MPI.MIN, Math::min),
            Map.entry(MPI.BAND, (a, b) -> a & b),
            Map.entry(MPI.BOR, (a, b) -> a | b),
            Map.entry(MPI.BXOR, (a, b) -> a ^ b),
            Map.entry(MPI.LAND, (a, b) -> a != 0 && b != 0 ? 1 : 0),
            Map.entry(MPI.LOR, (a, b) -> a != 0 || b != 0 ? 1 : 0),
            Map.entry(MPI.LXOR, (a, b) -> (a != 0) != (b != 0) ? 1 : 0),
            Map.entry(MPI.REPLACE, (a, b) -> b));
    Ring.each(
        20,
        ring -> {
          for (Map.Entry<Op, IntBinaryOperator> entry : operations) {
            Op op = entry.getKey();
            IntBuffer in = direct(-3, 5);
            IntBuffer fetched = direct(0, 0);
            IntBuffer single = direct(0);
            if (ring.hasOpenMpisFaults() && List.of(MPI.LAND, MPI.LOR, MPI.LXOR).contains(op)) {
              ring.fenced(() -> assertEachAccumulateIsRefused(ring, op));
              continue;
            }
            ring.fill(6, 0, 6, 0, 6);
            ring.fenced(
                () -> {
                  ring.win.accumulate(in, 2, INT, ring.next, ring.at(0), 2, INT, op);
                  ring.win.getAccumulate(
                      in, 2, INT, fetched, 2, INT, ring.next, ring.at(8), 2, INT, op);
                  ring.win.fetchAndOp(in, single, INT, ring.next, ring.at(16), op);
                });
            int a = entry.getValue().applyAsInt(6, -3);
            int b = entry.getValue().applyAsInt(0, 5);
            assertArrayEquals(new int[] {a, b, a, b, a}, ring.ints(5), op.toString());
            assertArrayEquals(new int[] {6, 0}, contents(fetched), op.toString());
            assertEquals(6, single.get(0), op.toString());
          }
        });
  }

  private static void assertEachAccumulateIsRefused(Ring ring, Op op) {
    int refused = MPI.ERR_UNSUPPORTED_OPERATION;
    IntBuffer in = direct(-3);
    IntBuffer out = direct(0);
    long at = ring.at(0);
    assertError(
        refused,
        "Win.accumulate",
        () -> ring.win.accumulate(in, 1, INT, ring.next, at, 1, INT, op));
    assertError(
        refused,
        "Win.getAccumulate",
        () -> ring.win.getAccumulate(in, 1, INT, out, 1, INT, ring.next, at, 1, INT, op));
    assertError(
        refused, "Win.fetchAndOp", () -> ring.win.fetchAndOp(in, out, INT, ring.next, at, op));
  }

  @MpiTest(ranks = 3)
  void accumulatesCombineEachKindOfValue() throws Exception {
    Ring.each(
        96,
        ring -> {
          ByteBuffer own = ring.memory;
          own.putDouble(0, 1).putDouble(8, 2).putDouble(16, 0.5).put(24, (byte) 1);
          own.putDouble(32, 9).putInt(40, 1).putInt(44, 77).putDouble(48, 1).putInt(56, 2);
          own.putLong(64, 1).putInt(72, -1).putLong(80, 9).putInt(88, -2);
          ByteBuffer in = MPI.newByteBuffer(96).putDouble(0, 3).putDouble(8, 4).put(24, (byte) -1);
          in.putDouble(32, 5).putInt(40, 3).putDouble(48, 6).putInt(56, 4);
          in.putLong(64, 2).putInt(72, -3).putLong(80, 8).putInt(88, -4);
          ByteBuffer old = MPI.newByteBuffer(32);
          Datatype pair = MPI.DOUBLE_INT;
          Datatype pairs = Datatype.createContiguous(2, pair);
          pairs.commit();
          ring.fenced(
              () -> {
                accumulate(ring, in, 0, MPI.DOUBLE_COMPLEX, MPI.PROD);
                ring.win.accumulate(
                    in, 1, MPI.DOUBLE, ring.next, ring.at(16), 1, MPI.DOUBLE, MPI.SUM);
                accumulate(ring, in, 24, MPI.BYTE, MPI.BOR);
                ring.win.accumulate(
                    MPI.slice(in, 64),
                    2,
                    MPI.LONG_INT,
                    ring.next,
                    ring.at(64),
                    2,
                    MPI.LONG_INT,
                    MPI.MINLOC);
                ring.win.getAccumulate(
                    MPI.slice(in, 32),
                    2,
                    pair,
                    old,
                    2,
                    pair,
                    ring.next,
                    ring.at(32),
                    1,
                    pairs,
                    MPI.MAXLOC);
              });
          pairs.free();
          assertEquals(
              List.of(-5.0, 10.0, 3.5),
              List.of(own.getDouble(0), own.getDouble(8), own.getDouble(16)));
          assertEquals(-1, own.get(24));
          assertEquals(List.of(9.0, 6.0), List.of(own.getDouble(32), own.getDouble(48)));
          assertEquals(List.of(1, 77, 4), List.of(own.getInt(40), own.getInt(44), own.getInt(56)));
          assertEquals(List.of(9.0, 1.0), List.of(old.getDouble(0), old.getDouble(16)));
          assertEquals(List.of(1, 2), List.of(old.getInt(8), old.getInt(24)));
          assertEquals(List.of(1L, 8L), List.of(own.getLong(64), own.getLong(80)));
          assertEquals(List.of(-1, -4), List.of(own.getInt(72), own.getInt(88)));
        });
  }

  @MpiTest(ranks = 3)
  void sumsOfNarrowIntegersWrapAround() throws Exception {
    int count = 100;
    try (Datatype gapped = Datatype.createVector(2, 50, 51, MPI.SHORT)) {
      gapped.commit();
      Ring.each(
          400,
          ring -> {
            byte[] bytes = new byte[count];
            short[] shorts = new short[count];
            short[] old = new short[count];
            for (int i = 0; i < count; i++) {
              bytes[i] = (byte) (150 + i);
              shorts[i] = (short) (30_000 + i);
            }
            ring.locked(
                () -> {
                  for (int i = 0; i < 2; i++) {
                    ring.win
                        .rAccumulate(
                            bytes, count, MPI.BYTE, ring.next, ring.at(0), count, MPI.BYTE, MPI.SUM)
                        .waitFor();
                    ring.win
                        .rGetAccumulate(
                            shorts,
                            count,
                            MPI.SHORT,
                            old,
                            count,
                            MPI.SHORT,
                            ring.next,
                            ring.at(count),
                            1,
                            gapped,
                            MPI.SUM)
                        .waitFor();
                  }
                });
            assertArrayEquals(shorts, old);
            for (int i = 0; i < count; i++) {
              assertEquals((byte) (2 * bytes[i]), ring.memory.get(i));
              assertEquals((short) (2 * shorts[i]), ring.memory.getShort(count + 2 * (i + i / 50)));
            }
          });
    }
  }

  @MpiTest(ranks = 3)
  void pairsMoveWithoutTheirPadding() throws Exception {
    Ring.each(
        16,
        ring -> {
          ByteBuffer in = MPI.newByteBuffer(16).putLong(0, -1).putLong(8, -1);
          ByteBuffer back = MPI.newByteBuffer(16);
          Datatype pair = MPI.SHORT_INT;
          ring.fenced(() -> ring.win.put(in, 2, pair, ring.next, ring.at(0), 2, pair));
          ring.fenced(() -> ring.win.get(back, 2, pair, ring.next, ring.at(0), 2, pair));
          int[] expected = {0xffff, -1, 0xffff, -1};
          assertArrayEquals(expected, ring.ints(4));
          assertArrayEquals(expected, contents(back.asIntBuffer()));
        });
  }

  private static void accumulate(Ring ring, ByteBuffer in, int at, Datatype type, Op op)
      throws Exception {
    ring.win.accumulate(MPI.slice(in, at), 1, type, ring.next, ring.at(at), 1, type, op);
  }

  @MpiTest(ranks = 3)
  void compareAndSwapTakesEveryIntegerOnEveryRank() throws Exception {
    Datatype[] types = {MPI.BYTE, MPI.BOOLEAN, MPI.CHAR, MPI.SHORT, INT, MPI.LONG};
    int[] widths = {1, 1, 2, 2, 4, 8};
    Ring.each(
        24,
        ring -> {
          for (int target : new int[] {ring.next, ring.rank}) {
            for (int i = 0; i < types.length; i++) {
              Datatype type = types[i];
              long mask = -1L >>> (64 - 8 * widths[i]);
              ring.memory.putLong(0, -1).putLong(8, -1).putLong(16, -1);
              ByteBuffer fresh = MPI.newByteBuffer(8).putLong(0, 7);
              ByteBuffer held = MPI.newByteBuffer(8).putLong(0, -1);
              ByteBuffer old = MPI.newByteBuffer(16);
              ring.locked(
                  () -> {
                    ring.win.compareAndSwap(fresh, held, old, type, target, ring.at(target, 0));
                    ring.win.compareAndSwap(
                        fresh, fresh, MPI.slice(old, 8), type, target, ring.at(target, 8));
                  });
              assertEquals(List.of(mask, mask), List.of(old.getLong(0), old.getLong(8)), "" + type);
              assertEquals(~mask | 7, ring.memory.getLong(0), "" + type);
              assertEquals(-1, ring.memory.getLong(8), "" + type);
            }
          }
        });
  }

  @MpiTest(ranks = 3)
  void aCounterHandsOutEachNumberOnce() throws Exception {
    Ring.each(
        8,
        ring -> {
          int each = 50;
          long[] drawn = new long[each * ring.comm.getSize()];
          LongBuffer one = MPI.newLongBuffer(1).put(1);
          LongBuffer ticket = MPI.newLongBuffer(1);
          ring.locked(
              () -> {
                for (int i = 0; i < each; i++) {
                  ring.win.fetchAndOp(one, ticket, MPI.LONG, 0, ring.at(0, 0), MPI.SUM);
                  ring.win.flushLocal(0);
                  drawn[(int) ticket.get(0)]++;
                }
              });
          ring.comm.allReduce(drawn, drawn.length, MPI.LONG, MPI.SUM);
          assertTrue(Arrays.stream(drawn).allMatch(times -> times == 1), Arrays.toString(drawn));
          ring.locked(
              () -> ring.win.fetchAndOp(null, ticket, MPI.LONG, 0, ring.at(0, 0), MPI.NO_OP));
          assertEquals(drawn.length, ticket.get(0));
        });
  }

  @MpiTest(ranks = 3)
  void requestsTakeArraysAndHeapBuffers() throws Exception {
    int count = 30_000;
    int[] values = IntStream.range(0, count).toArray();
    Ring.each(
        4 * count,
        ring -> {
          Win win = ring.win;
          for (Object in : new Object[] {values, IntBuffer.wrap(values), direct(values)}) {
            int[] before = new int[count];
            int[] after = new int[count + 1];
            IntBuffer peeked = direct(0, 0);
            after[count] = -1;
            ring.locked(
                () -> {
                  win.rPut(in, count, INT, ring.next, ring.at(0), count, INT).waitFor();
                  win.flush(ring.next);
                  win.rAccumulate(in, count, INT, ring.next, ring.at(0), count, INT, MPI.SUM)
                      .free();
                  win.rGetAccumulate(
                          in,
                          count,
                          INT,
                          before,
                          count,
                          INT,
                          ring.next,
                          ring.at(0),
                          count,
                          INT,
                          MPI.SUM)
                      .waitFor();
                  win.flush(ring.next);
                  Request.waitAll(
                      new Request[] {
                        win.rGet(
                            IntBuffer.wrap(after),
                            count + 1,
                            INT,
                            ring.next,
                            ring.at(0),
                            count,
                            INT),
                        win.rGetAccumulate(
                            null,
                            0,
                            MPI.DATATYPE_NULL,
                            peeked,
                            2,
                            INT,
                            ring.next,
                            ring.at(4),
                            2,
                            INT,
                            MPI.NO_OP)
                      });
                });
            assertArrayEquals(Arrays.stream(values).map(v -> 2 * v).toArray(), before);
            assertArrayEquals(
                IntStream.rangeClosed(0, count).map(v -> v < count ? 3 * v : -1).toArray(), after);
            assertArrayEquals(new int[] {3, 6}, contents(peeked));
          }
        });
  }

  @MpiTest(ranks = 3)
  void theListedOverloadsCountInTheTargetsUnits() throws Exception {
    int rank = MPI.COMM_WORLD.getRank();
    int next = (rank + 1) % 3;
    IntBuffer memory = MPI.newIntBuffer(30);
    IntBuffer[] got = {direct(0), direct(0), direct(0), direct(0), direct(0), direct(0)};
    try (Win win = new Win(memory, 30, rank + 1, MPI.INFO_NULL, MPI.COMM_WORLD)) {
      win.lock(MPI.LOCK_EXCLUSIVE, next, 0);
      win.put(direct(1), 1, INT, next, 1, 1, INT);
      win.rPut(direct(2), 1, INT, next, 2, 1, INT).waitFor();
      win.accumulate(direct(3), 1, INT, next, 3, 1, INT, MPI.SUM);
      win.rAccumulate(direct(4), 1, INT, next, 4, 1, INT, MPI.SUM).waitFor();
      win.flush(next);
      win.getAccumulate(direct(10), 1, INT, got[0], 1, INT, next, 1, 1, INT, MPI.SUM);
      win.rGetAccumulate(direct(10), 1, INT, got[1], 1, INT, next, 2, 1, INT, MPI.SUM).waitFor();
      win.fetchAndOp(direct(10), got[2], INT, next, 3, MPI.SUM);
      win.compareAndSwap(direct(14), direct(4), got[3], INT, next, 4);
      win.flush(next);
      win.get(got[4], 1, INT, next, 1, 1, INT);
      win.rGet(got[5], 1, INT, next, 2, 1, INT).waitFor();
      win.unlock(next);
    }
    assertArrayEquals(
        new int[] {1, 2, 3, 4, 11, 12}, Arrays.stream(got).mapToInt(it -> it.get(0)).toArray());
    int[] expected = new int[30];
    IntStream.rangeClosed(1, 4).forEach(disp -> expected[disp * (rank + 1)] = 10 + disp);
    assertArrayEquals(expected, contents(memory));
  }

  @MpiTest(ranks = 3)
  void whatIsNotSentStaysAsItWas() throws Exception {
    Ring.each(
        12,
        ring -> {
          IntBuffer ghost = direct(100, 100, 100);
          int[] ghosts = {100};
          ring.fill(-1, -1, -1);
          ring.locked(
              () -> {
                ring.win.put(direct(1, 2), 2, INT, ring.next, ring.at(0), 3, INT);
                ring.win.put(ghost, 3, INT, MPI.PROC_NULL, 99, 3, INT);
                ring.win.get(ghost, 3, INT, MPI.PROC_NULL, 0, 3, INT);
                ring.win.rGet(ghosts, 1, INT, MPI.PROC_NULL, 0, 1, INT).waitFor();
                ring.win.rPut(null, 0, INT, ring.next, ring.at(0), 3, INT).waitFor();
                ring.win.flush(ring.next);
                ring.win.get(ghost, 3, INT, ring.next, ring.at(4), 1, INT);
              });
          assertArrayEquals(new int[] {1, 2, -1}, ring.ints(3));
          assertArrayEquals(new int[] {2, 100, 100}, contents(ghost));
          assertEquals(100, ghosts[0]);
        });
  }
}
