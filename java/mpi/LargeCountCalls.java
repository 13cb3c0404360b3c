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

import mpi.internal.natives.PointNatives;
import org.jspecify.annotations.Nullable;

/**
 * The overloads of {@link Comm} for large counts. Their arrays are {@code Object}s, since a {@code
 * long[]} would make a call with a literal {@code null} ambiguous.
 */
abstract class LargeCountCalls extends CollectiveForms {
  /** As {@link Comm#send(Object, int, Datatype, int, int) send}, with a large count. */
  public void send(@Nullable Object buf, long count, Datatype type, int dest, int tag)
      throws MPIException {
    PointNatives.send(handle, buf, 0, count, Handles.of(type), dest, tag, STANDARD, BLOCKING);
  }

  /** As {@link Comm#iSend(Object, int, Datatype, int, int) iSend}, with a large count. */
  public Request iSend(@Nullable Object buf, long count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Request(
        PointNatives.send(
            handle, buf, 0, count, Handles.of(type), dest, tag, STANDARD, NONBLOCKING));
  }

  /** As {@link Comm#sendInit(Object, int, Datatype, int, int) sendInit}, with a large count. */
  public Prequest sendInit(@Nullable Object buf, long count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(
        PointNatives.send(
            handle, buf, 0, count, Handles.of(type), dest, tag, STANDARD, PERSISTENT));
  }

  /** As {@link Comm#bSend(Object, int, Datatype, int, int) bSend}, with a large count. */
  public void bSend(@Nullable Object buf, long count, Datatype type, int dest, int tag)
      throws MPIException {
    PointNatives.send(handle, buf, 0, count, Handles.of(type), dest, tag, BUFFERED, BLOCKING);
  }

  /** As {@link Comm#ibSend(Object, int, Datatype, int, int) ibSend}, with a large count. */
  public Request ibSend(@Nullable Object buf, long count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Request(
        PointNatives.send(
            handle, buf, 0, count, Handles.of(type), dest, tag, BUFFERED, NONBLOCKING));
  }

  /** As {@link Comm#bSendInit(Object, int, Datatype, int, int) bSendInit}, with a large count. */
  public Prequest bSendInit(@Nullable Object buf, long count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(
        PointNatives.send(
            handle, buf, 0, count, Handles.of(type), dest, tag, BUFFERED, PERSISTENT));
  }

  /** As {@link Comm#sSend(Object, int, Datatype, int, int) sSend}, with a large count. */
  public void sSend(@Nullable Object buf, long count, Datatype type, int dest, int tag)
      throws MPIException {
    PointNatives.send(handle, buf, 0, count, Handles.of(type), dest, tag, SYNCHRONOUS, BLOCKING);
  }

  /** As {@link Comm#isSend(Object, int, Datatype, int, int) isSend}, with a large count. */
  public Request isSend(@Nullable Object buf, long count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Request(
        PointNatives.send(
            handle, buf, 0, count, Handles.of(type), dest, tag, SYNCHRONOUS, NONBLOCKING));
  }

  /** As {@link Comm#sSendInit(Object, int, Datatype, int, int) sSendInit}, with a large count. */
  public Prequest sSendInit(@Nullable Object buf, long count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(
        PointNatives.send(
            handle, buf, 0, count, Handles.of(type), dest, tag, SYNCHRONOUS, PERSISTENT));
  }

  /** As {@link Comm#rSend(Object, int, Datatype, int, int) rSend}, with a large count. */
  public void rSend(@Nullable Object buf, long count, Datatype type, int dest, int tag)
      throws MPIException {
    PointNatives.send(handle, buf, 0, count, Handles.of(type), dest, tag, READY, BLOCKING);
  }

  /** As {@link Comm#irSend(Object, int, Datatype, int, int) irSend}, with a large count. */
  public Request irSend(@Nullable Object buf, long count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Request(
        PointNatives.send(handle, buf, 0, count, Handles.of(type), dest, tag, READY, NONBLOCKING));
  }

