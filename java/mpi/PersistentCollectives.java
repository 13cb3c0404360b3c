package mpi;

import static mpi.internal.bridge.Codes.Form.PERSISTENT;
import static mpi.internal.bridge.Codes.Overload.IN_PLACE;
import static mpi.internal.bridge.Codes.Overload.TWO_BUFFERS;
import static mpi.internal.bridge.Codes.Reduction.ALL_REDUCE;
import static mpi.internal.bridge.Codes.Reduction.REDUCE;
import static mpi.internal.bridge.Codes.Reduction.REDUCE_SCATTER;
import static mpi.internal.bridge.Codes.Reduction.REDUCE_SCATTER_BLOCK;

import mpi.internal.natives.CollectiveNatives;
import org.jspecify.annotations.Nullable;

/** The persistent collectives of {@link Comm}. */
abstract class PersistentCollectives extends LargeCountCalls {
  /** Prepares {@link Comm#barrier}. */
  public Prequest barrierInit() throws MPIException {
    return new Prequest(CollectiveNatives.barrier(handle, PERSISTENT));
  }

  /** Prepares {@link #bcast(Object, long, Datatype, int) bcast}. */
  public Prequest bcastInit(@Nullable Object buf, long count, Datatype type, int root)
      throws MPIException {
    return new Prequest(runBcast(PERSISTENT, buf, count, type, root));
  }

  /** Prepares {@link #gather(Object, long, Datatype, Object, long, Datatype, int) gather}. */
  public Prequest gatherInit(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return new Prequest(
        runGather(PERSISTENT, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root));
  }

  /** Prepares {@link #gather(Object, long, Datatype, int) gather}. */
  public Prequest gatherInit(@Nullable Object buf, long count, Datatype type, int root)
      throws MPIException {
    return new Prequest(runGather(PERSISTENT, buf, count, type, root));
  }

  /**
   * Prepares {@link Comm#gatherv(Object, int, Datatype, Object, int[], int[], Datatype, int)
   * gatherv}.
   */
  public Prequest gathervInit(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    return new Prequest(
        runGatherv(
            PERSISTENT, sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype, root));
  }

  /**
   * Prepares {@link #gatherv(Object, long, Datatype, Object, Object, Object, Datatype, int)
   * gatherv}.
   */
  public Prequest gathervInit(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    return new Prequest(
        runGatherv(
            PERSISTENT,
            sendbuf,
            sendcount,
            sendtype,
            recvbuf,
            asLongs(recvcount),
            displs,
            recvtype,
            root));
  }

  /** Prepares {@link Comm#gatherv(Object, int[], int[], Datatype, int) gatherv}. */
  public Prequest gathervInit(
      @Nullable Object recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    return new Prequest(runGatherv(PERSISTENT, recvbuf, recvcount, displs, recvtype, root));
  }

  /** Prepares {@link #gatherv(Object, Object, Object, Datatype, int) gatherv}. */
  public Prequest gathervInit(
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    return new Prequest(
        runGatherv(PERSISTENT, recvbuf, asLongs(recvcount), displs, recvtype, root));
  }

  /** Prepares {@link Comm#gatherv(Object, int, Datatype, int) gatherv}. */
  public Prequest gathervInit(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root)
      throws MPIException {
    return new Prequest(runGatherv(PERSISTENT, sendbuf, sendcount, sendtype, root, null));
  }

  /** Prepares {@link #gatherv(Object, long, Datatype, int) gatherv}. */
  public Prequest gathervInit(@Nullable Object sendbuf, long sendcount, Datatype sendtype, int root)
      throws MPIException {
    return new Prequest(runGatherv(PERSISTENT, sendbuf, sendcount, sendtype, root, NO_LONGS));
  }

  /** Prepares {@link #scatter(Object, long, Datatype, Object, long, Datatype, int) scatter}. */
  public Prequest scatterInit(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return new Prequest(
        runScatter(PERSISTENT, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root));
  }

