package mpi;

import static cartwheel.core.fixtures.Ints.contents;
import static cartwheel.core.fixtures.Ints.direct;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static mpi.MPI.COMM_WORLD;
import static mpi.internal.bridge.Codes.Form.BLOCKING;
import static mpi.internal.bridge.Codes.Form.PERSISTENT;
import static mpi.internal.bridge.Codes.SendMode.STANDARD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.IntBuffer;
import mpi.internal.natives.CollectiveNatives;
import mpi.internal.natives.PointNatives;
import mpi.junit.MpiTest;

/** What the core offers to any spelling of the API, beyond what package {@code mpi} asks of it. */
class EngineTest {
  private static void send(Object buffer, int offset, long count, int dest) {
    PointNatives.send(
        COMM_WORLD.handle, buffer, offset, count, MPI.INT.handle, dest, 0, STANDARD, BLOCKING);
  }

  private static void recv(Object buffer, int offset, long count) {
    PointNatives.recv(COMM_WORLD.handle, buffer, offset, count, MPI.INT.handle, 0, 0, BLOCKING);
  }

  @MpiTest(ranks = 2)
  void aBufferHasAnOffset() throws MPIException {
    if (rank() == 0) {
      send(ints(1, 2, 3, 4), 2, 2, 1);
      send(direct(5, 6, 7), 2, 1, 1);
    } else {
      IntBuffer buffer = direct(0, 0, 0, 0);
      recv(buffer, 1, 2);
      assertArrayEquals(ints(0, 3, 4, 0), contents(buffer));
      int[] array = new int[3];
      recv(array, 1, 1);
      assertArrayEquals(ints(0, 7, 0), array);
    }
  }

  @MpiTest(ranks = 2)
  void offsetsAndLongCountsAreChecked() {
    assertRefused(MPI.ERR_BUFFER, 3, 2);
    assertRefused(MPI.ERR_BUFFER, -1, 1);
    assertRefused(MPI.ERR_BUFFER, 0, (1L << 32) + 1);
    assertRefused(MPI.ERR_COUNT, 0, -(1L << 32) + 1);
  }

  private static void assertRefused(int errorClass, int offset, long count) {
    MPIException thrown =
        assertThrows(MPIException.class, () -> send(new int[4], offset, count, MPI.PROC_NULL));
    assertEquals(errorClass, thrown.getErrorClass(), thrown.getMessage());
  }

  @MpiTest(ranks = 2)
  void aPersistentCollectiveReadsItsBufferAtEachStart() throws MPIException {
    int[] value = new int[1];
    long number =
        CollectiveNatives.bcast(COMM_WORLD.handle, value, 0, 1, MPI.INT.handle, 1, PERSISTENT);
    try (Prequest bcast = new Prequest(number)) {
      for (int round = 1; round <= 3; round++) {
        value[0] = round * rank();
        bcast.start();
        bcast.waitFor();
        assertEquals(round, value[0]);
      }
    }
  }
}
