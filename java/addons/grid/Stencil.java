package mpi.grid;

/** Which ghost cells a {@link Halo} fills. The layout of a field is the same for both. */
public enum Stencil {
  /** The ghosts across a face of the block, as a 5-point or 7-point stencil needs: no corners. */
  STAR,

  /** All ghosts, with edges and corners, as a 9-point or 27-point stencil needs. */
  BOX
}
