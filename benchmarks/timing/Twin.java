/**
 * The C twin of a benchmark, loaded into this JVM from the library that the property "twin" names.
 * Taking turns batch by batch, both meet the same cores and the same load on the machine.
 */
final class Twin {
  static final boolean IS_LOADED = load(System.getProperty("twin", ""));

  private Twin() {}

  private static boolean load(String library) {
    if (!library.isEmpty()) {
      System.load(library);
    }
    return !library.isEmpty();
  }

  /** Runs the twin's next batch, which must be of this case, and returns nanoseconds a call. */
  static native double batch(String name);
}
