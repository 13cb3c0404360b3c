package cartwheel.core.buffers;

import static cartwheel.core.fixtures.Ints.counting;
import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.next;
import static cartwheel.core.fixtures.World.rank;
import static mpi.MPI.BYTE;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.DOUBLE;
import static mpi.MPI.INT;
import static mpi.MPI.LONG;
import static mpi.MPI.SUM;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import java.util.Arrays;
import java.util.Map;
import mpi.Datatype;
import mpi.MPI;
import mpi.Request;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;

/** The overloads that take the count and the datatype from a buffer. */
@Tag("matrix")
class InferredTest {

  @MpiTest(ranks = 2)
  void aMessageIsTheWholeBufferAsItsOwnType() throws Exception {
    Map<Datatype, Object> arrays =
        Map.of(
            BYTE,
            new byte[3],
            MPI.BOOLEAN,
            new boolean[3],
            MPI.CHAR,
            new char[3],
            MPI.SHORT,
            new short[3],
            INT,
            MPI.slice(new int[5], 2),
            MPI.FLOAT,
            new float[3],
            LONG,
            MPI.newLongBuffer(3),
            DOUBLE,
            new double[3]);
    for (Map.Entry<Datatype, Object> entry : arrays.entrySet()) {
      Request send = COMM_SELF.iSend(entry.getValue(), 0, 0);
      assertEquals(3, COMM_SELF.recv(new byte[64], 0, 0).getCount(entry.getKey()));
      send.waitFor();
    }
    int[] received = filled(3, -1);
    Request receive = COMM_WORLD.iRecv(received, next(), 1);
    COMM_WORLD.send(ints(rank(), 5), next(), 1);
    assertEquals(2, receive.waitStatus().getCount(INT));
    assertArrayEquals(ints(next(), 5, -1), received);
    COMM_WORLD.sendRecv(ints(8), next(), 2, received, next(), 2);
    assertArrayEquals(ints(8, 5, -1), received);
  }

  @MpiTest(ranks = 2)
  void aCollectiveCountsByTheRanksOwnBlock() throws Exception {
    int me = rank();
    int[] all = new int[4];
    COMM_WORLD.allGather(ints(me, me + 5), all);
    assertArrayEquals(ints(0, 5, 1, 6), all);
    COMM_WORLD.allToAll(counting(10 * me, 4), all);
    assertArrayEquals(ints(2 * me, 2 * me + 1, 10 + 2 * me, 11 + 2 * me), all);
    COMM_WORLD.gather(ints(me, 7), me == 0 ? all : null, 0);
    COMM_WORLD.bcast(all, 0);
    assertArrayEquals(ints(0, 7, 1, 7), all);
    int[] own = new int[2];
    COMM_WORLD.scatter(me == 1 ? counting(0, 4) : null, own, 1);
    assertArrayEquals(counting(2 * me, 2), own);
    COMM_WORLD.iBcast(own, 1).waitFor();
    assertArrayEquals(ints(2, 3), own);
  }

  @MpiTest(ranks = 2)
  void aReductionCombinesEveryElement() throws Exception {
    double[] data = {0.5, 1};
    double[] result = new double[2];
    COMM_WORLD.allReduce(data, SUM);
    COMM_WORLD.iAllReduce(data, SUM).waitFor();
    COMM_WORLD.allReduce(data, result, SUM);
    assertArrayEquals(new double[] {4, 8}, result);
    COMM_WORLD.reduce(data, rank() == 0 ? result : null, MPI.PROD, 0);
    COMM_WORLD.reduce(data, SUM, 1);
    assertArrayEquals(
        rank() == 0 ? new double[] {4, 16} : new double[] {4, 8}, rank() == 0 ? result : data);
    int[] counts = {3, 4};
    COMM_WORLD.scan(counts, SUM);
    assertArrayEquals(rank() == 0 ? ints(3, 4) : ints(6, 8), counts);
    COMM_WORLD.exScan(counts, SUM);
    assertArrayEquals(ints(3, 4), counts);
  }

  @MpiTest(ranks = 2)
  void whatCannotBeCountedIsRefused() throws Exception {
    try (Checks checks = new Checks()) {
      for (Object bad : Arrays.asList(null, new int[2][2], "text", 5)) {
        checks.error(MPI.ERR_BUFFER, "Comm.send", () -> COMM_WORLD.send(bad, 0, 0));
        checks.error(MPI.ERR_BUFFER, "Comm.allReduce", () -> COMM_WORLD.allReduce(bad, SUM));
        checks.error(
            MPI.ERR_BUFFER, "Comm.allReduce", () -> COMM_WORLD.allReduce(bad, new byte[1], SUM));
        checks.error(MPI.ERR_BUFFER, "Comm.allToAll", () -> COMM_WORLD.allToAll(bad, new byte[2]));
      }
      checks.error(
          MPI.ERR_TYPE, "Comm.allReduce", () -> COMM_WORLD.allReduce(MPI.newByteBuffer(8), SUM));
      checks.error(
          MPI.ERR_TYPE, "Comm.allGather", () -> COMM_WORLD.allGather(new int[1], new float[2]));
      checks.error(
          MPI.ERR_BUFFER, "Comm.allGather", () -> COMM_WORLD.allGather(new int[2], new int[3]));
      checks.error(
          MPI.ERR_COUNT, "Comm.allToAll", () -> COMM_WORLD.allToAll(new int[3], new int[3]));
    }
    World.assertUsable(COMM_WORLD);
  }
}
