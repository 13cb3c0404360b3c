package mpi.objects;

import java.util.function.BinaryOperator;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/**
 * One rank's steps in one call. A step that fails does not throw: the fault is kept, later steps
 * skip their work and pass it on, and {@link #finish} throws once every message has moved.
 *
 * <p>Errors count as faults too, since a long linked list overflows the serializer's stack and a
 * large value exhausts the heap.
 */
final class Call {
  /** Keeps a fault small enough to be sent eagerly. */
  private static final int LONGEST_TEXT = 1000;

  final Ranks comm;
  final int rank;
  private final Codec codec;
  private final long stamp;
  private @Nullable Packet fault;
  private @Nullable Throwable cause;
  private boolean atFault;

  /** Packets whose stamp differs from this one belong to some other call. */
  Call(Ranks comm, int rank, Codec codec, long stamp) {
    this.comm = comm;
    this.rank = rank;
    this.codec = codec;
    this.stamp = stamp;
  }

  /** Records that this rank is at fault, unless the call has failed already. */
  Packet fail(int errorClass, String what, @Nullable Throwable thrown) {
    if (fault == null) {
      String text = "rank " + rank + " " + what + (thrown == null ? "" : ": " + thrown);
      fault =
          Packet.ofFault(
              stamp, errorClass, text.substring(0, Math.min(text.length(), LONGEST_TEXT)));
      cause = thrown;
      atFault = true;
    }
    return fault;
  }

  /** Returns the call's fault if it has one, and otherwise the packet. */
  Packet faultOr(Packet packet) {
    return fault != null ? fault : packet;
  }

  Packet encode(@Nullable Object value) {
    if (fault != null) {
      return fault;
    }
    try {
      return Packet.ofValue(stamp, value, codec);
    } catch (Throwable thrown) {
      String type = value == null ? "null" : "a " + value.getClass().getTypeName();
      return fail(Constants.ERR_TYPE, "could not serialize " + type, thrown);
    }
  }

  /** Returns the value that came from {@code origin}, or null once the call has failed. */
  @Nullable Object decode(Packet packet, int origin) {
    if (fault == null && packet.isFault()) {
      fault = packet;
    }
    try {
      return fault == null ? packet.value(codec) : null;
    } catch (Throwable thrown) {
      fail(Constants.ERR_TYPE, "could not deserialize the value of rank " + origin, thrown);
      return null;
    }
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // Both are Ts, and null only if a T can be.
  <T extends @Nullable Object> @Nullable Object combine(
      BinaryOperator<T> operator, @Nullable Object left, @Nullable Object right) {
    try {
      return fault == null ? operator.apply((T) left, (T) right) : null;
    } catch (Throwable thrown) {
      fail(Constants.ERR_OP, "failed in the operator", thrown);
      return null;
    }
  }

  void send(Packet packet, int dest, int tag) throws MPIException {
    Wire.send(comm, packet, dest, tag);
  }

  Packet receive(int source, int tag) throws MPIException {
    return receive(new Wire.Arrival(comm, source, tag));
  }

  /** Takes a probed message. A matched probe keeps other threads from taking it first. */
  Packet receive(Wire.Arrival message) throws MPIException {
    int length = message.length;
    byte[] bytes;
    try {
      bytes = new byte[length];
    } catch (OutOfMemoryError thrown) {
      message.discard();
      String what = "has no room for " + length + " bytes from rank " + message.source;
      return fail(Constants.ERR_NO_MEM, what, thrown);
    }
    message.receive(bytes);
    return accept(new Packet(bytes, length), message.source);
  }

  /** Refuses a packet of another call, which would otherwise pass as this call's result. */
  Packet accept(Packet packet, int source) {
    if (packet.stamp() == stamp) {
      return packet;
    }
    String rule = "all ranks must make the same calls in the same order, with the same root";
    return fail(
        Constants.ERR_OTHER, "is not in the same call as rank " + source + "; " + rule, null);
  }

  /** Throws if this rank is at fault, or if another is and this one needs the result. */
  void finish(boolean needsResult) throws MPIException {
    if (fault != null && (atFault || needsResult)) {
      throw cause == null
          ? Errors.of(fault.errorClass(), fault.faultText())
          : Errors.of(fault.errorClass(), fault.faultText(), cause);
    }
  }
}
