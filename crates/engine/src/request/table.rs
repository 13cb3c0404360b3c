//! The slots of the requests, and who may touch one.

use super::entry::Entry;
use super::kind::Kind;
use super::pending;
use super::raw::Status;
use crate::overrun::LARGE_BYTES;
use codes::limits::{KEPT_ARRAYS, KEPT_SHIFT};
use codes::request_number::{LARGE_RECEIVE, SLOT, WATCHED};
use errors::{Result, ensure, out_of_line};
use handles::gate::{self, CallLock};
use handles::lock;
use layout::array::Keeper;
use std::cell::{RefCell, UnsafeCell};
use std::ops::{Deref, DerefMut};
use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU8, AtomicU32};

/// A number that is always stale, since slot 0 is never used.
pub(super) const OVER: i64 = 1 << 32;

const CHUNK: u32 = 1 << KEPT_SHIFT;
/// How many vacant slots a thread takes from the others, or hands to them, at once.
const BATCH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RequestState {
    Null,
    /// Persistent, and not started.
    Idle,
    Active,
    /// Over, and not yet reported.
    Done,
    /// Freed while active. It goes on, and nobody will ask.
    Abandoned,
}

struct Slot {
    generation: AtomicU32,
    state: AtomicU8,
    is_claimed: AtomicBool,
    entry: UnsafeCell<Entry>,
}

impl Slot {
    #[inline(always)]
    fn state(&self) -> RequestState {
        use RequestState::*;
        match self.state.load(Relaxed) {
            0 => Null,
            1 => Idle,
            2 => Active,
            3 => Done,
            _ => Abandoned,
        }
    }
}

/// Chunks are never freed, so slots never move.
static CHUNKS: [AtomicPtr<Slot>; KEPT_ARRAYS as usize] =
    [const { AtomicPtr::new(std::ptr::null_mut()) }; KEPT_ARRAYS as usize];
static SLOT_COUNT: AtomicU32 = AtomicU32::new(0);
static SHARED_VACANCIES: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// The slots that a thread has vacated. Java lets go of a slot's objects after the call returns, so
/// no other thread may have the slot before this one's next call.
struct OwnVacancies(Vec<u32>);

thread_local! {
    static OWN: RefCell<OwnVacancies> = const { RefCell::new(OwnVacancies(Vec::new())) };
}

/// Those of a thread that is alone in making calls, which are quicker to reach.
// SAFETY: only calls on requests use this, and `with_own` does not nest.
static SOLE: CallLock<Vec<u32>> = unsafe { CallLock::new(Vec::new()) };

#[inline(always)]
fn with_own<T>(work: impl FnOnce(&mut Vec<u32>) -> T) -> T {
    match gate::is_sole_thread() {
        true => SOLE.with(work),
        false => out_of_line(move || OWN.with_borrow_mut(|OwnVacancies(own)| work(own))),
    }
}

impl Drop for OwnVacancies {
    fn drop(&mut self) {
        lock(&SHARED_VACANCIES).append(&mut self.0);
    }
}

/// Hands on what a thread that completes others' requests would otherwise hoard. Call it before
/// vacating anything.
#[inline(always)]
pub(super) fn share_vacancies() {
    with_own(|own| {
        if errors::seldom(own.len() > 2 * CHUNK as usize) {
            lock(&SHARED_VACANCIES).extend(own.drain(BATCH..));
        }
    });
}

pub(super) fn slot_count() -> u32 {
    SLOT_COUNT.load(Acquire)
}

/// Adds a chunk of vacant slots.
#[cold]
pub(super) fn grow() -> Result<()> {
    let shared = &mut *lock(&SHARED_VACANCIES);
    let first = slot_count();
    ensure!(
        i64::from(first) < KEPT_ARRAYS << KEPT_SHIFT,
        NO_MEM,
        "{first} requests are pending; complete some first"
    );
    let mut chunk = errors::reserved(CHUNK as usize)?;
    chunk.extend((0..CHUNK).map(|_| Slot {
        generation: AtomicU32::new(0),
        state: AtomicU8::new(RequestState::Null as u8),
        is_claimed: AtomicBool::new(false),
        entry: UnsafeCell::new(Entry::vacant()),
    }));
    CHUNKS[(first / CHUNK) as usize].store(chunk.leak().as_mut_ptr(), Release);
    SLOT_COUNT.store(first + CHUNK, Release);
    // Slot 0 stays empty, so that no request has the number of MPI's null handle.
    shared.extend((first.max(1)..first + CHUNK).rev());
    Ok(())
}

#[inline(always)]
fn slot_at(index: u32) -> &'static Slot {
    let chunk = CHUNKS[(index / CHUNK) as usize].load(Acquire);
    assert!(!chunk.is_null(), "a request's number comes from the table");
    // SAFETY: a chunk has this many slots, and lasts for good.
    unsafe { &*chunk.add((index % CHUNK) as usize) }
}

