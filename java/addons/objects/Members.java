package mpi.objects;

import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import mpi.internal.transport.Wire;

/**
 * The ranks of an {@link ObjectComm}, and the private communicators that join them. A rank's peers
 * are those that it can name: the other group of an intercommunicator, and otherwise its own.
 */
final class Members {
  final int rank;
  final int size;
  final int peers;
  final boolean isInter;

  /** The caller's own group. */
  final Ranks group;

  /** For the program's sends. */
  final Wire messages;

  // For collectives.
  final Wire toPeers;
  final Wire toGroup;

  // Two, so that a receive with ANY_TAG cannot take a collective's message, or a slice.
  private final Ranks tagged;
  private final Ranks internal;

  private Members(Ranks tagged, Ranks internal, Ranks group) throws MPIException {
    this.tagged = tagged;
    this.internal = internal;
    this.group = group;
    rank = group.getRank();
    size = group.getSize();
    isInter = internal.isInter();
    peers = isInter ? internal.getRemoteSize() : size;
    messages = Wire.on(tagged, internal);
    toPeers = Wire.on(internal, internal);
    toGroup = Wire.on(group, group);
  }

  /** Collective. Throws on all ranks unless all have a codec and the same good radix. */
  static Members join(Ranks comm, int radix, boolean hasCodec) throws MPIException {
    Ranks internal = comm.dupThatThrows();
    boolean isInter = internal.isInter();
    Ranks all = isInter ? internal.merged() : internal;
    try {
      checkTogether(all, radix, hasCodec, isInter ? " of the two groups together" : "");
      Ranks group = isInter ? all.part(all.getRank() - internal.getRank()) : internal;
      return new Members(internal.dup(), internal, group);
    } catch (MPIException e) {
      internal.free();
      throw e;
    } finally {
      if (isInter) {
        all.free();
      }
    }
  }

  private static void checkTogether(Ranks comm, int radix, boolean hasCodec, String among)
      throws MPIException {
    int[] all = comm.allGather(radix, hasCodec ? 1 : 0);
    for (int rank = 0; 2 * rank < all.length; rank++) {
      int given = all[2 * rank];
      if (given < 2 || given != all[0]) {
        String why = given < 2 ? "the least is 2" : "rank 0 gave " + all[0];
        throw Errors.of(
            Constants.ERR_ARG, "rank " + rank + among + " gave radix " + given + ", but " + why);
      }
      if (all[2 * rank + 1] == 0) {
        throw Errors.of(Constants.ERR_ARG, "rank " + rank + among + " gave a null codec");
      }
    }
  }

  boolean isClosed() {
    return tagged.isNull();
  }

  void close() throws MPIException {
    try {
      messages.drain();
      toPeers.drain();
      tagged.free();
    } finally {
      internal.free();
      group.free();
    }
  }
}
