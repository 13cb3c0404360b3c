package cartwheel.core.mistakes;

import static cartwheel.core.fixtures.Ints.contents;
import static cartwheel.core.fixtures.Ints.direct;
import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.core.fixtures.Element;
import cartwheel.core.fixtures.Plausible;
import cartwheel.core.fixtures.Shape;
import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import java.lang.reflect.Method;
import java.nio.Buffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import mpi.CartComm;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Op;
import mpi.Request;
import mpi.UserFunction;
import mpi.junit.MpiTest;

/**
 * Makes every kind of mistake in every parameter of every call that moves data. Only rank 1 makes
 * them, so a call that began to communicate would hang or leave a stray message.
 */
class EveryCallTest {
  private static final int UNTOUCHED = -1;
  private static final String BACKWARDS = "reaching before the start";

  /** A wrong value for a parameter, and the error that it must give. */
  private static final class Mistake {
    final String what;
    final Object value;
    final int errorClass;

    Mistake(String what, Object value, int errorClass) {
      this.what = what;
      this.value = value;
      this.errorClass = errorClass;
    }
  }

  private final Map<Role, List<Mistake>> mistakes = new EnumMap<>(Role.class);

  private void add(Role role, int errorClass, String what, Object value) {
    mistakes
        .computeIfAbsent(role, unused -> new ArrayList<>())
        .add(new Mistake(what, value, errorClass));
  }

  private void listBufferMistakes() {
    for (Role role : List.of(Role.INPUT, Role.OUTPUT)) {
      add(role, MPI.ERR_BUFFER, "null", null);
      add(role, MPI.ERR_BUFFER, "short array", new int[1]);
      add(role, MPI.ERR_BUFFER, "short direct buffer", MPI.newIntBuffer(1));
      add(role, MPI.ERR_BUFFER, "short byte buffer", MPI.newByteBuffer(7));
      add(role, MPI.ERR_BUFFER, "short slice", MPI.slice(new int[16], 15));
      add(role, MPI.ERR_BUFFER, "array of arrays", new int[16][16]);
      add(role, MPI.ERR_BUFFER, "boxed array", new Integer[16]);
      add(role, MPI.ERR_BUFFER, "string", "not a buffer at all");
      add(
          role,
          MPI.ERR_BUFFER,
          "buffer with a hidden array",
          IntBuffer.allocate(16).asReadOnlyBuffer());
      add(role, MPI.ERR_TYPE, "wider elements", new double[16]);
      add(role, MPI.ERR_TYPE, "narrower elements", MPI.newShortBuffer(64));
    }
    add(Role.OUTPUT, MPI.ERR_BUFFER, "read-only", MPI.newIntBuffer(16).asReadOnlyBuffer());
    add(Role.COUNT, MPI.ERR_COUNT, "negative", -1);
    add(Role.COUNT, MPI.ERR_BUFFER, "too many", 17);
    add(Role.COUNT, MPI.ERR_BUFFER, "2^32 bytes", 1 << 30);
    add(Role.COUNT, MPI.ERR_BUFFER, "right in its low half", (1L << 32) + 2);
    add(Role.COUNT, MPI.ERR_COUNT, "right if its bytes wrap", (1L << 62) + 2);
    add(Role.COUNT, MPI.ERR_COUNT, "the least long", Long.MIN_VALUE);
    add(Role.PARTITIONS, MPI.ERR_COUNT, "none", 0);
    add(Role.PARTITIONS, MPI.ERR_BUFFER, "too many", 9);
    add(Role.COUNTS, MPI.ERR_BUFFER, "right in its low half", new long[] {2, (1L << 32) + 2});
    add(Role.COUNTS, MPI.ERR_COUNT, "the largest longs", new long[] {Long.MAX_VALUE, 2});
    add(
        Role.DISPLACEMENTS,
        MPI.ERR_BUFFER,
        "right in its low half",
        new long[] {0, (1L << 32) + 8});
    add(Role.DISPLACEMENTS, MPI.ERR_COUNT, "the least long", new long[] {0, Long.MIN_VALUE});
    add(Role.COUNTS, MPI.ERR_COUNT, "negative", ints(2, -1));
    add(Role.COUNTS, MPI.ERR_BUFFER, "too many", ints(2, 17));
    for (Role role : List.of(Role.COUNTS, Role.DISPLACEMENTS)) {
      add(role, MPI.ERR_ARG, "null", null);
      add(role, MPI.ERR_ARG, "short", ints(2));
      add(role, MPI.ERR_ARG, "no integers", new double[2]);
    }
    add(Role.DISPLACEMENTS, MPI.ERR_BUFFER, "past the end", ints(0, 60));
    add(Role.DISPLACEMENTS, MPI.ERR_BUFFER, "before the start", ints(-4, 8));
    add(Role.DISPLACEMENTS, MPI.ERR_BUFFER, "overflowing", ints(0, Integer.MAX_VALUE));
  }

