import java.nio.IntBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import mpi.Comm;
import mpi.Datatype;
import mpi.Group;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.Prequest;
import mpi.Request;
import mpi.UserFunction;
import mpi.Win;

/** The kinds of call that {@link Soak} repeats beyond the timed ones. Both ranks make each one. */
final class SoakCalls {
  private final Map<String, Step> calls = new LinkedHashMap<>();
  private final Intracomm world = MPI.COMM_WORLD;
  private final int other;
  private final int[] in = new int[8];
  private final int[] out = new int[8];
  private final IntBuffer directIn = MPI.newIntBuffer(8);

  SoakCalls() throws MPIException {
    other = 1 - world.getRank();
    addMessages();
    addOperations();
    addHandles();
    addFailures();
    addWindows();
  }

  Map<String, Step> all() {
    return calls;
  }

  private void receive() throws MPIException {
    world.recv(out, 2, MPI.INT, other, 0);
  }

  private void addMessages() throws MPIException {
    Datatype gapped = Datatype.createVector(2, 1, 3, MPI.INT);
    gapped.commit();
    calls.put(
        "derived-type", () -> world.sendRecv(in, 1, gapped, other, 0, out, 1, gapped, other, 0));
    calls.put(
        "statuses",
        () ->
            Request.waitAllStatus(
                new Request[] {
                  world.iRecv(out, 2, MPI.INT, other, 0),
                  world.iSend(directIn, 2, MPI.INT, other, 0)
                }));
    calls.put(
        "new-persistent-request",
        () -> {
          try (Prequest send = world.sendInit(in, 2, MPI.INT, other, 0)) {
            send.start();
            receive();
            send.waitFor();
          }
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

  private void addOperations() {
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
    calls.put(
        "communicator",
        () -> {
          Comm own = MPI.COMM_SELF.dup();
          own.barrier();
          own.free();
        });
    int[] many = new int[101];
    calls.put(
        "changing-collective",
        () -> {
          many[0] = (many[0] + 1) % 100;
          world.bcast(many, 1 + many[0], MPI.INT, 0);
        });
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
    addFailing(
        "window-range",
        MPIException.class,
        () -> window.put(directIn, 2, MPI.INT, other, 7, 2, MPI.INT));
  }

  private void addFailing(String name, Class<? extends Exception> expected, Step call) {
    calls.put(
        name,
        () -> {
          try {
            call.run();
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
