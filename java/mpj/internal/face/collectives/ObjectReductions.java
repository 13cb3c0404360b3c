package mpi.internal.face.collectives;

import static mpi.internal.Constants.ERR_COUNT;
import static mpi.internal.bridge.Codes.Reduction.REDUCE;
import static mpi.internal.bridge.Codes.Reduction.SCAN;

import java.util.function.ObjIntConsumer;
import mpi.internal.Failures;
import mpi.internal.face.Communicator;
import mpi.internal.face.Deferred;
import mpi.internal.face.objects.Parcel;
import mpi.internal.face.types.Region;
import org.jspecify.annotations.Nullable;

/**
 * Reduces objects: a rank that needs a result gets copies of the inputs, and folds them in order.
 */
final class ObjectReductions implements ObjIntConsumer<Object[]> {
  private final Region shape;
  private final Operator operator;
  private final int lastRank;
  private @Nullable Object[] result = {};

  /** It stops advancing at a failure, after which the function is not called again. */
  private int nextRank;

  private ObjectReductions(Region shape, Operator operator, int lastRank) {
    this.shape = shape;
    this.operator = operator;
    this.lastRank = lastRank;
  }

  /** {@code out} gets the result from element {@code from} on. */
  static void reduce(
      Communicator comm, int kind, Region in, Region out, int from, Operator operator, int root) {
    int rank = comm.rank();
    ObjectReductions fold = new ObjectReductions(in, operator, kind == SCAN ? rank : comm.size());
    @Nullable Object[] result;
    if (kind == SCAN) {
      Parcel own = Parcel.orFailure(() -> Parcel.of(in));
      ObjectCollectives.allToAll(comm, dest -> dest < rank ? Parcel.of(new Object[0]) : own, fold);
      result = fold.result;
    } else if (kind == REDUCE) {
      ObjectCollectives.gather(comm, in, fold, root);
      result = fold.result;
    } else {
      result = fold.foldForAll(comm);
    }
    if (kind != REDUCE || rank == root) {
      out.checkWhole();
      out.place(result, from, (int) out.size());
    }
  }

  private @Nullable Object[] foldForAll(Communicator comm) {
    Deferred failures = new Deferred();
    failures.attempt(() -> ObjectCollectives.gather(comm, shape, this, 0));
    failures.attempt(
        () -> {
          @Nullable Object[] sent =
              ObjectCollectives.broadcast(
                  comm,
                  () -> {
                    failures.rethrow();
                    return Parcel.of(result);
                  },
                  0);
          result = comm.rank() == 0 ? result : sent;
        });
    failures.rethrow();
    return result;
  }

  @Override
  public void accept(Object[] objects, int rank) {
    if (rank != nextRank || rank > lastRank) {
      return;
    }
    if (objects.length != shape.size()) {
      String theirs = "rank " + rank + " has given " + objects.length + " objects";
      throw Failures.raise(ERR_COUNT, theirs + ", but this rank " + shape.size());
    }
    if (rank > 0 && objects.length > 0) {
      operator.apply(result, objects, shape);
    }
    result = objects;
    nextRank++;
  }
}
