//! Finishes the requests that the program has freed or dropped, so that their slots and buffers come
//! back with no help from the garbage collector.

use super::table::{self, Claim, RequestState};
use crate::notice;
use codes::Kept;
use errors::Result;
use layout::array::{Keeper, KeptObject};
use std::cell::Cell;
use std::time::{Duration, Instant};

/// A smaller buffer counts for nothing but its slot.
const LEAST_COUNTED_BYTES: i64 = 64 << 10;
const BYTES_BETWEEN_SWEEPS: i64 = 64 << 20;
/// No program allocates that many bytes so quickly, so it must be using the same buffers again.
const LEAST_PAUSE: Duration = Duration::from_millis(1);

thread_local! {
    static BYTES_STARTED: Cell<i64> = const { Cell::new(0) };
    static LAST_SWEEP: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// A vacant slot, for a request whose buffers have this many bytes.
#[inline(always)]
pub(super) fn make_room(keeper: &dyn Keeper, bytes: i64) -> Result<Claim> {
    if errors::seldom(bytes >= LEAST_COUNTED_BYTES) {
        count_bytes(keeper, bytes);
    }
    match Claim::vacant() {
        Some(claim) => Ok(claim),
        None => sweep_and_grow(keeper),
    }
}

#[inline(never)]
fn count_bytes(keeper: &dyn Keeper, bytes: i64) {
    let started = BYTES_STARTED.get() + bytes.min(BYTES_BETWEEN_SWEEPS / 4);
    BYTES_STARTED.set(started % BYTES_BETWEEN_SWEEPS);
    // A long table takes longer to sweep, so it has to wait longer.
    let pause = || LEAST_PAUSE * (1 + table::slot_count() / 4096);
    if started >= BYTES_BETWEEN_SWEEPS && LAST_SWEEP.get().is_none_or(|it| it.elapsed() > pause()) {
        sweep(keeper);
        LAST_SWEEP.set(Some(Instant::now()));
    }
}

/// Leaves at least half of the slots vacant, so that each request pays for a bounded part of a sweep.
#[cold]
fn sweep_and_grow(keeper: &dyn Keeper) -> Result<Claim> {
    let occupied = sweep(keeper);
    while table::slot_count() < 2 * occupied && table::grow().is_ok() {}
    loop {
        match Claim::vacant() {
            Some(claim) => return Ok(claim),
            None => table::grow()?,
        }
    }
}

/// Tests every active request. Those that are over keep their outcome, if they have one to report.
/// Returns how many slots stay occupied.
pub fn sweep(keeper: &dyn Keeper) -> u32 {
    let claims = (0..table::slot_count()).filter_map(Claim::try_at);
    let occupied = claims.filter(|it| it.state() != RequestState::Null);
    let stays = |it: Claim| !is_filled(keeper, &it) || reclaim(keeper, it).is_some();
    occupied.map(stays).map(u32::from).sum()
}

/// Whether Java has stored the request's objects, which it does after the call that made it.
pub(super) fn is_filled(keeper: &dyn Keeper, claim: &Claim) -> bool {
    !KeptObject::new(keeper, claim.index, Kept::Source)
        .object
        .is_null()
}

/// Vacates a filled slot if nobody needs it any more, and else gives it back.
pub(super) fn reclaim(keeper: &dyn Keeper, mut claim: Claim) -> Option<Claim> {
    if !is_finished_with(keeper, &mut claim) {
        return Some(claim);
    }
    for which in [Kept::Source, Kept::Target, Kept::Owner] {
        keeper.forget(claim.index, which);
    }
    report_failure(&claim);
    claim.vacate();
    None
}

/// For a request that the program will never ask about.
pub(super) fn report_failure(claim: &Claim) {
    if let Some(failure) = &claim.failure {
        notice::print(&format!(
            "Cartwheel: a request that was freed or dropped has failed: {failure}"
        ));
    }
}

fn is_finished_with(keeper: &dyn Keeper, claim: &mut Claim) -> bool {
    let (slot, state) = (claim.index, claim.state());
    if matches!(state, RequestState::Active | RequestState::Abandoned) {
        let Some(outcome) = claim.raw.advance(false) else {
            return false;
        };
        claim.finish(keeper, outcome);
        if state == RequestState::Abandoned {
            return true;
        }
        if !claim.is_persistent() {
            claim.release();
            keeper.forget(slot, Kept::Target);
        }
    }
    if !claim.is_watched() {
        return claim.failure.is_none();
    }
    let owner = &mut claim.extras().owner;
    if owner.is_none() {
        *owner = keeper.weaken_owner(slot);
    }
    owner.as_ref().is_some_and(|it| it.is_collected())
}
