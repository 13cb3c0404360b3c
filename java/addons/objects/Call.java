package mpi.objects;

import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import mpi.MPI;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.Job;
import mpi.internal.support.Errors;
import mpi.internal.transport.Arrival;
import mpi.internal.transport.Packet;
import mpi.internal.transport.Transfer;
import mpi.internal.transport.Wire;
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

  final Members members;
  final int rank;
  final int size;
  final int peers;
  private final Codec codec;
  private final long stamp;
  private @Nullable Packet fault;
  private @Nullable Throwable cause;
  private boolean atFault;

  /** Packets whose stamp differs from this one belong to some other call. */
  Call(Members members, Codec codec, long stamp) {
    this.members = members;
    rank = members.rank;
    size = members.size;
    peers = members.peers;
    this.codec = codec;
    this.stamp = stamp;
  }

  /** Records that this rank is at fault, unless the call has failed already. */
  Packet fail(int errorClass, String what, @Nullable Throwable thrown) {
    if (fault == null) {
      // Both groups have a rank of this number.
      String which = members.isInter ? " (rank " + Job.rank() + " of its COMM_WORLD) " : " ";
      String text = "rank " + rank + which + what + (thrown == null ? "" : ": " + thrown);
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
      Packet packet = Packet.empty(stamp);
      if (codec instanceof SerializationCodec) {
        ((SerializationCodec) codec).pack(value, packet);
      } else {
        codec.encode(value, packet.stream);
      }
      return packet;
    } catch (Throwable thrown) {
      String type = value == null ? "null" : "a " + value.getClass().getTypeName();
      return fail(Constants.ERR_TYPE, "could not serialize " + type, thrown);
    }
  }

  /** Encodes all before any is sent, so that one bad value fails the call on every rank. */
  Packet[] encodeForEachPeer(@Nullable List<?> values) {
    Object[] all = values == null ? new Object[0] : values.toArray();
    if (all.length != peers) {
      String given = values == null ? "a null list" : all.length + " values";
      fail(Constants.ERR_ARG, "gave " + given + " for " + peers + " ranks", null);
    }
    Packet[] packets =
        Arrays.stream(Arrays.copyOf(all, peers)).map(this::encode).toArray(Packet[]::new);
    Arrays.setAll(packets, peer -> faultOr(packets[peer]));
    return packets;
  }

  /** Returns the value that came from {@code origin}, or null once the call has failed. */
  @Nullable Object decode(Packet packet, int origin) {
    if (fault == null && packet.isFault()) {
      fault = packet;
    }
    if (fault != null) {
      return null;
    }
    try {
      return codec instanceof SerializationCodec
          ? ((SerializationCodec) codec).unpack(packet)
          : codec.decode(packet.content());
    } catch (Throwable thrown) {
      fail(Constants.ERR_TYPE, "could not deserialize the value of rank " + origin, thrown);
      return null;
    }
  }

  /** Decodes what the program's own receive has got. */
  @SuppressWarnings({"unchecked", "NullAway"}) // The value is null only if null was sent.
  <T extends @Nullable Object> Received<T> open(Arrival arrival) {
    Object value = arrival.source == MPI.PROC_NULL ? null : decode(accept(arrival), arrival.source);
    return new Received<T>((T) value, arrival.source, arrival.tag);
  }

  void require(BinaryOperator<?> operator) {
    if (operator == null) {
      fail(Constants.ERR_OP, "gave a null operator", null);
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

  boolean isSelf(int peer) {
    return peer == rank && !members.isInter;
  }

  /** Sends within the caller's own group. */
  void send(Packet packet, int dest) throws MPIException {
    members.toGroup.hand(packet, dest);
  }

  Packet receive(int source) throws MPIException {
    return accept(members.toGroup.receive(source, Wire.TAG));
  }

  void sendToPeer(Packet packet, int dest) throws MPIException {
    members.toPeers.hand(packet, dest);
  }

  Transfer startSendToPeer(Packet packet, int dest) throws MPIException {
    return members.toPeers.startSend(packet, dest, Wire.TAG);
  }

  Packet receiveFromPeer(int source) throws MPIException {
    return accept(members.toPeers.receive(source, Wire.TAG));
  }

  /** Sends to a peer and receives from one. From {@code PROC_NULL} it returns the packet sent. */
  Packet exchange(Packet packet, int dest, int source) throws MPIException {
    if (source == MPI.PROC_NULL) {
      if (dest != MPI.PROC_NULL) {
        sendToPeer(packet, dest);
      }
      return packet;
    }
    Transfer sending = dest == MPI.PROC_NULL ? null : startSendToPeer(packet, dest);
    Packet received = receiveFromPeer(source);
    if (sending != null) {
      sending.advance(true);
    }
    return received;
  }

  private Packet accept(Arrival arrival) {
    OutOfMemoryError noRoom = arrival.packet.noRoom;
    return noRoom == null
        ? accept(arrival.packet, arrival.source)
        : fail(Constants.ERR_NO_MEM, "has no room for the value of rank " + arrival.source, noRoom);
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
