//! A library of its own for METIS, and for the kernels that take and update rows by index. It uses
//! no MPI, so it is built once, and loaded only by programs that need it.

mod graph;
mod kernels;
mod natives;
mod partition;
mod polish;
mod rows;
mod sieve;
mod walk;
mod workers;
