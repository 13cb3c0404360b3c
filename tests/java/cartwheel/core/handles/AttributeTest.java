package cartwheel.core.handles;

import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.testing.Checks;
import java.io.NotSerializableException;
import java.util.List;
import mpi.Comm;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;

/** Values cached on communicators and datatypes. */
class AttributeTest {
  @MpiTest(ranks = 1)
  void aCommunicatorKeepsASnapshotAndItsCopiesInheritIt() throws Exception {
    int key = Comm.createKeyval();
    try (Intracomm comm = COMM_WORLD.dup()) {
      assertNull(comm.getAttr(key));
      int[] value = {1, 2};
      comm.setAttr(key, value);
      value[0] = 9;
      ((int[]) comm.getAttr(key))[1] = 9;
      assertArrayEquals(ints(1, 2), (int[]) comm.getAttr(key));

      try (Comm dup = comm.dup();
          Comm hinted = comm.dupWithInfo(MPI.INFO_NULL);
          Comm pending = comm.iDup();
          Comm split = comm.split(0, 0)) {
        pending.getRequest().waitFor();
        comm.setAttr(key, "replaced");
        for (Comm copy : List.of(dup, hinted, pending)) {
          assertArrayEquals(ints(1, 2), (int[]) copy.getAttr(key));
        }
        assertNull(split.getAttr(key));
        dup.deleteAttr(key);
        assertNull(dup.getAttr(key));
      }
      assertEquals("replaced", comm.getAttr(key));
      MPIException refused =
          assertThrows(MPIException.class, () -> comm.setAttr(key, new Object()));
      assertInstanceOf(NotSerializableException.class, refused.getCause());
      assertEquals("replaced", comm.getAttr(key));
      comm.setAttr(key, null);
      assertNull(comm.getAttr(key));
    }
    Comm.freeKeyval(key);
    assertError(MPI.ERR_KEYVAL, "Comm.setAttr", () -> COMM_WORLD.setAttr(key, 1));
    assertError(MPI.ERR_KEYVAL, "Comm.freeKeyval", () -> Comm.freeKeyval(key));
  }

  @MpiTest(ranks = 1)
  void soDoesADatatype() throws Exception {
    int key = Datatype.createKeyval();
    try (Datatype type = Datatype.createContiguous(2, MPI.INT)) {
      assertNull(type.getAttr(key));
      type.setAttr(key, List.of("unit", "metre"));
      try (Datatype copy = type.dup()) {
        type.deleteAttr(key);
        assertNull(type.getAttr(key));
        assertEquals(List.of("unit", "metre"), copy.getAttr(key));
      }
    }
    Datatype.freeKeyval(key);
    assertError(MPI.ERR_KEYVAL, "Datatype.getAttr", () -> MPI.INT.getAttr(key));
  }

  @MpiTest(ranks = 1)
  void predefinedKeysGiveIntegersOrABoolean() throws Exception {
    assertTrue((Integer) COMM_WORLD.getAttr(MPI.TAG_UB) >= 32767);
    assertTrue((Integer) COMM_WORLD.getAttr(MPI.LASTUSEDCODE) >= MPI.ERR_LASTCODE);
    assertEquals(MPI.PROC_NULL, COMM_WORLD.getAttr(MPI.HOST));
    assertEquals(MPI.ANY_SOURCE, COMM_WORLD.getAttr(MPI.IO));
    assertEquals(0, COMM_WORLD.getAttr(MPI.APPNUM));
    assertInstanceOf(Boolean.class, COMM_WORLD.getAttr(MPI.WTIME_IS_GLOBAL));
    Object universe = COMM_WORLD.getAttr(MPI.UNIVERSE_SIZE);
    assertTrue(universe == null || (Integer) universe >= 1);
  }

  @MpiTest(ranks = 1)
  void aKeyThatIsInvalidPredefinedOrForAnotherKindIsRefused() throws Exception {
    int commKey = Comm.createKeyval();
    int typeKey = Datatype.createKeyval();
    try (Checks checks = new Checks()) {
      for (int key : ints(MPI.KEYVAL_INVALID, 123_456, -7, typeKey)) {
        checks.error(MPI.ERR_KEYVAL, "Comm.getAttr", () -> COMM_WORLD.getAttr(key));
      }
      for (int key : ints(MPI.KEYVAL_INVALID, 123_456, MPI.TAG_UB, typeKey)) {
        checks.error(MPI.ERR_KEYVAL, "Comm.setAttr", () -> COMM_WORLD.setAttr(key, 1));
        checks.error(MPI.ERR_KEYVAL, "Comm.deleteAttr", () -> COMM_WORLD.deleteAttr(key));
        checks.error(MPI.ERR_KEYVAL, "Comm.freeKeyval", () -> Comm.freeKeyval(key));
      }
      for (int key : ints(MPI.KEYVAL_INVALID, 123_456, MPI.TAG_UB, commKey)) {
        checks.error(MPI.ERR_KEYVAL, "Datatype.getAttr", () -> MPI.INT.getAttr(key));
        checks.error(MPI.ERR_KEYVAL, "Datatype.setAttr", () -> MPI.INT.setAttr(key, 1));
        checks.error(MPI.ERR_KEYVAL, "Datatype.deleteAttr", () -> MPI.INT.deleteAttr(key));
        checks.error(MPI.ERR_KEYVAL, "Datatype.freeKeyval", () -> Datatype.freeKeyval(key));
      }
    }
    Comm.freeKeyval(commKey);
    Datatype.freeKeyval(typeKey);
  }
}
