/** A fingerprint of a field, which depends on every bit of it and on the order of its cells. */
final class Checksum {
  private Checksum() {}

  /** The 64-bit FNV-1a hash of the cells' bytes, low byte first, in hexadecimal. */
  static String of(double[] field) {
    long hash = 0xcbf29ce484222325L;
    for (double cell : field) {
      long bits = Double.doubleToLongBits(cell);
      for (int shift = 0; shift < 64; shift += 8) {
        hash = (hash ^ ((bits >>> shift) & 0xff)) * 0x100000001b3L;
      }
    }
    return String.format("%016x", hash);
  }
}
