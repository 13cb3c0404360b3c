package mpi.internal.face;

import static mpi.internal.Constants.ERR_TAG;

import mpi.internal.Constants;
import mpi.internal.Failures;

/** This spelling's tags may be negative. Those take the last quarter of MPI's range. */
public final class Tags {
  public static final int ANY = -2;

  private static int largestOfMpi;
  private static int largest;

  private Tags() {}

  static void setRange(int upperBound) {
    largestOfMpi = upperBound;
    largest = upperBound - upperBound / 4;
  }

  public static int largest() {
    return largest;
  }

  public static int ofSend(int tag) {
    if (tag >= 0 && tag <= largest) {
      return tag;
    }
    int smallest = largest - largestOfMpi;
    if (tag == ANY) {
      throw Failures.raise(ERR_TAG, "tag -2 is MPI.ANY_TAG, which only a receive may have");
    }
    if (tag < smallest || tag > largest) {
      throw Failures.raise(
          ERR_TAG, "tag " + tag + " is not in the range " + smallest + " to " + largest);
    }
    return largestOfMpi + (tag + 1);
  }

  public static int ofReceive(int tag) {
    return tag == ANY ? Constants.ANY_TAG : ofSend(tag);
  }

  public static int fromMpi(int tag) {
    return tag < 0 ? ANY : tag <= largest ? tag : tag - largestOfMpi - 1;
  }
}
