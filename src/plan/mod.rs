//! Arithmetic with no MPI, no JVM and no `unsafe`.
#![forbid(unsafe_code)]

pub mod cart;
pub mod cores;
pub mod dims;
pub mod distribution;
pub mod element;
pub mod file_view;
pub mod graph;
pub mod halo;
pub mod layout;
pub mod marked;
pub mod number;
pub mod polish;
pub mod split;
