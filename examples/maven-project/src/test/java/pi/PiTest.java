package pi;

import static org.junit.jupiter.api.Assertions.assertEquals;

import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;

class PiTest {
  @MpiTest(ranks = 3)
  void stripsNeedNotDivideEvenly() throws MPIException {
    assertEquals(Math.PI, Pi.estimate(MPI.COMM_WORLD, 1000), 1e-6);
  }
}
