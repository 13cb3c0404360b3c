package mpi.internal.face.collectives;

import mpi.internal.face.types.Region;
import org.jspecify.annotations.Nullable;

/** The side of a collective that has a block for each rank. */
public final class Blocks {
  /** The first block, if they are even; else the array and the type alone. */
  final Region region;

  final boolean isEven;
  final int @Nullable [] counts;
  final int @Nullable [] displacements;

  /** Blocks like this one, each after the one before. */
  public Blocks(Region first) {
    region = first;
    isEven = true;
    counts = null;
    displacements = null;
  }

  public Blocks(Region origin, int @Nullable [] counts, int @Nullable [] displacements) {
    region = origin;
    isEven = false;
    this.counts = counts;
    this.displacements = displacements;
  }

  Region of(int rank) {
    return isEven
        ? region.part(rank * region.count, region.count)
        : region.part(counts, displacements, rank);
  }

  /** Checks what the engine does not, and returns its number for the type. */
  long check(int ranks) {
    if (isEven) {
      region.checkKind();
      region.part(0, ranks * region.count).checkWhole();
    } else {
      region.checkClassIfUsable();
    }
    return region.type().handle();
  }
}
