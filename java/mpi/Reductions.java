package mpi;

import mpi.internal.Buffers;
import mpi.internal.ReductionNatives;
import org.jspecify.annotations.Nullable;

/** Runs the reductions, passing on what a user's function throws. */
final class Reductions {
  // The kinds; see bridge/reduction.rs.
  static final int REDUCE = 0;
  static final int ALL_REDUCE = 1;
  static final int SCAN = 2;
  static final int EX_SCAN = 3;
  static final int SCATTER_BLOCK = 4;
  static final int SCATTER = 5;

  private Reductions() {}

  static void allReduce(
      Comm comm,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      Datatype type,
      Op op)
      throws MPIException {
    if (count == 1 && allReduceOne(comm, sendbuf, recvbuf, type, op)) {
      return;
    }
    if (!ReductionNatives.allReduceQuickly(
        comm.handle, sendbuf, recvbuf, sendbuf == null, count, Handles.of(type), Op.code(op))) {
      run(comm, ALL_REDUCE, sendbuf, recvbuf, count, null, type, op, 0);
    }
  }

  /** Runs the commonest reduction, of one number in an array, or returns false. */
  private static boolean allReduceOne(
      Comm comm, @Nullable Object sendbuf, @Nullable Object to, Datatype type, Op op)
      throws MPIException {
    boolean inPlace = sendbuf == null;
    Object from = inPlace ? to : sendbuf;
    int code = Op.code(op);
    boolean isPlain = code >= 0 && comm instanceof Intracomm && !Lifecycle.checksCollectives();
    if (!isPlain || Buffers.capacity(from) == 0 || Buffers.capacity(to) == 0) {
      return false;
    }
    if (type == MPI.DOUBLE && from instanceof double[] && to instanceof double[]) {
      long bits = Double.doubleToRawLongBits(((double[]) from)[0]);
      bits = ReductionNatives.allReduceOne(comm.handle, bits, inPlace, type.handle, code);
      ((double[]) to)[0] = Double.longBitsToDouble(bits);
    } else if (type == MPI.LONG && from instanceof long[] && to instanceof long[]) {
      long bits = ((long[]) from)[0];
      ((long[]) to)[0] =
          ReductionNatives.allReduceOne(comm.handle, bits, inPlace, type.handle, code);
    } else if (type == MPI.INT && from instanceof int[] && to instanceof int[]) {
      long bits = ((int[]) from)[0];
      ((int[]) to)[0] =
          (int) ReductionNatives.allReduceOne(comm.handle, bits, inPlace, type.handle, code);
    } else {
      return false;
    }
    return true;
  }

  /** A null {@code sendbuf} means in place. */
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
    int form = sendbuf == null && (count != 0 || kind == SCATTER) ? Forms.IN_PLACE : Forms.PLAIN;
    UserReduction user = Op.begin(op, type);
    try {
      ReductionNatives.reduce(
          comm.handle,
          kind,
          sendbuf,
          recvbuf,
          count,
          counts,
          Handles.of(type),
          Op.code(op),
          user,
          root,
          form);
    } finally {
      end(user);
    }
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
      int form)
      throws MPIException {
    UserReduction user = Op.begin(op, type);
    long address =
        ReductionNatives.reduce(
            comm.handle,
            kind,
            sendbuf,
            recvbuf,
            count,
            counts,
            Handles.of(type),
            Op.code(op),
            user,
            root,
            form | Forms.LATER);
    return Request.started(new Operation(address, false, sendbuf, recvbuf, user));
  }

  static void local(@Nullable Object in, @Nullable Object inOut, int count, Datatype type, Op op)
      throws MPIException {
    UserReduction user = Op.begin(op, type);
    try {
      ReductionNatives.reduceLocal(in, inOut, count, Handles.of(type), Op.code(op), user);
    } finally {
      end(user);
    }
  }

  /** What the function threw goes before the failure that it caused. */
  private static void end(@Nullable UserReduction user) throws MPIException {
    if (user != null) {
      UserReduction.rethrow(user.end());
    }
  }
}
