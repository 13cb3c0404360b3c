package mpi.internal.transport;

import static java.util.Objects.requireNonNull;
import static mpi.internal.bridge.Codes.Form.BLOCKING;
import static mpi.internal.bridge.Codes.Form.NONBLOCKING;
import static mpi.internal.bridge.Codes.SendMode.STANDARD;
import static mpi.internal.bridge.Codes.SendMode.SYNCHRONOUS;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import mpi.MPIException;
import mpi.internal.CommHandles;
import mpi.internal.Constants;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/**
 * Carries packets of any size. A small one is one message, and a large one a {@link Head} and its
 * {@link Slices}. Ranks and tags are numbers of the program's spelling.
 */
public final class Wire {
  /** The one tag of a wire that has only one communicator. */
  public static final int TAG = 0;

  private static final CommHandles SPELLING = CommHandles.get();

  final Link heads;
  final Link slices;
  private final Set<Receiving> receives = ConcurrentHashMap.newKeySet();

  /** Sends that have ended for the program, but whose copies MPI may still have. */
  private final Queue<Sending> left = new ArrayDeque<>();

  private Wire(Ranks heads, Ranks slices, boolean waitsItsTurn) {
    this.heads = new Link(heads, waitsItsTurn);
    this.slices = new Link(slices, waitsItsTurn);
  }

  /** The two may be the same if all packets go under {@link #TAG}. */
  public static Wire on(Ranks heads, Ranks slices) {
    return new Wire(heads, slices, false);
  }

  /**
   * For a thread that the program does not know of. Its blocking calls, {@link #post} and {@link
   * #poll} wait their turn while the program is inside MPI, at any thread level.
   */
  public static Wire inBackground(Ranks comm) {
    return new Wire(comm, comm, true);
  }

  /** Sends to any kind of receive. */
  public void send(Packet packet, int dest, int tag) throws MPIException {
    if (packet.isSmall()) {
      sendFirst(packet, null, dest, tag, BLOCKING);
    } else {
      start(packet, dest, tag, false).advance(true);
    }
  }

  /** Starts a send, after which the packet's arrays may change. */
  public Transfer startSend(Packet packet, int dest, int tag) throws MPIException {
    return start(packet, dest, tag, true);
  }

  private Transfer start(Packet packet, int dest, int tag, boolean copiesNow) throws MPIException {
    boolean isToNobody = SPELLING.rankToMpi(dest) == Constants.PROC_NULL;
    Slices rest = packet.isSmall() || isToNobody ? null : new Slices(packet, true);
    return new Sending(
        this, sendFirst(packet, rest, dest, tag, NONBLOCKING), rest, dest, copiesNow);
  }

  /** Sends under {@link #TAG} to a rank that will call {@link #receive} or {@link #poll}. */
  public void hand(Packet packet, int dest) throws MPIException {
    hand(packet, dest, BLOCKING);
  }

  /** As {@link #hand}, but a small packet never waits. The caller must go on calling MPI. */
  public void post(Packet packet, int dest) throws MPIException {
    hand(packet, dest, NONBLOCKING);
  }

  private void hand(Packet packet, int dest, int form) throws MPIException {
    Slices rest = packet.isSmall() ? null : new Slices(packet, false);
    heads.release(sendFirst(packet, rest, dest, TAG, form));
    if (rest != null) {
      Requests none = new Requests();
      rest.sendTable(slices, dest, BLOCKING, none);
      rest.sendContent(slices, dest, BLOCKING, none);
    }
  }

  private long sendFirst(Packet packet, @Nullable Slices rest, int dest, int tag, int form)
      throws MPIException {
    byte[] bytes = rest == null ? packet.flatBytes() : rest.head.toBytes();
    int length = rest == null ? packet.stream.used : bytes.length;
    int mode = rest != null && rest.head.wantsAnswer ? SYNCHRONOUS : STANDARD;
    return heads.send(
        bytes, 0, length, SPELLING.rankToMpi(dest), SPELLING.tagToMpi(tag), mode, form);
  }

  public Arrival receive(int source, int tag) throws MPIException {
    return requireNonNull(take(source, tag, true));
  }

  /** Receives a packet if one has begun to arrive. */
  public @Nullable Arrival poll(int source, int tag) throws MPIException {
    Arrival arrival = take(source, tag, false);
    // A probe first looks and then takes in new messages, so it is the second that finds them.
    return arrival != null ? arrival : take(source, tag, false);
  }

  private @Nullable Arrival take(int source, int tag, boolean wait) throws MPIException {
    Link.Notice notice = heads.match(SPELLING.rankToMpi(source), SPELLING.tagToMpi(tag), wait);
    if (notice == null) {
      return null;
    }
    byte[] first = heads.fetch(notice);
    if (notice.source == Constants.PROC_NULL) {
      return Arrival.of(Arrival.NOTHING, notice);
    }
    if (!Head.isOne(first)) {
      return Arrival.of(Packet.ofFlat(first, first.length), notice);
    }
    Assembly assembly = new Assembly(slices, Head.of(first), notice.source);
    assembly.advance(true);
    return Arrival.of(assembly.packet(), notice);
  }

  /** Returns the source and the tag of a packet that could be received. */
  public @Nullable Arrival probe(int source, int tag, boolean wait) throws MPIException {
    Link.Notice notice = heads.probe(SPELLING.rankToMpi(source), SPELLING.tagToMpi(tag), wait);
    return notice == null ? null : Arrival.of(Arrival.NOTHING, notice);
  }

  public Receiving startReceive(int source, int tag) throws MPIException {
    Receiving receiving = new Receiving(this, SPELLING.rankToMpi(source), SPELLING.tagToMpi(tag));
    receives.add(receiving);
    return receiving;
  }

  void advanceReceives() throws MPIException {
    for (Receiving receiving : receives) {
      receiving.advance(false);
    }
  }

  void forget(Receiving receiving) {
    receives.remove(receiving);
  }

  synchronized void leave(Sending sending) throws MPIException {
    forgetGone(false);
    left.add(sending);
  }

  private synchronized void forgetGone(boolean wait) throws MPIException {
    while (!left.isEmpty() && left.element().hasGone(wait)) {
      left.remove();
    }
  }

  /**
   * Collective. Cancels the receives that no message has matched, and finishes what has matched.
   */
  public void drain() throws MPIException {
    for (Receiving receiving : receives) {
      if (!receiving.cancel()) {
        receiving.advance(true);
      }
    }
    forgetGone(true);
  }
}
