package mpi;

/** The bits that say which form of a collective a native runs; see {@code bridge/collective.rs}. */
final class Forms {
  static final int PLAIN = 0;
  static final int LATER = 1;
  static final int IN_PLACE = 2;
  static final int NEIGHBORS = 4;
  static final int ROOT_ONLY = 8;
  static final int NOT_ROOT = 16;

  private Forms() {}
}
