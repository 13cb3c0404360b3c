package mpi.internal.face.messages;

import static mpi.internal.Constants.ERR_BUFFER;
import static mpi.internal.bridge.Codes.Form.BLOCKING;
import static mpi.internal.bridge.Codes.Form.NONBLOCKING;
import static mpi.internal.bridge.Codes.SendMode.BUFFERED;
import static mpi.internal.bridge.Codes.SendMode.STANDARD;
import static mpi.internal.bridge.Codes.SendMode.SYNCHRONOUS;

import mpi.internal.Failures;
import mpi.internal.bridge.Codes.Handle;
import mpi.internal.face.Communicator;
import mpi.internal.face.Tags;
import mpi.internal.face.objects.Label;
import mpi.internal.face.objects.Parcel;
import mpi.internal.face.types.Region;
import mpi.internal.natives.PointNatives;

/** The sends. Each has taken its data when it returns. */
public final class Sends {
  /** A standard send of up to this size does not wait for its receive. */
  static final int MOST_BUFFERED_BYTES = 128 << 10;

  /** Every MPI sends this much to another process at once, so it needs no copy of ours. */
  private static final int MOST_EAGER_BYTES = 256;

  /** A standard send of more waits for its receive, so that a quick sender cannot fill memory. */
  private static final int MOST_BUFFERED_OBJECT_BYTES = 1 << 20;

  private static final int NO_BUFFER = -1;

  /** Only the size counts, since the engine has memory of its own for buffered sends. */
  private static volatile int attachedBytes = NO_BUFFER;

  private Sends() {}

  public static void attach(int bytes) {
    attachedBytes = bytes;
  }

  public static void detach() {
    attachedBytes = NO_BUFFER;
  }

  public static void send(Communicator comm, Region data, int dest, int tag, int mode) {
    long request = issue(comm, data, dest, tag, mode, BLOCKING);
    if (request != Handle.NULL) {
      new Transfer(comm, request).await();
    }
  }

  public static Transfer start(Communicator comm, Region data, int dest, int tag, int mode) {
    return new Transfer(comm, issue(comm, data, dest, tag, mode, NONBLOCKING));
  }

  /** Checks the arguments, and returns MPI's tag. */
  public static int check(Communicator comm, Region data, int dest, int tag) {
    comm.checkPeer("dest", dest);
    if (dest != Communicator.PROC_NULL) {
      data.checkWhole();
    }
    return Tags.ofSend(tag);
  }

  /** Returns the engine's request, unless the send is over. */
  private static long issue(Communicator comm, Region data, int dest, int tag, int mode, int form) {
    long handle = comm.enter();
    int mpiTag = check(comm, data, dest, tag);
    if (dest == Communicator.PROC_NULL) {
      return Handle.NULL;
    }
    if (mode == BUFFERED) {
      checkAttached(data.type().holdsObjects() ? 0 : data.bytes());
    }
    if (data.type().holdsObjects()) {
      return issueObjects(comm, Parcel.of(data), dest, mpiTag, mode);
    }
    long bytes = data.bytes();
    boolean waits = mode == SYNCHRONOUS || (mode == STANDARD && bytes > MOST_BUFFERED_BYTES);
    return PointNatives.send(
        handle,
        data.array,
        data.offset,
        data.count,
        data.type().handle(),
        dest,
        mpiTag,
        waits ? mode : immediateMode(comm, dest, bytes),
        waits ? form : BLOCKING);
  }

  private static long issueObjects(Communicator comm, Parcel parcel, int dest, int tag, int mode) {
    byte[] bytes = new byte[Label.bytesFor(parcel.count)];
    Label label = new Label(bytes, 0, bytes.length);
    if (parcel.count > 0) {
      label.describe(parcel);
    }
    boolean waits =
        mode == SYNCHRONOUS || (mode == STANDARD && parcel.bytes() > MOST_BUFFERED_OBJECT_BYTES);
    long request =
        PointNatives.send(
            comm.enter(),
            bytes,
            0,
            bytes.length,
            Label.TYPE,
            dest,
            tag,
            waits ? SYNCHRONOUS : immediateMode(comm, dest, bytes.length),
            waits ? NONBLOCKING : BLOCKING);
    if (parcel.count > 0) {
      label.sendRest(parcel, comm, dest);
    }
    return request;
  }

  private static int immediateMode(Communicator comm, int dest, long bytes) {
    return bytes <= MOST_EAGER_BYTES && dest != comm.rank() ? STANDARD : BUFFERED;
  }

  private static void checkAttached(long bytes) {
    int room = attachedBytes;
    if (room == NO_BUFFER) {
      throw Failures.raise(ERR_BUFFER, "no buffer is attached; call MPI.Buffer_attach first");
    }
    if (bytes > room) {
      throw Failures.raise(
          ERR_BUFFER, "the message has " + bytes + " bytes, but the attached buffer holds " + room);
    }
  }
}
