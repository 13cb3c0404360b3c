//! Admits calls into MPI only while it runs, and one at a time below `THREAD_MULTIPLE`.

mod call_lock;
mod sole_thread;

pub use call_lock::{CallGuard, CallLock};

use errors::{Cause, Error, Result, ensure, refuse};
use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU64};
use std::time::{Duration, Instant};

const LOCAL_CALL: u64 = 1;
const EXCLUSIVE_CALL: u64 = 1 << 24;
const EXCLUSIVE_CALLS: u64 = 0xff_ffff * EXCLUSIVE_CALL;
const CALLS: u64 = (1 << 48) - 1;
const CLAIMED: u64 = 1 << 48;
const RUNNING: u64 = 1 << 49;
const MULTIPLE: u64 = 1 << 50;
const FINALIZED: u64 = 1 << 51;

/// The phase and the calls in flight share a word, so that `Finalize` cannot slip past a call.
static STATE: AtomicU64 = AtomicU64::new(0);

// The values of `TURN`.
const NO_TURNS: u8 = 0;
const FREE: u8 = 1;
const TAKEN: u8 = 2;
const WITH_GUEST: u8 = 3;

/// Below `THREAD_MULTIPLE`, exclusive calls take this instead of being counted in `STATE`, which
/// lets them leave with a plain store.
static TURN: AtomicU8 = AtomicU8::new(NO_TURNS);

/// The thread that ends the process.
static EXITING: OnceLock<usize> = OnceLock::new();
const EXIT_NOTICE: Duration = Duration::from_secs(1);

thread_local! {
    static IN_OPERATION: Cell<bool> = const { Cell::new(false) };
    static IS_GUEST: Cell<bool> = const { Cell::new(false) };
}

/// How long a guest stays away when it finds another thread in a call.
const GUEST_PAUSE: Duration = Duration::from_micros(200);

/// For a thread that makes brief calls of the library's own. The program does not know of those, so
/// below `THREAD_MULTIPLE` neither is refused because of the other: each waits.
pub fn set_guest(is_guest: bool) {
    IS_GUEST.set(is_guest);
}