  /** As {@link Comm#rSendInit(Object, int, Datatype, int, int) rSendInit}, with a large count. */
  public Prequest rSendInit(@Nullable Object buf, long count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(
        PointNatives.send(handle, buf, 0, count, Handles.of(type), dest, tag, READY, PERSISTENT));
  }

  /** As {@link Comm#recv(Object, int, Datatype, int, int) recv}, with a large count. */
  public Status recv(@Nullable Object buf, long count, Datatype type, int source, int tag)
      throws MPIException {
    PointNatives.recv(handle, buf, 0, count, Handles.of(type), source, tag, BLOCKING);
    return Status.ofLastCall();
  }

  /** As {@link Comm#iRecv(Object, int, Datatype, int, int) iRecv}, with a large count. */
  public Request iRecv(@Nullable Object buf, long count, Datatype type, int source, int tag)
      throws MPIException {
    return new Request(
        PointNatives.recv(handle, buf, 0, count, Handles.of(type), source, tag, NONBLOCKING));
  }

  /** As {@link Comm#recvInit(Object, int, Datatype, int, int) recvInit}, with a large count. */
  public Prequest recvInit(@Nullable Object buf, long count, Datatype type, int source, int tag)
      throws MPIException {
    return new Prequest(
        PointNatives.recv(handle, buf, 0, count, Handles.of(type), source, tag, PERSISTENT));
  }

