package mpi.tasks;

/** What rank 0 tells a worker. It is the stamp of the packet, which holds values. */
final class Order {
  /** Holds a {@code Callable}. */
  static final long CALL = 1;

  /** Holds a {@code Runnable}. */
  static final long RUN = 2;

  /** Holds a shared {@link Mapper}, the nanoseconds planned for it, and then its inputs. */
  static final long MAP = 3;

  /** Holds the name of a {@link Shared}, and its value. */
  static final long DEFINE = 4;

  /** Holds the name of a {@link Shared}. */
  static final long FORGET = 5;

  /** Holds nothing, or the stack trace of the body's failure. */
  static final long STOP = 6;

  private Order() {}
}
