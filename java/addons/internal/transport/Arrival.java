package mpi.internal.transport;

import mpi.internal.CommHandles;

/** A packet with its source and tag, which are numbers of the program's spelling. */
public final class Arrival {
  /** Stands for no content: that of a probe, or of a message from {@code PROC_NULL}. */
  static final Packet NOTHING = Packet.empty(0);

  public final Packet packet;
  public final int source;
  public final int tag;

  public Arrival(Packet packet, int source, int tag) {
    this.packet = packet;
    this.source = source;
    this.tag = tag;
  }

  static Arrival of(Packet packet, Link.Notice notice) {
    CommHandles spelling = CommHandles.get();
    return new Arrival(
        packet, spelling.rankFromMpi(notice.source), spelling.tagFromMpi(notice.tag));
  }
}
