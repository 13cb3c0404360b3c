package cartwheel.windows;

import static cartwheel.testing.MpiAssertions.assertError;
import static cartwheel.windows.Ring.direct;
import static mpi.MPI.INFO_NULL;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.IntBuffer;
import mpi.Comm;
import mpi.Group;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Win;
import mpi.junit.MpiTest;

/** What a window knows about itself. */
class HandleTest {
  @MpiTest(ranks = 3)
  void sizesAreInElementsAndAttributesInBytes() throws MPIException {
    IntBuffer memory = MPI.newIntBuffer(8);
    try (Win created = new Win(memory, 6, 2, INFO_NULL, MPI.COMM_WORLD);
        Win allocated = new Win(5, 3, INFO_NULL, MPI.COMM_WORLD, MPI.newDoubleBuffer(0), 0);
        Win empty = new Win(null, 0, 1, INFO_NULL, MPI.COMM_WORLD);
        Win dynamic = new Win(INFO_NULL, MPI.COMM_WORLD)) {
      Win[] windows = {created, allocated, empty, dynamic};
      int[][] expected = {{24, 8}, {40, 24}, {0, 1}, {0, 1}};
      for (int i = 0; i < windows.length; i++) {
        assertEquals(expected[i][0], windows[i].getAttr(MPI.WIN_SIZE));
        assertEquals(expected[i][1], windows[i].getAttr(MPI.WIN_DISP_UNIT));
      }
      dynamic.attach(memory, 8);
      assertEquals(dynamic.getAddress(memory), created.getAttr(MPI.WIN_BASE));
      assertNotEquals(0L, allocated.getAttr(MPI.WIN_BASE));
      assertEquals(0L, dynamic.getAttr(MPI.WIN_BASE));
      assertEquals(40, allocated.getBuffer().capacity());
    }
  }

  @MpiTest(ranks = 3)
  void attributesAreSnapshots() throws MPIException {
    int key = Win.createKeyval();
    int foreign = Comm.createKeyval();
    try (Win win = new Win(INFO_NULL, MPI.COMM_SELF)) {
      int[] value = {1};
      assertNull(win.getAttr(key));
      win.setAttr(key, value);
      value[0] = 2;
      assertArrayEquals(new int[] {1}, (int[]) win.getAttr(key));
      win.deleteAttr(key);
      assertNull(win.getAttr(key));
      Win.freeKeyval(key);
      for (int bad : new int[] {key, foreign, MPI.KEYVAL_INVALID, MPI.WIN_SIZE}) {
        assertError(MPI.ERR_KEYVAL, "Win.setAttr", () -> win.setAttr(bad, 1));
      }
    }
    Comm.freeKeyval(foreign);
  }

  @MpiTest(ranks = 3)
  void aWindowOutlivesItsCommunicatorAndDescribesItself() throws Exception {
    Intracomm comm = MPI.COMM_WORLD.dup();
    comm.setErrhandler(MPI.ERRORS_ARE_FATAL);
    Win win = new Win(direct(0, 0), 2, 1, INFO_NULL, comm);
    comm.free();
    try (Group own = win.getGroup();
        Group world = MPI.COMM_WORLD.getGroup()) {
      assertEquals(MPI.IDENT, Group.compare(own, world));
    }
    assertEquals("", win.getName());
    win.setName("halo");
    assertEquals("halo", win.getName());
    String rank = "rank " + MPI.COMM_WORLD.getRank() + " of 3";
    assertEquals("Win[halo, created, " + rank + ", 8 bytes in units of 4]", win.toString());

    assertEquals("ERRORS_RETURN", win.getErrhandler().toString());
    win.callErrhandler(MPI.ERR_OTHER);
    win.setErrhandler(MPI.ERRORS_ARE_FATAL);
    assertEquals("ERRORS_ARE_FATAL", win.getErrhandler().toString());

    win.close();
    win.close();
    assertTrue(win.isNull());
    assertEquals("Win[null]", win.toString());
    assertError(MPI.ERR_WIN, "Win.getName", win::getName);
    assertError(MPI.ERR_WIN, "Win.getGroup", win::getGroup);
    assertError(MPI.ERR_WIN, "Win.getInfo", win::getInfo);
    assertError(MPI.ERR_WIN, "Win.getAttr", () -> win.getAttr(MPI.WIN_SIZE));
    assertError(MPI.ERR_WIN, "Win.setAttr", () -> win.setAttr(0, 0));
  }

  @MpiTest(ranks = 3)
  void hintsReachMpi() throws MPIException {
    try (Info hints = new Info()) {
      hints.set("no_locks", "true");
      try (Win win = new Win(direct(0), 1, 1, hints, MPI.COMM_WORLD)) {
        assertEquals("true", noLocks(win));
        hints.set("no_locks", "false");
        win.setInfo(hints);
        win.setInfo(INFO_NULL);
        assertEquals("false", noLocks(win));
      }
    }
  }

  private static String noLocks(Win win) throws MPIException {
    try (Info used = win.getInfo()) {
      return used.get("no_locks");
    }
  }

  @MpiTest(ranks = 4)
  void disjointGroupsMakeWindowsAtTheSameTime() throws Exception {
    int rank = MPI.COMM_WORLD.getRank();
    try (Intracomm row = MPI.COMM_WORLD.split(rank / 2, 0)) {
      for (int i = 0; i < 10; i++) {
        for (Flavor flavor : Flavor.values()) {
          MPI.COMM_WORLD.barrier();
          try (Ring ring = new Ring(flavor, row, 4)) {
            ring.fenced(
                () -> ring.win.put(direct(rank), 1, MPI.INT, ring.next, ring.at(0), 1, MPI.INT));
            assertEquals(rank ^ 1, ring.ints(1)[0]);
          }
        }
      }
    }
  }
}
