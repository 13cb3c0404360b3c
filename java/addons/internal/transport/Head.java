package mpi.internal.transport;

import java.nio.ByteBuffer;

/**
 * The message that announces a large packet, under the program's tag. The packet follows in slices
 * on a private communicator, under a tag of its own.
 */
final class Head {
  /** In place of a packet's error class. */
  private static final int ANNOUNCES = -1;

  private static final int BYTES = Packet.HEADER + 4 * Integer.BYTES;

  /** The receiver's word that it is ready for all slices. */
  static final byte[] ANSWER = {};

  final long stamp;
  final int sliceTag;
  final int slices;
  final int tableLength;
  final boolean wantsAnswer;

  Head(long stamp, int sliceTag, int slices, int tableLength, boolean wantsAnswer) {
    this.stamp = stamp;
    this.sliceTag = sliceTag;
    this.slices = slices;
    this.tableLength = tableLength;
    this.wantsAnswer = wantsAnswer;
  }

  /** Whether a message is a head, and not a small packet. */
  static boolean isOne(byte[] message) {
    return ByteBuffer.wrap(message).getInt(Long.BYTES) == ANNOUNCES;
  }

  static Head of(byte[] message) {
    ByteBuffer in = ByteBuffer.wrap(message).position(Packet.HEADER);
    return new Head(in.getLong(0), in.getInt(), in.getInt(), in.getInt(), in.getInt() != 0);
  }

  byte[] toBytes() {
    ByteBuffer out = ByteBuffer.allocate(BYTES).putLong(stamp).putInt(ANNOUNCES);
    return out.putInt(sliceTag)
        .putInt(slices)
        .putInt(tableLength)
        .putInt(wantsAnswer ? 1 : 0)
        .array();
  }

  int answerTag() {
    return sliceTag + 1;
  }
}