/// Counts as a call in flight until it is dropped.
pub enum Pass {
    /// It has taken this mark, which no other call can have meanwhile.
    Only(&'static AtomicU8),
    /// It has added this to `STATE`.
    Counted(u64),
}

impl Pass {
    /// Whether no other thread can free an object while this lasts.
    #[inline(always)]
    pub fn is_only_call(&self) -> bool {
        matches!(self, Self::Only(_))
    }
}

impl Drop for Pass {
    #[inline(always)]
    fn drop(&mut self) {
        match *self {
            Self::Only(mark) => mark.store(FREE, Release),
            Self::Counted(unit) => drop(STATE.fetch_sub(unit, Release)),
        }
    }
}

/// The pass of the only thread that has made calls.
pub struct SolePass(&'static AtomicU8);

impl Drop for SolePass {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(FREE, Release);
    }
}

/// As `enter_exclusive`, for that thread alone.
#[inline(always)]
pub fn enter_alone() -> Option<SolePass> {
    sole_thread::try_enter(&sole_thread::CALL).then(|| SolePass(&sole_thread::CALL))
}

/// As `enter_local`, for that thread alone.
#[inline(always)]
pub fn enter_local_alone() -> Option<SolePass> {
    sole_thread::try_enter(&sole_thread::QUERY).then(|| SolePass(&sole_thread::QUERY))
}

/// Admits a query that neither waits nor changes MPI's state, whatever other threads are doing.
#[inline(always)]
pub fn enter_local() -> Result<Pass> {
    match sole_thread::try_enter(&sole_thread::QUERY) {
        true => Ok(Pass::Only(&sole_thread::QUERY)),
        false => enter_local_among_others(),
    }
}

#[inline(never)]
fn enter_local_among_others() -> Result<Pass> {
    sole_thread::end_unless_own();
    enter(LOCAL_CALL, |state| state & RUNNING != 0)
}

/// Admits any other call.
#[inline(always)]
pub fn enter_exclusive() -> Result<Pass> {
    match sole_thread::try_enter(&sole_thread::CALL) {
        true => Ok(Pass::Only(&sole_thread::CALL)),
        false => enter_exclusive_among_others(),
    }
}

#[inline(never)]
fn enter_exclusive_among_others() -> Result<Pass> {
    sole_thread::end_unless_own();
    while !calls_may_overlap() && !IN_OPERATION.get() {
        let mark = if IS_GUEST.get() { WITH_GUEST } else { TAKEN };
        let turn = match sole_thread::CALL.load(Acquire) {
            FREE => TURN.compare_exchange(FREE, mark, Acquire, Relaxed),
            taken => Err(taken),
        };
        match turn {
            Ok(_) => return Ok(Pass::Only(&TURN)),
            Err(_) if mark == WITH_GUEST => std::thread::sleep(GUEST_PAUSE),
            Err(WITH_GUEST) => std::thread::yield_now(),
            Err(_) => break,
        }
    }
    enter(EXCLUSIVE_CALL, |state| {
        state & (RUNNING | MULTIPLE) == RUNNING | MULTIPLE && !IN_OPERATION.get()
    })
}

#[inline(always)]
fn enter(unit: u64, admits: impl Fn(u64) -> bool) -> Result<Pass> {
    match STATE.fetch_update(Acquire, Relaxed, |it| admits(it).then_some(it + unit)) {
        Ok(_) => Ok(Pass::Counted(unit)),
        Err(state) => Err(refusal(state)),
    }
}

#[cold]
#[inline(never)]
fn refusal(state: u64) -> Error {
    Box::new(if state & FINALIZED != 0 {
        Cause::Finalized
    } else if state & RUNNING == 0 {
        Cause::NotInitialised
    } else if IN_OPERATION.get() {
        Cause::InsideOperation
    } else {
        Cause::Overlap
    })
}

/// Runs a user's operation, which MPI has called and so must not be re-entered.
pub fn in_operation<T>(operation: impl FnOnce() -> T) -> T {
    IN_OPERATION.set(true);
    let result = operation();
    IN_OPERATION.set(false);
    result
}

/// Claims the process's one chance to start MPI.
pub fn claim() -> Result<()> {
    let state = STATE.fetch_or(CLAIMED, AcqRel);
    ensure!(
        state & CLAIMED == 0,
        OTHER,
        "MPI has failed to start, and cannot try again"
    );
    Ok(())
}

/// Admits calls, for the first time or after `close`.
pub fn open(multiple: bool) {
    // First, so that no other thread gets in without ending it.
    if !multiple {
        sole_thread::begin();
    }
    STATE.store(
        CLAIMED | RUNNING | if multiple { MULTIPLE } else { 0 },
        Release,
    );
    TURN.store(if multiple { NO_TURNS } else { FREE }, Release);
}

/// For the thread that ends the process: gives the calls that wait for another rank a moment to
/// notice, in `stop_if_exiting`.
pub fn begin_exit() {
    EXITING.get_or_init(sole_thread::current);
    let start = Instant::now();
    while STATE.load(Acquire) & EXCLUSIVE_CALLS != 0 && start.elapsed() < EXIT_NOTICE {
        std::thread::yield_now();
    }
}

/// For an exclusive call that polls, while it is outside MPI. Once the JVM has gone the call can never
/// return, so it stays here and lets MPI end.
#[inline]
pub fn stop_if_exiting() {
    if EXITING
        .get()
        .is_some_and(|&it| it != sole_thread::current())
        && calls_may_overlap()
    {
        STATE.fetch_sub(EXCLUSIVE_CALL, Release);
        loop {
            std::thread::park();
        }
    }
}

/// Stops admitting calls, unless one is in flight.
pub fn close() -> Result<()> {
    sole_thread::end();
    let in_turn = sole_thread::CALL.load(Acquire) == TAKEN
        || loop {
            match TURN.compare_exchange(FREE, NO_TURNS, Acquire, Relaxed) {
                Err(WITH_GUEST) if !IS_GUEST.get() => std::thread::yield_now(),
                turn => break matches!(turn, Err(TAKEN | WITH_GUEST)),
            }
        };
    let is_idle = |state| state & (RUNNING | CALLS) == RUNNING && !in_turn;
    let idle = |state| is_idle(state).then_some(CLAIMED | FINALIZED);
    loop {
        match STATE.fetch_update(AcqRel, Acquire, idle) {
            Ok(_) => return Ok(()),
            Err(state) if state & RUNNING == 0 || IN_OPERATION.get() => return Err(refusal(state)),
            Err(state) if in_turn || state & EXCLUSIVE_CALLS != 0 => {
                refuse!(OTHER, "another thread is still inside an MPI call")
            }
            Err(_) => std::thread::yield_now(),
        }
    }
}

/// Whether exclusive calls may run at the same time, as they may at `THREAD_MULTIPLE`.
#[inline(always)]
pub fn calls_may_overlap() -> bool {
    errors::seldom(TURN.load(Relaxed) == NO_TURNS)
}

/// For an exclusive call: whether its thread is the only one that has made any.
#[inline(always)]
pub fn is_sole_thread() -> bool {
    sole_thread::CALL.load(Relaxed) == TAKEN
}

pub fn is_closed() -> bool {
    STATE.load(Acquire) & FINALIZED != 0
}
