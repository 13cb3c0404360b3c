package mpi;

import static mpi.internal.bridge.Codes.Overload.IN_PLACE;
import static mpi.internal.bridge.Codes.Overload.NOT_ROOT;
import static mpi.internal.bridge.Codes.Overload.ROOT_ONLY;
import static mpi.internal.bridge.Codes.Overload.TWO_BUFFERS;
import static mpi.internal.bridge.Codes.Peers.ALL;
import static mpi.internal.bridge.Codes.Peers.NEIGHBORS;

import java.util.Arrays;
import mpi.internal.natives.CollectiveNatives;
import org.jspecify.annotations.Nullable;

/**
 * The collectives that move data, each in any form; what the overloads in {@link Comm} share.
 *
 * <p>This is the first of the classes that {@code Comm} extends, one for each chapter. Their public
 * methods are not final, so that the compiler declares them again in {@code Comm}, where reflection
 * and the name in an exception find them.
 */
abstract class CollectiveForms {
  /** For {@link #asLongs}, on a rank that needs no counts. */
  static final long[] NO_LONGS = {};

  long handle;

  /** The native library knows an overload for large counts by its {@code long[]}. */
  static Object asLongs(@Nullable Object counts) {
    if (counts instanceof int[]) {
      return Arrays.stream((int[]) counts).asLongStream().toArray();
    }
    return counts == null ? NO_LONGS : counts;
  }

  final long runBcast(int form, @Nullable Object buf, long count, Datatype type, int root) {
    return CollectiveNatives.bcast(handle, buf, 0, count, Handles.of(type), root, form);
  }

  final long runGather(
      int form,
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype,
      int root) {
    return CollectiveNatives.gather(
        handle,
        sendbuf,
        0,
        sendcount,
        Handles.of(sendtype),
        recvbuf,
        0,
        recvcount,
        Handles.of(recvtype),
        root,
        TWO_BUFFERS,
        form);
  }

  final long runGather(int form, @Nullable Object buf, long count, Datatype type, int root) {
    return CollectiveNatives.gather(
        handle,
        buf,
        0,
        count,
        Handles.of(type),
        buf,
        0,
        count,
        Handles.of(type),
        root,
        IN_PLACE,
        form);
  }

  final long runGatherv(
      int form,
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype,
      int root) {
    return CollectiveNatives.gatherv(
        handle,
        sendbuf,
        0,
        sendcount,
        Handles.of(sendtype),
        recvbuf,
        0,
        recvcount,
        displs,
        Handles.of(recvtype),
        root,
        TWO_BUFFERS,
        form);
  }

  final long runGatherv(
      int form,
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype,
      int root) {
    return CollectiveNatives.gatherv(
        handle,
        null,
        0,
        0,
        Handles.of(recvtype),
        recvbuf,
        0,
        recvcount,
        displs,
        Handles.of(recvtype),
        root,
        ROOT_ONLY,
        form);
  }

  final long runGatherv(
      int form,
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      int root,
      @Nullable Object noCounts) {
    return CollectiveNatives.gatherv(
        handle,
        sendbuf,
        0,
        sendcount,
        Handles.of(sendtype),
        null,
        0,
        noCounts,
        null,
        Handles.of(sendtype),
        root,
        NOT_ROOT,
        form);
  }

  final long runScatter(
      int form,
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype,
      int root) {
    return CollectiveNatives.scatter(
        handle,
        sendbuf,
        0,
        sendcount,
        Handles.of(sendtype),
        recvbuf,
        0,
        recvcount,
        Handles.of(recvtype),
        root,
        TWO_BUFFERS,
        form);
  }

  final long runScatter(int form, @Nullable Object buf, long count, Datatype type, int root) {
    return CollectiveNatives.scatter(
        handle,
        buf,
        0,
        count,
        Handles.of(type),
        buf,
        0,
        count,
        Handles.of(type),
        root,
        IN_PLACE,
        form);
  }

  final long runScatterv(
      int form,
      @Nullable Object sendbuf,
      @Nullable Object sendcount,
      @Nullable Object displs,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype,
      int root) {
    return CollectiveNatives.scatterv(
        handle,
        sendbuf,
        0,
        sendcount,
        displs,
        Handles.of(sendtype),
        recvbuf,
        0,
        recvcount,
        Handles.of(recvtype),
        root,
        TWO_BUFFERS,
        form);
  }

  final long runScatterv(
      int form,
      @Nullable Object sendbuf,
      @Nullable Object sendcount,
      @Nullable Object displs,
      Datatype sendtype,
      int root) {
    return CollectiveNatives.scatterv(
        handle,
        sendbuf,
        0,
        sendcount,
        displs,
        Handles.of(sendtype),
        null,
        0,
        0,
        Handles.of(sendtype),
        root,
        ROOT_ONLY,
        form);
  }

  final long runScatterv(
      int form,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype,
      int root,
      @Nullable Object noCounts) {
    return CollectiveNatives.scatterv(
        handle,
        null,
        0,
        noCounts,
        null,
        Handles.of(recvtype),
        recvbuf,
        0,
        recvcount,
        Handles.of(recvtype),
        root,
        NOT_ROOT,
        form);
  }

