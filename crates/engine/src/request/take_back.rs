//! Large receives that are still unmatched when the program waits for them.
//!
//! Such a receive was posted into a copy of its array, or protected against Open MPI's direct copy.
//! The wait cancels it and looks at the message first, which lets that go straight to its place.

use super::entry::{Kind, Posting};
use super::raw::Status;
use super::table::{self, Claim, RequestState};
use crate::buffer::Data;
use crate::buffer::blocking::allows_pins;
use crate::overrun::{self, LARGE_BYTES};
use abi::constants::{ANY_SOURCE, ANY_TAG, PROC_NULL};
use abi::{ffi, handle};
use errors::Result;
use handles::gate::{self, CallLock};
use layout::array::Keeper;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

const MOST_CANDIDATES: usize = 64;

/// A large receive after which none has been posted that could match the same message.
struct Candidate {
    number: i64,
    comm: ffi::MPI_Comm,
    posting: Posting,
}

// SAFETY: MPI lets any thread use a handle.
unsafe impl Send for Candidate {}

// SAFETY: only calls on requests use this.
static CANDIDATES: CallLock<Vec<Candidate>> = unsafe { CallLock::new(Vec::new()) };
static HAS_CANDIDATES: AtomicBool = AtomicBool::new(false);

#[inline(always)]
pub(super) fn note_start(claim: &Claim) {
    if let Kind::Receive(posting) = claim.kind
        && (posting.room >= LARGE_BYTES || HAS_CANDIDATES.load(Relaxed))
    {
        note_receive(claim, posting);
    }
}

#[inline(never)]
fn note_receive(claim: &Claim, posting: Posting) {
    // Another thread could post a receive while this one is taken back.
    let Some(comm) = claim.comm.as_ref().filter(|_| !gate::calls_may_overlap()) else {
        return;
    };
    let meet = |own: i32, other: i32, any: i32| own == other || own == any || other == any;
    let candidates = &mut *CANDIDATES.lock();
    candidates.retain(|it| {
        let is_rival = it.comm == comm.raw
            && meet(it.posting.source, posting.source, ANY_SOURCE)
            && meet(it.posting.tag, posting.tag, ANY_TAG);
        !is_rival
            && it.number != claim.number()
            && table::state_of(it.number) == Some(RequestState::Active)
    });
    let gains = overrun::is_possible() || claim.has_array_target();
    if gains
        && posting.room >= LARGE_BYTES
        && posting.source != PROC_NULL
        && candidates.len() < MOST_CANDIDATES
    {
        candidates.push(Candidate {
            number: claim.number(),
            comm: comm.raw,
            posting,
        });
    }
    HAS_CANDIDATES.store(!candidates.is_empty(), Relaxed);
}

/// Finishes the candidates among requests that are all to be waited for.
#[inline(always)]
pub(super) fn finish_among(keeper: &dyn Keeper, numbers: &[i64], may_pin: bool) {
    if HAS_CANDIDATES.load(Relaxed) {
        finish(keeper, numbers, may_pin);
    }
}

#[inline(never)]
fn finish(keeper: &dyn Keeper, numbers: &[i64], may_pin: bool) {
    let may_pin = may_pin && allows_pins(keeper);
    let candidates = &mut *CANDIDATES.lock();
    // The ones taken back gather at the end. MPI makes no progress until all are, or else the
    // others could still match the slow way.
    candidates.sort_unstable_by_key(|it| numbers.contains(&it.number));
    let others = candidates.partition_point(|it| !numbers.contains(&it.number));
    let mut taken: Vec<_> = Vec::new();
    if may_pin || overrun::is_possible() {
        let active =
            |it: &Candidate| Claim::of(it.number).filter(|it| it.state() == RequestState::Active);
        taken.extend(
            candidates
                .drain(others..)
                .filter_map(|it| Some((active(&it)?, it))),
        );
    }
    candidates.truncate(others);
    HAS_CANDIDATES.store(!candidates.is_empty(), Relaxed);
    taken.retain_mut(|(claim, _)| claim.raw.cancel().is_ok());
    taken.retain_mut(|(claim, _)| match claim.raw.wait() {
        Ok(status) if status.is_cancelled() => true,
        outcome => conclude(keeper, claim, outcome),
    });
    while !taken.is_empty() {
        let wait = taken.len() == 1;
        taken.retain_mut(
            |(claim, it)| match Probed::find(it.comm, it.posting, wait).transpose() {
                None => true,
                Some(probed) => {
                    let slot = claim.index;
                    let receive = |it: Probed| {
                        claim.with_target((keeper, slot), may_pin, |data| it.receive(data))
                    };
                    let outcome = probed.and_then(receive);
                    conclude(keeper, claim, outcome)
                }
            },
        );
    }
}

/// Returns that the receive is no longer pending.
fn conclude(keeper: &dyn Keeper, claim: &mut Claim, outcome: Result<Status>) -> bool {
    claim.finish(keeper, outcome);
    false
}

/// Forgets a receive that the program itself cancels.
pub(super) fn forget(number: i64) {
    CANDIDATES.lock().retain(|it| it.number != number);
}

/// A message that has been taken out of the queue, and so must be received.
pub(crate) struct Probed {
    pub raw: ffi::MPI_Message,
    pub status: Status,
}

impl Probed {
    pub fn find(comm: ffi::MPI_Comm, from: Posting, wait: bool) -> Result<Option<Self>> {
        let (mut raw, mut found) = (handle!(RSMPI_MESSAGE_NULL), 1);
        // SAFETY: the communicator is live.
        let status = Status::from_call(|it| unsafe {
            match wait {
                true => ffi::MPI_Mprobe(from.source, from.tag, comm, &mut raw, it),
                false => ffi::MPI_Improbe(from.source, from.tag, comm, &mut found, &mut raw, it),
            }
        })?;
        let status = Posting {
            room: i64::MAX,
            ..from
        }
        .interpret(status)?;
        Ok((found != 0).then_some(Self { raw, status }))
    }

    /// Only a message that is too long needs protecting against.
    pub fn receive(mut self, mut data: Data) -> Result<Status> {
        let _kept = match self.status.bytes > data.bytes() {
            true => overrun::protect(&mut data, false)?,
            false => None,
        };
        // SAFETY: `Data` vouches for the memory, and the message is received once.
        Status::from_call(|it| unsafe {
            ffi::MPI_Mrecv(data.address, data.count, data.datatype, &mut self.raw, it)
        })
    }
}
