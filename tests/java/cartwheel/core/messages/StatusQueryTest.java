package cartwheel.core.messages;

import static mpi.MPI.COMM_SELF;
import static mpi.MPI.INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;

import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.junit.MpiTest;

class StatusQueryTest {
  @MpiTest(ranks = 1)
  void queriesOnManyRequestsEndNone() throws MPIException {
    int[] second = new int[1];
    Request[] requests = {
      COMM_SELF.iRecv(new int[1], 1, INT, 0, 5),
      MPI.REQUEST_NULL,
      COMM_SELF.iRecv(second, 1, INT, 0, 6)
    };
    assertNull(Request.getStatusAny(requests));
    assertEquals(0, Request.getStatusSome(requests).length);
    COMM_SELF.sSend(new int[] {9}, 1, INT, 0, 6);
    assertEquals(2, Request.getStatusAny(requests).getIndex());
    assertEquals(6, Request.getStatusSome(requests)[0].getTag());
    assertEquals(9, second[0]);
    assertNull(Request.getStatusAll(requests));
    COMM_SELF.sSend(new int[1], 1, INT, 0, 5);
    assertEquals(5, Request.getStatusAll(requests)[0].getTag());
    assertFalse(requests[0].isNull() || requests[2].isNull());
    assertArrayEquals(new int[] {0, 2}, Request.testSome(requests));
    assertNull(Request.getStatusSome(requests));
    assertEquals(MPI.UNDEFINED, Request.getStatusAny(requests).getIndex());
  }
}
