package mpi;

/** The modes of a send; see {@code raw/point/mod.rs}. */
final class Modes {
  static final int STANDARD = 0;
  static final int BUFFERED = 1;
  static final int SYNCHRONOUS = 2;
  static final int READY = 3;

  private Modes() {}
}
