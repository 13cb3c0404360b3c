package mpi.internal.support;

import static mpi.internal.bridge.Codes.Form.BLOCKING;
import static mpi.internal.bridge.Codes.Overload.IN_PLACE;
import static mpi.internal.bridge.Codes.Reduction.ALL_REDUCE;

import mpi.MPIException;
import mpi.internal.bridge.Codes.Element;
import mpi.internal.natives.ReductionNatives;

/** Reductions in place, which allocate nothing. */
public enum AllReduce {
  SUM,
  MAX,
  BOR;

  private final int op = ReductionNatives.opCode(name());

  /** Combines each value with those of the other ranks. */
  public void run(Ranks comm, long[] values) throws MPIException {
    long type = Ranks.datatype(Element.LONG);
    ReductionNatives.reduce(
        comm.handle(),
        ALL_REDUCE,
        null,
        0,
        values,
        0,
        values.length,
        null,
        type,
        op,
        null,
        0,
        IN_PLACE,
        BLOCKING);
  }
}
