/** The cells of the plate that belong to one rank. */
final class Block {
  final int firstRow;
  final int firstColumn;
  final int rows;
  final int columns;

  /** The block at {@code coords} in a grid of {@code dims} ranks. */
  Block(int size, int[] dims, int[] coords) {
    firstRow = start(size, dims[0], coords[0]);
    firstColumn = start(size, dims[1], coords[1]);
    rows = start(size, dims[0], coords[0] + 1) - firstRow;
    columns = start(size, dims[1], coords[1] + 1) - firstColumn;
  }

  /** When the parts do not divide the size, the first ones are a cell longer. */
  private static int start(int size, int parts, int part) {
    return part * (size / parts) + Math.min(part, size % parts);
  }
}
