/**
 * Structured grids that are split into one block a rank, with ghost cells around each block.
 *
 * <p>A {@link mpi.grid.Grid} says who owns which cells. A {@link mpi.grid.Halo} lays out a block
 * and its ghosts in an array of your own, fills the ghosts, and reads and writes checkpoints.
 * {@link mpi.grid.Particles} move between the blocks, and have ghosts and checkpoints too.
 */
@NullMarked
package mpi.grid;

import org.jspecify.annotations.NullMarked;
