package cartwheel.windows;

import static cartwheel.testing.MpiAssertions.assertError;
import static cartwheel.windows.Ring.contents;
import static cartwheel.windows.Ring.direct;
import static mpi.MPI.INFO_NULL;
import static mpi.MPI.INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import cartwheel.testing.Checks;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import mpi.Comm;
import mpi.Datatype;
import mpi.Group;
import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.UserFunction;
import mpi.Win;
import mpi.junit.MpiTest;

/** Each kind of bad argument, in every call that takes it. */
class MistakeTest {
  private static final String ALL = ".*";
  private static final String COUNTED = "(?!fetch|compare).*";
  private static final String READS = "(?!get$|rGet$).*";
  private static final String WRITES = "r?[gG]et.*|fetch.*|compare.*";
  private static final String COMBINES = ".*ccumulate|fetch.*";

  /** Right for every operation, until a case spoils one. */
  private static final class Arguments {
    Buffer in = direct(1, 1);
    Buffer compared = direct(0);
    Buffer out = direct(0, 0);
    int count = 2;
    Datatype type = INT;
    int rank = 0;
    long disp = 0;
    int targetCount = 2;
    Datatype targetType = INT;
    Op op = MPI.SUM;

    void retype(Datatype both) {
      type = both;
      targetType = both;
    }

    Map<String, Ring.Step> calls(Win win) {
      Map<String, Ring.Step> calls = new LinkedHashMap<>();
      calls.put("put", () -> win.put(in, count, type, rank, disp, targetCount, targetType));
      calls.put("rPut", () -> win.rPut(in, count, type, rank, disp, targetCount, targetType));
      calls.put("get", () -> win.get(out, count, type, rank, disp, targetCount, targetType));
      calls.put("rGet", () -> win.rGet(out, count, type, rank, disp, targetCount, targetType));
      calls.put(
          "accumulate",
          () -> win.accumulate(in, count, type, rank, disp, targetCount, targetType, op));
      calls.put(
          "rAccumulate",
          () -> win.rAccumulate(in, count, type, rank, disp, targetCount, targetType, op));
      calls.put(
          "getAccumulate",
          () ->
              win.getAccumulate(
                  in, count, type, out, count, type, rank, disp, targetCount, targetType, op));
      calls.put(
          "rGetAccumulate",
          () ->
              win.rGetAccumulate(
                  in, count, type, out, count, type, rank, disp, targetCount, targetType, op));
      calls.put("fetchAndOp", () -> win.fetchAndOp(in, out, targetType, rank, disp, op));
      calls.put(
          "compareAndSwap", () -> win.compareAndSwap(in, compared, out, targetType, rank, disp));
      return calls;
    }
  }

  private interface Case {
    void check(int errorClass, String calls, Consumer<Arguments> spoil, String... words);
  }

  private static Case casesOn(Checks checks, Win win) {
    return (errorClass, calls, spoil, words) -> {
      Object line = new Throwable().getStackTrace()[1];
      Arguments arguments = new Arguments();
      spoil.accept(arguments);
      arguments
          .calls(win)
          .forEach(
              (name, call) -> {
                if (name.matches(calls)) {
                  checks.run(line, () -> assertError(errorClass, "Win." + name, call::run, words));
                }
              });
    };
  }

