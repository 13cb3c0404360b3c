package cartwheel.core.collectives;

import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.core.fixtures.Calls;
import cartwheel.core.fixtures.Kind;
import cartwheel.core.fixtures.Memory;
import cartwheel.core.fixtures.Shape;
import cartwheel.core.fixtures.Shapes;
import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.Request;
import mpi.UserFunction;
import mpi.junit.MpiTest;

/** Operations written in Java. */
class UserOpTest {
  /** Appends decimal digits, which is associative but not commutative. */
  private static final class Append extends UserFunction {
    @Override
    public void call(Object in, Object inOut, int count, Datatype datatype) {
      int[] left = (int[]) in;
      int[] right = (int[]) inOut;
      for (int i = 0; i < left.length; i++) {
        right[i] = Integer.parseInt(Integer.toString(left[i]) + right[i]);
      }
    }
  }

  private interface ArrayFunction {
    void call(Object in, Object inOut, int count, Datatype datatype) throws MPIException;
  }

  private static Op onArrays(ArrayFunction function) {
    return new Op(
        new UserFunction() {
          @Override
          public void call(Object in, Object inOut, int count, Datatype type) throws MPIException {
            function.call(in, inOut, count, type);
          }
        },
        true);
  }

  /** Adds ints, but throws {@code failure} instead where that is not null. */
  private static Op addingOrThrowing(RuntimeException failure, AtomicBoolean threw) {
    return onArrays(
        (in, inOut, count, type) -> {
          if (failure != null) {
            threw.set(true);
            throw failure;
          }
          Arrays.setAll((int[]) inOut, i -> ((int[]) in)[i] + ((int[]) inOut)[i]);
        });
  }

  @MpiTest(ranks = 4)
  void anOperationThatDoesNotCommuteIsAppliedInRankOrder() throws Exception {
    try (Op append = new Op(new Append(), false)) {
      assertFalse(append.isCommutative());
      for (Calls calls : Calls.bothForms(COMM_WORLD)) {
        int[] digits = filled(4, rank() + 1);
        int[] result = new int[4];
        calls.allReduce(digits, result, 4, MPI.INT, append);
        assertArrayEquals(filled(4, 1234), result);
        calls.scan(digits, result, 1, MPI.INT, append);
        assertEquals(ints(1, 12, 123, 1234)[rank()], result[0]);
        calls.reduceScatterBlock(digits, result, 1, MPI.INT, append);
        assertEquals(1234, result[0]);
        calls.reduce(digits, 1, MPI.INT, append, 2);
        assertEquals(rank() == 2 ? 1234 : rank() + 1, digits[0]);
      }
    }
  }

