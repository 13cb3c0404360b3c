package mpi;

import mpi.internal.bridge.Codes.Form;
import mpi.internal.bridge.Codes.Overload;
import mpi.internal.bridge.Codes.Reduction;
import mpi.internal.natives.ReductionNatives;
import org.jspecify.annotations.Nullable;

/** What the overloads of every reduction share: the operation, and the meaning of a null input. */
final class Reductions {
  private Reductions() {}

  /** A blocking reduction, in which a null {@code sendbuf} means in place. */
  static void run(
      Comm comm,
      int kind,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      int @Nullable [] counts,
      Datatype type,
      Op op,
      int root)
      throws MPIException {
    boolean inPlace = sendbuf == null && (count != 0 || kind == Reduction.REDUCE_SCATTER);
    int overload = inPlace ? Overload.IN_PLACE : Overload.TWO_BUFFERS;
    ReductionNatives.reduce(
        comm.handle,
        kind,
        sendbuf,
        0,
        recvbuf,
        0,
        count,
        counts,
        Handles.of(type),
        Op.code(op),
        Op.combiner(op, type),
        root,
        overload,
        Form.BLOCKING);
  }

  static Request start(
      Comm comm,
      int kind,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      int @Nullable [] counts,
      Datatype type,
      Op op,
      int root,
      int overload)
      throws MPIException {
    return new Request(
        ReductionNatives.reduce(
            comm.handle,
            kind,
            sendbuf,
            0,
            recvbuf,
            0,
            count,
            counts,
            Handles.of(type),
            Op.code(op),
            Op.combiner(op, type),
            root,
            overload,
            Form.NONBLOCKING));
  }
}
