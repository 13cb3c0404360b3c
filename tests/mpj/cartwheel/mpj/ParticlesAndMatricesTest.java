package cartwheel.mpj;

import static cartwheel.mpj.World.RANKS;
import static cartwheel.mpj.World.WORLD;
import static cartwheel.mpj.World.assertMistake;
import static cartwheel.mpj.World.next;
import static cartwheel.mpj.World.rank;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import mpi.MPI;
import mpi.grid.Grid;
import mpi.grid.ParticleField;
import mpi.grid.Particles;
import mpi.junit.MpiTest;
import mpi.mesh.SparseMatrix;
import mpi.mesh.SparseMatrix.Spread;
import org.junit.jupiter.api.io.TempDir;

/** Their own tests are in the other spelling. Here an MPIException is unchecked. */
class ParticlesAndMatricesTest {
  @MpiTest(ranks = RANKS)
  void particles(@TempDir Path own) {
    String[] file = {own.resolve("particles.npy").toString()};
    WORLD.Bcast(file, 0, 1, MPI.OBJECT, 0);
    ParticleField<int[]> copies = ParticleField.of("copies", int[].class);
    try (Grid grid = Grid.builder(RANKS).periodic(true).build(WORLD)) {
      Particles particles = grid.particles().cutoff(0.75).fields(copies).build();
      particles.add(next(), rank() + 1.5);
      particles.get(copies)[0] = 1;
      particles.migrate();
      particles.exchangeGhosts();
      particles.accumulate(copies);
      particles.write(file[0]);
      particles.add(9, rank() == 1 ? Double.NaN : 0);
      assertMistake("Particles.migrate", particles::migrate, "NaN");
      particles.read(file[0]);
      assertArrayEquals(
          new long[] {1, rank(), 3},
          new long[] {particles.count(), particles.ids()[0], particles.get(copies)[0]});
    }
  }

  @MpiTest(ranks = RANKS)
  void sparseMatrix(@TempDir Path own) throws IOException {
    String text = "%%MatrixMarket matrix coordinate real symmetric\n4 4 2\n3 1 2\n4 2 2\n";
    Path file = Files.writeString(own.resolve("some.mtx"), text);
    try (SparseMatrix matrix = SparseMatrix.read(WORLD, file, Spread.METIS)) {
      double[] y = new double[1];
      matrix.multiply(new double[] {matrix.ownedColumns()[0]}, y);
      assertEquals(2 * (matrix.ownedRows()[0] ^ 2), y[0]);
      assertEquals(56, matrix.dot(y, y));
    }
    Files.writeString(file, text + "1 1 1\n");
    assertMistake(
        "SparseMatrix.read", () -> SparseMatrix.read(WORLD, file, Spread.BLOCKS), "line 5");
  }
}