  /** Prepares {@link #scatter(Object, long, Datatype, int) scatter}. */
  public Prequest scatterInit(@Nullable Object buf, long count, Datatype type, int root)
      throws MPIException {
    return new Prequest(runScatter(PERSISTENT, buf, count, type, root));
  }

  /**
   * Prepares {@link Comm#scatterv(Object, int[], int[], Datatype, Object, int, Datatype, int)
   * scatterv}.
   */
  public Prequest scattervInit(
      @Nullable Object sendbuf,
      int @Nullable [] sendcount,
      int @Nullable [] displs,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return new Prequest(
        runScatterv(
            PERSISTENT, sendbuf, sendcount, displs, sendtype, recvbuf, recvcount, recvtype, root));
  }

  /**
   * Prepares {@link #scatterv(Object, Object, Object, Datatype, Object, long, Datatype, int)
   * scatterv}.
   */
  public Prequest scattervInit(
      @Nullable Object sendbuf,
      @Nullable Object sendcount,
      @Nullable Object displs,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return new Prequest(
        runScatterv(
            PERSISTENT,
            sendbuf,
            asLongs(sendcount),
            displs,
            sendtype,
            recvbuf,
            recvcount,
            recvtype,
            root));
  }

  /** Prepares {@link Comm#scatterv(Object, int[], int[], Datatype, int) scatterv}. */
  public Prequest scattervInit(
      @Nullable Object sendbuf,
      int @Nullable [] sendcount,
      int @Nullable [] displs,
      Datatype sendtype,
      int root)
      throws MPIException {
    return new Prequest(runScatterv(PERSISTENT, sendbuf, sendcount, displs, sendtype, root));
  }

  /** Prepares {@link #scatterv(Object, Object, Object, Datatype, int) scatterv}. */
  public Prequest scattervInit(
      @Nullable Object sendbuf,
      @Nullable Object sendcount,
      @Nullable Object displs,
      Datatype sendtype,
      int root)
      throws MPIException {
    return new Prequest(
        runScatterv(PERSISTENT, sendbuf, asLongs(sendcount), displs, sendtype, root));
  }

  /** Prepares {@link Comm#scatterv(Object, int, Datatype, int) scatterv}. */
  public Prequest scattervInit(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root)
      throws MPIException {
    return new Prequest(runScatterv(PERSISTENT, recvbuf, recvcount, recvtype, root, null));
  }

  /** Prepares {@link #scatterv(Object, long, Datatype, int) scatterv}. */
  public Prequest scattervInit(
      @Nullable Object recvbuf, long recvcount, Datatype recvtype, int root) throws MPIException {
    return new Prequest(runScatterv(PERSISTENT, recvbuf, recvcount, recvtype, root, NO_LONGS));
  }

