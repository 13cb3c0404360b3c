package mpi;

import static mpi.Datatype.region;
import static mpi.internal.Constants.ERR_ARG;
import static mpi.internal.Constants.ERR_COMM;
import static mpi.internal.Constants.ERR_KEYVAL;
import static mpi.internal.bridge.Codes.SendMode.BUFFERED;
import static mpi.internal.bridge.Codes.SendMode.STANDARD;
import static mpi.internal.bridge.Codes.SendMode.SYNCHRONOUS;

import java.util.Objects;
import mpi.internal.CommHandles;
import mpi.internal.Failures;
import mpi.internal.Job;
import mpi.internal.bridge.Codes.Handle;
import mpi.internal.face.Communicator;
import mpi.internal.face.Tags;
import mpi.internal.face.messages.Packing;
import mpi.internal.face.messages.Receives;
import mpi.internal.face.messages.Sends;
import mpi.internal.face.messages.Transfer;
import mpi.internal.face.types.Region;
import mpi.internal.natives.CommNatives;
import org.jspecify.annotations.Nullable;

/**
 * A communicator, with the messages between two of its ranks. A tag may be negative, except that -2
 * is {@link MPI#ANY_TAG}. A message to or from {@link MPI#PROC_NULL} does nothing.
 */
public class Comm implements Cloneable {
  static {
    CommHandles.provide(new AddonAccess());
  }

  final Communicator comm;

  Comm(Communicator comm) {
    this.comm = comm;
  }

  /** Returns the caller's rank, also after {@code Finalize}. */
  public int Rank() throws MPIException {
    return comm.rank();
  }

  /** Returns the number of ranks in the caller's group, also after {@code Finalize}. */
  public int Size() throws MPIException {
    return comm.size();
  }

  /** Returns the caller's group. */
  public Group Group() throws MPIException {
    return new Group(comm.members());
  }

  /**
   * Returns {@link MPI#IDENT}, {@link MPI#CONGRUENT}, {@link MPI#SIMILAR} or {@link MPI#UNEQUAL}.
   */
  public static int Compare(Comm comm1, Comm comm2) throws MPIException {
    return MPI.comparison(CommNatives.compare(enter("comm1", comm1), enter("comm2", comm2)));
  }

  private static long enter(String name, @Nullable Comm given) {
    if (given == null) {
      throw Failures.raise(ERR_COMM, name + " is null");
    }
    return given.comm.enter();
  }

  /** Returns a duplicate of the same class, whose messages are its own. Collective. */
  @Override
  public Object clone() throws MPIException {
    return new Comm(duplicate());
  }

  final Communicator duplicate() {
    return comm.child(CommNatives.dup(comm.enter(), Handle.NULL));
  }

  /** Frees the communicator. Pending requests still finish. */
  public void Free() throws MPIException {
    comm.free();
  }

  /** Tells whether this is {@link MPI#COMM_NULL}, or has been freed. */
  public boolean Is_null() throws MPIException {
    return comm.isNull();
  }

  /** Tells whether this joins two groups. */
  public boolean Test_inter() throws MPIException {
    return CommNatives.isInter(comm.enter());
  }

  /** Returns {@link MPI#CART}, {@link MPI#GRAPH} or {@link MPI#UNDEFINED}. */
  public int Topo_test() throws MPIException {
    comm.enter();
    return this instanceof Cartcomm
        ? MPI.CART
        : this instanceof Graphcomm ? MPI.GRAPH : MPI.UNDEFINED;
  }

  /**
   * Joins the group of {@code local_comm} to another. Collective over both. The two leaders meet on
   * this communicator, in which {@code remote_leader} is a rank.
   */
  public Intercomm Create_intercomm(Comm local_comm, int local_leader, int remote_leader, int tag)
      throws MPIException {
    long local = enter("local_comm", local_comm);
    long bridge = local_comm.Rank() == local_leader ? comm.enter() : Handle.NULL;
    long made =
        CommNatives.createIntercomm(bridge, local, local_leader, remote_leader, Tags.ofSend(tag));
    return new Intercomm(local_comm.comm.child(made));
  }

