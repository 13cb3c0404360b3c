package ring;

import static org.junit.jupiter.api.Assertions.assertEquals;

import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;

class RingTest {
  @MpiTest(ranks = 3)
  void eachRankHearsFromThePreviousOne() throws MPIException {
    int rank = MPI.COMM_WORLD.getRank();
    assertEquals((rank + 2) % 3, Ring.pass(MPI.COMM_WORLD, rank));
  }
}
