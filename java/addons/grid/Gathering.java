package mpi.grid;

import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Agreement;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/** One gather or scatter between the fields of all ranks and the whole grid on a root. */
final class Gathering {
  private final Ranks comm;
  private final Layout layout;
  private final int root;

  Gathering(Ranks comm, Layout layout, int root) {
    this.comm = comm;
    this.layout = layout;
    this.root = root;
  }

  void gather(Object field, @Nullable Object whole) throws MPIException {
    agree(field, whole, true).toTiles(field, this::tile, layout.rank == root ? whole : null);
  }

  void scatter(@Nullable Object whole, Object field) throws MPIException {
    agree(field, whole, false).fromTiles(layout.rank == root ? whole : null, this::tile, field);
  }

  private @Nullable Block tile(int rank) {
    return rank == root ? layout.whole() : null;
  }

  private Redistribution agree(Object field, @Nullable Object whole, boolean toRoot)
      throws MPIException {
    ElementType type = Agreement.result(comm, () -> check(field, whole, toRoot));
    Agreement.requireSame(
        comm, (toRoot ? "a gather of " : "a scatter of ") + type + "s with root " + root);
    return new Redistribution(comm, layout, type, false);
  }

  private ElementType check(Object field, @Nullable Object whole, boolean toRoot)
      throws MPIException {
    int ranks = layout.decomposition.ranks();
    if (root < 0 || root >= ranks) {
      throw Errors.of(
          Constants.ERR_ROOT, "root " + root + " is not one of the " + ranks + " ranks");
    }
    ElementType type = ElementType.check(field, "field", layout.length, !toRoot);
    if (layout.rank == root) {
      ElementType held = ElementType.check(whole, "whole", layout.whole().cells(), toRoot);
      if (held != type) {
        throw Errors.of(
            Constants.ERR_TYPE, "whole holds " + held + "s, but field holds " + type + "s");
      }
    }
    return type;
  }
}
