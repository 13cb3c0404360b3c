package mpi.internal.face.messages;

import static mpi.internal.bridge.Codes.Form.BLOCKING;
import static mpi.internal.bridge.Codes.Form.NONBLOCKING;

import mpi.internal.Lifecycle;
import mpi.internal.bridge.Codes.SendMode;
import mpi.internal.bridge.Mailbox;
import mpi.internal.face.Communicator;
import mpi.internal.face.Tags;
import mpi.internal.face.objects.Label;
import mpi.internal.face.types.Region;
import mpi.internal.face.types.TypeMap;
import mpi.internal.natives.PointNatives;
import org.jspecify.annotations.Nullable;

/** The receives and probes. */
public final class Receives {
  /** Room for the label of a message that is too long, so that its chunks can be taken too. */
  private static final int SPARE_OBJECTS = 256;

  private Receives() {}

  /** Checks the arguments, and returns MPI's tag. */
  public static int check(Communicator comm, Region target, int source, int tag) {
    if (source != Communicator.PROC_NULL) {
      comm.source(source);
      target.checkKind();
    }
    return Tags.ofReceive(tag);
  }

  public static Transfer receive(Communicator comm, Region target, int source, int tag) {
    Transfer transfer;
    try {
      transfer = issue(comm, target, source, tag, BLOCKING);
    } catch (RuntimeException e) {
      throw Transfer.inElements(e, target);
    }
    transfer.deliver();
    Transfer.deliverFreed();
    return transfer;
  }

  public static Transfer start(Communicator comm, Region target, int source, int tag) {
    return issue(comm, target, source, tag, NONBLOCKING);
  }

  private static Transfer issue(Communicator comm, Region target, int source, int tag, int form) {
    long handle = comm.enter();
    int mpiTag = check(comm, target, source, tag);
    if (source == Communicator.PROC_NULL) {
      return Transfer.fromNobody(comm);
    }
    int from = comm.source(source);
    TypeMap type = target.type();
    Object staging = null;
    long request;
    if (type.holdsObjects() && form == BLOCKING) {
      long message = PointNatives.matchMessage(handle, from, mpiTag, true);
      int bytes = Math.toIntExact(Mailbox.current().bytes(Mailbox.STATUS));
      staging = new byte[bytes];
      request = PointNatives.receiveMatched(message, staging, 0, bytes, Label.TYPE, form);
    } else if (type.holdsObjects()) {
      int bytes = Label.bytesFor((long) target.room() + SPARE_OBJECTS);
      staging = new byte[bytes];
      request = PointNatives.recv(handle, staging, 0, bytes, Label.TYPE, from, mpiTag, form);
    } else {
      if (form == BLOCKING && !Lifecycle.isMainThread()) {
        // A listener may still wait when the program ends. MPI can end past a probe, but no
        // receive.
        PointNatives.probe(handle, from, mpiTag, true);
      }
      boolean asItems = !type.isDense && target.fits(target.count);
      staging = type.isDense || asItems ? null : target.newElements(target.room());
      request =
          PointNatives.recv(
              handle,
              staging == null ? target.array : staging,
              staging == null ? target.offset : 0,
              asItems ? target.count : target.room(),
              asItems ? type.handle() : type.elementHandle(),
              from,
              mpiTag,
              form);
    }
    return new Transfer(comm, request, target, staging);
  }

  /** Returns null if there is no message yet. */
  public static @Nullable Transfer probe(Communicator comm, int source, int tag, boolean wait) {
    long handle = comm.enter();
    int mpiTag = Tags.ofReceive(tag);
    if (source == Communicator.PROC_NULL) {
      return Transfer.fromNobody(comm);
    }
    boolean isFound = PointNatives.probe(handle, comm.source(source), mpiTag, wait);
    return isFound ? Transfer.ofLastCall(comm, null) : null;
  }

  public static Transfer exchange(
      Communicator comm, Region data, int dest, int sendTag, Region target, int source, int tag) {
    long handle = comm.enter();
    int mpiSendTag = Sends.check(comm, data, dest, sendTag);
    int mpiTag = check(comm, target, source, tag);
    boolean needsNoCopy =
        dest != Communicator.PROC_NULL
            && source != Communicator.PROC_NULL
            && data.bytes() > Sends.MOST_BUFFERED_BYTES
            && !data.type().holdsObjects()
            && !target.type().holdsObjects()
            && target.fits(target.count);
    if (!needsNoCopy) {
      Transfer sending = Sends.start(comm, data, dest, sendTag, SendMode.STANDARD);
      Transfer received = receive(comm, target, source, tag);
      sending.await();
      return received;
    }
    PointNatives.sendRecv(
        handle,
        data.array,
        data.offset,
        data.count,
        data.type().handle(),
        dest,
        mpiSendTag,
        target.array,
        target.offset,
        target.count,
        target.type().handle(),
        comm.source(source),
        mpiTag);
    Transfer received = Transfer.ofLastCall(comm, target);
    received.deliver();
    return received;
  }
}
