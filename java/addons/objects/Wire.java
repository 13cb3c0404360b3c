package mpi.objects;

import static mpi.internal.bridge.Codes.Form.BLOCKING;
import static mpi.internal.bridge.Codes.Form.NONBLOCKING;
import static mpi.internal.bridge.Codes.SendMode.STANDARD;

import mpi.MPIException;
import mpi.internal.CommHandles;
import mpi.internal.bridge.Codes.Element;
import mpi.internal.bridge.Codes.Quorum;
import mpi.internal.bridge.Mailbox;
import mpi.internal.natives.DatatypeNatives;
import mpi.internal.natives.PointNatives;
import mpi.internal.natives.RequestNatives;
import mpi.internal.support.Ranks;

/** Messages of bytes. Ranks and tags are numbers of the program's spelling. */
final class Wire {
  private static final long BYTE = Ranks.datatype(Element.BYTE);
  private static final CommHandles SPELLING = CommHandles.get();

  private Wire() {}

  static void send(Ranks comm, Packet packet, int dest, int tag) throws MPIException {
    issue(comm, packet, dest, tag, BLOCKING);
  }

  /** Returns what {@link #await} takes. */
  static long startSend(Ranks comm, Packet packet, int dest, int tag) throws MPIException {
    return issue(comm, packet, dest, tag, NONBLOCKING);
  }

  private static long issue(Ranks comm, Packet packet, int dest, int tag, int form) {
    return PointNatives.send(
        comm.handle(),
        packet.bytes,
        0,
        packet.length,
        BYTE,
        SPELLING.rankToMpi(dest),
        SPELLING.tagToMpi(tag),
        STANDARD,
        form);
  }

  static void await(long request) throws MPIException {
    Mailbox mailbox = Mailbox.current();
    mailbox.listRequests(1);
    mailbox.setRequest(0, request);
    try {
      RequestNatives.complete(1, Quorum.ALL, true, false, false);
    } finally {
      if (mailbox.reportCount() > 0) {
        mailbox.settle(mailbox.report(0));
      }
    }
  }

  /** Has MPI refuse a bad source or tag. */
  static void check(Ranks comm, int source, int tag) throws MPIException {
    PointNatives.probe(comm.handle(), SPELLING.rankToMpi(source), SPELLING.tagToMpi(tag), false);
  }

  /** A message that has been waited for and taken out of the queue, and so must be received. */
  static final class Arrival {
    final int source;
    final int tag;
    final int length;
    private final long message;

    Arrival(Ranks comm, int wantedSource, int wantedTag) throws MPIException {
      message =
          PointNatives.matchMessage(
              comm.handle(), SPELLING.rankToMpi(wantedSource), SPELLING.tagToMpi(wantedTag), true);
      Mailbox mailbox = Mailbox.current();
      source = SPELLING.rankFromMpi(mailbox.source(Mailbox.STATUS));
      tag = SPELLING.tagFromMpi(mailbox.tag(Mailbox.STATUS));
      length = (int) mailbox.bytes(Mailbox.STATUS);
    }

    void receive(byte[] bytes) throws MPIException {
      PointNatives.receiveMatched(message, bytes, 0, length, BYTE, BLOCKING);
    }

    /** Releases the sender. A type that does not advance puts every byte in the same place. */
    void discard() throws MPIException {
      long sink = DatatypeNatives.resized(BYTE, 0, 0);
      try {
        DatatypeNatives.commit(sink);
        PointNatives.receiveMatched(message, new byte[1], 0, length, sink, BLOCKING);
      } finally {
        DatatypeNatives.free(sink);
      }
    }
  }
}
