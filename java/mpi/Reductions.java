package mpi;

import mpi.internal.bridge.Buffers;
import mpi.internal.bridge.Codes.Form;
import mpi.internal.bridge.Codes.Overload;
import mpi.internal.bridge.Codes.Reduction;
import mpi.internal.bridge.Mirror;
import mpi.internal.natives.CommNatives;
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
    Object source = overload == Overload.IN_PLACE ? recvbuf : sendbuf;
    // Solvers wait for this one in every step, and it writes all of its result on every rank.
    Mirror mirror =
        kind == Reduction.ALL_REDUCE && type == InferredCalls.type(recvbuf)
            ? Mirror.of(source, recvbuf, Buffers.element(recvbuf), count)
            : null;
    if (mirror == null) {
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
    // Between groups a call in place is still to be refused.
    int buffers = CommNatives.isInter(comm) ? overload : Overload.TWO_BUFFERS;
    long number =
        call(
            comm,
            kind,
            mirror.input(),
            mirror.result(),
            count,
            null,
            type,
            op,
            root,
            buffers,
            Form.PERSISTENT);
    mirror.serve(number);
    return new Prequest(number, mirror);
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
