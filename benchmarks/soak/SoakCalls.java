import java.nio.IntBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import mpi.CartComm;
import mpi.Comm;
import mpi.Datatype;
import mpi.Group;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Op;
import mpi.Prequest;
import mpi.Request;
import mpi.UserFunction;
import mpi.Win;

/** The kinds of call that {@link Soak} repeats. Both ranks make each one together. */
final class SoakCalls {
  interface Call {
    void make() throws Exception;
  }

  private final Map<String, Call> calls = new LinkedHashMap<>();
  private final Intracomm world = MPI.COMM_WORLD;
  private final int other;
  private final int[] in = new int[8];
  private final int[] out = new int[8];
  private final IntBuffer directIn = MPI.newIntBuffer(8);
  private final IntBuffer directOut = MPI.newIntBuffer(8);

  SoakCalls() throws MPIException {
    other = 1 - world.getRank();
    addMessages();
    addCollectives();
    addHandles();
    addFailures();
    addWindows();
  }

  Map<String, Call> all() {
    return calls;
  }

  private void receive() throws MPIException {
    world.recv(out, 2, MPI.INT, other, 0);
  }

  private void addMessages() throws MPIException {
    Datatype gapped = Datatype.createVector(2, 1, 3, MPI.INT);
    gapped.commit();
    calls.put(
        "sendRecv-array", () -> world.sendRecv(in, 1, gapped, other, 0, out, 1, gapped, other, 0));
    calls.put(
        "sendRecv-direct",
        () -> world.sendRecv(directIn, 2, MPI.INT, other, 0, directOut, 2, MPI.INT, other, 0));
    calls.put(
        "nonblocking",
        () ->
            Request.waitAllStatus(
                new Request[] {
                  world.iRecv(out, 2, MPI.INT, other, 0),
                  world.iSend(directIn, 2, MPI.INT, other, 0)
                }));
    calls.put(
        "persistent",
        () -> {
          try (Prequest send = world.sendInit(in, 2, MPI.INT, other, 0)) {
            send.start();
            receive();
            send.waitFor();
          }
        });
    Message message = new Message();
    calls.put(
        "matched",
        () -> {
          world.send(in, 2, MPI.INT, other, 0);
          message.mProbe(other, 0, world);
          message.mRecv(out, 2, MPI.INT);
        });
    calls.put(
        "dropped-request",
        () -> {
          world.iSend(in, 2, MPI.INT, other, 0);
          receive();
        });
    calls.put(
        "freed-request",
        () -> {
          world.iSend(directIn, 2, MPI.INT, other, 0).free();
          receive();
        });
    calls.put(
        "cancelled-request",
        () -> {
          Request receive = world.iRecv(out, 2, MPI.INT, other, 1);
          receive.cancel();
          receive.waitFor();
        });
    byte[] packed = new byte[8];
    calls.put(
        "pack",
        () -> world.unpack(packed, world.pack(in, 1, gapped, packed, 0) - 8, out, 1, gapped));
  }

  private static Op inJava(RuntimeException failure) {
    return new Op(
        new UserFunction() {
          @Override
          public void call(Object in, Object inOut, int count, Datatype datatype) {
            if (failure != null) {
              throw failure;
            }
            ((int[]) inOut)[0] += ((int[]) in)[0];
          }
        },
        true);
  }

  private void addCollectives() {
    int[] ones = {1, 1};
    int[] places = {0, 4};
    Datatype[] types = {MPI.INT, MPI.INT};
    calls.put("allReduce", () -> world.allReduce(in, out, 2, MPI.INT, MPI.SUM));
    calls.put(
        "allToAllw", () -> world.allToAllw(in, ones, places, types, out, ones, places, types));
    calls.put(
        "iAllGatherv",
        () -> world.iAllGatherv(in, 1, MPI.INT, out, ones, places, MPI.INT).waitFor());
    calls.put(
        "java-operation",
        () -> {
          try (Op op = inJava(null)) {
            world.allReduce(in, out, 1, MPI.INT, op);
          }
        });
    Op kept = inJava(null);
    calls.put(
        "java-operation-nonblocking", () -> world.iAllReduce(in, out, 1, MPI.INT, kept).waitFor());
  }

  private void addHandles() throws MPIException {
    int key = Comm.createKeyval();
    CartComm ring = world.createCart(new int[] {2}, new boolean[] {true}, false);
    calls.put("grid-queries", () -> ring.getRank(ring.getCoords(ring.shift(0, 1).getRankDest())));
    calls.put("communicator", () -> MPI.COMM_SELF.dup().free());
    calls.put(
        "datatype",
        () -> {
          try (Datatype type = Datatype.createVector(2, 1, 3, MPI.INT)) {
            type.commit();
          }
        });
    calls.put(
        "group-info-attribute",
        () -> {
          try (Group all = world.getGroup();
              Group one = all.incl(new int[1]);
              Info info = new Info()) {
            info.set("key", "value");
            world.setAttr(key, one.getSize());
          }
        });
  }

  private void addWindows() throws MPIException {
    Win window = new Win(MPI.newIntBuffer(8), 8, 1, MPI.INFO_NULL, world);
    window.lockAll(0);
    calls.put(
        "window-put",
        () -> {
          window.put(directIn, 2, MPI.INT, other, 0, 2, MPI.INT);
          window.flush(other);
        });
    calls.put(
        "window-request", () -> window.rGet(directOut, 2, MPI.INT, other, 0, 2, MPI.INT).waitFor());
    addFailing(
        "window-range",
        MPIException.class,
        () -> window.put(directIn, 2, MPI.INT, other, 7, 2, MPI.INT));
  }

  private void addFailing(String name, Class<? extends Exception> expected, Call call) {
    calls.put(
        name,
        () -> {
          try {
            call.make();
          } catch (Exception e) {
            if (expected.isInstance(e)) {
              return;
            }
            throw e;
          }
          throw new AssertionError(name + " did not fail");
        });
  }

  private void addFailures() {
    addFailing(
        "refused-buffer",
        MPIException.class,
        () -> world.sendRecv(in, 2, MPI.INT, other, 0, out, 9, MPI.INT, other, 0));
    addFailing("refused-rank", MPIException.class, () -> world.iSend(in, 2, MPI.INT, 99, 0));
    addFailing(
        "truncated",
        MPIException.class,
        () -> {
          world.send(in, 3, MPI.INT, other, 0);
          world.iRecv(out, 2, MPI.INT, other, 0).waitFor();
        });
    Op throwing = inJava(new IllegalStateException());
    addFailing(
        "throwing-operation",
        IllegalStateException.class,
        () -> Comm.reduceLocal(in, out, 1, MPI.INT, throwing));
  }
}
