package mpi;

import static mpi.internal.bridge.Codes.Form.BLOCKING;
import static mpi.internal.bridge.Codes.Form.NONBLOCKING;
import static mpi.internal.bridge.Codes.Form.PERSISTENT;
import static mpi.internal.bridge.Codes.Overload.IN_PLACE;
import static mpi.internal.bridge.Codes.Overload.TWO_BUFFERS;
import static mpi.internal.bridge.Codes.Reduction.ALL_REDUCE;
import static mpi.internal.bridge.Codes.Reduction.REDUCE;
import static mpi.internal.bridge.Codes.Reduction.REDUCE_SCATTER;
import static mpi.internal.bridge.Codes.Reduction.REDUCE_SCATTER_BLOCK;
import static mpi.internal.bridge.Codes.SendMode.BUFFERED;
import static mpi.internal.bridge.Codes.SendMode.READY;
import static mpi.internal.bridge.Codes.SendMode.STANDARD;
import static mpi.internal.bridge.Codes.SendMode.SYNCHRONOUS;

import java.nio.Buffer;
import java.util.Objects;
import java.util.function.LongFunction;
import mpi.internal.Attributes;
import mpi.internal.CommHandles;
import mpi.internal.Job;
import mpi.internal.Lifecycle;
import mpi.internal.bridge.Codes.SplitType;
import mpi.internal.bridge.Mailbox;
import mpi.internal.bridge.VirtualThreads;
import mpi.internal.natives.CollectiveNatives;
import mpi.internal.natives.CommNatives;
import mpi.internal.natives.PointNatives;
import mpi.internal.natives.ReductionNatives;
import org.jspecify.annotations.Nullable;

/**
 * A group of processes that exchange messages.
 *
 * <p>Every count is in items of the datatype beside it, and in a collective it is the count for one
 * rank. Displacements are in extents of the datatype, except in the w collectives, where they are
 * in bytes. The package's description says what a buffer is.
 *
 * <p>A collective must be called by every rank, in the same order. Arguments that only the root
 * needs may be null elsewhere, except that a datatype is then {@link MPI#DATATYPE_NULL}. On an
 * intercommunicator the root passes {@link MPI#ROOT}, the rest of its group {@link MPI#PROC_NULL}.
 *
 * <p>Each nonblocking call takes any buffer. Its overload for {@link Buffer} does the same.
 *
 * <p>A method whose name ends in {@code Init} prepares a call that can be started many times. Each
 * start reads the buffer, and its completion writes it. All ranks prepare their collectives in the
 * same order, and may then start them in any.
 *
 * <p>An overload with a {@code long} count takes each array of counts or displacements as an {@code
 * int[]} or a {@code long[]}. In a v collective, all ranks must use such an overload, or none.
 *
 * <p>An overload without a count takes the whole buffer, as items of its element type. A {@code
 * ByteBuffer} or a {@code MemorySegment} is then {@link MPI#BYTE}s, and no reduction takes it.
 */
public class Comm extends InferredCalls implements Freeable, AutoCloseable, Cloneable {
  /** For {@link Intracomm#splitType}: ranks that can share memory. */
  public static final int TYPE_SHARED = SplitType.SHARED;

  /**
   * For {@link Intracomm#splitType}: ranks that are bound to the same instance of a resource. The
   * info's key {@code mpi_hw_resource_type} names it: {@code mpi_shared_memory}, {@code Package},
   * {@code NUMANode}, {@code L3Cache}, {@code L2Cache}, {@code L1Cache}, {@code Core} or {@code
   * PU}.
   */
  public static final int TYPE_HW_GUIDED = SplitType.HW_GUIDED;

  /**
   * As {@link #TYPE_HW_GUIDED}, by the largest resource that holds some of the ranks but not all.
   * The call sets the info's key to its name.
   */
  public static final int TYPE_HW_UNGUIDED = SplitType.HW_UNGUIDED;

  static {
    // Not a lambda, which would slow Init.
    CommHandles.provide(
        new CommHandles() {
          @Override
          public long handleOf(Object comm) {
            return ((Comm) comm).handle;
          }

          @Override
          public Object wrapGrid(long handle, Object parent) {
            return new CartComm(handle);
          }

          @Override
          public void close(Object comm) {
            if (!((Comm) comm).isNull()) {
              CommNatives.free(((Comm) comm).handle);
              ((Comm) comm).handle = Handles.NULL;
            }
          }
        });
  }

  private static final int UNKNOWN = -1;

  private int rank = UNKNOWN;
  private int size = UNKNOWN;
  private final Attributes attributes = new Attributes(Comm.class);
  private @Nullable Request dupRequest;
  private byte @Nullable [] attachedBuffer;

  Comm(long handle) {
    this.handle = handle;
  }

  /** Returns this process's rank, from 0. */
  public final int getRank() throws MPIException {
    if (rank == UNKNOWN || !isUsable()) {
      rank = CommNatives.rank(handle);
    }
    return rank;
  }

  /** Returns the number of ranks; of the local group, on an intercommunicator. */
  public final int getSize() throws MPIException {
    if (size == UNKNOWN || !isUsable()) {
      size = CommNatives.size(handle);
    }
    return size;
  }

  /** Whether an answer that has been kept may be given. If not, the native library says why. */
  final boolean isUsable() {
    return handle != Handles.NULL && Lifecycle.keepsAnswers();
  }

  /** Tells whether this is an intercommunicator. */
  public final boolean isInter() throws MPIException {
    return CommNatives.isInter(handle);
  }

  /**
   * Returns {@link MPI#CART}, {@link MPI#GRAPH}, {@link MPI#DIST_GRAPH} or {@link MPI#UNDEFINED}.
   */
  public final int getTopology() throws MPIException {
    return CommNatives.topology(handle);
  }

  /** Returns the local group, to be freed by the caller. */
  public final Group getGroup() throws MPIException {
    return new Group(CommNatives.group(handle));
  }

  /**
   * Returns {@link MPI#IDENT}, {@link MPI#CONGRUENT}, {@link MPI#SIMILAR} or {@link MPI#UNEQUAL}.
   */
  public static int compare(Comm comm1, Comm comm2) throws MPIException {
    return CommNatives.compare(Handles.of(comm1), Handles.of(comm2));
  }

