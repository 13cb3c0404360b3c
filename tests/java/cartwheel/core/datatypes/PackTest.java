package cartwheel.core.datatypes;

import static cartwheel.core.fixtures.Ints.ints;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.core.fixtures.Sweep;
import cartwheel.testing.Checks;
import java.util.Arrays;
import mpi.MPI;
import mpi.junit.MpiTest;

/** Packing into and out of byte arrays. */
class PackTest {
  @MpiTest(ranks = 1)
  void whatIsPackedUnpacksAndTravelsAsItsOwnType() throws Exception {
    Sweep.allTypes(
        c -> {
          int bytes = c.count * c.shape.size;
          assertTrue(COMM_WORLD.packSize(c.count, c.type) >= bytes);
          byte[] packed = new byte[3 + 2 * bytes];
          int middle = COMM_WORLD.pack(c.memory().fill(1).buffer, c.count, c.type, packed, 3);
          assertEquals(3 + bytes, middle);
          assertEquals(
              packed.length,
              COMM_WORLD.pack(c.memory().fill(2).buffer, c.count, c.type, packed, middle));
          assertArrayEquals(new byte[3], Arrays.copyOf(packed, 3));

          assertEquals(
              packed.length,
              COMM_WORLD.unpack(packed, middle, c.memory().expect(2).buffer, c.count, c.type));
          COMM_WORLD.sendRecv(
              MPI.slice(packed, 3),
              bytes,
              MPI.PACKED,
              0,
              0,
              c.memory().expect(1).buffer,
              c.count,
              c.type,
              0,
              0);
        });
  }

  @MpiTest(ranks = 1)
  void dataThatDoesNotFitIsRefusedWhole() {
    byte[] packed = new byte[8];
    int[] data = {-1, -1};
    try (Checks checks = new Checks()) {
      for (int position : ints(1, 4, 8)) {
        checks.error(
            MPI.ERR_TRUNCATE,
            "Comm.pack",
            () -> COMM_WORLD.pack(data, 2, MPI.INT, packed, position));
        checks.error(
            MPI.ERR_TRUNCATE,
            "Comm.unpack",
            () -> COMM_WORLD.unpack(packed, position, data, 2, MPI.INT));
      }
      for (int position : ints(-1, 9, Integer.MAX_VALUE)) {
        checks.error(
            MPI.ERR_ARG,
            "Comm.pack",
            () -> COMM_WORLD.pack(data, 1, MPI.INT, packed, position),
            "position");
        checks.error(
            MPI.ERR_ARG,
            "Comm.unpack",
            () -> COMM_WORLD.unpack(packed, position, data, 1, MPI.INT),
            "position");
      }
      checks.error(MPI.ERR_BUFFER, "Comm.pack", () -> COMM_WORLD.pack(data, 1, MPI.INT, null, 0));
      checks.error(
          MPI.ERR_BUFFER, "Comm.unpack", () -> COMM_WORLD.unpack(null, 0, data, 1, MPI.INT));
      checks.error(MPI.ERR_COUNT, "Comm.packSize", () -> COMM_WORLD.packSize(-1, MPI.INT));
    }
    assertArrayEquals(new byte[8], packed);
    assertArrayEquals(ints(-1, -1), data);
  }
}