  /** Returns the {@code Integer} of {@link MPI#TAG_UB}, {@link MPI#HOST} or {@link MPI#IO}. */
  public Object Attr_get(int keyval) throws MPIException {
    comm.enter();
    switch (keyval) {
      case MPI.TAG_UB:
        return Tags.largest();
      case MPI.HOST:
        return MPI.PROC_NULL;
      case MPI.IO:
        return MPI.ANY_SOURCE;
      default:
        throw Failures.raise(ERR_KEYVAL, "keyval " + keyval + " is not TAG_UB, HOST or IO");
    }
  }

  /** Throws: this spelling has only the predefined attributes, which cannot be deleted. */
  public void Attr_delete(int keyval) throws MPIException {
    Attr_get(keyval);
    throw Failures.raise(ERR_KEYVAL, "keyval " + keyval + " is predefined, and cannot be deleted");
  }

  /** Returns what a mistake in a call on this communicator does. */
  public Errhandler Errorhandler_get() throws MPIException {
    return comm.isFatal() ? MPI.ERRORS_ARE_FATAL : MPI.ERRORS_RETURN;
  }

  /** Sets that, also for the communicators that are made of this one later. */
  public void Errorhandler_set(Errhandler errhandler) throws MPIException {
    if (errhandler == null) {
      throw Failures.raise(ERR_ARG, "errhandler is null");
    }
    comm.setFatal(errhandler.isFatal);
  }

  /** Ends the whole job with an exit status. */
  public void Abort(int errorcode) throws MPIException {
    Job.abort(errorcode);
  }

  /** Sends a message. One of up to 128 KiB does not wait for its receive. */
  public void Send(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    Sends.send(comm, region("buf", buf, offset, count, datatype), dest, tag, STANDARD);
  }

