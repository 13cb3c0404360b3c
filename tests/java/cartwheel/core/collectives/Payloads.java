package cartwheel.core.collectives;

import cartwheel.core.fixtures.Memory;
import java.util.Collections;
import java.util.function.IntUnaryOperator;
import mpi.Datatype;

/** Numbers the payloads of a collective so that a misplaced block shows. */
final class Payloads {
  private Payloads() {}

  static int between(int from, int to) {
    return 16 * from + to;
  }

  /** What a rank sends, by destination. */
  static IntUnaryOperator sentBy(int rank) {
    return to -> between(rank, to);
  }

  /** What a rank receives, by source. */
  static IntUnaryOperator receivedBy(int rank) {
    return from -> between(from, rank);
  }

  /** A rank's own block, with the others left blank. */
  static IntUnaryOperator only(int rank) {
    return block -> block == rank ? rank : Memory.NOTHING;
  }

  /** A datatype for each block of a w collective. */
  static Datatype[] types(int blocks, Datatype type) {
    return Collections.nCopies(blocks, type).toArray(new Datatype[0]);
  }
}
