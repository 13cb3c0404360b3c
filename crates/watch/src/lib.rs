//! Proves deadlocks, and finds ranks that disagree. No MPI, no threads and no clock, so that a job
//! of any size can be simulated. Every rank here is a rank of the world.
//!
//! A rank keeps a `ledger` of its messages and a `journal` of its collectives. Once it has waited
//! long, its `monitor` takes part in surveys. One rank leads each: it gathers a `snapshot` from all
//! that wait, finds in their `graph` those that nobody can release, and has them confirm that.
#![forbid(unsafe_code)]

mod graph;
pub mod history;
pub mod journal;
pub mod ledger;
pub mod letter;
pub mod monitor;
mod proof;
pub mod report;
pub mod snapshot;
pub mod spelling;

/// A hash of two numbers that is the same in every process.
#[inline(always)]
pub fn mix(first: u64, second: u64) -> u64 {
    let spread = |it: u64| (it ^ it >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    // The constant keeps two zeros from giving 0.
    spread(spread(first ^ 0x5851_f42d_4c95_7f2d).wrapping_add(second))
}

/// A hash of a value that is the same in every process that runs this build.
pub fn digest(value: &impl std::hash::Hash) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
