/** The physics: a square plate with a hot wheel branded on it, whose edges are held at 0. */
final class Plate {
  private Plate() {}

  /** The starting temperature of a cell of the whole plate. */
  static double initial(int row, int column, int size) {
    // Thousandths of the plate's width from its centre.
    long y = (2L * row + 1 - size) * 500 / size;
    long x = (2L * column + 1 - size) * 500 / size;
    long squared = x * x + y * y;
    boolean hub = squared < 70 * 70;
    boolean rim = squared > 350 * 350;
    boolean spoke =
        Math.abs(x) < 12 || Math.abs(y) < 12 || Math.abs(Math.abs(x) - Math.abs(y)) < 17;
    boolean wheel = squared < 400 * 400 && (hub || rim || spoke);
    return wheel ? (2400 + x - 2 * y) / 4.0 : 20;
  }

  /**
   * Takes one time step on a block of cells, stored row by row inside a border one cell wide. Each
   * cell becomes the mean of itself and its four neighbours.
   */
  static void step(double[] now, double[] next, int rows, int columns) {
    int width = columns + 2;
    for (int row = 1; row <= rows; row++) {
      int first = row * width + 1;
      for (int i = first; i < first + columns; i++) {
        next[i] = 0.2 * (now[i - width] + now[i - 1] + now[i] + now[i + 1] + now[i + width]);
      }
    }
  }
}