#[inline(always)]
fn split(number: i64) -> (u32, u32) {
    ((number & SLOT) as u32, (number >> 32) as u32)
}

/// The state of a request, unless its number is stale. It may change at any moment.
#[inline(always)]
pub(super) fn state_of(number: i64) -> Option<RequestState> {
    let (index, generation) = split(number);
    let slot = slot_at(index);
    let state = slot.state();
    (slot.generation.load(Relaxed) == generation).then_some(state)
}

pub(super) fn is_occupied(index: u32) -> bool {
    slot_at(index).state() != RequestState::Null
}

/// The sole use of a slot. Claims are made only in exclusive calls, and one at a time in each.
pub(super) struct Claim {
    slot: &'static Slot,
    pub index: u32,
}

impl Claim {
    /// Fails only while another thread has the slot.
    #[inline(always)]
    pub fn try_at(index: u32) -> Option<Self> {
        let slot = slot_at(index);
        let is_taken = gate::calls_may_overlap() && slot.is_claimed.swap(true, Acquire);
        (!is_taken).then(|| Self { slot, index })
    }

    #[inline(always)]
    pub fn at(index: u32) -> Self {
        loop {
            match Self::try_at(index) {
                Some(claim) => return claim,
                None => std::thread::yield_now(),
            }
        }
    }

    /// Nothing for a stale number: that of a request that has been completed or freed, or which a
    /// sweep has found to be over with nothing to report.
    #[inline(always)]
    pub fn of(number: i64) -> Option<Self> {
        let (index, generation) = split(number);
        Some(Self::at(index)).filter(|it| it.slot.generation.load(Relaxed) == generation)
    }

    /// As `of`, but also nothing while another thread has the slot.
    pub fn try_of(number: i64) -> Option<Self> {
        let (index, generation) = split(number);
        Self::try_at(index).filter(|it| it.slot.generation.load(Relaxed) == generation)
    }

    #[inline(always)]
    pub fn vacant() -> Option<Self> {
        let index = with_own(|own| own.pop().or_else(|| refill(own)));
        index.map(Self::at)
    }

    #[inline(always)]
    pub fn number(&self) -> i64 {
        self.number_as(self.kind)
    }

    /// For a caller that knows the entry's kind beforehand.
    #[inline(always)]
    pub fn number_as(&self, kind: Kind) -> i64 {
        let generation = i64::from(self.slot.generation.load(Relaxed)) << 32;
        let is_large = matches!(kind, Kind::Receive(it) if it.bytes >= LARGE_BYTES);
        let is_watched = kind.has_status() || self.is_persistent();
        let flags = (i64::from(is_watched) * WATCHED) | (i64::from(is_large) * LARGE_RECEIVE);
        generation | flags | i64::from(self.index)
    }

    #[inline(always)]
    pub fn state(&self) -> RequestState {
        self.slot.state()
    }

    #[inline(always)]
    pub fn set_state(&self, state: RequestState) {
        self.slot.state.store(state as u8, Relaxed);
    }

    /// Records that MPI has finished with the request.
    #[inline(always)]
    pub fn finish(&mut self, keeper: &dyn Keeper, outcome: Result<Status>) {
        let slot = self.index;
        pending::note_finish(self.kind);
        self.conclude(outcome, keeper, slot);
        self.set_state(RequestState::Done);
    }

    /// Voids the number. MPI must have finished with the request.
    #[inline(always)]
    pub fn vacate(mut self) {
        self.clear();
        self.set_state(RequestState::Null);
        let generation = &self.slot.generation;
        generation.store(generation.load(Relaxed).wrapping_add(1), Relaxed);
        self.give_back();
    }

    /// For a vacant slot whose number nobody has been told.
    #[inline(always)]
    pub fn give_back(self) {
        let index = self.index;
        with_own(move |own| own.push(index));
    }
}

#[cold]
fn refill(own: &mut Vec<u32>) -> Option<u32> {
    let shared = &mut *lock(&SHARED_VACANCIES);
    own.extend(shared.drain(shared.len().saturating_sub(BATCH)..));
    own.pop()
}

impl Deref for Claim {
    type Target = Entry;

    #[inline(always)]
    fn deref(&self) -> &Entry {
        // SAFETY: the claim, or else the gate, keeps every other thread away.
        unsafe { &*self.slot.entry.get() }
    }
}

impl DerefMut for Claim {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Entry {
        // SAFETY: as for `deref`.
        unsafe { &mut *self.slot.entry.get() }
    }
}

impl Drop for Claim {
    #[inline(always)]
    fn drop(&mut self) {
        self.slot.is_claimed.store(false, Release);
    }
}