  /**
   * As {@link Comm#sendRecv(Object, int, Datatype, int, int, Object, int, Datatype, int, int)
   * sendRecv}, with large counts.
   */
  public Status sendRecv(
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

  /**
   * As {@link Comm#sendRecvReplace(Object, int, Datatype, int, int, int, int) sendRecvReplace},
   * with a large count.
   */
  public Status sendRecvReplace(
      @Nullable Object buf,
      long count,
      Datatype type,
      int dest,
      int sendtag,
      int source,
      int recvtag)
      throws MPIException {
    return sendRecv(buf, count, type, dest, sendtag, buf, count, type, source, recvtag);
  }

  /** As {@link Comm#bcast(Object, int, Datatype, int) bcast}, with a large count. */
  public void bcast(@Nullable Object buf, long count, Datatype type, int root) throws MPIException {
    runBcast(BLOCKING, buf, count, type, root);
  }

  /** Starts {@link #bcast(Object, long, Datatype, int) bcast}. */
  public Request iBcast(@Nullable Object buf, long count, Datatype type, int root)
      throws MPIException {
    return new Request(runBcast(NONBLOCKING, buf, count, type, root));
  }

  /**
   * As {@link Comm#gather(Object, int, Datatype, Object, int, Datatype, int) gather}, with large
   * counts.
   */
  public void gather(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    runGather(BLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
  }

  /** Starts {@link #gather(Object, long, Datatype, Object, long, Datatype, int) gather}. */
  public Request iGather(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return new Request(
        runGather(NONBLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root));
  }

  /** As {@link Comm#gather(Object, int, Datatype, int) gather}, with a large count. */
  public void gather(@Nullable Object buf, long count, Datatype type, int root)
      throws MPIException {
    runGather(BLOCKING, buf, count, type, root);
  }

  /** Starts {@link #gather(Object, long, Datatype, int) gather}. */
  public Request iGather(@Nullable Object buf, long count, Datatype type, int root)
      throws MPIException {
    return new Request(runGather(NONBLOCKING, buf, count, type, root));
  }

  /**
   * As {@link Comm#gatherv(Object, int, Datatype, Object, int[], int[], Datatype, int) gatherv},
   * with counts and displacements in an {@code int[]} or a {@code long[]}.
   */
  public void gatherv(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    runGatherv(
        BLOCKING,
        sendbuf,
        sendcount,
        sendtype,
        recvbuf,
        asLongs(recvcount),
        displs,
        recvtype,
        root);
  }

  /**
   * Starts {@link #gatherv(Object, long, Datatype, Object, Object, Object, Datatype, int) gatherv}.
   */
  public Request iGatherv(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    return new Request(
        runGatherv(
            NONBLOCKING,
            sendbuf,
            sendcount,
            sendtype,
            recvbuf,
            asLongs(recvcount),
            displs,
            recvtype,
            root));
  }

  /**
   * As {@link Comm#gatherv(Object, int[], int[], Datatype, int) gatherv}, with counts and
   * displacements in an {@code int[]} or a {@code long[]}.
   */
  public void gatherv(
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    runGatherv(BLOCKING, recvbuf, asLongs(recvcount), displs, recvtype, root);
  }

  /** Starts {@link #gatherv(Object, Object, Object, Datatype, int) gatherv}. */
  public Request iGatherv(
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    return new Request(
        runGatherv(NONBLOCKING, recvbuf, asLongs(recvcount), displs, recvtype, root));
  }

  /** As {@link Comm#gatherv(Object, int, Datatype, int) gatherv}, with a large count. */
  public void gatherv(@Nullable Object sendbuf, long sendcount, Datatype sendtype, int root)
      throws MPIException {
    runGatherv(BLOCKING, sendbuf, sendcount, sendtype, root, NO_LONGS);
  }

  /** Starts {@link #gatherv(Object, long, Datatype, int) gatherv}. */
  public Request iGatherv(@Nullable Object sendbuf, long sendcount, Datatype sendtype, int root)
      throws MPIException {
    return new Request(runGatherv(NONBLOCKING, sendbuf, sendcount, sendtype, root, NO_LONGS));
  }

  /**
   * As {@link Comm#scatter(Object, int, Datatype, Object, int, Datatype, int) scatter}, with large
   * counts.
   */
  public void scatter(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    runScatter(BLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
  }

  /** Starts {@link #scatter(Object, long, Datatype, Object, long, Datatype, int) scatter}. */
  public Request iScatter(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return new Request(
        runScatter(NONBLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root));
  }

  /** As {@link Comm#scatter(Object, int, Datatype, int) scatter}, with a large count. */
  public void scatter(@Nullable Object buf, long count, Datatype type, int root)
      throws MPIException {
    runScatter(BLOCKING, buf, count, type, root);
  }

  /** Starts {@link #scatter(Object, long, Datatype, int) scatter}. */
  public Request iScatter(@Nullable Object buf, long count, Datatype type, int root)
      throws MPIException {
    return new Request(runScatter(NONBLOCKING, buf, count, type, root));
  }

  /**
   * As {@link Comm#scatterv(Object, int[], int[], Datatype, Object, int, Datatype, int) scatterv},
   * with counts and displacements in an {@code int[]} or a {@code long[]}.
   */
  public void scatterv(
      @Nullable Object sendbuf,
      @Nullable Object sendcount,
      @Nullable Object displs,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    runScatterv(
        BLOCKING,
        sendbuf,
        asLongs(sendcount),
        displs,
        sendtype,
        recvbuf,
        recvcount,
        recvtype,
        root);
  }

  /**
   * Starts {@link #scatterv(Object, Object, Object, Datatype, Object, long, Datatype, int)
   * scatterv}.
   */
  public Request iScatterv(
      @Nullable Object sendbuf,
      @Nullable Object sendcount,
      @Nullable Object displs,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return new Request(
        runScatterv(
            NONBLOCKING,
            sendbuf,
            asLongs(sendcount),
            displs,
            sendtype,
            recvbuf,
            recvcount,
            recvtype,
            root));
  }

  /**
   * As {@link Comm#scatterv(Object, int[], int[], Datatype, int) scatterv}, with counts and
   * displacements in an {@code int[]} or a {@code long[]}.
   */
  public void scatterv(
      @Nullable Object sendbuf,
      @Nullable Object sendcount,
      @Nullable Object displs,
      Datatype sendtype,
      int root)
      throws MPIException {
    runScatterv(BLOCKING, sendbuf, asLongs(sendcount), displs, sendtype, root);
  }

  /** Starts {@link #scatterv(Object, Object, Object, Datatype, int) scatterv}. */
  public Request iScatterv(
      @Nullable Object sendbuf,
      @Nullable Object sendcount,
      @Nullable Object displs,
      Datatype sendtype,
      int root)
      throws MPIException {
    return new Request(
        runScatterv(NONBLOCKING, sendbuf, asLongs(sendcount), displs, sendtype, root));
  }

  /** As {@link Comm#scatterv(Object, int, Datatype, int) scatterv}, with a large count. */
  public void scatterv(@Nullable Object recvbuf, long recvcount, Datatype recvtype, int root)
      throws MPIException {
    runScatterv(BLOCKING, recvbuf, recvcount, recvtype, root, NO_LONGS);
  }

  /** Starts {@link #scatterv(Object, long, Datatype, int) scatterv}. */
  public Request iScatterv(@Nullable Object recvbuf, long recvcount, Datatype recvtype, int root)
      throws MPIException {
    return new Request(runScatterv(NONBLOCKING, recvbuf, recvcount, recvtype, root, NO_LONGS));
  }

  /**
   * As {@link Comm#allGather(Object, int, Datatype, Object, int, Datatype) allGather}, with large
   * counts.
   */
  public void allGather(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype)
      throws MPIException {
    runAllGather(BLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /** Starts {@link #allGather(Object, long, Datatype, Object, long, Datatype) allGather}. */
  public Request iAllGather(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype)
      throws MPIException {
    return new Request(
        runAllGather(NONBLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  /** As {@link Comm#allGather(Object, int, Datatype) allGather}, with a large count. */
  public void allGather(@Nullable Object buf, long count, Datatype type) throws MPIException {
    runAllGather(BLOCKING, buf, count, type);
  }

  /** Starts {@link #allGather(Object, long, Datatype) allGather}. */
  public Request iAllGather(@Nullable Object buf, long count, Datatype type) throws MPIException {
    return new Request(runAllGather(NONBLOCKING, buf, count, type));
  }

  /**
   * As {@link Comm#allGatherv(Object, int, Datatype, Object, int[], int[], Datatype) allGatherv},
   * with counts and displacements in an {@code int[]} or a {@code long[]}.
   */
  public void allGatherv(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype)
      throws MPIException {
    runAllGatherv(
        BLOCKING, sendbuf, sendcount, sendtype, recvbuf, asLongs(recvcount), displs, recvtype);
  }

  /**
   * Starts {@link #allGatherv(Object, long, Datatype, Object, Object, Object, Datatype)
   * allGatherv}.
   */
  public Request iAllGatherv(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype)
      throws MPIException {
    return new Request(
        runAllGatherv(
            NONBLOCKING,
            sendbuf,
            sendcount,
            sendtype,
            recvbuf,
            asLongs(recvcount),
            displs,
            recvtype));
  }

  /**
   * As {@link Comm#allGatherv(Object, int[], int[], Datatype) allGatherv}, with counts and
   * displacements in an {@code int[]} or a {@code long[]}.
   */
  public void allGatherv(
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype)
      throws MPIException {
    runAllGatherv(BLOCKING, recvbuf, asLongs(recvcount), displs, recvtype);
  }

  /** Starts {@link #allGatherv(Object, Object, Object, Datatype) allGatherv}. */
  public Request iAllGatherv(
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype)
      throws MPIException {
    return new Request(runAllGatherv(NONBLOCKING, recvbuf, asLongs(recvcount), displs, recvtype));
  }

  /**
   * As {@link Comm#allToAll(Object, int, Datatype, Object, int, Datatype) allToAll}, with large
   * counts.
   */
  public void allToAll(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype)
      throws MPIException {
    runAllToAll(BLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /** Starts {@link #allToAll(Object, long, Datatype, Object, long, Datatype) allToAll}. */
  public Request iAllToAll(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype)
      throws MPIException {
    return new Request(
        runAllToAll(NONBLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  /**
   * As {@link Comm#allToAllv(Object, int[], int[], Datatype, Object, int[], int[], Datatype)
   * allToAllv}, with counts and displacements in an {@code int[]} or a {@code long[]}.
   */
  public void allToAllv(
      @Nullable Object sendbuf,
      Object sendcount,
      Object sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      Object recvcount,
      Object rdispls,
      Datatype recvtype)
      throws MPIException {
    runAllToAllv(
        BLOCKING,
        sendbuf,
        asLongs(sendcount),
        sdispls,
        sendtype,
        recvbuf,
        recvcount,
        rdispls,
        recvtype);
  }

  /**
   * Starts {@link #allToAllv(Object, Object, Object, Datatype, Object, Object, Object, Datatype)
   * allToAllv}.
   */
  public Request iAllToAllv(
      @Nullable Object sendbuf,
      Object sendcount,
      Object sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      Object recvcount,
      Object rdispls,
      Datatype recvtype)
      throws MPIException {
    return new Request(
        runAllToAllv(
            NONBLOCKING,
            sendbuf,
            asLongs(sendcount),
            sdispls,
            sendtype,
            recvbuf,
            recvcount,
            rdispls,
            recvtype));
  }

  /**
   * As {@link Comm#allToAllw(Object, int[], int[], Datatype[], Object, int[], int[], Datatype[])
   * allToAllw}, with counts and displacements in an {@code int[]} or a {@code long[]}.
   */
  public void allToAllw(
      @Nullable Object sendBuf,
      Object sendCount,
      Object sDispls,
      Datatype[] sendTypes,
      @Nullable Object recvBuf,
      Object recvCount,
      Object rDispls,
      Datatype[] recvTypes)
      throws MPIException {
    runAllToAllw(
        BLOCKING, sendBuf, sendCount, sDispls, sendTypes, recvBuf, recvCount, rDispls, recvTypes);
  }

  /**
   * Starts {@link #allToAllw(Object, Object, Object, Datatype[], Object, Object, Object,
   * Datatype[]) allToAllw}.
   */
  public Request iAllToAllw(
      @Nullable Object sendBuf,
      Object sendCount,
      Object sDispls,
      Datatype[] sendTypes,
      @Nullable Object recvBuf,
      Object recvCount,
      Object rDispls,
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
   * As {@link Comm#neighborAllGather(Object, int, Datatype, Object, int, Datatype)
   * neighborAllGather}, with large counts.
   */
  public void neighborAllGather(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype)
      throws MPIException {
    runNeighborAllGather(BLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /**
   * Starts {@link #neighborAllGather(Object, long, Datatype, Object, long, Datatype)
   * neighborAllGather}.
   */
  public Request iNeighborAllGather(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype)
      throws MPIException {
    return new Request(
        runNeighborAllGather(
            NONBLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  /**
   * As {@link Comm#neighborAllGatherv(Object, int, Datatype, Object, int[], int[], Datatype)
   * neighborAllGatherv}, with counts and displacements in an {@code int[]} or a {@code long[]}.
   */
  public void neighborAllGatherv(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype)
      throws MPIException {
    runNeighborAllGatherv(
        BLOCKING, sendbuf, sendcount, sendtype, recvbuf, asLongs(recvcount), displs, recvtype);
  }

  /**
   * Starts {@link #neighborAllGatherv(Object, long, Datatype, Object, Object, Object, Datatype)
   * neighborAllGatherv}.
   */
  public Request iNeighborAllGatherv(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype)
      throws MPIException {
    return new Request(
        runNeighborAllGatherv(
            NONBLOCKING,
            sendbuf,
            sendcount,
            sendtype,
            recvbuf,
            asLongs(recvcount),
            displs,
            recvtype));
  }

  /**
   * As {@link Comm#neighborAllToAll(Object, int, Datatype, Object, int, Datatype)
   * neighborAllToAll}, with large counts.
   */
  public void neighborAllToAll(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype)
      throws MPIException {
    runNeighborAllToAll(BLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
  }

  /**
   * Starts {@link #neighborAllToAll(Object, long, Datatype, Object, long, Datatype)
   * neighborAllToAll}.
   */
  public Request iNeighborAllToAll(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype)
      throws MPIException {
    return new Request(
        runNeighborAllToAll(
            NONBLOCKING, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  /**
   * As {@link Comm#neighborAllToAllv(Object, int[], int[], Datatype, Object, int[], int[],
   * Datatype) neighborAllToAllv}, with counts and displacements in an {@code int[]} or a {@code
   * long[]}.
   */
  public void neighborAllToAllv(
      @Nullable Object sendbuf,
      Object sendcount,
      Object sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      Object recvcount,
      Object rdispls,
      Datatype recvtype)
      throws MPIException {
    runNeighborAllToAllv(
        BLOCKING,
        sendbuf,
        asLongs(sendcount),
        sdispls,
        sendtype,
        recvbuf,
        recvcount,
        rdispls,
        recvtype);
  }

  /**
   * Starts {@link #neighborAllToAllv(Object, Object, Object, Datatype, Object, Object, Object,
   * Datatype) neighborAllToAllv}.
   */
  public Request iNeighborAllToAllv(
      @Nullable Object sendbuf,
      Object sendcount,
      Object sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      Object recvcount,
      Object rdispls,
      Datatype recvtype)
      throws MPIException {
    return new Request(
        runNeighborAllToAllv(
            NONBLOCKING,
            sendbuf,
            asLongs(sendcount),
            sdispls,
            sendtype,
            recvbuf,
            recvcount,
            rdispls,
            recvtype));
  }

  /**
   * As {@link Comm#neighborAllToAllw(Object, int[], int[], Datatype[], Object, int[], int[],
   * Datatype[]) neighborAllToAllw}, with counts and displacements in an {@code int[]} or a {@code
   * long[]}.
   */
  public void neighborAllToAllw(
      @Nullable Object sendBuf,
      Object sendCount,
      Object sDispls,
      Datatype[] sendTypes,
      @Nullable Object recvBuf,
      Object recvCount,
      Object rDispls,
      Datatype[] recvTypes)
      throws MPIException {
    runNeighborAllToAllw(
        BLOCKING, sendBuf, sendCount, sDispls, sendTypes, recvBuf, recvCount, rDispls, recvTypes);
  }

  /**
   * Starts {@link #neighborAllToAllw(Object, Object, Object, Datatype[], Object, Object, Object,
   * Datatype[]) neighborAllToAllw}.
   */
  public Request iNeighborAllToAllw(
      @Nullable Object sendBuf,
      Object sendCount,
      Object sDispls,
      Datatype[] sendTypes,
      @Nullable Object recvBuf,
      Object recvCount,
      Object rDispls,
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

  /** As {@link Comm#reduce(Object, Object, int, Datatype, Op, int) reduce}, with a large count. */
  public void reduce(
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      long count,
      Datatype type,
      Op op,
      int root)
      throws MPIException {
    Reductions.run(handle, REDUCE, sendbuf, recvbuf, count, null, type, op, root);
  }

  /** Starts {@link #reduce(Object, Object, long, Datatype, Op, int) reduce}. */
  public Request iReduce(
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      long count,
      Datatype type,
      Op op,
      int root)
      throws MPIException {
    return Reductions.start(
        handle, REDUCE, sendbuf, recvbuf, count, null, type, op, root, TWO_BUFFERS);
  }

  /** As {@link Comm#reduce(Object, int, Datatype, Op, int) reduce}, with a large count. */
  public void reduce(@Nullable Object buf, long count, Datatype type, Op op, int root)
      throws MPIException {
    Reductions.run(handle, REDUCE, null, buf, count, null, type, op, root);
  }

  /** Starts {@link #reduce(Object, long, Datatype, Op, int) reduce}. */
  public Request iReduce(@Nullable Object buf, long count, Datatype type, Op op, int root)
      throws MPIException {
    return Reductions.start(handle, REDUCE, null, buf, count, null, type, op, root, IN_PLACE);
  }

  /** As {@link Comm#allReduce(Object, Object, int, Datatype, Op) allReduce}, with a large count. */
  public void allReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, ALL_REDUCE, sendbuf, recvbuf, count, null, type, op, 0);
  }

  /** Starts {@link #allReduce(Object, Object, long, Datatype, Op) allReduce}. */
  public Request iAllReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(
        handle, ALL_REDUCE, sendbuf, recvbuf, count, null, type, op, 0, TWO_BUFFERS);
  }

  /** As {@link Comm#allReduce(Object, int, Datatype, Op) allReduce}, with a large count. */
  public void allReduce(@Nullable Object buf, long count, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, ALL_REDUCE, null, buf, count, null, type, op, 0);
  }

  /** Starts {@link #allReduce(Object, long, Datatype, Op) allReduce}. */
  public Request iAllReduce(@Nullable Object buf, long count, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(handle, ALL_REDUCE, null, buf, count, null, type, op, 0, IN_PLACE);
  }

  /**
   * As {@link Comm#reduceScatter(Object, Object, int[], Datatype, Op) reduceScatter}, with counts
   * in an {@code int[]} or a {@code long[]}.
   */
  public void reduceScatter(
      @Nullable Object sendbuf, @Nullable Object recvbuf, Object recvcounts, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, REDUCE_SCATTER, sendbuf, recvbuf, 0, recvcounts, type, op, 0);
  }

  /** Starts {@link #reduceScatter(Object, Object, Object, Datatype, Op) reduceScatter}. */
  public Request iReduceScatter(
      @Nullable Object sendbuf, @Nullable Object recvbuf, Object recvcounts, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(
        handle, REDUCE_SCATTER, sendbuf, recvbuf, 0, recvcounts, type, op, 0, TWO_BUFFERS);
  }

  /**
   * As {@link Comm#reduceScatter(Object, int[], Datatype, Op) reduceScatter}, with counts in an
   * {@code int[]} or a {@code long[]}.
   */
  public void reduceScatter(@Nullable Object buf, Object counts, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, REDUCE_SCATTER, null, buf, 0, counts, type, op, 0);
  }

  /** Starts {@link #reduceScatter(Object, Object, Datatype, Op) reduceScatter}. */
  public Request iReduceScatter(@Nullable Object buf, Object counts, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(handle, REDUCE_SCATTER, null, buf, 0, counts, type, op, 0, IN_PLACE);
  }

  /**
   * As {@link Comm#reduceScatterBlock(Object, Object, int, Datatype, Op) reduceScatterBlock}, with
   * a large count.
   */
  public void reduceScatterBlock(
      @Nullable Object sendbuf, @Nullable Object recvbuf, long recvcount, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, REDUCE_SCATTER_BLOCK, sendbuf, recvbuf, recvcount, null, type, op, 0);
  }

  /** Starts {@link #reduceScatterBlock(Object, Object, long, Datatype, Op) reduceScatterBlock}. */
  public Request iReduceScatterBlock(
      @Nullable Object sendbuf, @Nullable Object recvbuf, long recvcount, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(
        handle, REDUCE_SCATTER_BLOCK, sendbuf, recvbuf, recvcount, null, type, op, 0, TWO_BUFFERS);
  }

  /**
   * As {@link Comm#reduceScatterBlock(Object, int, Datatype, Op) reduceScatterBlock}, with a large
   * count.
   */
  public void reduceScatterBlock(@Nullable Object buf, long count, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, REDUCE_SCATTER_BLOCK, null, buf, count, null, type, op, 0);
  }

  /** Starts {@link #reduceScatterBlock(Object, long, Datatype, Op) reduceScatterBlock}. */
  public Request iReduceScatterBlock(@Nullable Object buf, long count, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(
        handle, REDUCE_SCATTER_BLOCK, null, buf, count, null, type, op, 0, IN_PLACE);
  }
}