  @MpiTest(ranks = 1)
  void theFunctionGetsDirectNativeBuffersAndTheCallersDatatype() throws Exception {
    List<Object> seen = new ArrayList<>();
    UserFunction recording =
        new UserFunction() {
          @Override
          public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype) {
            for (ByteBuffer buffer : List.of(in, inOut)) {
              seen.add(
                  List.of(buffer.isDirect(), buffer.order(), buffer.position(), buffer.capacity()));
            }
            seen.addAll(List.of(count, datatype, in.getDouble(16)));
          }
        };
    try (Shape gapped = Shapes.gapped();
        Op op = new Op(recording, true)) {
      Comm.reduceLocal(new double[] {1, 2, 3, 4, 5, 6}, new double[6], 2, gapped.type, op);
      List<Object> buffer = List.of(true, ByteOrder.nativeOrder(), 0, 48);
      assertEquals(List.of(buffer, buffer, 2, gapped.type, 3.0), seen);
    }
  }

  @MpiTest(ranks = 1)
  void byDefaultTheFunctionGetsArraysOfTheBaseType() throws Exception {
    try (Checks checks = new Checks()) {
      for (Shape each : Shapes.all()) {
        checks.run(
            each,
            () -> {
              try (Shape shape = each;
                  Op replace =
                      onArrays(
                          (in, inOut, count, type) -> {
                            assertSame(shape.type, type);
                            assertEquals(
                                shape.element.name(),
                                in.getClass()
                                    .getComponentType()
                                    .getName()
                                    .toUpperCase(Locale.ROOT));
                            assertEquals(count * type.getExtent(), Array.getLength(in));
                            for (int i = 0; i < count * shape.size; i += shape.element.width) {
                              int index = shape.place(i) / shape.element.width;
                              Array.set(inOut, index, Array.get(in, index));
                            }
                          })) {
                if (shape.lowerBound == 0 && shape.place(shape.size - 1) < shape.extent) {
                  Memory inOut = new Memory(Kind.ARRAY, shape, 2);
                  Comm.reduceLocal(
                      new Memory(Kind.ARRAY, shape, 2).fill(1).buffer,
                      inOut.buffer,
                      2,
                      shape.type,
                      replace);
                  inOut.expect(1).verify();
                }
              }
            });
      }
    }
  }

  @MpiTest(ranks = 1)
  void aFunctionThatOverridesNothingIsUnsupported() throws Exception {
    UserFunction empty = new UserFunction() {};
    assertThrows(
        UnsupportedOperationException.class, () -> empty.call(ints(1), ints(1), 1, MPI.INT));
    try (Op op = new Op(empty, true)) {
      assertThrows(
          UnsupportedOperationException.class,
          () -> Comm.reduceLocal(ints(1), ints(1), 1, MPI.INT, op));
    }
    ByteBuffer inOut = MPI.newByteBuffer(4).putInt(0, 2);
    UserFunction append = new Append();
    append.call(MPI.newByteBuffer(4).putInt(0, 1), inOut, 1, MPI.INT);
    assertEquals(12, inOut.getInt(0));
  }

  @MpiTest(ranks = 3)
  void oneOperationServesManyPendingReductionsOfDifferentTypes() throws Exception {
    int[][] whole = new int[40][];
    double[][] real = new double[40][];
    List<Request> requests = new ArrayList<>();
    try (Op add =
        onArrays(
            (in, inOut, count, type) -> {
              if (type == MPI.INT) {
                ((int[]) inOut)[0] += ((int[]) in)[0];
              } else {
                ((double[]) inOut)[0] += ((double[]) in)[0];
              }
            })) {
      for (int i = 0; i < whole.length; i++) {
        whole[i] = ints(i);
        real[i] = new double[] {i / 4.0};
        requests.add(COMM_WORLD.iAllReduce(whole[i], 1, MPI.INT, add));
        requests.add(COMM_WORLD.iAllReduce(real[i], 1, MPI.DOUBLE, add));
      }
    }
    // The operation is freed and unreachable by now, and still has to run.
    System.gc();
    Request.waitAll(requests.toArray(new Request[0]));
    for (int i = 0; i < whole.length; i++) {
      assertEquals(3 * i, whole[i][0]);
      assertEquals(0.75 * i, real[i][0]);
    }
  }

  @MpiTest(ranks = 2)
  void anOperationIsNullBeforeUseAndAfterFree() throws Exception {
    Op op = new Op(new Append(), true);
    assertTrue(op.isCommutative());
    assertTrue(op.isNull());
    COMM_WORLD.allReduce(ints(1), 1, MPI.INT, op);
    assertFalse(op.isNull());
    op.free();
    assertTrue(op.isNull());
    op.free();
    assertError(MPI.ERR_OP, "Comm.allReduce", () -> COMM_WORLD.allReduce(ints(1), 1, MPI.INT, op));

    assertError(MPI.ERR_OP, "Op.free", MPI.SUM::free);
    assertFalse(MPI.SUM.isNull());
    assertTrue(MPI.SUM.isCommutative());
    World.assertUsable(COMM_WORLD);
  }

  private interface Reduction {
    /** Reduces ones, and returns by how much this rank's result is off. */
    int run(Calls calls, int[] ones, int[] out, Op op) throws MPIException;
  }

  @MpiTest(ranks = 3)
  void whenTheFunctionThrowsNoRankGetsAWrongResult() throws Exception {
    int rank = rank();
    Map<String, Reduction> errorOf = new LinkedHashMap<>();
    errorOf.put(
        "allReduce",
        (calls, ones, out, op) -> {
          calls.allReduce(ones, out, 1, MPI.INT, op);
          return out[0] - 3;
        });
    errorOf.put(
        "reduce",
        (calls, ones, out, op) -> {
          calls.reduce(ones, out, 1, MPI.INT, op, 1);
          return rank == 1 ? out[0] - 3 : 0;
        });
    errorOf.put(
        "scan",
        (calls, ones, out, op) -> {
          calls.scan(ones, out, 1, MPI.INT, op);
          return out[0] - (rank + 1);
        });
    errorOf.put(
        "exScan",
        (calls, ones, out, op) -> {
          calls.exScan(ones, out, 1, MPI.INT, op);
          return out[0] - rank;
        });
    errorOf.put(
        "reduceScatterBlock",
        (calls, ones, out, op) -> {
          calls.reduceScatterBlock(ones, out, 1, MPI.INT, op);
          return out[0] - 3;
        });
    errorOf.put(
        "reduceScatter",
        (calls, ones, out, op) -> {
          calls.reduceScatter(ones, out, ints(1, 1, 1), MPI.INT, op);
          return out[0] - 3;
        });
    try (Checks checks = new Checks()) {
      for (Calls calls : Calls.bothForms(COMM_WORLD)) {
        errorOf.forEach(
            (name, reduction) ->
                checks.run(
                    calls + " " + name,
                    () -> {
                      int[] throwers = {0};
                      for (int thrower = 0; thrower < 3; thrower++) {
                        throwers[0] += failOn(thrower == rank, calls, reduction);
                      }
                      COMM_WORLD.allReduce(throwers, 1, MPI.INT, MPI.SUM);
                      assertTrue(throwers[0] > 0, "no rank ran the function");
                    }));
      }
    }
    World.assertUsable(COMM_WORLD);
  }

  /** Checks this rank's outcome, and returns 1 if its function threw. */
  private static int failOn(boolean thisRank, Calls calls, Reduction reduction)
      throws MPIException {
    RuntimeException failure = thisRank ? new IllegalStateException("from the function") : null;
    AtomicBoolean threw = new AtomicBoolean();
    try (Op op = addingOrThrowing(failure, threw)) {
      assertEquals(0, reduction.run(calls, ints(1, 1, 1), new int[1], op), "a wrong result");
      assertFalse(threw.get(), "the exception was lost");
    } catch (IllegalStateException e) {
      assertSame(failure, e);
    } catch (MPIException e) {
      assertFalse(threw.get(), "the exception was wrapped");
      assertEquals(MPI.ERR_OP, e.getErrorClass(), e.getMessage());
    }
    return threw.get() ? 1 : 0;
  }

  @MpiTest(ranks = 2)
  void aPendingReductionsExceptionComesFromItsOwnRequest() throws Exception {
    AtomicBoolean threw = new AtomicBoolean();
    RuntimeException failure = new IllegalStateException("from the function");
    try (Op failing = addingOrThrowing(failure, threw);
        Op adding = addingOrThrowing(null, threw)) {
      int[] sum = {1};
      Request doomed = COMM_WORLD.iAllReduce(ints(1), 1, MPI.INT, failing);
      Request sound = COMM_WORLD.iAllReduce(sum, 1, MPI.INT, adding);
      for (int i = 0; i < 10; i++) {
        World.assertUsable(COMM_WORLD);
      }
      sound.waitFor();
      assertEquals(2, sum[0]);
      Exception thrown = assertThrows(Exception.class, doomed::waitFor);
      if (threw.get()) {
        assertSame(failure, thrown);
      } else {
        assertEquals(MPI.ERR_OP, ((MPIException) thrown).getErrorClass());
      }
      assertTrue(doomed.isNull());
    }
  }

  @MpiTest(ranks = 1)
  void checkedExceptionsAndErrorsComeOutUnwrappedToo() throws Exception {
    MPIException checked = new MPIException("from the function");
    StackOverflowError error = new StackOverflowError();
    try (Op first =
            onArrays(
                (in, inOut, count, type) -> {
                  throw checked;
                });
        Op second =
            onArrays(
                (in, inOut, count, type) -> {
                  throw error;
                })) {
      assertSame(
          checked,
          assertThrows(
              MPIException.class, () -> Comm.reduceLocal(ints(1), ints(1), 1, MPI.INT, first)));
      assertSame(
          error,
          assertThrows(Error.class, () -> Comm.reduceLocal(ints(1), ints(1), 1, MPI.INT, second)));
    }
  }
}
