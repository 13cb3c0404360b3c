package mpi.grid;

import org.jspecify.annotations.Nullable;

/** Dense boxes of the grid, at most one a rank, that cells are collected in or dealt from. */
interface Tiles {
  /** The tile of a rank, with a cell's values as a last axis, or null if it has none. */
  @Nullable Block of(int rank);
}
