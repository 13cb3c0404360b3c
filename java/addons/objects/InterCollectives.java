package mpi.objects;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import mpi.MPIException;
import mpi.internal.transport.Packet;
import org.jspecify.annotations.Nullable;

/**
 * The collectives between two groups. Each tree spans the caller's own group, from its rank 0. A
 * root is {@link ObjectComm#ROOT} on the root, and its rank in the other group.
 */
final class InterCollectives {
  private InterCollectives() {}

  static @Nullable Object bcast(Call call, KnomialTree tree, @Nullable Object value, int root)
      throws MPIException {
    if (root == ObjectComm.ROOT) {
      Packet packet = call.encode(value);
      call.sendToPeer(packet, 0);
      return call.decode(packet, call.rank);
    }
    Packet packet = call.rank == 0 ? call.receiveFromPeer(root) : null;
    return call.decode(Collectives.spread(call, tree, packet), root);
  }

  static List<@Nullable Object> gather(Call call, @Nullable Object value, int root)
      throws MPIException {
    List<@Nullable Object> values = new ArrayList<>();
    if (root != ObjectComm.ROOT) {
      call.sendToPeer(call.encode(value), root);
      return values;
    }
    for (int source = 0; source < call.peers; source++) {
      values.add(call.decode(call.receiveFromPeer(source), source));
    }
    return values;
  }

  static @Nullable Object scatter(Call call, @Nullable List<?> values, int root)
      throws MPIException {
    if (root != ObjectComm.ROOT) {
      return call.decode(call.receiveFromPeer(root), root);
    }
    Packet[] packets = call.encodeForEachPeer(values);
    for (int dest = 0; dest < packets.length; dest++) {
      call.sendToPeer(packets[dest], dest);
    }
    return null;
  }

  static <T extends @Nullable Object> @Nullable Object reduce(
      Call call, KnomialTree tree, T value, BinaryOperator<T> operator, int root)
      throws MPIException {
    if (root == ObjectComm.ROOT) {
      return call.decode(call.receiveFromPeer(0), 0);
    }
    Object combined = Collectives.reduce(call, tree, value, operator);
    if (call.rank == 0) {
      call.sendToPeer(call.encode(combined), root);
    }
    return null;
  }

  static <T extends @Nullable Object> @Nullable Object allReduce(
      Call call, KnomialTree tree, T value, BinaryOperator<T> operator) throws MPIException {
    Object combined = Collectives.reduce(call, tree, value, operator);
    Packet theirs =
        call.rank == 0 ? call.faultOr(call.exchange(call.encode(combined), 0, 0)) : null;
    return call.decode(Collectives.spread(call, tree, theirs), 0);
  }
}