  /**
   * Returns a communicator of the same ranks, topology and attributes, whose messages are separate.
   * Collective.
   */
  public Comm dup() throws MPIException {
    return inherit(new Comm(CommNatives.dup(handle, Handles.NULL)));
  }

  /** As {@link #dup}, with these hints. */
  public Comm dupWithInfo(Info info) throws MPIException {
    return inherit(new Comm(CommNatives.dup(handle, Handles.of(info))));
  }

  /** Starts {@link #dup}. The result is usable once its {@link #getRequest} has completed. */
  public Comm iDup() throws MPIException {
    return startDup(Comm::new, MPI.INFO_NULL);
  }

  /** As {@link #iDup}, with these hints. */
  public Comm iDupWithInfo(Info info) throws MPIException {
    return startDup(Comm::new, info);
  }

  /** As {@link #dup}, with a failure as a {@link RuntimeException}. */
  @Override
  public Comm clone() {
    return Handles.cloned(this::dup);
  }

  final <T extends Comm> T inherit(T duplicate) {
    attributes.copyTo(((Comm) duplicate).attributes);
    return duplicate;
  }

  final <T extends Comm> T startDup(LongFunction<T> wrap, Info info) throws MPIException {
    Request request = new Request(CommNatives.startDup(handle, Handles.of(info)));
    T duplicate = inherit(wrap.apply(Mailbox.current().result()));
    ((Comm) duplicate).dupRequest = request;
    return duplicate;
  }

  /** Returns the request of the {@link #iDup} that made this communicator, or null. */
  public final @Nullable Request getRequest() {
    return dupRequest;
  }

  /**
   * Joins two disjoint groups. Collective over both. This communicator holds both leaders: {@code
   * localLeader} is a rank of {@code localComm}, and {@code remoteLeader} a rank of this one.
   */
  public final Intercomm createIntercomm(Comm localComm, int localLeader, int remoteLeader, int tag)
      throws MPIException {
    return new Intercomm(
        CommNatives.createIntercomm(handle, Handles.of(localComm), localLeader, remoteLeader, tag));
  }

  /**
   * Tells whether this is a null communicator, as a constructor gives to ranks that it leaves out,
   * or has been freed.
   */
  public final boolean isNull() {
    return handle == Handles.NULL;
  }

  /** Frees the communicator. Collective. Operations under way are not affected. */
  @Override
  public final void free() throws MPIException {
    CommNatives.free(handle);
    handle = Handles.NULL;
  }

  /** As {@link #free}, but harmless on a null communicator. */
  @Override
  public final void close() throws MPIException {
    if (!isNull()) {
      free();
    }
  }

  /**
   * Frees the communicator, whose requests must be complete, and cuts the link to another job.
   * Collective.
   */
  public final void disconnect() throws MPIException {
    CommNatives.disconnect(handle);
    handle = Handles.NULL;
  }

  /** Ends the whole job with this exit code. Any thread may call it at any time. */
  public final void abort(int errorcode) throws MPIException {
    CommNatives.rank(handle);
    Job.abort(errorcode);
  }

  /** Returns the name. */
  public final String getName() throws MPIException {
    return CommNatives.name(handle);
  }

  /** Sets the name, cut to fewer than {@link MPI#MAX_OBJECT_NAME} bytes. */
  public final void setName(String name) throws MPIException {
    CommNatives.setName(handle, name);
  }

  /** Returns the hints in use, to be freed by the caller. */
  public final Info getInfo() throws MPIException {
    return new Info(CommNatives.info(handle));
  }

  /** Sets hints. Collective. */
  public final void setInfo(Info info) throws MPIException {
    CommNatives.setInfo(handle, Handles.of(info));
  }

  /** Returns the error handler, as a new object. */
  public final Errhandler getErrhandler() throws MPIException {
    return new Errhandler(CommNatives.errhandler(handle));
  }

  /** Sets the error handler. Communicators made from this one later inherit it. */
  public final void setErrhandler(Errhandler errhandler) throws MPIException {
    CommNatives.setErrhandler(handle, Errhandler.code(errhandler));
  }

  /** Ends the job if the error handler is fatal, and otherwise just returns. */
  public void callErrhandler(int errorCode) throws MPIException {
    getErrhandler().call(errorCode);
  }

  /** Returns a new key for attributes of communicators. */
  public static int createKeyval() throws MPIException {
    return Attributes.createKey(Comm.class);
  }

  /** Frees a key. */
  public static void freeKeyval(int keyval) throws MPIException {
    Attributes.freeKey(Comm.class, keyval);
  }

  /** Stores a serialized snapshot of a value, in this process. */
  public final void setAttr(int keyval, @Nullable Object value) throws MPIException {
    liveAttributes().set(keyval, value);
  }

  /**
   * Returns a new copy of the stored value, or null if there is none. MPI's own keys, such as
   * {@link MPI#TAG_UB}, give an {@code Integer}, and {@link MPI#WTIME_IS_GLOBAL} a {@code Boolean}.
   */
  public final @Nullable Object getAttr(int keyval) throws MPIException {
    return PredefinedKeys.contains(keyval)
        ? PredefinedKeys.get(this, keyval)
        : liveAttributes().get(keyval);
  }

  /** Removes an attribute. */
  public final void deleteAttr(int keyval) throws MPIException {
    liveAttributes().delete(keyval);
  }

  private Attributes liveAttributes() throws MPIException {
    CommNatives.rank(handle);
    return attributes;
  }

  /**
   * Sends {@code count} items, and returns when the buffer may be reused. That may have to wait for
   * the receiver.
   */
  public final void send(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    PointNatives.send(handle, buf, 0, count, Handles.of(type), dest, tag, STANDARD, BLOCKING);
  }

