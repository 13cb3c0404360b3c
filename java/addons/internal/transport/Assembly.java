package mpi.internal.transport;

import static mpi.internal.bridge.Codes.Form.BLOCKING;
import static mpi.internal.bridge.Codes.Form.NONBLOCKING;
import static mpi.internal.bridge.Codes.SendMode.STANDARD;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import mpi.MPIException;
import mpi.internal.BaseType;
import org.jspecify.annotations.Nullable;

/** Receives the {@link Slices} of a large packet, each into its final array. */
final class Assembly {
  private final Link link;
  private final Head head;
  private final int source;
  private final List<Object> parts = new ArrayList<>();
  private final Requests posted = new Requests();
  private int unfilled;
  private int slicesLeft;
  private boolean owesAnswer;
  private @Nullable OutOfMemoryError noRoom;

  Assembly(Link link, Head head, int source) {
    this.link = link;
    this.head = head;
    this.source = source;
    slicesLeft = head.slices;
    owesAnswer = head.wantsAnswer;
  }

  long request() {
    return posted.first();
  }

  /**
   * Tells whether all has arrived. It answers once the sender can count on it: when it waits, or
   * has posted a receive for every slice.
   */
  boolean advance(boolean wait) throws MPIException {
    if (wait) {
      answer();
    }
    for (; slicesLeft > 0; slicesLeft--) {
      boolean needsTable = parts.size() == 1 && unfilled == 0;
      if (needsTable && !posted.complete(wait)) {
        return false;
      }
      posted.add(receiveSlice(wait ? BLOCKING : NONBLOCKING));
    }
    answer();
    return posted.complete(wait);
  }

  private void answer() throws MPIException {
    if (owesAnswer) {
      owesAnswer = false;
      link.release(link.send(Head.ANSWER, 0, 0, source, head.answerTag(), STANDARD, NONBLOCKING));
    }
  }

  private long receiveSlice(int form) throws MPIException {
    if (noRoom == null && unfilled == 0) {
      try {
        addPart();
      } catch (OutOfMemoryError thrown) {
        parts.clear();
        noRoom = thrown;
      }
    }
    if (noRoom != null) {
      return link.discard(Slices.SLICE_BYTES, source, head.sliceTag, form);
    }
    Object array = parts.get(parts.size() - 1);
    int start = Array.getLength(array) - unfilled;
    int count = Math.min(unfilled, Slices.elementsInSlice(array));
    unfilled -= count;
    return link.receive(array, start, count, source, head.sliceTag, form);
  }

  private void addPart() {
    int part = parts.size();
    unfilled = part == 0 ? head.tableLength : table()[2 * part];
    BaseType type = part == 0 ? BaseType.INT : BaseType.of(table()[2 * part - 1]);
    parts.add(Array.newInstance(type.element, unfilled));
  }

  private int[] table() {
    return (int[]) parts.get(0);
  }

  Packet packet() {
    if (noRoom != null) {
      return Packet.lost(head.stamp, noRoom);
    }
    int chunks = table()[0];
    byte[] last = (byte[]) parts.get(chunks);
    Chunks stream = new Chunks(last, last.length);
    parts.subList(1, chunks).forEach(chunk -> stream.full.add((byte[]) chunk));
    return Packet.received(stream, parts.subList(1 + chunks, parts.size()));
  }
}