  private void addType(int errorClass, String what, Datatype type) {
    add(Role.TYPE, errorClass, what, type);
    add(Role.TYPES, errorClass, what, new Datatype[] {MPI.INT, type});
  }

  private void listHandleMistakes(Datatype uncommitted, Shape far, Shape backwards)
      throws MPIException {
    Datatype freed = MPI.INT.dup();
    freed.free();
    addType(MPI.ERR_TYPE, "null", null);
    addType(MPI.ERR_TYPE, "DATATYPE_NULL", MPI.DATATYPE_NULL);
    addType(MPI.ERR_TYPE, "freed", freed);
    addType(MPI.ERR_TYPE, "uncommitted", uncommitted);
    addType(MPI.ERR_BUFFER, "reaching past the end", far.type);
    addType(MPI.ERR_BUFFER, BACKWARDS, backwards.type);
    add(Role.TYPES, MPI.ERR_ARG, "null", null);
    add(Role.TYPES, MPI.ERR_ARG, "short", new Datatype[] {MPI.INT});

    Op freedOp = new Op(new UserFunction() {}, true);
    freedOp.free();
    add(Role.OP, MPI.ERR_OP, "null", null);
    add(Role.OP, MPI.ERR_OP, "freed", freedOp);
    add(Role.OP, MPI.ERR_OP, "for pairs", MPI.MAXLOC);
    add(Role.OP, MPI.ERR_OP, "for windows", MPI.REPLACE);
  }

  private void listRankMistakes() throws MPIException {
    for (int rank : ints(2, -99, Integer.MAX_VALUE)) {
      add(Role.DESTINATION, MPI.ERR_RANK, "rank " + rank, rank);
      add(Role.SOURCE, MPI.ERR_RANK, "rank " + rank, rank);
    }
    add(Role.DESTINATION, MPI.ERR_RANK, "ANY_SOURCE", MPI.ANY_SOURCE);
    for (int root : ints(2, -99, MPI.ROOT, MPI.PROC_NULL, MPI.ANY_SOURCE)) {
      add(Role.OWN_ROOT, MPI.ERR_ROOT, "root " + root, root);
      add(Role.OTHER_ROOT, MPI.ERR_ROOT, "root " + root, root);
    }
    add(Role.SEND_TAG, MPI.ERR_TAG, "ANY_TAG", MPI.ANY_TAG);
    int largest = (Integer) COMM_WORLD.getAttr(MPI.TAG_UB);
    for (Role role : List.of(Role.SEND_TAG, Role.RECEIVE_TAG)) {
      add(role, MPI.ERR_TAG, "negative", -99);
      add(role, MPI.ERR_TAG, "above TAG_UB", largest + 1);
    }
  }

  private static Object valid(Role role, Class<?> parameter, Op op) {
    switch (role) {
      case INPUT:
      case OUTPUT:
        return parameter == Buffer.class ? direct(filled(16, UNTOUCHED)) : filled(16, UNTOUCHED);
      case COUNT:
        return 2;
      case COUNTS:
        return ints(2, 2);
      case DISPLACEMENTS:
        return ints(0, 8);
      case TYPE:
        return MPI.INT;
      case TYPES:
        return new Datatype[] {MPI.INT, MPI.INT};
      case OP:
        return op;
      case PACKED:
        return new byte[128];
      case PARTITIONS:
      case OWN_ROOT:
        return 1;
      default:
        return 0;
    }
  }

