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

  /** In each time step, a cell becomes the mean of itself and its four neighbours. */
  static double mean(double up, double left, double cell, double right, double down) {
    return 0.2 * (up + left + cell + right + down);
  }
}
