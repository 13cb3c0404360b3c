//! Where a thread shows what it waits for.

use super::Context;
use handles::lock;
use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::sync::Mutex;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};

/// Ranks are those of the context.
#[derive(Clone, Copy)]
pub(crate) enum Wait<'a> {
    /// A source and a tag.
    Message(&'a Context, i32, i32),
    /// A destination and a tag.
    Receiver(&'a Context, i32, i32),
    /// Any one of these.
    Requests(&'a [i64]),
    /// The call's index.
    Collective(&'a Context, u64),
    /// An exchange's round, and the neighbour.
    Round(&'a Context, u64, i32),
    /// The other ranks, at the end of the job.
    End,
    Unknown,
}

// The low bits of a seat's state. The others count its waits.
const TAKEN: u64 = 1;
const FROZEN: u64 = 2;
const NEXT: u64 = 4;

pub(crate) struct Seat {
    state: AtomicU64,
    wait: UnsafeCell<Wait<'static>>,
}

// SAFETY: the wait is written only while the seat is not taken, and read only while its thread
// cannot leave it.
unsafe impl Sync for Seat {}

/// Whether several threads may wait at once. If not, all use `ONLY`.
static IS_SHARED: AtomicBool = AtomicBool::new(false);
static ONLY: Seat = Seat::new();
static ALL: Mutex<Vec<&'static Seat>> = Mutex::new(Vec::new());
static SPARE: Mutex<Vec<&'static Seat>> = Mutex::new(Vec::new());

struct Own(&'static Seat);

thread_local! {
    static OWN: Own = Own(lock(&SPARE).pop().unwrap_or_else(|| {
        let seat = &*Box::leak(Box::new(Seat::new()));
        lock(&ALL).push(seat);
        seat
    }));
}

impl Drop for Own {
    fn drop(&mut self) {
        lock(&SPARE).push(self.0);
    }
}

pub(crate) fn share() {
    IS_SHARED.store(true, Relaxed);
}

#[inline(always)]
pub(crate) fn is_shared() -> bool {
    errors::seldom(IS_SHARED.load(Relaxed))
}

/// The seats that are taken, each with a number for that one wait.
pub(crate) fn taken() -> Vec<(&'static Seat, u64)> {
    let all = lock(&ALL);
    let states = all
        .iter()
        .copied()
        .chain([&ONLY])
        .map(|it| (it, it.state.load(Acquire)));
    states.filter(|it| it.1 & TAKEN != 0).collect()
}

pub(super) fn is_only_seat_taken() -> bool {
    ONLY.state.load(Relaxed) & TAKEN != 0
}

/// Shows a wait until it is dropped. Within another wait of its thread it shows nothing.
pub(crate) struct Seated<'a>(Option<&'static Seat>, PhantomData<Wait<'a>>);

impl<'a> Wait<'a> {
    #[inline(always)]
    pub fn begin(self) -> Seated<'a> {
        let seat = if is_shared() {
            errors::out_of_line(|| OWN.with(|it| it.0))
        } else {
            &ONLY
        };
        let state = seat.state.load(Relaxed);
        if errors::seldom(state & TAKEN != 0) {
            return Seated(None, PhantomData);
        }
        // SAFETY: the seat is this call's and is not taken, and the result gives it up in time.
        unsafe { seat.wait.get().cast::<Self>().write(self) };
        seat.state.store(state | TAKEN, Release);
        Seated(Some(seat), PhantomData)
    }
}

impl Drop for Seated<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        match self.0 {
            Some(seat) if is_shared() => seat.leave_once_thawed(),
            Some(seat) => seat
                .state
                .store(seat.state.load(Relaxed) + NEXT - TAKEN, Release),
            None => {}
        }
    }
}

impl Seat {
    const fn new() -> Self {
        Self {
            state: AtomicU64::new(0),
            wait: UnsafeCell::new(Wait::Unknown),
        }
    }

    #[inline(never)]
    fn leave_once_thawed(&self) {
        let state = self.state.load(Relaxed) & !FROZEN;
        while self
            .state
            .compare_exchange(state, state + NEXT - TAKEN, AcqRel, Relaxed)
            .is_err()
        {
            std::thread::yield_now();
        }
    }

    /// Keeps a shared seat's thread in the wait of this number, if it is still there.
    pub fn freeze(&self, wait: u64) -> bool {
        self.state
            .compare_exchange(wait, wait | FROZEN, Acquire, Relaxed)
            .is_ok()
    }

    pub fn thaw(&self) {
        self.state.fetch_and(!FROZEN, Release);
    }

    /// # Safety
    /// The seat must be taken, and its thread unable to leave it while the result is in use.
    pub unsafe fn wait(&self) -> Wait<'_> {
        // SAFETY: passed on from the caller.
        unsafe { *self.wait.get() }
    }
}
