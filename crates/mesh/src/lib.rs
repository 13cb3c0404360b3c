//! A library of its own for METIS, and for the kernels that move rows and sort out particles. It
//! uses no MPI, so it is built once, and loaded only by programs that need it.

mod graph;
mod kernels;
mod natives;
mod partition;
mod polish;
mod positions;
mod rows;
mod segments;
mod sieve;
mod walk;
mod workers;
