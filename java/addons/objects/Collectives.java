package mpi.objects;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BinaryOperator;
import mpi.MPIException;
import mpi.internal.transport.Packet;
import org.jspecify.annotations.Nullable;

/**
 * The collectives within one group that have a root or a tree. Every message moves even after a
 * fault.
 */
final class Collectives {
  /** Bounds allGather's scratch array, so the values together may exceed what an array holds. */
  private static final int BATCH_BYTES = 4 << 20;

  private Collectives() {}

  static @Nullable Object bcast(Call call, KnomialTree tree, @Nullable Object value)
      throws MPIException {
    Packet packet = call.rank == tree.root() ? call.encode(value) : null;
    return call.decode(spread(call, tree, packet), tree.root());
  }

  /** Returns the combined value of this rank's subtree, after passing it to the parent. */
  static <T extends @Nullable Object> @Nullable Object reduce(
      Call call, KnomialTree tree, T value, BinaryOperator<T> operator) throws MPIException {
    call.require(operator);
    Packet own = call.encode(value);
    OptionalInt parent = tree.parent(call.rank);
    if (parent.isPresent() && tree.children(call.rank).length == 0) {
      call.send(own, parent.getAsInt());
      return null;
    }
    // A copy, so an operator may change its arguments without touching the caller's value.
    Object subtree = call.decode(own, call.rank);
    for (int level = 0; level < tree.levels(); level++) {
      Object below = subtree;
      int[] members = tree.meeting(call.rank, level);
      for (int i = 0; i < members.length; i++) {
        int member = members[i];
        Object next = member == call.rank ? below : call.decode(call.receive(member), member);
        subtree = i == 0 ? next : call.combine(operator, subtree, next);
      }
    }
    if (parent.isPresent()) {
      call.send(call.encode(subtree), parent.getAsInt());
    }
    return subtree;
  }

  static List<@Nullable Object> gather(Call call, KnomialTree tree, @Nullable Object value)
      throws MPIException {
    Packet own = call.encode(value);
    List<@Nullable Object> values = new ArrayList<>();
    if (call.rank != tree.root()) {
      call.send(own, tree.root());
      return values;
    }
    for (int source = 0; source < tree.size(); source++) {
      values.add(call.decode(source == call.rank ? own : call.receive(source), source));
    }
    return values;
  }

  static @Nullable Object scatter(Call call, KnomialTree tree, @Nullable List<?> values)
      throws MPIException {
    if (call.rank != tree.root()) {
      return call.decode(call.receive(tree.root()), tree.root());
    }
    Packet[] packets = call.encodeForEachPeer(values);
    for (int dest = 0; dest < tree.size(); dest++) {
      if (dest != call.rank) {
        call.send(packets[dest], dest);
      }
    }
    return call.decode(packets[call.rank], call.rank);
  }

  static List<@Nullable Object> allGather(Call call, KnomialTree tree, @Nullable Object value)
      throws MPIException {
    Packet own = call.encode(value);
    int[] lengths = call.members.group.allGather(own.flatLength());
    List<@Nullable Object> values = new ArrayList<>(lengths.length);
    while (values.size() < lengths.length) {
      int next = values.size();
      if (lengths[next] >= 0) {
        gatherBatch(call, own, lengths, values);
      } else {
        KnomialTree fromNext = KnomialTree.of(tree.size(), tree.radix(), next);
        values.add(call.decode(spread(call, fromNext, next == call.rank ? own : null), next));
      }
    }
    return values;
  }

  /** Appends the values of as many further ranks as fit in one batch. */
  private static void gatherBatch(
      Call call, Packet own, int[] lengths, List<@Nullable Object> values) throws MPIException {
    int[] counts = new int[lengths.length];
    int[] starts = new int[lengths.length];
    int end = values.size();
    int total = 0;
    for (;
        end < lengths.length && lengths[end] >= 0 && lengths[end] <= BATCH_BYTES - total;
        end++) {
      counts[end] = lengths[end];
      starts[end] = total;
      total += lengths[end];
    }
    byte[] batch = new byte[total];
    call.members.group.allGatherv(own.flatBytes(), batch, counts, starts);
    for (int source = values.size(); source < end; source++) {
      byte[] bytes = Arrays.copyOfRange(batch, starts[source], starts[source] + counts[source]);
      values.add(call.decode(call.accept(Packet.ofFlat(bytes, bytes.length), source), source));
    }
  }

  /** Passes the root's packet, which is null elsewhere, down the tree without decoding it. */
  static Packet spread(Call call, KnomialTree tree, @Nullable Packet rootPacket)
      throws MPIException {
    Packet packet =
        rootPacket != null ? rootPacket : call.receive(tree.parent(call.rank).getAsInt());
    int[] children = tree.children(call.rank);
    // The highest levels go first: they have the most ranks below them.
    for (int i = children.length - 1; i >= 0; i--) {
      call.send(packet, children[i]);
    }
    return packet;
  }
}
