package mpi;

import mpi.internal.CollectiveNatives;
import org.jspecify.annotations.Nullable;

/**
 * The collectives that move data, in each of their {@link Forms}. A nonblocking form returns the
 * operation that it has started.
 */
final class Movements {
  private Movements() {}

  static long bcast(Comm comm, @Nullable Object buf, int count, Datatype type, int root, int form)
      throws MPIException {
    return CollectiveNatives.bcast(comm.handle, buf, count, Handles.of(type), root, form);
  }

  static long gather(
      Comm comm,
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root,
      int form)
      throws MPIException {
    return CollectiveNatives.gather(
        comm.handle,
        sendbuf,
        sendcount,
        Handles.of(sendtype),
        recvbuf,
        recvcount,
        Handles.of(recvtype),
        root,
        form);
  }

  static long gatherv(
      Comm comm,
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      Datatype recvtype,
      int root,
      int form)
      throws MPIException {
    return CollectiveNatives.gatherv(
        comm.handle,
        sendbuf,
        sendcount,
        Handles.of(sendtype),
        recvbuf,
        recvcounts,
        recvdispls,
        Handles.of(recvtype),
        root,
        form);
  }

  static long scatter(
      Comm comm,
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root,
      int form)
      throws MPIException {
    return CollectiveNatives.scatter(
        comm.handle,
        sendbuf,
        sendcount,
        Handles.of(sendtype),
        recvbuf,
        recvcount,
        Handles.of(recvtype),
        root,
        form);
  }

  static long scatterv(
      Comm comm,
      @Nullable Object sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] senddispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root,
      int form)
      throws MPIException {
    return CollectiveNatives.scatterv(
        comm.handle,
        sendbuf,
        sendcounts,
        senddispls,
        Handles.of(sendtype),
        recvbuf,
        recvcount,
        Handles.of(recvtype),
        root,
        form);
  }

  static long allGather(
      Comm comm,
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int form)
      throws MPIException {
    return CollectiveNatives.allGather(
        comm.handle,
        sendbuf,
        sendcount,
        Handles.of(sendtype),
        recvbuf,
        recvcount,
        Handles.of(recvtype),
        form);
  }

  static long allGatherv(
      Comm comm,
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      Datatype recvtype,
      int form)
      throws MPIException {
    return CollectiveNatives.allGatherv(
        comm.handle,
        sendbuf,
        sendcount,
        Handles.of(sendtype),
        recvbuf,
        recvcounts,
        recvdispls,
        Handles.of(recvtype),
        form);
  }

  static long allToAll(
      Comm comm,
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int form)
      throws MPIException {
    return CollectiveNatives.allToAll(
        comm.handle,
        sendbuf,
        sendcount,
        Handles.of(sendtype),
        recvbuf,
        recvcount,
        Handles.of(recvtype),
        form);
  }

  static long allToAllv(
      Comm comm,
      @Nullable Object sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] senddispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      Datatype recvtype,
      int form)
      throws MPIException {
    return CollectiveNatives.allToAllv(
        comm.handle,
        sendbuf,
        sendcounts,
        senddispls,
        Handles.of(sendtype),
        recvbuf,
        recvcounts,
        recvdispls,
        Handles.of(recvtype),
        form);
  }

  static long allToAllw(
      Comm comm,
      @Nullable Object sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] senddispls,
      Datatype @Nullable [] sendtypes,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      Datatype @Nullable [] recvtypes,
      int form)
      throws MPIException {
    return CollectiveNatives.allToAllw(
        comm.handle,
        sendbuf,
        sendcounts,
        senddispls,
        Handles.of(sendtypes, 0),
        recvbuf,
        recvcounts,
        recvdispls,
        Handles.of(recvtypes, 1),
        form);
  }
}
