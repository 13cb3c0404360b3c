package cartwheel.core.messages;

import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.testing.MpiAssertions.assertContains;
import static mpi.MPI.COMM_SELF;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.core.fixtures.Element;
import cartwheel.core.fixtures.Shape;
import mpi.Count;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Test;

/** What a status says about a message. */
class StatusTest {
  private static Status receiveThreeInts(int[] into, int count, Datatype type) throws MPIException {
    return COMM_SELF.sendRecv(ints(1, 2, 3), 3, MPI.INT, 0, 42, into, count, type, 0, 42);
  }

  @MpiTest(ranks = 1)
  void countsAreItemsAndElementsAreBasicValues() throws Exception {
    try (Shape pair = Shape.of(Element.INT).vector(2, 1, 2)) {
      int[] data = filled(6, -1);
      Status status = receiveThreeInts(data, 2, pair.type);
      assertArrayEquals(ints(1, -1, 2, 3, -1, -1), data);
      assertEquals(3, status.getElementsX(pair.type).getCount());
      assertEquals(3, status.getElements(pair.type));
      assertEquals(MPI.UNDEFINED, status.getCount(pair.type));
      assertEquals(3, status.getCount(MPI.INT));
      assertEquals(12, status.getCount(MPI.BYTE));
      assertEquals(MPI.UNDEFINED, status.getCount(MPI.LONG));
      assertEquals(0, status.getIndex());
      assertContains(status.toString(), "42");
    }
  }

  @MpiTest(ranks = 1)
  void settersChangeOnlyTheirOwnStatus() throws Exception {
    Status status = receiveThreeInts(new int[3], 3, MPI.INT);
    Status other = receiveThreeInts(new int[3], 3, MPI.INT);
    status.setElements(MPI.DOUBLE, 5);
    assertEquals(5, status.getCount(MPI.DOUBLE));
    status.setElementsX(MPI.BYTE, new Count(5_000_000_000L));
    assertEquals(new Count(5_000_000_000L), status.getElementsX(MPI.BYTE));
    assertEquals(MPI.UNDEFINED, status.getCount(MPI.BYTE));
    assertEquals(625_000_000, status.getCount(MPI.DOUBLE));
    status.setCancelled(true);
    assertTrue(status.isCancelled());
    assertEquals(42, status.getTag());
    assertFalse(other.isCancelled());
    assertEquals(3, other.getCount(MPI.INT));
    status.setCancelled(false);
    assertFalse(status.isCancelled());
  }

  @Test
  void countsCompareAndHashByValue() {
    Count count = new Count(1);
    count.setCount(1L << 40);
    assertEquals(1L << 40, count.getCount());
    assertTrue(count.equals(new Count(1L << 40)));
    assertFalse(count.equals(new Count(0)));
    assertEquals(new Count(1L << 40).hashCode(), count.hashCode());
    assertTrue(count.compareTo(new Count(0)) > 0);
    assertTrue(new Count(Long.MIN_VALUE).compareTo(count) < 0);
    assertEquals(0, count.compareTo(new Count(1L << 40)));
  }
}
