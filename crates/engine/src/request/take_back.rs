//! Large receives that are still unmatched when the program waits for them.
//!
//! Such a receive was posted into a copy of its array, or protected against Open MPI's direct copy.
//! The wait cancels it and looks at the message first, which lets that go straight to its place.

use super::kind::Posting;
use super::raw::Status;
use super::table::{self, Claim, RequestState};
use crate::buffer::Data;
use crate::buffer::blocking::allows_pins;
use crate::overrun::{self, LARGE_BYTES};
use crate::waiting::Wait;
use abi::constants::{ANY_SOURCE, ANY_TAG, PROC_NULL};
use abi::{ffi, handle};
use errors::Result;
use handles::gate::{self, CallLock};
use layout::array::Keeper;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

const MOST_CANDIDATES: usize = 64;

/// A large receive after which none has been posted that could match the same message.
#[derive(Clone, Copy)]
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
pub(super) fn note_start(claim: &Claim, posting: Posting) {
    if errors::seldom(posting.bytes >= LARGE_BYTES) || has_candidates() {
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
            && meet(it.posting.peer, posting.peer, ANY_SOURCE)
            && meet(it.posting.tag, posting.tag, ANY_TAG);
        !is_rival
            && it.number != claim.number()
            && table::state_of(it.number) == Some(RequestState::Active)
    });
    let gains = overrun::is_possible() || claim.has_array_target();
    if gains
        && claim.raw.operation().is_none()
        && posting.bytes >= LARGE_BYTES
        && posting.peer != PROC_NULL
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

#[inline(always)]
pub(super) fn has_candidates() -> bool {
    errors::seldom(HAS_CANDIDATES.load(Relaxed))
}

/// Finishes the candidates among requests that are all to be waited for.
#[inline(always)]
pub(super) fn finish_among(keeper: &dyn Keeper, numbers: &[i64], may_pin: bool) {
    if has_candidates() {
        finish(keeper, numbers, may_pin);
    }
}

#[inline(never)]
fn finish(keeper: &dyn Keeper, numbers: &[i64], may_pin: bool) {
    let may_pin = may_pin && allows_pins(keeper);
    let (mut taken, mut count) = ([None; MOST_CANDIDATES], 0);
    CANDIDATES.with(|candidates| {
        for it in candidates.extract_if(.., |it| numbers.contains(&it.number)) {
            let claim = Claim::of(it.number).filter(|it| it.state() == RequestState::Active);
            // MPI makes no progress until all are cancelled, or else some could still match the slow way.
            if (may_pin || overrun::is_possible())
                && claim.is_some_and(|mut it| it.raw.cancel().is_ok())
            {
                taken[count] = Some(it);
                count += 1;
            }
        }
        HAS_CANDIDATES.store(!candidates.is_empty(), Relaxed);
    });
    let taken = &mut taken[..count];
    let claim = |it: Candidate| Claim::of(it.number).expect("the request is active");
    for place in &mut *taken {
        let mut claim = place.map(claim).expect("it has been taken");
        let outcome = claim.raw.wait();
        if !outcome.as_ref().is_ok_and(|it| it.is_cancelled()) {
            *place = None;
            claim.finish(keeper, outcome);
        }
    }
    while let Some((candidate, probed)) = next_message(taken) {
        let mut claim = claim(candidate);
        let slot = claim.index;
        let receive =
            |it: Probed| claim.with_target((keeper, slot), may_pin, |data| it.receive(data));
        let outcome = probed.and_then(receive);
        claim.finish(keeper, outcome);
    }
}

/// Waits until one of the receives has a message, and removes it from the list.
fn next_message(taken: &mut [Option<Candidate>]) -> Option<(Candidate, Result<Probed>)> {
    let (first, is_last) = {
        let mut left = taken.iter().flatten();
        ([left.next()?.number], left.next().is_none())
    };
    let _seated = Wait::Requests(&first).begin();
    loop {
        for place in &mut *taken {
            if let Some(probed) =
                place.and_then(|it| Probed::find(it.comm, it.posting, is_last).transpose())
            {
                return place.take().map(|it| (it, probed));
            }
        }
    }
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
                true => ffi::MPI_Mprobe(from.peer, from.tag, comm, &mut raw, it),
                false => ffi::MPI_Improbe(from.peer, from.tag, comm, &mut found, &mut raw, it),
            }
        })?;
        let status = Posting {
            bytes: i64::MAX,
            ..from
        }
        .interpret(status)?;
        Ok((found != 0).then_some(Self { raw, status }))
    }

    /// Only a message that is too long needs protecting against.
    pub fn receive(mut self, mut data: Data) -> Result<Status> {
        let _block = data.narrow()?;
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
