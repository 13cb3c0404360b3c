//! Arithmetic with no MPI, no JVM and no `unsafe`.
#![forbid(unsafe_code)]

pub mod cart;
pub mod cores;
pub mod dims;
pub mod halo;
pub mod number;
pub mod split;
