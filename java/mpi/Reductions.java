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
      long comm,
      int kind,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      long count,
      @Nullable Object counts,
      Datatype type,
      Op op,
      int root) {
    boolean inPlace = sendbuf == null && (count != 0 || kind == Reduction.REDUCE_SCATTER);
    int overload = inPlace ? Overload.IN_PLACE : Overload.TWO_BUFFERS;
    call(comm, kind, sendbuf, recvbuf, count, counts, type, op, root, overload, Form.BLOCKING);
  }

  static Request start(
      long comm,
      int kind,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      long count,
      @Nullable Object counts,
      Datatype type,
      Op op,
      int root,
      int overload) {
    return new Request(
        call(
            comm,
            kind,
            sendbuf,
            recvbuf,
            count,
            counts,
            type,
            op,
            root,
            overload,
            Form.NONBLOCKING));
  }

  static Prequest prepare(
      long comm,
      int kind,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      long count,
      @Nullable Object counts,
      Datatype type,
      Op op,
      int root,
      int overload) {
    return new Prequest(
        call(
            comm,
            kind,
            sendbuf,
            recvbuf,
            count,
            counts,
            type,
            op,
            root,
            overload,
            Form.PERSISTENT));
  }

  private static long call(
      long comm,
      int kind,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      long count,
      @Nullable Object counts,
      Datatype type,
      Op op,
      int root,
      int overload,
      int form) {
    return ReductionNatives.reduce(
        comm,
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
        form);
  }
}
