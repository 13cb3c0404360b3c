//! Receives into a copy, whose data has to reach its array even if the program never waits for it.
//!
//! A program can only learn by another call that such a receive must be over. So each call that
//! brings news from other ranks ends by delivering those that are.

use super::sweep;
use super::table::RequestState::{Abandoned, Active};
use super::table::{self, Claim};
use handles::gate::CallLock;
use layout::array::Keeper;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// How many receives a point-to-point call tests, on average. A collective tests all.
const TESTS_IN_A_CALL: usize = 64;

struct Deliveries {
    numbers: Vec<i64>,
    /// The tests that earlier calls have left unused.
    credit: usize,
}

// SAFETY: only exclusive calls use this.
static PENDING: CallLock<Deliveries> = unsafe {
    CallLock::new(Deliveries {
        numbers: Vec::new(),
        credit: 0,
    })
};
static HAS_PENDING: AtomicBool = AtomicBool::new(false);

#[inline(always)]
fn is_in_mpi(number: i64) -> bool {
    matches!(table::state_of(number), Some(Active | Abandoned))
}

#[inline(never)]
pub(super) fn expect(number: i64) {
    PENDING.with(|Deliveries { numbers, .. }| {
        if numbers.len() == numbers.capacity() {
            numbers.sort_unstable();
            numbers.dedup();
            numbers.retain(|&it| is_in_mpi(it));
            numbers.reserve(numbers.len());
        }
        numbers.push(number);
        HAS_PENDING.store(true, Relaxed);
    });
}

/// Call at the end of a receive, a probe, a wait, or with `is_collective`, a collective.
#[inline(always)]
pub fn deliver_arrived(keeper: &dyn Keeper, is_collective: bool) {
    if errors::seldom(HAS_PENDING.load(Relaxed)) {
        deliver(keeper, is_collective);
    }
}

#[inline(never)]
fn deliver(keeper: &dyn Keeper, is_collective: bool) {
    PENDING.with(|Deliveries { numbers, credit }| {
        *credit += TESTS_IN_A_CALL;
        if is_collective || *credit >= numbers.len() {
            *credit = 0;
            numbers.retain(|&it| is_in_mpi(it) && !is_delivered(keeper, it));
            HAS_PENDING.store(!numbers.is_empty(), Relaxed);
        }
    });
}

fn is_delivered(keeper: &dyn Keeper, number: i64) -> bool {
    let Some(mut claim) = Claim::try_of(number).filter(|it| sweep::is_filled(keeper, it)) else {
        return false;
    };
    match claim.state() {
        Abandoned => sweep::reclaim(keeper, claim).is_none(),
        Active => claim
            .raw
            .advance(false)
            .map(|outcome| claim.finish(keeper, outcome))
            .is_some(),
        _ => true,
    }
}