  /** Prepares {@link #allGather(Object, long, Datatype, Object, long, Datatype) allGather}. */
  public Prequest allGatherInit(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype)
      throws MPIException {
    return new Prequest(
        runAllGather(PERSISTENT, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  /** Prepares {@link #allGather(Object, long, Datatype) allGather}. */
  public Prequest allGatherInit(@Nullable Object buf, long count, Datatype type)
      throws MPIException {
    return new Prequest(runAllGather(PERSISTENT, buf, count, type));
  }

  /**
   * Prepares {@link Comm#allGatherv(Object, int, Datatype, Object, int[], int[], Datatype)
   * allGatherv}.
   */
  public Prequest allGathervInit(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    return new Prequest(
        runAllGatherv(
            PERSISTENT, sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype));
  }

  /**
   * Prepares {@link #allGatherv(Object, long, Datatype, Object, Object, Object, Datatype)
   * allGatherv}.
   */
  public Prequest allGathervInit(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype)
      throws MPIException {
    return new Prequest(
        runAllGatherv(
            PERSISTENT,
            sendbuf,
            sendcount,
            sendtype,
            recvbuf,
            asLongs(recvcount),
            displs,
            recvtype));
  }

  /** Prepares {@link Comm#allGatherv(Object, int[], int[], Datatype) allGatherv}. */
  public Prequest allGathervInit(
      @Nullable Object recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    return new Prequest(runAllGatherv(PERSISTENT, recvbuf, recvcount, displs, recvtype));
  }

  /** Prepares {@link #allGatherv(Object, Object, Object, Datatype) allGatherv}. */
  public Prequest allGathervInit(
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype)
      throws MPIException {
    return new Prequest(runAllGatherv(PERSISTENT, recvbuf, asLongs(recvcount), displs, recvtype));
  }

  /** Prepares {@link #allToAll(Object, long, Datatype, Object, long, Datatype) allToAll}. */
  public Prequest allToAllInit(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype)
      throws MPIException {
    return new Prequest(
        runAllToAll(PERSISTENT, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  /**
   * Prepares {@link Comm#allToAllv(Object, int[], int[], Datatype, Object, int[], int[], Datatype)
   * allToAllv}.
   */
  public Prequest allToAllvInit(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return new Prequest(
        runAllToAllv(
            PERSISTENT,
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
   * Prepares {@link #allToAllv(Object, Object, Object, Datatype, Object, Object, Object, Datatype)
   * allToAllv}.
   */
  public Prequest allToAllvInit(
      @Nullable Object sendbuf,
      Object sendcount,
      Object sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      Object recvcount,
      Object rdispls,
      Datatype recvtype)
      throws MPIException {
    return new Prequest(
        runAllToAllv(
            PERSISTENT,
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
   * Prepares {@link #allToAllw(Object, Object, Object, Datatype[], Object, Object, Object,
   * Datatype[]) allToAllw}.
   */
  public Prequest allToAllwInit(
      @Nullable Object sendBuf,
      Object sendCount,
      Object sDispls,
      Datatype[] sendTypes,
      @Nullable Object recvBuf,
      Object recvCount,
      Object rDispls,
      Datatype[] recvTypes)
      throws MPIException {
    return new Prequest(
        runAllToAllw(
            PERSISTENT,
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
   * Prepares {@link #neighborAllGather(Object, long, Datatype, Object, long, Datatype)
   * neighborAllGather}.
   */
  public Prequest neighborAllGatherInit(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype)
      throws MPIException {
    return new Prequest(
        runNeighborAllGather(
            PERSISTENT, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  /**
   * Prepares {@link Comm#neighborAllGatherv(Object, int, Datatype, Object, int[], int[], Datatype)
   * neighborAllGatherv}.
   */
  public Prequest neighborAllGathervInit(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    return new Prequest(
        runNeighborAllGatherv(
            PERSISTENT, sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype));
  }

  /**
   * Prepares {@link #neighborAllGatherv(Object, long, Datatype, Object, Object, Object, Datatype)
   * neighborAllGatherv}.
   */
  public Prequest neighborAllGathervInit(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype)
      throws MPIException {
    return new Prequest(
        runNeighborAllGatherv(
            PERSISTENT,
            sendbuf,
            sendcount,
            sendtype,
            recvbuf,
            asLongs(recvcount),
            displs,
            recvtype));
  }

  /**
   * Prepares {@link #neighborAllToAll(Object, long, Datatype, Object, long, Datatype)
   * neighborAllToAll}.
   */
  public Prequest neighborAllToAllInit(
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype)
      throws MPIException {
    return new Prequest(
        runNeighborAllToAll(
            PERSISTENT, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  /**
   * Prepares {@link Comm#neighborAllToAllv(Object, int[], int[], Datatype, Object, int[], int[],
   * Datatype) neighborAllToAllv}.
   */
  public Prequest neighborAllToAllvInit(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return new Prequest(
        runNeighborAllToAllv(
            PERSISTENT,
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
   * Prepares {@link #neighborAllToAllv(Object, Object, Object, Datatype, Object, Object, Object,
   * Datatype) neighborAllToAllv}.
   */
  public Prequest neighborAllToAllvInit(
      @Nullable Object sendbuf,
      Object sendcount,
      Object sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      Object recvcount,
      Object rdispls,
      Datatype recvtype)
      throws MPIException {
    return new Prequest(
        runNeighborAllToAllv(
            PERSISTENT,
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
   * Prepares {@link #neighborAllToAllw(Object, Object, Object, Datatype[], Object, Object, Object,
   * Datatype[]) neighborAllToAllw}.
   */
  public Prequest neighborAllToAllwInit(
      @Nullable Object sendBuf,
      Object sendCount,
      Object sDispls,
      Datatype[] sendTypes,
      @Nullable Object recvBuf,
      Object recvCount,
      Object rDispls,
      Datatype[] recvTypes)
      throws MPIException {
    return new Prequest(
        runNeighborAllToAllw(
            PERSISTENT,
            sendBuf,
            sendCount,
            sDispls,
            sendTypes,
            recvBuf,
            recvCount,
            rDispls,
            recvTypes));
  }

  /** Prepares {@link Comm#reduce(Object, Object, int, Datatype, Op, int) reduce}. */
  public Prequest reduceInit(
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      long count,
      Datatype type,
      Op op,
      int root)
      throws MPIException {
    return Reductions.prepare(
        handle, REDUCE, sendbuf, recvbuf, count, null, type, op, root, TWO_BUFFERS);
  }

  /** Prepares {@link Comm#reduce(Object, int, Datatype, Op, int) reduce}. */
  public Prequest reduceInit(@Nullable Object buf, long count, Datatype type, Op op, int root)
      throws MPIException {
    return Reductions.prepare(handle, REDUCE, null, buf, count, null, type, op, root, IN_PLACE);
  }

  /** Prepares {@link Comm#allReduce(Object, Object, int, Datatype, Op) allReduce}. */
  public Prequest allReduceInit(
      @Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op)
      throws MPIException {
    return Reductions.prepare(
        handle, ALL_REDUCE, sendbuf, recvbuf, count, null, type, op, 0, TWO_BUFFERS);
  }

  /** Prepares {@link Comm#allReduce(Object, int, Datatype, Op) allReduce}. */
  public Prequest allReduceInit(@Nullable Object buf, long count, Datatype type, Op op)
      throws MPIException {
    return Reductions.prepare(handle, ALL_REDUCE, null, buf, count, null, type, op, 0, IN_PLACE);
  }

  /** Prepares {@link Comm#reduceScatter(Object, Object, int[], Datatype, Op) reduceScatter}. */
  public Prequest reduceScatterInit(
      @Nullable Object sendbuf, @Nullable Object recvbuf, Object recvcounts, Datatype type, Op op)
      throws MPIException {
    return Reductions.prepare(
        handle, REDUCE_SCATTER, sendbuf, recvbuf, 0, recvcounts, type, op, 0, TWO_BUFFERS);
  }

  /** Prepares {@link Comm#reduceScatter(Object, int[], Datatype, Op) reduceScatter}. */
  public Prequest reduceScatterInit(@Nullable Object buf, Object counts, Datatype type, Op op)
      throws MPIException {
    return Reductions.prepare(handle, REDUCE_SCATTER, null, buf, 0, counts, type, op, 0, IN_PLACE);
  }

  /**
   * Prepares {@link Comm#reduceScatterBlock(Object, Object, int, Datatype, Op) reduceScatterBlock}.
   */
  public Prequest reduceScatterBlockInit(
      @Nullable Object sendbuf, @Nullable Object recvbuf, long recvcount, Datatype type, Op op)
      throws MPIException {
    return Reductions.prepare(
        handle, REDUCE_SCATTER_BLOCK, sendbuf, recvbuf, recvcount, null, type, op, 0, TWO_BUFFERS);
  }

  /** Prepares {@link Comm#reduceScatterBlock(Object, int, Datatype, Op) reduceScatterBlock}. */
  public Prequest reduceScatterBlockInit(@Nullable Object buf, long count, Datatype type, Op op)
      throws MPIException {
    return Reductions.prepare(
        handle, REDUCE_SCATTER_BLOCK, null, buf, count, null, type, op, 0, IN_PLACE);
  }
}