  /** Begins a {@link #Send}. The array may change at once, and the request may be dropped. */
  public Request Isend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Request(
        Sends.start(comm, region("buf", buf, offset, count, datatype), dest, tag, STANDARD));
  }

  /** Prepares a {@link #Send} for many starts. */
  public Prequest Send_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return prepareSend(region("buf", buf, offset, count, datatype), dest, tag, STANDARD);
  }

  /** Sends without waiting for the receive. It needs {@link MPI#Buffer_attach}. */
  public void Bsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    Sends.send(comm, region("buf", buf, offset, count, datatype), dest, tag, BUFFERED);
  }

  /** Begins a {@link #Bsend}. The array may change at once, and the request may be dropped. */
  public Request Ibsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Request(
        Sends.start(comm, region("buf", buf, offset, count, datatype), dest, tag, BUFFERED));
  }

  /** Prepares a {@link #Bsend} for many starts. */
  public Prequest Bsend_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return prepareSend(region("buf", buf, offset, count, datatype), dest, tag, BUFFERED);
  }

  /** Sends, and waits until a receive has matched the message. */
  public void Ssend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    Sends.send(comm, region("buf", buf, offset, count, datatype), dest, tag, SYNCHRONOUS);
  }

  /** Begins a {@link #Ssend}. The array may change at once, and the request may be dropped. */
  public Request Issend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Request(
        Sends.start(comm, region("buf", buf, offset, count, datatype), dest, tag, SYNCHRONOUS));
  }

  /** Prepares a {@link #Ssend} for many starts. */
  public Prequest Ssend_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return prepareSend(region("buf", buf, offset, count, datatype), dest, tag, SYNCHRONOUS);
  }

  /** Sends to a receive that has been posted. It does what {@link #Send} does. */
  public void Rsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    Sends.send(comm, region("buf", buf, offset, count, datatype), dest, tag, STANDARD);
  }

  /** Begins a {@link #Rsend}. The array may change at once, and the request may be dropped. */
  public Request Irsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Request(
        Sends.start(comm, region("buf", buf, offset, count, datatype), dest, tag, STANDARD));
  }

  /** Prepares a {@link #Rsend} for many starts. */
  public Prequest Rsend_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return prepareSend(region("buf", buf, offset, count, datatype), dest, tag, STANDARD);
  }

  private Prequest prepareSend(Region data, int dest, int tag, int mode) {
    comm.enter();
    Sends.check(comm, data, dest, tag);
    return new Prequest(() -> Sends.start(comm, data, dest, tag, mode));
  }

  /**
   * Receives up to {@code count} items. Only what arrives has to fit the array, and the rest of
   * that is left alone. Objects replace the array's elements.
   */
  public Status Recv(
      @Nullable Object buf, int offset, int count, Datatype datatype, int source, int tag)
      throws MPIException {
    return new Status(
        Receives.receive(comm, region("buf", buf, offset, count, datatype), source, tag));
  }

  /** Begins a {@link #Recv}. The data is in the array once a wait or a test has reported it. */
  public Request Irecv(
      @Nullable Object buf, int offset, int count, Datatype datatype, int src, int tag)
      throws MPIException {
    return new Request(Receives.start(comm, region("buf", buf, offset, count, datatype), src, tag));
  }

  /** Prepares a {@link #Recv} for many starts. */
  public Prequest Recv_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int source, int tag)
      throws MPIException {
    Region target = region("buf", buf, offset, count, datatype);
    comm.enter();
    Receives.check(comm, target, source, tag);
    return new Prequest(() -> Receives.start(comm, target, source, tag));
  }

  /** Sends and receives at once. The two may use one array, which is read first. */
  public Status Sendrecv(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int source,
      int recvtag)
      throws MPIException {
    Region data = region("sendbuf", sendbuf, sendoffset, sendcount, sendtype);
    Region target = region("recvbuf", recvbuf, recvoffset, recvcount, recvtype);
    return new Status(Receives.exchange(comm, data, dest, sendtag, target, source, recvtag));
  }

  /** Sends the items, and receives others in their place. */
  public Status Sendrecv_replace(
      @Nullable Object buf,
      int offset,
      int count,
      Datatype datatype,
      int dest,
      int sendtag,
      int source,
      int recvtag)
      throws MPIException {
    Region both = region("buf", buf, offset, count, datatype);
    return new Status(Receives.exchange(comm, both, dest, sendtag, both, source, recvtag));
  }

  /** Waits for a message, and leaves it to be received. {@link Status#Get_count} gives its size. */
  public Status Probe(int source, int tag) throws MPIException {
    return new Status(Objects.requireNonNull(Receives.probe(comm, source, tag, true)));
  }

  /** As {@link #Probe}, but returns null if there is no message yet. */
  public @Nullable Status Iprobe(int source, int tag) throws MPIException {
    Transfer found = Receives.probe(comm, source, tag, false);
    return found == null ? null : new Status(found);
  }

  /** Writes items into bytes that travel as {@link MPI#PACKED}, and returns the next position. */
  public int Pack(
      @Nullable Object inbuf,
      int offset,
      int incount,
      Datatype datatype,
      byte[] outbuf,
      int position)
      throws MPIException {
    return Packing.pack(
        comm.enter(), region("inbuf", inbuf, offset, incount, datatype), outbuf, position);
  }

  /** The inverse of {@link #Pack}. Objects that one call has packed are unpacked by one call. */
  public int Unpack(
      byte[] inbuf,
      int position,
      @Nullable Object outbuf,
      int offset,
      int outcount,
      Datatype datatype)
      throws MPIException {
    return Packing.unpack(
        comm.enter(), inbuf, position, region("outbuf", outbuf, offset, outcount, datatype));
  }

  /** Returns the bytes that {@link #Pack} needs. For objects it is a guess, of 1 KiB each. */
  public int Pack_size(int incount, Datatype datatype) throws MPIException {
    return Packing.size(region("the items", null, 0, incount, datatype));
  }

  @Override
  public String toString() {
    return getClass().getSimpleName() + "[" + comm + "]";
  }
}
