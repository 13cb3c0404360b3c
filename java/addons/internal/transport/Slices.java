package mpi.internal.transport;

import static mpi.internal.bridge.Codes.SendMode.STANDARD;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import mpi.MPIException;
import mpi.internal.BaseType;
import mpi.internal.bridge.Buffers;
import mpi.internal.natives.CommNatives;
import mpi.internal.natives.EnvironmentNatives;

/**
 * A large packet as the messages that follow its {@link Head}, each straight from its array. {@link
 * Assembly} receives them.
 *
 * <p>The first part is a table: the number of the stream's chunks, and then the element and the
 * length of each further part. Those are the chunks, and then the packet's arrays.
 */
final class Slices {
  /** Bounds the native memory of a call that cannot use an array in place. */
  static final int SLICE_BYTES = 4 << 20;

  /** Lower tags are free for small packets on the same communicator. */
  private static final int FIRST_TAG = 2;

  private static final int TAG_PAIRS = (lastTag() - FIRST_TAG) / 2;
  private static final AtomicLong PACKETS = new AtomicLong();

  final Head head;
  private final List<Object> parts = new ArrayList<>();
  private final int[] table;

  Slices(Packet packet, boolean wantsAnswer) {
    int chunks = packet.stream.full.size() + 1;
    table = new int[1 + 2 * (chunks + packet.arrays.size())];
    parts.add(table);
    parts.addAll(packet.stream.full);
    parts.add(packet.stream.last);
    parts.addAll(packet.arrays);
    table[0] = chunks;
    int slices = 0;
    for (int part = 0; part < parts.size(); part++) {
      Object array = parts.get(part);
      if (part > 0) {
        table[2 * part - 1] = Buffers.element(array);
        table[2 * part] = part == chunks ? packet.stream.used : Array.getLength(array);
      }
      slices += 1 + (lengthOf(part) - 1) / elementsInSlice(array);
    }
    int tag = FIRST_TAG + 2 * (int) (PACKETS.getAndIncrement() % TAG_PAIRS);
    head = new Head(packet.stamp(), tag, slices, table.length, wantsAnswer);
  }

  private static int lastTag() {
    long world = EnvironmentNatives.predefined("COMM_WORLD");
    return CommNatives.attribute(world, EnvironmentNatives.constant("TAG_UB"))[0];
  }

  private int lengthOf(int part) {
    return part == 0 ? table.length : table[2 * part];
  }

  static int elementsInSlice(Object array) {
    return SLICE_BYTES / BaseType.of(Buffers.element(array)).width;
  }

  void sendTable(Link link, int dest, int form, Requests started) throws MPIException {
    send(0, link, dest, form, started);
  }

  /** The nonblocking form has copied it all when it returns. */
  void sendContent(Link link, int dest, int form, Requests started) throws MPIException {
    for (int part = 1; part < parts.size(); part++) {
      send(part, link, dest, form, started);
    }
  }

  private void send(int part, Link link, int dest, int form, Requests started) throws MPIException {
    Object array = parts.get(part);
    for (int start = 0; start < lengthOf(part); ) {
      int count = Math.min(lengthOf(part) - start, elementsInSlice(array));
      started.add(link.send(array, start, count, dest, head.sliceTag, STANDARD, form));
      start += count;
    }
  }
}