  final long runAllGather(
      int form,
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype) {
    return CollectiveNatives.allGather(
        handle,
        sendbuf,
        0,
        sendcount,
        Handles.of(sendtype),
        recvbuf,
        0,
        recvcount,
        Handles.of(recvtype),
        ALL,
        TWO_BUFFERS,
        form);
  }

  final long runAllGather(int form, @Nullable Object buf, long count, Datatype type) {
    return CollectiveNatives.allGather(
        handle, null, 0, 0, Handles.of(type), buf, 0, count, Handles.of(type), ALL, IN_PLACE, form);
  }

  final long runAllGatherv(
      int form,
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype) {
    return CollectiveNatives.allGatherv(
        handle,
        sendbuf,
        0,
        sendcount,
        Handles.of(sendtype),
        recvbuf,
        0,
        recvcount,
        displs,
        Handles.of(recvtype),
        ALL,
        TWO_BUFFERS,
        form);
  }

  final long runAllGatherv(
      int form,
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype) {
    return CollectiveNatives.allGatherv(
        handle,
        null,
        0,
        0,
        Handles.of(recvtype),
        recvbuf,
        0,
        recvcount,
        displs,
        Handles.of(recvtype),
        ALL,
        IN_PLACE,
        form);
  }

  final long runAllToAll(
      int form,
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype) {
    return CollectiveNatives.allToAll(
        handle,
        sendbuf,
        0,
        sendcount,
        Handles.of(sendtype),
        recvbuf,
        0,
        recvcount,
        Handles.of(recvtype),
        ALL,
        form);
  }

  final long runAllToAllv(
      int form,
      @Nullable Object sendbuf,
      Object sendcount,
      Object sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      Object recvcount,
      Object rdispls,
      Datatype recvtype) {
    return CollectiveNatives.allToAllv(
        handle,
        sendbuf,
        0,
        sendcount,
        sdispls,
        Handles.of(sendtype),
        recvbuf,
        0,
        recvcount,
        rdispls,
        Handles.of(recvtype),
        ALL,
        form);
  }

  final long runAllToAllw(
      int form,
      @Nullable Object sendBuf,
      Object sendCount,
      Object sDispls,
      Datatype[] sendTypes,
      @Nullable Object recvBuf,
      Object recvCount,
      Object rDispls,
      Datatype[] recvTypes) {
    return CollectiveNatives.allToAllw(
        handle,
        sendBuf,
        0,
        sendCount,
        sDispls,
        Handles.of(sendTypes, 0),
        recvBuf,
        0,
        recvCount,
        rDispls,
        Handles.of(recvTypes, 1),
        ALL,
        form);
  }

  final long runNeighborAllGather(
      int form,
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype) {
    return CollectiveNatives.allGather(
        handle,
        sendbuf,
        0,
        sendcount,
        Handles.of(sendtype),
        recvbuf,
        0,
        recvcount,
        Handles.of(recvtype),
        NEIGHBORS,
        TWO_BUFFERS,
        form);
  }

  final long runNeighborAllGatherv(
      int form,
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      @Nullable Object recvcount,
      @Nullable Object displs,
      Datatype recvtype) {
    return CollectiveNatives.allGatherv(
        handle,
        sendbuf,
        0,
        sendcount,
        Handles.of(sendtype),
        recvbuf,
        0,
        recvcount,
        displs,
        Handles.of(recvtype),
        NEIGHBORS,
        TWO_BUFFERS,
        form);
  }

  final long runNeighborAllToAll(
      int form,
      @Nullable Object sendbuf,
      long sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      long recvcount,
      Datatype recvtype) {
    return CollectiveNatives.allToAll(
        handle,
        sendbuf,
        0,
        sendcount,
        Handles.of(sendtype),
        recvbuf,
        0,
        recvcount,
        Handles.of(recvtype),
        NEIGHBORS,
        form);
  }

  final long runNeighborAllToAllv(
      int form,
      @Nullable Object sendbuf,
      Object sendcount,
      Object sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      Object recvcount,
      Object rdispls,
      Datatype recvtype) {
    return CollectiveNatives.allToAllv(
        handle,
        sendbuf,
        0,
        sendcount,
        sdispls,
        Handles.of(sendtype),
        recvbuf,
        0,
        recvcount,
        rdispls,
        Handles.of(recvtype),
        NEIGHBORS,
        form);
  }

  final long runNeighborAllToAllw(
      int form,
      @Nullable Object sendBuf,
      Object sendCount,
      Object sDispls,
      Datatype[] sendTypes,
      @Nullable Object recvBuf,
      Object recvCount,
      Object rDispls,
      Datatype[] recvTypes) {
    return CollectiveNatives.allToAllw(
        handle,
        sendBuf,
        0,
        sendCount,
        sDispls,
        Handles.of(sendTypes, 0),
        recvBuf,
        0,
        recvCount,
        rDispls,
        Handles.of(recvTypes, 1),
        NEIGHBORS,
        form);
  }
}