  /** Starts {@link #send}. */
  public final Request iSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Request(
        PointNatives.send(
            handle, buf, 0, count, Handles.of(type), dest, tag, STANDARD, NONBLOCKING));
  }

  /** Starts {@link #send}. */
  public final Request iSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return iSend((Object) buf, count, type, dest, tag);
  }

  /** Prepares a {@link #send} that can be started many times. */
  public final Prequest sendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(
        PointNatives.send(
            handle, buf, 0, count, Handles.of(type), dest, tag, STANDARD, PERSISTENT));
  }

  /** Prepares a {@link #send} that can be started many times. */
  public final Prequest sendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return sendInit((Object) buf, count, type, dest, tag);
  }

  /** As {@link #send}, through the buffer given to {@link MPI#attachBuffer}, so it never waits. */
  public final void bSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    PointNatives.send(handle, buf, 0, count, Handles.of(type), dest, tag, BUFFERED, BLOCKING);
  }

  /** Starts {@link #bSend}. */
  public final Request ibSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Request(
        PointNatives.send(
            handle, buf, 0, count, Handles.of(type), dest, tag, BUFFERED, NONBLOCKING));
  }

  /** Starts {@link #bSend}. */
  public final Request ibSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return ibSend((Object) buf, count, type, dest, tag);
  }

  /** Prepares a {@link #bSend} that can be started many times. */
  public final Prequest bSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(
        PointNatives.send(
            handle, buf, 0, count, Handles.of(type), dest, tag, BUFFERED, PERSISTENT));
  }

  /** Prepares a {@link #bSend} that can be started many times. */
  public final Prequest bSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return bSendInit((Object) buf, count, type, dest, tag);
  }

  /**
   * As {@link MPI#attachBuffer}, for the buffered sends of this communicator, which then ignore the
   * buffer of the process.
   */
  public final void attachBuffer(byte[] buffer) throws MPIException {
    PointNatives.attachOwnBuffer(handle, MPI.roomIn(buffer));
    attachedBuffer = buffer;
  }

  /** As {@link MPI#detachBuffer}, for the buffer of this communicator. */
  public final byte[] detachBuffer() throws MPIException {
    byte[] buffer = attachedBuffer;
    PointNatives.detachOwnBuffer(handle);
    attachedBuffer = null;
    return Objects.requireNonNull(buffer);
  }

  /** As {@link MPI#flushBuffer}, for the buffer of this communicator. */
  public final void flushBuffer() throws MPIException {
    PointNatives.flushOwnBuffer(handle, BLOCKING);
  }

  /** Starts {@link #flushBuffer}. */
  public final Request iFlushBuffer() throws MPIException {
    return new Request(PointNatives.flushOwnBuffer(handle, NONBLOCKING));
  }

  /** As {@link #send}, but returns only once the receive has started. */
  public final void sSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    PointNatives.send(handle, buf, 0, count, Handles.of(type), dest, tag, SYNCHRONOUS, BLOCKING);
  }

  /** Starts {@link #sSend}. */
  public final Request isSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Request(
        PointNatives.send(
            handle, buf, 0, count, Handles.of(type), dest, tag, SYNCHRONOUS, NONBLOCKING));
  }

  /** Starts {@link #sSend}. */
  public final Request isSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return isSend((Object) buf, count, type, dest, tag);
  }

  /** Prepares a {@link #sSend} that can be started many times. */
  public final Prequest sSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(
        PointNatives.send(
            handle, buf, 0, count, Handles.of(type), dest, tag, SYNCHRONOUS, PERSISTENT));
  }

  /** Prepares a {@link #sSend} that can be started many times. */
  public final Prequest sSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return sSendInit((Object) buf, count, type, dest, tag);
  }

  /** As {@link #send}, where the receive is known to have been posted. */
  public final void rSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    PointNatives.send(handle, buf, 0, count, Handles.of(type), dest, tag, READY, BLOCKING);
  }

  /** Starts {@link #rSend}. */
  public final Request irSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Request(
        PointNatives.send(handle, buf, 0, count, Handles.of(type), dest, tag, READY, NONBLOCKING));
  }

  /** Starts {@link #rSend}. */
  public final Request irSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return irSend((Object) buf, count, type, dest, tag);
  }

  /** Prepares a {@link #rSend} that can be started many times. */
  public final Prequest rSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(
        PointNatives.send(handle, buf, 0, count, Handles.of(type), dest, tag, READY, PERSISTENT));
  }

  /** Prepares a {@link #rSend} that can be started many times. */
  public final Prequest rSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return rSendInit((Object) buf, count, type, dest, tag);
  }

  /**
   * Receives a message of at most {@code count} items, leaving the rest of the buffer as it is.
   * {@link MPI#ANY_SOURCE} and {@link MPI#ANY_TAG} match any.
   */
  public final Status recv(@Nullable Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    PointNatives.recv(handle, buf, 0, count, Handles.of(type), source, tag, BLOCKING);
    return Status.ofLastCall();
  }

  /** Starts {@link #recv}. */
  public final Request iRecv(@Nullable Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return new Request(
        PointNatives.recv(handle, buf, 0, count, Handles.of(type), source, tag, NONBLOCKING));
  }

  /** Starts {@link #recv}. */
  public final Request iRecv(@Nullable Buffer buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return iRecv((Object) buf, count, type, source, tag);
  }

  /** Prepares a {@link #recv} that can be started many times. */
  public final Prequest recvInit(
      @Nullable Object buf, int count, Datatype type, int source, int tag) throws MPIException {
    return new Prequest(
        PointNatives.recv(handle, buf, 0, count, Handles.of(type), source, tag, PERSISTENT));
  }

  /** Prepares a {@link #recv} that can be started many times. */
  public final Prequest recvInit(
      @Nullable Buffer buf, int count, Datatype type, int source, int tag) throws MPIException {
    return recvInit((Object) buf, count, type, source, tag);
  }

  /**
   * Sends and receives at once, so that a ring of ranks cannot deadlock. The buffers may overlap.
   */
  public final Status sendRecv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int source,
      int recvtag)
      throws MPIException {
    PointNatives.sendRecv(
        handle,
        sendbuf,
        0,
        sendcount,
        Handles.of(sendtype),
        dest,
        sendtag,
        recvbuf,
        0,
        recvcount,
        Handles.of(recvtype),
        source,
        recvtag);
    return Status.ofLastCall();
  }

  /** As {@link #sendRecv}, with the message received replacing the one sent. */
  public final Status sendRecvReplace(
      @Nullable Object buf,
      int count,
      Datatype type,
      int dest,
      int sendtag,
      int source,
      int recvtag)
      throws MPIException {
    return sendRecv(buf, count, type, dest, sendtag, buf, count, type, source, recvtag);
  }

  /** Starts {@link #sendRecv}. The status is that of the receive, which alone can be cancelled. */
  public final Request iSendRecv(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype,
      int source,
      int recvtag)
      throws MPIException {
    return new Request(
        PointNatives.startSendRecv(
            handle,
            sendbuf,
            0,
            sendcount,
            Handles.of(sendtype),
            dest,
            sendtag,
            recvbuf,
            0,
            recvcount,
            Handles.of(recvtype),
            source,
            recvtag));
  }

  /** Starts {@link #sendRecvReplace}. */
  public final Request iSendRecvReplace(
      @Nullable Object buf,
      long count,
      Datatype type,
      int dest,
      int sendtag,
      int source,
      int recvtag)
      throws MPIException {
    return iSendRecv(buf, count, type, dest, sendtag, buf, count, type, source, recvtag);
  }

  /**
   * Prepares a send of {@code partitions} parts with {@code count} items each. After each start,
   * every part is to be filled and then given to {@link Prequest#pReady}. It matches only a {@link
   * #pRecvInit}, in the order in which both ranks have made theirs.
   */
  public final Prequest pSendInit(
      @Nullable Object buf, int partitions, long count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(
        PointNatives.preparePartitioned(
            handle, buf, 0, partitions, count, Handles.of(type), dest, tag, true));
  }

  /**
   * Prepares the receive of a {@link #pSendInit}, which takes no wildcards. Its parts may be others
   * than those of the send, but the whole must be as long. See {@link Prequest#pArrived}.
   */
  public final Prequest pRecvInit(
      @Nullable Object buf, int partitions, long count, Datatype type, int source, int tag)
      throws MPIException {
    return new Prequest(
        PointNatives.preparePartitioned(
            handle, buf, 0, partitions, count, Handles.of(type), source, tag, false));
  }

  /** Waits for a matching message and describes it, without receiving it. */
  public final Status probe(int source, int tag) throws MPIException {
    if (VirtualThreads.parks()) {
      VirtualThreads.parkUntil(() -> PointNatives.probe(handle, source, tag, false));
    } else {
      PointNatives.probe(handle, source, tag, true);
    }
    return Status.ofLastCall();
  }

  /** As {@link #probe}, but returns null instead of waiting. */
  public final @Nullable Status iProbe(int source, int tag) throws MPIException {
    return PointNatives.probe(handle, source, tag, false) ? Status.ofLastCall() : null;
  }

  /**
   * Packs {@code incount} items at byte {@code position} of {@code outbuf}, and returns the byte
   * after them.
   */
  public final int pack(
      @Nullable Object inbuf, int incount, Datatype type, byte[] outbuf, int position)
      throws MPIException {
    return PointNatives.pack(handle, inbuf, 0, incount, Handles.of(type), outbuf, position);
  }

  /**
   * Unpacks {@code outcount} items from byte {@code position} of {@code inbuf}, and returns the
   * byte after them.
   */
  public final int unpack(
      byte[] inbuf, int position, @Nullable Object outbuf, int outcount, Datatype type)
      throws MPIException {
    return PointNatives.unpack(handle, inbuf, position, outbuf, 0, outcount, Handles.of(type));
  }

  /** Returns the bytes that {@code incount} items take when packed. */
  public final int packSize(int incount, Datatype type) throws MPIException {
    return PointNatives.packSize(handle, incount, Handles.of(type));
  }

  /** Waits until every rank has called it. */
  public final void barrier() throws MPIException {
    CollectiveNatives.barrier(handle, BLOCKING);
  }

  /** Starts {@link #barrier() barrier}. */
  public final Request iBarrier() throws MPIException {
    return new Request(CollectiveNatives.barrier(handle, NONBLOCKING));
  }

  /** Copies the root's {@code count} items to every rank. */
  public final void bcast(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    runBcast(BLOCKING, buf, count, type, root);
  }

  /** Starts {@link #bcast(Object, int, Datatype, int) bcast}. */
  public final Request iBcast(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    return new Request(runBcast(NONBLOCKING, buf, count, type, root));
  }

  /** Starts {@link #bcast(Object, int, Datatype, int) bcast}. */
  public final Request iBcast(@Nullable Buffer buf, int count, Datatype type, int root)
      throws MPIException {
    return iBcast((Object) buf, count, type, root);
  }

  /**
   * Collects a block from each rank at the root, in rank order. {@code recvcount} is the items of
   * one block.
   */
  public final void gather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    runGather(BLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
  }

  /** Starts {@link #gather(Object, int, Datatype, Object, int, Datatype, int) gather}. */
  public final Request iGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return new Request(
        runGather(NONBLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root));
  }

  /** Starts {@link #gather(Object, int, Datatype, Object, int, Datatype, int) gather}. */
  public final Request iGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return iGather(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype, root);
  }

  /**
   * Gathers in place: the root's buffer has a block of {@code count} items for each rank, its own
   * already there, and the others send theirs.
   */
  public final void gather(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    runGather(BLOCKING, buf, count, type, root);
  }

  /** Starts {@link #gather(Object, int, Datatype, int) gather}. */
  public final Request iGather(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    return new Request(runGather(NONBLOCKING, buf, count, type, root));
  }

  /** Starts {@link #gather(Object, int, Datatype, int) gather}. */
  public final Request iGather(@Nullable Buffer buf, int count, Datatype type, int root)
      throws MPIException {
    return iGather((Object) buf, count, type, root);
  }

  /**
   * Collects {@code recvcount[i]} items from rank {@code i} at the root, {@code displs[i]} extents
   * into its buffer.
   */
  public final void gatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    runGatherv(BLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype, root);
  }

  /**
   * Starts {@link #gatherv(Object, int, Datatype, Object, int[], int[], Datatype, int) gatherv}.
   */
  public final Request iGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    return new Request(
        runGatherv(
            NONBLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype, root));
  }

  /**
   * Starts {@link #gatherv(Object, int, Datatype, Object, int[], int[], Datatype, int) gatherv}.
   */
  public final Request iGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    return iGatherv(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, displs, recvtype, root);
  }

  /**
   * The root's part of a gatherv in place: counts in items, displacements in extents, and its own
   * block already there.
   */
  public final void gatherv(
      @Nullable Object recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    runGatherv(BLOCKING, recvbuf, recvcount, displs, recvtype, root);
  }

  /** Starts {@link #gatherv(Object, int[], int[], Datatype, int) gatherv}. */
  public final Request iGatherv(
      @Nullable Object recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    return new Request(runGatherv(NONBLOCKING, recvbuf, recvcount, displs, recvtype, root));
  }

  /** Starts {@link #gatherv(Object, int[], int[], Datatype, int) gatherv}. */
  public final Request iGatherv(
      @Nullable Buffer recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    return iGatherv((Object) recvbuf, recvcount, displs, recvtype, root);
  }

  /** The part of a gatherv for ranks other than the root: sends {@code sendcount} items. */
  public final void gatherv(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root)
      throws MPIException {
    runGatherv(BLOCKING, sendbuf, sendcount, sendtype, root, null);
  }

  /** Starts {@link #gatherv(Object, int, Datatype, int) gatherv}. */
  public final Request iGatherv(
      @Nullable Object sendbuf, int sendcount, Datatype sendtype, int root) throws MPIException {
    return new Request(runGatherv(NONBLOCKING, sendbuf, sendcount, sendtype, root, null));
  }

  /** Starts {@link #gatherv(Object, int, Datatype, int) gatherv}. */
  public final Request iGatherv(
      @Nullable Buffer sendbuf, int sendcount, Datatype sendtype, int root) throws MPIException {
    return iGatherv((Object) sendbuf, sendcount, sendtype, root);
  }

  /**
   * Hands each rank its block of the root's buffer. {@code sendcount} is the items of one block.
   */
  public final void scatter(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    runScatter(BLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
  }

  /** Starts {@link #scatter(Object, int, Datatype, Object, int, Datatype, int) scatter}. */
  public final Request iScatter(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return new Request(
        runScatter(NONBLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root));
  }

  /** Starts {@link #scatter(Object, int, Datatype, Object, int, Datatype, int) scatter}. */
  public final Request iScatter(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return iScatter(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype, root);
  }

  /**
   * Scatters in place: the root's buffer has a block of {@code count} items for each rank and stays
   * as it is, and the others receive theirs.
   */
  public final void scatter(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    runScatter(BLOCKING, buf, count, type, root);
  }

  /** Starts {@link #scatter(Object, int, Datatype, int) scatter}. */
  public final Request iScatter(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    return new Request(runScatter(NONBLOCKING, buf, count, type, root));
  }

  /** Starts {@link #scatter(Object, int, Datatype, int) scatter}. */
  public final Request iScatter(@Nullable Buffer buf, int count, Datatype type, int root)
      throws MPIException {
    return iScatter((Object) buf, count, type, root);
  }

  /**
   * Hands rank {@code i} the {@code sendcount[i]} items that lie {@code displs[i]} extents into the
   * root's buffer.
   */
  public final void scatterv(
      @Nullable Object sendbuf,
      int @Nullable [] sendcount,
      int @Nullable [] displs,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    runScatterv(BLOCKING, sendbuf, sendcount, displs, sendtype, recvbuf, recvcount, recvtype, root);
  }

  /**
   * Starts {@link #scatterv(Object, int[], int[], Datatype, Object, int, Datatype, int) scatterv}.
   */
  public final Request iScatterv(
      @Nullable Object sendbuf,
      int @Nullable [] sendcount,
      int @Nullable [] displs,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return new Request(
        runScatterv(
            NONBLOCKING, sendbuf, sendcount, displs, sendtype, recvbuf, recvcount, recvtype, root));
  }

  /**
   * Starts {@link #scatterv(Object, int[], int[], Datatype, Object, int, Datatype, int) scatterv}.
   */
  public final Request iScatterv(
      @Nullable Buffer sendbuf,
      int @Nullable [] sendcount,
      int @Nullable [] displs,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return iScatterv(
        (Object) sendbuf, sendcount, displs, sendtype, (Object) recvbuf, recvcount, recvtype, root);
  }

  /**
   * The root's part of a scatterv in place: counts in items, displacements in extents, and its own
   * block stays.
   */
  public final void scatterv(
      @Nullable Object sendbuf,
      int @Nullable [] sendcount,
      int @Nullable [] displs,
      Datatype sendtype,
      int root)
      throws MPIException {
    runScatterv(BLOCKING, sendbuf, sendcount, displs, sendtype, root);
  }

  /** Starts {@link #scatterv(Object, int[], int[], Datatype, int) scatterv}. */
  public final Request iScatterv(
      @Nullable Object sendbuf,
      int @Nullable [] sendcount,
      int @Nullable [] displs,
      Datatype sendtype,
      int root)
      throws MPIException {
    return new Request(runScatterv(NONBLOCKING, sendbuf, sendcount, displs, sendtype, root));
  }

  /** Starts {@link #scatterv(Object, int[], int[], Datatype, int) scatterv}. */
  public final Request iScatterv(
      @Nullable Buffer sendbuf,
      int @Nullable [] sendcount,
      int @Nullable [] displs,
      Datatype sendtype,
      int root)
      throws MPIException {
    return iScatterv((Object) sendbuf, sendcount, displs, sendtype, root);
  }

  /** The part of a scatterv for ranks other than the root: receives {@code recvcount} items. */
  public final void scatterv(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root)
      throws MPIException {
    runScatterv(BLOCKING, recvbuf, recvcount, recvtype, root, null);
  }

  /** Starts {@link #scatterv(Object, int, Datatype, int) scatterv}. */
  public final Request iScatterv(
      @Nullable Object recvbuf, int recvcount, Datatype recvtype, int root) throws MPIException {
    return new Request(runScatterv(NONBLOCKING, recvbuf, recvcount, recvtype, root, null));
  }

  /** Starts {@link #scatterv(Object, int, Datatype, int) scatterv}. */
  public final Request iScatterv(
      @Nullable Buffer recvbuf, int recvcount, Datatype recvtype, int root) throws MPIException {
    return iScatterv((Object) recvbuf, recvcount, recvtype, root);
  }

  /** Collects a block from each rank at every rank. {@code recvcount} is the items of one block. */
  public final void allGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    runAllGather(BLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /** Starts {@link #allGather(Object, int, Datatype, Object, int, Datatype) allGather}. */
  public final Request iAllGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return new Request(
        runAllGather(NONBLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  /** Starts {@link #allGather(Object, int, Datatype, Object, int, Datatype) allGather}. */
  public final Request iAllGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return iAllGather((Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype);
  }

  /**
   * Gathers at every rank in place: the buffer has a block of {@code count} items for each rank,
   * its own already there.
   */
  public final void allGather(@Nullable Object buf, int count, Datatype type) throws MPIException {
    runAllGather(BLOCKING, buf, count, type);
  }

  /** Starts {@link #allGather(Object, int, Datatype) allGather}. */
  public final Request iAllGather(@Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return new Request(runAllGather(NONBLOCKING, buf, count, type));
  }

  /** Starts {@link #allGather(Object, int, Datatype) allGather}. */
  public final Request iAllGather(@Nullable Buffer buf, int count, Datatype type)
      throws MPIException {
    return iAllGather((Object) buf, count, type);
  }

  /**
   * Collects {@code recvcount[i]} items from rank {@code i} at every rank, {@code displs[i]}
   * extents into the buffer.
   */
  public final void allGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    runAllGatherv(BLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype);
  }

  /**
   * Starts {@link #allGatherv(Object, int, Datatype, Object, int[], int[], Datatype) allGatherv}.
   */
  public final Request iAllGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    return new Request(
        runAllGatherv(
            NONBLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype));
  }

  /**
   * Starts {@link #allGatherv(Object, int, Datatype, Object, int[], int[], Datatype) allGatherv}.
   */
  public final Request iAllGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    return iAllGatherv(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, displs, recvtype);
  }

  /**
   * As allGatherv with two buffers, in place: counts in items, displacements in extents, and this
   * rank's block already there.
   */
  public final void allGatherv(
      @Nullable Object recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    runAllGatherv(BLOCKING, recvbuf, recvcount, displs, recvtype);
  }

  /** Starts {@link #allGatherv(Object, int[], int[], Datatype) allGatherv}. */
  public final Request iAllGatherv(
      @Nullable Object recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    return new Request(runAllGatherv(NONBLOCKING, recvbuf, recvcount, displs, recvtype));
  }

  /** Starts {@link #allGatherv(Object, int[], int[], Datatype) allGatherv}. */
  public final Request iAllGatherv(
      @Nullable Buffer recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    return iAllGatherv((Object) recvbuf, recvcount, displs, recvtype);
  }

  /**
   * Sends block {@code i} to rank {@code i}, and receives its block {@code i} from there. The
   * counts are the items of one block.
   */
  public final void allToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    runAllToAll(BLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /** Starts {@link #allToAll(Object, int, Datatype, Object, int, Datatype) allToAll}. */
  public final Request iAllToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return new Request(
        runAllToAll(NONBLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  /** Starts {@link #allToAll(Object, int, Datatype, Object, int, Datatype) allToAll}. */
  public final Request iAllToAll(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return iAllToAll((Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype);
  }

  /** As {@link #allToAll}, with a count in items and a displacement in extents for each rank. */
  public final void allToAllv(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    runAllToAllv(
        BLOCKING, sendbuf, sendcount, sdispls, sendtype, recvbuf, recvcount, rdispls, recvtype);
  }

  /**
   * Starts {@link #allToAllv(Object, int[], int[], Datatype, Object, int[], int[], Datatype)
   * allToAllv}.
   */
  public final Request iAllToAllv(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return new Request(
        runAllToAllv(
            NONBLOCKING,
            sendbuf,
            sendcount,
            sdispls,
            sendtype,
            recvbuf,
            recvcount,
            rdispls,
            recvtype));
  }

  /**
   * Starts {@link #allToAllv(Object, int[], int[], Datatype, Object, int[], int[], Datatype)
   * allToAllv}.
   */
  public final Request iAllToAllv(
      @Nullable Buffer sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return iAllToAllv(
        (Object) sendbuf,
        sendcount,
        sdispls,
        sendtype,
        (Object) recvbuf,
        recvcount,
        rdispls,
        recvtype);
  }

  /**
   * As {@link #allToAll}, with a count in items, a displacement in bytes and a datatype for each
   * rank.
   */
  public final void allToAllw(
      @Nullable Object sendBuf,
      int[] sendCount,
      int[] sDispls,
      Datatype[] sendTypes,
      @Nullable Object recvBuf,
      int[] recvCount,
      int[] rDispls,
      Datatype[] recvTypes)
      throws MPIException {
    runAllToAllw(
        BLOCKING, sendBuf, sendCount, sDispls, sendTypes, recvBuf, recvCount, rDispls, recvTypes);
  }

  /**
   * As {@link #allToAllw(Object, int[], int[], Datatype[], Object, int[], int[], Datatype[])
   * allToAllw}.
   */
  public final void allToAllw(
      @Nullable Buffer sendBuf,
      int[] sendCount,
      int[] sDispls,
      Datatype[] sendTypes,
      @Nullable Buffer recvBuf,
      int[] recvCount,
      int[] rDispls,
      Datatype[] recvTypes)
      throws MPIException {
    allToAllw(
        (Object) sendBuf,
        sendCount,
        sDispls,
        sendTypes,
        (Object) recvBuf,
        recvCount,
        rDispls,
        recvTypes);
  }

  /**
   * Starts {@link #allToAllw(Object, int[], int[], Datatype[], Object, int[], int[], Datatype[])
   * allToAllw}.
   */
  public final Request iAllToAllw(
      @Nullable Object sendBuf,
      int[] sendCount,
      int[] sDispls,
      Datatype[] sendTypes,
      @Nullable Object recvBuf,
      int[] recvCount,
      int[] rDispls,
      Datatype[] recvTypes)
      throws MPIException {
    return new Request(
        runAllToAllw(
            NONBLOCKING,
            sendBuf,
            sendCount,
            sDispls,
            sendTypes,
            recvBuf,
            recvCount,
            rDispls,
            recvTypes));
  }

  /**
   * Starts {@link #allToAllw(Object, int[], int[], Datatype[], Object, int[], int[], Datatype[])
   * allToAllw}.
   */
  public final Request iAllToAllw(
      @Nullable Buffer sendBuf,
      int[] sendCount,
      int[] sDispls,
      Datatype[] sendTypes,
      @Nullable Buffer recvBuf,
      int[] recvCount,
      int[] rDispls,
      Datatype[] recvTypes)
      throws MPIException {
    return iAllToAllw(
        (Object) sendBuf,
        sendCount,
        sDispls,
        sendTypes,
        (Object) recvBuf,
        recvCount,
        rDispls,
        recvTypes);
  }

  /**
   * Sends one block to all neighbours in the topology, and receives a block of {@code recvcount}
   * items from each. On a grid they are the lower and then the upper one of each axis; the block
   * beyond an open edge stays as it is.
   */
  public final void neighborAllGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    runNeighborAllGather(BLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /**
   * Starts {@link #neighborAllGather(Object, int, Datatype, Object, int, Datatype)
   * neighborAllGather}.
   */
  public final Request iNeighborAllGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return new Request(
        runNeighborAllGather(
            NONBLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  /**
   * Starts {@link #neighborAllGather(Object, int, Datatype, Object, int, Datatype)
   * neighborAllGather}.
   */
  public final Request iNeighborAllGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return iNeighborAllGather(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype);
  }

  /**
   * As {@link #neighborAllGather}, with a count in items and a displacement in extents for each
   * neighbour.
   */
  public final void neighborAllGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    runNeighborAllGatherv(
        BLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype);
  }

  /**
   * Starts {@link #neighborAllGatherv(Object, int, Datatype, Object, int[], int[], Datatype)
   * neighborAllGatherv}.
   */
  public final Request iNeighborAllGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    return new Request(
        runNeighborAllGatherv(
            NONBLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype));
  }

  /**
   * Starts {@link #neighborAllGatherv(Object, int, Datatype, Object, int[], int[], Datatype)
   * neighborAllGatherv}.
   */
  public final Request iNeighborAllGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    return iNeighborAllGatherv(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, displs, recvtype);
  }

  /**
   * As {@link #neighborAllGather}, sending each neighbour its own block of {@code sendcount} items.
   */
  public final void neighborAllToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    runNeighborAllToAll(BLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /**
   * Starts {@link #neighborAllToAll(Object, int, Datatype, Object, int, Datatype)
   * neighborAllToAll}.
   */
  public final Request iNeighborAllToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return new Request(
        runNeighborAllToAll(
            NONBLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  /**
   * Starts {@link #neighborAllToAll(Object, int, Datatype, Object, int, Datatype)
   * neighborAllToAll}.
   */
  public final Request iNeighborAllToAll(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return iNeighborAllToAll(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype);
  }

  /**
   * As {@link #neighborAllToAll}, with a count in items and a displacement in extents for each
   * neighbour.
   */
  public final void neighborAllToAllv(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    runNeighborAllToAllv(
        BLOCKING, sendbuf, sendcount, sdispls, sendtype, recvbuf, recvcount, rdispls, recvtype);
  }

  /**
   * Starts {@link #neighborAllToAllv(Object, int[], int[], Datatype, Object, int[], int[],
   * Datatype) neighborAllToAllv}.
   */
  public final Request iNeighborAllToAllv(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return new Request(
        runNeighborAllToAllv(
            NONBLOCKING,
            sendbuf,
            sendcount,
            sdispls,
            sendtype,
            recvbuf,
            recvcount,
            rdispls,
            recvtype));
  }

  /**
   * Starts {@link #neighborAllToAllv(Object, int[], int[], Datatype, Object, int[], int[],
   * Datatype) neighborAllToAllv}.
   */
  public final Request iNeighborAllToAllv(
      @Nullable Buffer sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return iNeighborAllToAllv(
        (Object) sendbuf,
        sendcount,
        sdispls,
        sendtype,
        (Object) recvbuf,
        recvcount,
        rdispls,
        recvtype);
  }

  /**
   * As {@link #neighborAllToAll}, with a count in items, a displacement in bytes and a datatype for
   * each neighbour.
   */
  public final void neighborAllToAllw(
      @Nullable Object sendBuf,
      int[] sendCount,
      int[] sDispls,
      Datatype[] sendTypes,
      @Nullable Object recvBuf,
      int[] recvCount,
      int[] rDispls,
      Datatype[] recvTypes)
      throws MPIException {
    runNeighborAllToAllw(
        BLOCKING, sendBuf, sendCount, sDispls, sendTypes, recvBuf, recvCount, rDispls, recvTypes);
  }

  /**
   * Starts {@link #neighborAllToAllw(Object, int[], int[], Datatype[], Object, int[], int[],
   * Datatype[]) neighborAllToAllw}.
   */
  public final Request iNeighborAllToAllw(
      @Nullable Object sendBuf,
      int[] sendCount,
      int[] sDispls,
      Datatype[] sendTypes,
      @Nullable Object recvBuf,
      int[] recvCount,
      int[] rDispls,
      Datatype[] recvTypes)
      throws MPIException {
    return new Request(
        runNeighborAllToAllw(
            NONBLOCKING,
            sendBuf,
            sendCount,
            sDispls,
            sendTypes,
            recvBuf,
            recvCount,
            rDispls,
            recvTypes));
  }

  /**
   * Starts {@link #neighborAllToAllw(Object, int[], int[], Datatype[], Object, int[], int[],
   * Datatype[]) neighborAllToAllw}.
   */
  public final Request iNeighborAllToAllw(
      @Nullable Buffer sendBuf,
      int[] sendCount,
      int[] sDispls,
      Datatype[] sendTypes,
      @Nullable Buffer recvBuf,
      int[] recvCount,
      int[] rDispls,
      Datatype[] recvTypes)
      throws MPIException {
    return iNeighborAllToAllw(
        (Object) sendBuf,
        sendCount,
        sDispls,
        sendTypes,
        (Object) recvBuf,
        recvCount,
        rDispls,
        recvTypes);
  }

  /** Combines the ranks' {@code count} items, item by item, at the root. */
  public final void reduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root)
      throws MPIException {
    Reductions.run(handle, REDUCE, sendbuf, recvbuf, count, null, type, op, root);
  }

  /** Starts {@link #reduce(Object, Object, int, Datatype, Op, int) reduce}. */
  public final Request iReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return Reductions.start(
        handle, REDUCE, sendbuf, recvbuf, count, null, type, op, root, TWO_BUFFERS);
  }

  /** Starts {@link #reduce(Object, Object, int, Datatype, Op, int) reduce}. */
  public final Request iReduce(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return iReduce((Object) sendbuf, (Object) recvbuf, count, type, op, root);
  }

  /**
   * Reduces {@code count} items in place: the buffer is every rank's input, and the root's result.
   */
  public final void reduce(@Nullable Object buf, int count, Datatype type, Op op, int root)
      throws MPIException {
    Reductions.run(handle, REDUCE, null, buf, count, null, type, op, root);
  }

  /** Starts {@link #reduce(Object, int, Datatype, Op, int) reduce}. */
  public final Request iReduce(@Nullable Object buf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return Reductions.start(handle, REDUCE, null, buf, count, null, type, op, root, IN_PLACE);
  }

  /** Starts {@link #reduce(Object, int, Datatype, Op, int) reduce}. */
  public final Request iReduce(@Nullable Buffer buf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return iReduce((Object) buf, count, type, op, root);
  }

  /** Combines the ranks' {@code count} items, item by item, at every rank. */
  public final void allReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, ALL_REDUCE, sendbuf, recvbuf, count, null, type, op, 0);
  }

  /** Starts {@link #allReduce(Object, Object, int, Datatype, Op) allReduce}. */
  public final Request iAllReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(
        handle, ALL_REDUCE, sendbuf, recvbuf, count, null, type, op, 0, TWO_BUFFERS);
  }

  /** Starts {@link #allReduce(Object, Object, int, Datatype, Op) allReduce}. */
  public final Request iAllReduce(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return iAllReduce((Object) sendbuf, (Object) recvbuf, count, type, op);
  }

  /** Replaces {@code count} items with their reduction over all ranks. */
  public final void allReduce(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, ALL_REDUCE, null, buf, count, null, type, op, 0);
  }

  /** Starts {@link #allReduce(Object, int, Datatype, Op) allReduce}. */
  public final Request iAllReduce(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(handle, ALL_REDUCE, null, buf, count, null, type, op, 0, IN_PLACE);
  }

  /** Starts {@link #allReduce(Object, int, Datatype, Op) allReduce}. */
  public final Request iAllReduce(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return iAllReduce((Object) buf, count, type, op);
  }

  /**
   * Reduces as many items as the counts add up to, and hands rank {@code i} the next {@code
   * recvcounts[i]} of the result.
   */
  public final void reduceScatter(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, REDUCE_SCATTER, sendbuf, recvbuf, 0, recvcounts, type, op, 0);
  }

  /** Starts {@link #reduceScatter(Object, Object, int[], Datatype, Op) reduceScatter}. */
  public final Request iReduceScatter(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(
        handle, REDUCE_SCATTER, sendbuf, recvbuf, 0, recvcounts, type, op, 0, TWO_BUFFERS);
  }

  /** Starts {@link #reduceScatter(Object, Object, int[], Datatype, Op) reduceScatter}. */
  public final Request iReduceScatter(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int[] recvcounts, Datatype type, Op op)
      throws MPIException {
    return iReduceScatter((Object) sendbuf, (Object) recvbuf, recvcounts, type, op);
  }

  /**
   * As reduceScatter with two buffers, in place: this rank's {@code counts[rank]} items replace the
   * start of its input.
   */
  public final void reduceScatter(@Nullable Object buf, int[] counts, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, REDUCE_SCATTER, null, buf, 0, counts, type, op, 0);
  }

  /** Starts {@link #reduceScatter(Object, int[], Datatype, Op) reduceScatter}. */
  public final Request iReduceScatter(@Nullable Object buf, int[] counts, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(handle, REDUCE_SCATTER, null, buf, 0, counts, type, op, 0, IN_PLACE);
  }

  /** Starts {@link #reduceScatter(Object, int[], Datatype, Op) reduceScatter}. */
  public final Request iReduceScatter(@Nullable Buffer buf, int[] counts, Datatype type, Op op)
      throws MPIException {
    return iReduceScatter((Object) buf, counts, type, op);
  }

  /**
   * Reduces a block of {@code recvcount} items for each rank, and hands each rank its block of the
   * result.
   */
  public final void reduceScatterBlock(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int recvcount, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, REDUCE_SCATTER_BLOCK, sendbuf, recvbuf, recvcount, null, type, op, 0);
  }

  /** Starts {@link #reduceScatterBlock(Object, Object, int, Datatype, Op) reduceScatterBlock}. */
  public final Request iReduceScatterBlock(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int recvcount, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(
        handle, REDUCE_SCATTER_BLOCK, sendbuf, recvbuf, recvcount, null, type, op, 0, TWO_BUFFERS);
  }

  /** Starts {@link #reduceScatterBlock(Object, Object, int, Datatype, Op) reduceScatterBlock}. */
  public final Request iReduceScatterBlock(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int recvcount, Datatype type, Op op)
      throws MPIException {
    return iReduceScatterBlock((Object) sendbuf, (Object) recvbuf, recvcount, type, op);
  }

  /**
   * As reduceScatterBlock with two buffers, in place: this rank's {@code count} items replace the
   * start of its input.
   */
  public final void reduceScatterBlock(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, REDUCE_SCATTER_BLOCK, null, buf, count, null, type, op, 0);
  }

  /** Starts {@link #reduceScatterBlock(Object, int, Datatype, Op) reduceScatterBlock}. */
  public final Request iReduceScatterBlock(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(
        handle, REDUCE_SCATTER_BLOCK, null, buf, count, null, type, op, 0, IN_PLACE);
  }

  /** Starts {@link #reduceScatterBlock(Object, int, Datatype, Op) reduceScatterBlock}. */
  public final Request iReduceScatterBlock(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return iReduceScatterBlock((Object) buf, count, type, op);
  }

  /**
   * Sets {@code inOutBuf[i] = inBuf[i] op inOutBuf[i]} for {@code count} items, in this process.
   */
  public static void reduceLocal(
      @Nullable Object inBuf, @Nullable Object inOutBuf, int count, Datatype type, Op op)
      throws MPIException {
    reduceLocal(inBuf, inOutBuf, (long) count, type, op);
  }

  /** As {@link #reduceLocal(Object, Object, int, Datatype, Op) reduceLocal}, with a large count. */
  public static void reduceLocal(
      @Nullable Object inBuf, @Nullable Object inOutBuf, long count, Datatype type, Op op)
      throws MPIException {
    ReductionNatives.reduceLocal(
        inBuf, 0, inOutBuf, 0, count, Handles.of(type), Op.code(op), Op.combiner(op, type));
  }

  @Override
  public String toString() {
    return Handles.describe(this, isNull(), this::details);
  }

  String details() throws MPIException {
    String name = getName();
    return (name.isEmpty() ? "" : name + ", ") + "rank " + getRank() + " of " + getSize();
  }
}
