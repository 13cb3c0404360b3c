package cartwheel.grid;

import static cartwheel.grid.Trials.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import mpi.MPI;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;
import mpi.junit.MpiTest;

/** Trades checkpoints with real NumPy, in both directions. */
class NumpyTest {
  /** NumPy's names for {@link Field#TYPES}. */
  private static final List<String> CODES = List.of("i1", "u2", "i2", "i4", "i8", "f4", "f8");

  /** The sizes of a grid, and then its values a cell. */
  private static final int[][] SHAPES = {{13, 1}, {7, 5, 1}, {3, 6, 5, 2}};

  private static Launch.Result numpy(String command, Path folder) {
    Path script = Project.root().resolve("tests/resources/grid/numpy_peer.py");
    return Tools.python(script.toString(), command, folder.toString());
  }

  private static Grid grid(int[] shape) throws Exception {
    return Grid.builder(Arrays.copyOf(shape, shape.length - 1)).build(MPI.COMM_WORLD);
  }

  @MpiTest(ranks = 4)
  void numpyReadsOurs() throws Exception {
    Random random = new Random(17);
    try (SharedFolder folder = new SharedFolder(MPI.COMM_WORLD)) {
      for (int[] shape : SHAPES) {
        try (Grid grid = grid(shape)) {
          Halo halo = grid.halo(1, Stencil.BOX, shape[grid.axes()]);
          for (String code : CODES) {
            Field field = Field.random(random, Field.TYPES.get(CODES.indexOf(code)), halo.length());
            halo.write(
                new Pattern(halo, 0).fill(field).data,
                folder.resolve(grid.axes() + "-" + code + ".npy"));
          }
        }
      }
      folder.once(() -> numpy("check", folder.path).assertPrinted("checked 21"));
    }
  }

  @MpiTest(ranks = 4)
  void weReadNumpysInEveryVersionByteOrderAndLayout() throws Exception {
    Random random = new Random(18);
    try (SharedFolder folder = new SharedFolder(MPI.COMM_WORLD)) {
      folder.once(() -> numpy("write", folder.path));
      int read = 0;
      for (int[] shape : SHAPES) {
        try (Grid grid = grid(shape)) {
          Halo halo = grid.halo(1, Stencil.BOX, shape[grid.axes()]);
          Pattern earlier = new Pattern(halo, 1);
          for (String name : SharedFolder.names(folder.path)) {
            if (name.startsWith(grid.axes() + "-")) {
              Class<?> type =
                  Field.TYPES.get(CODES.indexOf(name.substring(2, 4).replace("u1", "i1")));
              Field field = earlier.fill(Field.random(random, type, halo.length()));
              halo.read(field.data, folder.resolve(name));
              new Pattern(halo, 0).assertOwnedOver(earlier, field);
              read++;
            }
          }
        }
      }
      assertEquals(3 * 8 * 2 * 2, read);
      try (Grid grid = grid(SHAPES[0])) {
        Halo halo = grid.halo(0, Stencil.BOX);
        long[] field = new long[halo.length()];
        for (String name : List.of("records", "objects", "complex", "dates", "unsigned", "text")) {
          assertFails(
              MPI.ERR_TYPE, "of type", () -> halo.read(field, folder.resolve(name + ".npy")));
        }
        assertFails(MPI.ERR_DIMS, "shape ()", () -> halo.read(field, folder.resolve("scalar.npy")));
        assertFails(MPI.ERR_IO, ".npz", () -> halo.read(field, folder.resolve("archive.npz")));
      }
    }
  }
}