  private static IntBuffer swapped(int ints) {
    boolean isLittle = ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);
    ByteOrder other = isLittle ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    return ByteBuffer.allocateDirect(4 * ints).order(other).asIntBuffer();
  }

  @MpiTest(ranks = 3)
  void badBuffersAndRangesAreRefusedBeforeAnythingMoves() throws MPIException {
    IntBuffer memory = MPI.newIntBuffer(12);
    int size = 4 + 2 * MPI.COMM_WORLD.getRank();
    try (Checks checks = new Checks();
        Win win = new Win(MPI.slice(memory.duplicate(), 2), size, 2, INFO_NULL, MPI.COMM_WORLD);
        Datatype backwards = Datatype.createVector(2, 1, -1, INT)) {
      backwards.commit();
      win.lockAll(0);
      Case bad = casesOn(checks, win);
      bad.check(MPI.ERR_BUFFER, READS, a -> a.in = null, "origin is null");
      bad.check(MPI.ERR_BUFFER, WRITES, a -> a.out = null, "is null");
      bad.check(MPI.ERR_BUFFER, "compare.*", a -> a.compared = null, "compareAddr is null");
      bad.check(MPI.ERR_BUFFER, READS, a -> a.in = direct(), "holds 0");
      bad.check(MPI.ERR_BUFFER, WRITES, a -> a.out = direct(), "holds 0");
      bad.check(MPI.ERR_BUFFER, WRITES, a -> a.out = direct(0, 0).asReadOnlyBuffer(), "read-only");
      bad.check(MPI.ERR_BUFFER, "(?!r|get$).*", a -> a.in = IntBuffer.allocate(2), "direct");
      bad.check(MPI.ERR_BUFFER, "[gfc].*", a -> a.out = IntBuffer.allocate(2), "direct");
      bad.check(MPI.ERR_BUFFER, ".*etAcc.*|[fc].*", a -> a.out = a.in, "overlap");
      bad.check(MPI.ERR_BUFFER, "compare.*", a -> a.out = a.compared, "overlap");
      bad.check(MPI.ERR_COUNT, COUNTED, a -> a.count = -1, "negative");
      bad.check(MPI.ERR_COUNT, COUNTED, a -> a.targetCount = -1, "targetCount -1");
      bad.check(
          MPI.ERR_TRUNCATE,
          "r?([pP]ut|[aA]cc.*|[gG]etA.*)",
          a -> a.targetCount = 1,
          "8 bytes",
          "4 bytes");
      bad.check(MPI.ERR_TRUNCATE, "r?[gG]et.*", a -> a.count = 1, "8 bytes", "4 bytes");
      bad.check(MPI.ERR_RANK, ALL, a -> a.rank = 3, "targetRank 3");
      bad.check(MPI.ERR_RANK, ALL, a -> a.rank = MPI.ANY_SOURCE, "targetRank");
      bad.check(MPI.ERR_DISP, ALL, a -> a.disp = -1, "targetDisp -1");
      bad.check(MPI.ERR_RMA_RANGE, ALL, a -> a.disp = 2, "byte 16", "rank 0 holds 16");
      bad.check(MPI.ERR_RMA_RANGE, ALL, a -> a.disp = 1L << 61);
      bad.check(MPI.ERR_RMA_RANGE, ALL, a -> a.disp = Long.MAX_VALUE);
      bad.check(
          MPI.ERR_RMA_RANGE,
          ALL,
          a -> {
            a.rank = 2;
            a.disp = 4;
          },
          "rank 2 holds 32");
      bad.check(
          MPI.ERR_RMA_RANGE,
          COUNTED,
          a -> {
            a.targetType = backwards;
            a.targetCount = 1;
          },
          "byte -4");
      win.unlockAll();
    }
    assertArrayEquals(new int[12], contents(memory));
  }

  @MpiTest(ranks = 3)
  void badTypesAndOperationsAreRefusedBeforeAnythingMoves() throws MPIException {
    IntBuffer memory = MPI.COMM_WORLD.getRank() == 1 ? swapped(8) : MPI.newIntBuffer(8);
    Datatype freed = Datatype.createContiguous(1, INT);
    freed.free();
    try (Checks checks = new Checks();
        Win win = new Win(memory, 8, 1, INFO_NULL, MPI.COMM_WORLD);
        Datatype uncommitted = Datatype.createContiguous(1, INT);
        Datatype three = Datatype.createContiguous(3, INT);
        Datatype mixed =
            Datatype.createStruct(
                new int[] {1, 1}, new int[] {0, 2}, new Datatype[] {MPI.SHORT, MPI.CHAR});
        Op own = new Op(new UserFunction() {}, true)) {
      three.commit();
      mixed.commit();
      win.lockAll(0);
      Case bad = casesOn(checks, win);
      for (Datatype type : new Datatype[] {null, freed, MPI.DATATYPE_NULL, uncommitted}) {
        bad.check(MPI.ERR_TYPE, COUNTED, a -> a.type = type);
        bad.check(MPI.ERR_TYPE, ALL, a -> a.targetType = type);
      }
      bad.check(MPI.ERR_TYPE, READS, a -> a.in = MPI.newDoubleBuffer(2), "DoubleBuffer");
      bad.check(MPI.ERR_TYPE, WRITES, a -> a.out = MPI.newDoubleBuffer(2), "DoubleBuffer");
      bad.check(MPI.ERR_TYPE, COMBINES, a -> a.in = MPI.newFloatBuffer(2), "FloatBuffer");
      bad.check(MPI.ERR_TYPE, COUNTED, a -> a.type = MPI.FLOAT, "FLOAT", "INT");
      bad.check(
          MPI.ERR_TYPE,
          ALL,
          a -> {
            a.retype(MPI.LONG);
            a.in = MPI.newLongBuffer(2);
          },
          "window of rank 0 is a buffer of int");
      bad.check(MPI.ERR_TYPE, COMBINES, a -> a.retype(mixed), "one predefined type");
      bad.check(MPI.ERR_TYPE, "[fc].*", a -> a.targetType = three, "predefined");
      bad.check(MPI.ERR_TYPE, "compare.*", a -> a.targetType = MPI.FLOAT, "integers");
      bad.check(MPI.ERR_COUNT, "r?([pP]ut|[aA]cc.*)", a -> a.targetType = three, "inside an item");
      bad.check(MPI.ERR_BUFFER, COMBINES, a -> a.rank = 1, "rank 1", "byte order");
      bad.check(MPI.ERR_OP, COMBINES, a -> a.op = null, "op is null");
      bad.check(MPI.ERR_OP, COMBINES, a -> a.op = own, "user's");
      bad.check(MPI.ERR_OP, COMBINES, a -> a.op = MPI.MAXLOC, "MAXLOC", "INT");
      bad.check(MPI.ERR_OP, "r?[aA]cc.*", a -> a.op = MPI.NO_OP, "NO_OP");
      checks.error(
          MPI.ERR_COUNT,
          "Win.getAccumulate",
          () -> win.getAccumulate(direct(1), 1, INT, direct(0, 0), 2, INT, 0, 0, 2, INT, MPI.SUM));
      checks.error(
          MPI.ERR_BUFFER, "Win.rPut", () -> win.rPut(new int[1][1], 1, INT, 0, 0, 1, INT), "flat");
      win.unlockAll();
    }
    assertArrayEquals(new int[8], contents(memory));
  }

  @MpiTest(ranks = 3)
  void badSynchronisationIsRefused() throws MPIException {
    try (Checks checks = new Checks();
        Win win = new Win(direct(0), 1, 1, INFO_NULL, MPI.COMM_SELF);
        Group world = MPI.COMM_WORLD.getGroup()) {
      Group none = MPI.GROUP_EMPTY;
      checks.error(
          MPI.ERR_ASSERT, "Win.fence", () -> win.fence(MPI.MODE_NOCHECK), "may be waiting");
      checks.error(MPI.ERR_ASSERT, "Win.post", () -> win.post(none, MPI.MODE_NOSUCCEED));
      checks.error(MPI.ERR_ASSERT, "Win.start", () -> win.start(none, MPI.MODE_NOPUT));
      checks.error(MPI.ERR_ASSERT, "Win.lock", () -> win.lock(MPI.LOCK_SHARED, 0, -1));
      checks.error(MPI.ERR_ASSERT, "Win.lockAll", () -> win.lockAll(MPI.MODE_NOSTORE));
      checks.error(MPI.ERR_LOCKTYPE, "Win.lock", () -> win.lock(0, 0, 0), "lockType 0");
      checks.error(MPI.ERR_RANK, "Win.lock", () -> win.lock(MPI.LOCK_SHARED, 1, 0));
      checks.error(MPI.ERR_RANK, "Win.unlock", () -> win.unlock(1));
      checks.error(MPI.ERR_RANK, "Win.flush", () -> win.flush(1));
      checks.error(MPI.ERR_RANK, "Win.flushLocal", () -> win.flushLocal(-9));
      for (Group group : new Group[] {null, world}) {
        checks.error(MPI.ERR_GROUP, "Win.post", () -> win.post(group, 0));
        checks.error(MPI.ERR_GROUP, "Win.start", () -> win.start(group, 0));
      }
      checks.error(MPI.ERR_ARG, "Win.setName", () -> win.setName(null));
      checks.error(MPI.ERR_ARG, "Win.setErrhandler", () -> win.setErrhandler(null));
      checks.error(MPI.ERR_INFO, "Win.setInfo", () -> win.setInfo(null));
    }
  }

  private static void refusesToMake(Checks checks, int errorClass, Info info, Comm comm) {
    checks.error(errorClass, "new Win", () -> new Win(direct(0), 1, 1, info, comm));
    checks.error(
        errorClass, "new Win", () -> new Win(1, 1, info, comm, direct(), Win.FLAVOR_SHARED));
    checks.error(errorClass, "new Win", () -> new Win(info, comm));
  }

  @MpiTest(ranks = 3)
  void badWindowsAreNotMade() throws MPIException {
    Intracomm world = MPI.COMM_WORLD;
    boolean first = world.getRank() == 0;
    IntBuffer two = direct(0, 0);
    try (Checks checks = new Checks();
        Intracomm side = world.split(first ? 0 : 1, 0);
        Intercomm inter = world.createIntercomm(side, 0, first ? 1 : 0, 0);
        Intracomm none = world.split(MPI.UNDEFINED, 0)) {
      refusesToMake(checks, MPI.ERR_INFO, null, world);
      for (Comm comm : new Comm[] {null, none, inter}) {
        refusesToMake(checks, MPI.ERR_COMM, INFO_NULL, comm);
      }
      for (Buffer base :
          new Buffer[] {null, IntBuffer.allocate(2), two.asReadOnlyBuffer(), direct(0)}) {
        checks.error(
            MPI.ERR_BUFFER, "new Win", () -> new Win(base, 2, 1, INFO_NULL, world), "base");
      }
      checks.error(MPI.ERR_SIZE, "new Win", () -> new Win(two, -1, 1, INFO_NULL, world));
      checks.error(MPI.ERR_SIZE, "new Win", () -> new Win(-1, 1, INFO_NULL, world, two, 0));
      for (int unit : new int[] {0, -1, 1 << 30}) {
        checks.error(MPI.ERR_DISP, "new Win", () -> new Win(two, 2, unit, INFO_NULL, world));
        checks.error(MPI.ERR_DISP, "new Win", () -> new Win(2, unit, INFO_NULL, world, two, 0));
      }
      checks.error(MPI.ERR_RMA_FLAVOR, "new Win", () -> new Win(2, 1, INFO_NULL, world, two, 2));
    }
  }
}