  private static void check(
      Method method, Object receiver, List<Role> roles, int position, Mistake mistake) {
    Class<?>[] parameters = method.getParameterTypes();
    // A derived type needs an operation in Java, or else the operation would be the mistake.
    Op op = roles.get(position) == Role.TYPE ? new Op(new UserFunction() {}, true) : MPI.SUM;
    Object[] arguments = new Object[roles.size()];
    Arrays.setAll(
        arguments, i -> i == position ? mistake.value : valid(roles.get(i), parameters[i], op));
    assertError(
        mistake.errorClass,
        Plausible.callName(method),
        () -> Plausible.invoke(method, receiver, arguments));
    for (int i = 0; i < arguments.length; i++) {
      if (i != position && roles.get(i) == Role.OUTPUT) {
        Object output = arguments[i];
        assertArrayEquals(
            filled(16, UNTOUCHED),
            output instanceof int[] ? (int[]) output : contents((IntBuffer) output));
      }
    }
  }

  private List<Mistake> mistakesIn(Method method, List<Role> roles, int position) {
    Role role = roles.get(position);
    List<Mistake> possible = new ArrayList<>(mistakes.getOrDefault(role, List.of()));
    Class<?> parameter = method.getParameterTypes()[position];
    possible.removeIf(
        mistake ->
            parameter.isPrimitive()
                ? parameter == int.class && mistake.value instanceof Long
                : mistake.value != null && !parameter.isInstance(mistake.value));
    if (roles.contains(Role.OP) && (role == Role.INPUT || role == Role.OUTPUT)) {
      possible.add(
          new Mistake("other elements of the same width", MPI.newFloatBuffer(16), MPI.ERR_TYPE));
      boolean nullMeansInPlace =
          role == Role.INPUT
              && roles.contains(Role.OUTPUT)
              && !method.getName().equals("reduceLocal");
      possible.removeIf(mistake -> nullMeansInPlace && mistake.value == null);
    }
    // An operation in Java cannot take such a type, whatever the buffer.
    if (roles.contains(Role.OP)) {
      possible.replaceAll(
          it -> it.what.equals(BACKWARDS) ? new Mistake(it.what, it.value, MPI.ERR_TYPE) : it);
    }
    return possible;
  }

  private void makeEveryMistake(Checks checks, Comm comm, Message matched) {
    for (Method method : Signatures.methods()) {
      Object receiver = method.getDeclaringClass() == Message.class ? matched : comm;
      for (List<Role> roles : Signatures.of(method)) {
        for (int i = 0; i < roles.size(); i++) {
          int position = i;
          for (Mistake mistake : mistakesIn(method, roles, position)) {
            String label = method.getName() + roles + " " + position + ", " + mistake.what;
            checks.run(label, () -> check(method, receiver, roles, position, mistake));
          }
        }
      }
    }
  }

  @MpiTest(ranks = 2)
  void eachMistakeIsRefusedBeforeAnythingMoves() throws Exception {
    try (CartComm ring = World.ring();
        Datatype uncommitted = Datatype.createContiguous(1, MPI.INT);
        Shape far = Shape.of(Element.INT).vector(2, 1, 9);
        Shape backwards = Shape.of(Element.INT).hIndexed(ints(1), ints(-400))) {
      try (Checks checks = new Checks()) {
        if (rank() == 1) {
          listBufferMistakes();
          listHandleMistakes(uncommitted, far, backwards);
          listRankMistakes();
          Message matched = new Message();
          Request send = COMM_SELF.iSend(ints(1, 2), 2, MPI.INT, 0, 0);
          matched.mProbe(0, 0, COMM_SELF);
          makeEveryMistake(checks, ring, matched);
          checks.run(
              "the matched message",
              () -> assertEquals(2, matched.mRecv(new int[2], 2, MPI.INT).getCount(MPI.INT)));
          send.waitFor();
        }
        checks.run("afterwards", () -> World.assertUsable(ring));
      }
    }
  }
}
