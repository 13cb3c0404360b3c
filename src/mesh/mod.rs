//! METIS, and the kernels that take and update rows by index. Nothing here uses MPI or the JVM.

mod kernels;
pub mod partition;
pub mod rows;
mod sieve;
mod walk;
pub mod workers;
