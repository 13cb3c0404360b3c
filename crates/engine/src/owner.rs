//! Who a group or a communicator belongs to, and whether the program is between `Init` and `Finalize`.
//! MPI itself may run before and after that, for sessions.

use errors::{Cause, Result, refuse};
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

/// A communicator ends with its owner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Nobody,
    /// What the standard calls the world model: all that derives from `COMM_WORLD` and `COMM_SELF`.
    World,
    /// By a number that no other has had.
    Session(u64),
}

const NOT_INITIALISED: u8 = 0;
const RUNNING: u8 = 1;
const FINALIZED: u8 = 2;

static WORLD: AtomicU8 = AtomicU8::new(NOT_INITIALISED);

#[inline(always)]
pub(crate) fn world_runs() -> bool {
    WORLD.load(Acquire) == RUNNING
}

pub fn is_initialised() -> bool {
    WORLD.load(Acquire) != NOT_INITIALISED
}

pub fn is_finalized() -> bool {
    WORLD.load(Acquire) == FINALIZED
}

pub fn check_world() -> Result<()> {
    check(WORLD.load(Acquire))
}

fn check(phase: u8) -> Result<()> {
    match phase {
        RUNNING => Ok(()),
        FINALIZED => Err(Cause::Finalized.into()),
        _ => Err(Cause::NotInitialised.into()),
    }
}

pub(crate) fn begin_world() -> Result<()> {
    match WORLD.compare_exchange(NOT_INITIALISED, RUNNING, AcqRel, Acquire) {
        Ok(_) => Ok(()),
        Err(RUNNING) => refuse!(OTHER, "MPI is already initialised"),
        Err(_) => refuse!(OTHER, "MPI has been finalized, and cannot start again"),
    }
}

pub(crate) fn end_world() -> Result<()> {
    let before = WORLD.compare_exchange(RUNNING, FINALIZED, AcqRel, Acquire);
    check(before.unwrap_or_else(|it| it))
}
