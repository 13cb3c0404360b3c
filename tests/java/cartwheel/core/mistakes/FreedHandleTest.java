package cartwheel.core.mistakes;

import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.testing.MpiAssertions.assertContains;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import cartwheel.core.fixtures.Plausible;
import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import mpi.Comm;
import mpi.Datatype;
import mpi.Freeable;
import mpi.Group;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Status;
import mpi.junit.MpiTest;

/** Freed, null and predefined handles, as the receiver and as an argument of every method. */
class FreedHandleTest {
  private static void checkReceiver(
      Checks checks, Freeable handle, int errorClass, String... harmless) throws MPIException {
    handle.free();
    for (Class<?> type = handle.getClass();
        type != Object.class && Modifier.isPublic(type.getModifiers());
        type = type.getSuperclass()) {
      for (Method method : Plausible.methodsOf(type)) {
        if (Modifier.isStatic(method.getModifiers())
            || method.getName().equals("close")
            || List.of(harmless).contains(method.getName())) {
          continue;
        }
        checks.run(
            method,
            () -> {
              MPIException thrown =
                  assertThrows(
                      MPIException.class,
                      () -> Plausible.invoke(method, handle, Plausible.arguments(method)));
              assertEquals(errorClass, thrown.getErrorClass(), thrown.getMessage());
              assertContains(thrown.getMessage(), "." + method.getName() + ": ");
            });
      }
    }
  }

  @MpiTest(ranks = 2)
  void everyMethodOfAFreedHandleThrows() throws Exception {
    try (Checks checks = new Checks()) {
      checkReceiver(checks, World.ring(), MPI.ERR_COMM);
      checkReceiver(checks, World.halves(1), MPI.ERR_COMM);
      checkReceiver(checks, COMM_WORLD.createGraph(ints(1, 2), ints(1, 0), false), MPI.ERR_COMM);
      checkReceiver(checks, COMM_WORLD.getGroup(), MPI.ERR_GROUP);
      checkReceiver(checks, MPI.INT.dup(), MPI.ERR_TYPE, "free");
      checkReceiver(checks, new Info(), MPI.ERR_INFO);
    }
  }

  private static void checkArguments(
      Checks checks,
      Object receiver,
      Class<?> owner,
      Class<?> kind,
      Freeable freed,
      int errorClass) {
    for (Method method : Plausible.methodsOf(owner)) {
      Class<?>[] parameters = method.getParameterTypes();
      // Other tests cover these, with arguments that fit each other.
      if (Signatures.methods().contains(method) || method.getName().startsWith("spawn")) {
        continue;
      }
      for (int i = 0; i < parameters.length; i++) {
        for (Object bad : parameters[i] == kind ? Arrays.asList(freed, null) : List.of()) {
          Object[] arguments = Plausible.arguments(method);
          arguments[i] = bad;
          checks.run(
              method + " with " + bad,
              () ->
                  assertError(
                      errorClass,
                      Plausible.callName(method),
                      () -> Plausible.invoke(method, receiver, arguments)));
        }
      }
    }
  }

  @MpiTest(ranks = 1)
  void aFreedOrNullHandleIsRefusedAsAnArgument() throws Exception {
    Comm comm = COMM_SELF.dup();
    Group group = comm.getGroup();
    Datatype type = MPI.INT.dup();
    for (Freeable handle : List.of(comm, group, type)) {
      handle.free();
    }
    Status status = COMM_SELF.probe(MPI.PROC_NULL, 0);
    try (Checks checks = new Checks()) {
      checkArguments(checks, COMM_SELF, Comm.class, Comm.class, comm, MPI.ERR_COMM);
      checkArguments(checks, new Message(), Message.class, Comm.class, comm, MPI.ERR_COMM);
      checkArguments(checks, COMM_SELF, Intracomm.class, Group.class, group, MPI.ERR_GROUP);
      checkArguments(checks, null, Group.class, Group.class, group, MPI.ERR_GROUP);
      checkArguments(checks, COMM_SELF, Comm.class, Datatype.class, type, MPI.ERR_TYPE);
      checkArguments(checks, null, Datatype.class, Datatype.class, type, MPI.ERR_TYPE);
      checkArguments(checks, status, Status.class, Datatype.class, type, MPI.ERR_TYPE);
      checkArguments(checks, COMM_SELF, Intracomm.class, Info.class, null, MPI.ERR_INFO);
      checks.error(MPI.ERR_INFO, "Comm.setInfo", () -> COMM_SELF.setInfo(null));
      checks.error(MPI.ERR_ARG, "Comm.setErrhandler", () -> COMM_SELF.setErrhandler(null));
      for (Datatype field : Arrays.asList(type, null)) {
        checks.error(
            MPI.ERR_TYPE,
            "Datatype.createStruct",
            () -> Datatype.createStruct(ints(1), ints(0), new Datatype[] {field}));
      }
    }
  }

  @MpiTest(ranks = 1)
  void predefinedHandlesCannotBeFreedAndStayValid() throws Exception {
    try (Checks checks = new Checks()) {
      checks.error(MPI.ERR_COMM, "Comm.free", COMM_WORLD::free);
      checks.error(MPI.ERR_COMM, "Comm.free", COMM_SELF::free);
      checks.error(MPI.ERR_COMM, "Comm.disconnect", COMM_WORLD::disconnect);
      checks.error(MPI.ERR_COMM, "Comm.disconnect", COMM_SELF::disconnect);
      checks.error(MPI.ERR_TYPE, "Datatype.free", MPI.INT::free);
      checks.error(MPI.ERR_TYPE, "Datatype.free", MPI.DOUBLE_INT::free);
      checks.error(MPI.ERR_GROUP, "Group.free", MPI.GROUP_EMPTY::free);
      checks.error(MPI.ERR_INFO, "Info.free", MPI.INFO_ENV::free);
    }
    MPI.DATATYPE_NULL.free();
    assertFalse(MPI.GROUP_EMPTY.isNull() || MPI.INFO_ENV.isNull() || MPI.DOUBLE_INT.isNull());
    World.assertUsable(COMM_WORLD);
    World.assertUsable(COMM_SELF);
  }
}
