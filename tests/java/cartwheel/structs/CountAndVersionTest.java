package cartwheel.structs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import mpi.Count;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;
import mpi.Version;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Test;

class CountAndVersionTest {
  @Test
  void countsCompareAndHashByValue() {
    Count count = new Count(1);
    count.setCount(1L << 40);
    assertEquals(1L << 40, count.getCount());
    assertEquals(new Count(1L << 40), count);
    assertEquals(new Count(1L << 40).hashCode(), count.hashCode());
    assertNotEquals(new Count(0), count);
    assertEquals(0, count.compareTo(new Count(1L << 40)));
    assertTrue(count.compareTo(new Count(0)) > 0);
    assertTrue(new Count(Long.MIN_VALUE).compareTo(count) < 0);
    assertThrows(ClassCastException.class, () -> assertEquals(0, count.compareTo("1")));
    assertEquals("1099511627776", count.toString());
  }

  @MpiTest(ranks = 1)
  void aStatusCountsTheElementsReceived() throws MPIException {
    Status status =
        MPI.COMM_SELF.sendRecv(new int[3], 3, MPI.INT, 0, 0, new int[5], 5, MPI.INT, 0, 0);
    assertEquals(new Count(3), status.getElementsX(MPI.INT));
  }

  @MpiTest(ranks = 1)
  void theVersionIsAStandardFrom31On() {
    Version version = MPI.getVersion();
    assertEquals(version.getVersion() + "." + version.getSubVersion(), version.toString());
    assertTrue(version.toString().matches("3\\.1|[4-9]\\.\\d"), version::toString);
  }
}
