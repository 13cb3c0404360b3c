package mpi.internal.face.collectives;

import static mpi.internal.Constants.ERR_COUNT;
import static mpi.internal.bridge.Codes.Form.BLOCKING;
import static mpi.internal.bridge.Codes.Overload.TWO_BUFFERS;
import static mpi.internal.bridge.Codes.Reduction.ALL_REDUCE;
import static mpi.internal.bridge.Codes.Reduction.REDUCE;
import static mpi.internal.bridge.Codes.Reduction.REDUCE_SCATTER;

import java.nio.ByteBuffer;
import mpi.internal.Combiner;
import mpi.internal.Failures;
import mpi.internal.bridge.Pinning;
import mpi.internal.face.Communicator;
import mpi.internal.face.types.Region;
import mpi.internal.face.types.TypeMap;
import mpi.internal.natives.DatatypeNatives;
import mpi.internal.natives.ReductionNatives;

/** The collectives that combine data. */
public final class Reductions {
  private Reductions() {}

  /** {@code kind} is a code of {@code Reduction}, and {@code root} is 0 unless it needs one. */
  public static void reduce(
      Communicator comm, int kind, Region in, Region out, Operator operator, int root) {
    long handle = comm.enter();
    boolean gets = comm.isRoot(root) || kind != REDUCE;
    TypeMap type = in.type();
    operator.check(type);
    if (type.holdsObjects()) {
      ObjectReductions.reduce(comm, kind, in, out, 0, operator, root);
      return;
    }
    in.checkWhole();
    if (gets) {
      out.checkWhole();
    }
    if (isForEngine(type, operator)) {
      ReductionNatives.reduce(
          handle,
          kind,
          in.array,
          in.offset,
          out.array,
          out.offset,
          in.size(),
          null,
          type.elementHandle(),
          operator.code(),
          null,
          root,
          TWO_BUFFERS,
          BLOCKING);
    } else {
      Object result = reduceCopy(handle, kind, in, operator, root);
      if (gets) {
        out.place(result, 0, (int) in.size());
      }
    }
  }

  /** The counts of the two regions are ignored. */
  public static void reduceAndScatter(
      Communicator comm, Region sendbuf, Region recvbuf, int[] counts, Operator operator) {
    long handle = comm.enter();
    long total = 0;
    long before = 0;
    for (int rank = 0; rank < comm.size(); rank++) {
      int count = recvbuf.entry("counts", counts, rank);
      if (count < 0) {
        throw Failures.raise(ERR_COUNT, "recvcounts[" + rank + "] is negative: " + count);
      }
      total += count;
      before += rank < comm.rank() ? count : 0;
    }
    Region in = sendbuf.part(0, total);
    Region out = recvbuf.part(0, counts[comm.rank()]);
    TypeMap type = in.type();
    int from = (int) (before * type.size);
    operator.check(type);
    if (type.holdsObjects()) {
      ObjectReductions.reduce(comm, ALL_REDUCE, in, out, from, operator, 0);
      return;
    }
    in.checkWhole();
    out.checkWhole();
    if (type.size == 1 && isForEngine(type, operator)) {
      ReductionNatives.reduce(
          handle,
          REDUCE_SCATTER,
          in.array,
          in.offset,
          out.array,
          out.offset,
          0,
          counts,
          type.elementHandle(),
          operator.code(),
          null,
          0,
          TWO_BUFFERS,
          BLOCKING);
    } else {
      out.place(reduceCopy(handle, ALL_REDUCE, in, operator, 0), from, (int) out.size());
    }
  }

  private static boolean isForEngine(TypeMap type, Operator operator) {
    return type.isDense && !operator.runsInJava() && !operator.needsSign(type);
  }

  /** Reduces a copy of the elements without gaps, and returns the result in that form. */
  private static Object reduceCopy(long comm, int kind, Region in, Operator operator, int root) {
    TypeMap type = in.type();
    Object elements = in.elements();
    int size = (int) in.size();
    // To the engine a function's vector is one item, so that it is never cut.
    boolean isOneItem = operator.runsInJava() && size > 0;
    long item = type.elementHandle();
    if (isOneItem) {
      item = DatatypeNatives.contiguous(size, item);
      Pinning.noteUserOperation();
    }
    try {
      DatatypeNatives.commit(item);
      flipSigns(elements, operator.needsSign(type));
      Combiner combiner = operator.runsInJava() ? new WholeVectors(in, operator) : null;
      ReductionNatives.reduce(
          comm,
          kind,
          elements,
          0,
          elements,
          0,
          isOneItem ? 1 : size,
          null,
          item,
          operator.code(),
          combiner,
          root,
          TWO_BUFFERS,
          BLOCKING);
      flipSigns(elements, operator.needsSign(type));
    } finally {
      if (isOneItem) {
        DatatypeNatives.free(item);
      }
    }
    return elements;
  }

  /** Maps the order of signed bytes onto that of unsigned ones, and back. */
  private static void flipSigns(Object elements, boolean isNeeded) {
    for (int i = 0; isNeeded && i < ((byte[]) elements).length; i++) {
      ((byte[]) elements)[i] ^= Byte.MIN_VALUE;
    }
  }

  private static final class WholeVectors extends Combiner {
    private final Region shape;
    private final Operator operator;

    WholeVectors(Region shape, Operator operator) {
      this.shape = shape;
      this.operator = operator;
    }

    @Override
    protected void combine(ByteBuffer in, ByteBuffer inOut, int count) {
      Object left = shape.newElements(shape.size());
      Object right = shape.newElements(shape.size());
      shape.type().base.read(in, left);
      shape.type().base.read(inOut, right);
      operator.apply(left, right, shape);
      shape.type().base.write(right, inOut);
    }
  }
}
