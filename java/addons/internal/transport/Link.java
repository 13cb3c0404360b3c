package mpi.internal.transport;

import static mpi.internal.bridge.Codes.Form.BLOCKING;

import java.util.function.LongSupplier;
import mpi.MPIException;
import mpi.internal.Requests;
import mpi.internal.bridge.Buffers;
import mpi.internal.bridge.Codes.Element;
import mpi.internal.bridge.Codes.Handle;
import mpi.internal.bridge.Mailbox;
import mpi.internal.natives.DatatypeNatives;
import mpi.internal.natives.PointNatives;
import mpi.internal.natives.RequestNatives;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/** The engine's messages on one communicator, with MPI's own ranks and tags. */
final class Link {
  /** What a blocking call returns in place of a request. */
  static final long NO_REQUEST = 0;

  private static final long BYTE = Ranks.datatype(Element.BYTE);

  private final Ranks comm;
  private final boolean waitsItsTurn;

  Link(Ranks comm, boolean waitsItsTurn) {
    this.comm = comm;
    this.waitsItsTurn = waitsItsTurn;
  }

  long send(Object array, int start, int count, int dest, int tag, int mode, int form)
      throws MPIException {
    long type = Ranks.datatype(Buffers.element(array));
    return inTurn(
        () -> PointNatives.send(comm.handle(), array, start, count, type, dest, tag, mode, form));
  }

  long receive(Object array, int start, int count, int source, int tag, int form)
      throws MPIException {
    long type = Ranks.datatype(Buffers.element(array));
    return inTurn(
        () -> PointNatives.recv(comm.handle(), array, start, count, type, source, tag, form));
  }

  /** Releases a sender. A type that does not advance puts every byte in the same place. */
  long discard(int mostBytes, int source, int tag, int form) throws MPIException {
    long sink = inTurn(() -> DatatypeNatives.resized(BYTE, 0, 0));
    try {
      runInTurn(() -> DatatypeNatives.commit(sink));
      return inTurn(
          () ->
              PointNatives.recv(comm.handle(), new byte[1], 0, mostBytes, sink, source, tag, form));
    } finally {
      runInTurn(() -> DatatypeNatives.free(sink));
    }
  }

  @Nullable Notice probe(int source, int tag, boolean wait) throws MPIException {
    boolean isFound = PointNatives.probe(comm.handle(), source, tag, wait);
    return isFound ? new Notice(Mailbox.STATUS, Handle.NULL) : null;
  }

  /** Takes a message out of the queue, so that no other thread can. It must be fetched. */
  @Nullable Notice match(int source, int tag, boolean wait) throws MPIException {
    long message = inTurn(() -> PointNatives.matchMessage(comm.handle(), source, tag, wait));
    return message == Handle.NULL ? null : new Notice(Mailbox.STATUS, message);
  }

  byte[] fetch(Notice matched) throws MPIException {
    byte[] bytes = new byte[matched.length];
    runInTurn(
        () -> PointNatives.receiveMatched(matched.message, bytes, 0, bytes.length, BYTE, BLOCKING));
    return bytes;
  }

  /** Lets a request end unseen. */
  void release(long request) throws MPIException {
    if (request != NO_REQUEST) {
      runInTurn(() -> Requests.free(request));
    }
  }

  /** Tells whether the request has ended. {@link #ended} then says how. */
  static boolean complete(long request, boolean wait) throws MPIException {
    return request == NO_REQUEST || Requests.complete(request, wait, false);
  }

  static Notice ended() {
    return new Notice(Mailbox.current().report(0), Handle.NULL);
  }

  private void runInTurn(Runnable call) {
    inTurn(
        () -> {
          call.run();
          return 0;
        });
  }

  private long inTurn(LongSupplier call) {
    if (!waitsItsTurn) {
      return call.getAsLong();
    }
    RequestNatives.setGuest(true);
    try {
      return call.getAsLong();
    } finally {
      RequestNatives.setGuest(false);
    }
  }

  /** The status that this thread's last call has left. */
  static final class Notice {
    final int source;
    final int tag;
    final int length;
    final boolean isCancelled;
    private final long message;

    private Notice(int report, long message) {
      Mailbox mailbox = Mailbox.current();
      source = mailbox.source(report);
      tag = mailbox.tag(report);
      length = (int) mailbox.bytes(report);
      isCancelled = mailbox.isCancelled(report);
      this.message = message;
    }
  }
}
