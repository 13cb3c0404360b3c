//! A hook in the loop in which MPI waits. There a rank gives way to others on its core, and lends MPI
//! to the watcher's thread, which spares every call the locks of `THREAD_MULTIPLE`.

use super::seat;
use crate::imports;
use abi::optional;
use std::cell::Cell;
use std::ffi::{CStr, c_int, c_uint, c_void};
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU8};
use std::time::{Duration, Instant};

// The values of `LOAN`.
const NONE: u8 = 0;
const WANTED: u8 = 1;
const GIVEN: u8 = 2;

const MPIX_STREAM_NULL: c_int = 0x3c00_0000;

const NAP: Duration = Duration::from_micros(50);
const POLLS_BETWEEN_NAPS: u32 = 4;
/// A call that has not polled for so long is busy, perhaps with a disk.
const LOAN_LIMIT: Duration = Duration::from_millis(200);

static LOAN: AtomicU8 = AtomicU8::new(NONE);
static GIVES_WAY: AtomicBool = AtomicBool::new(false);
static HAS_ENDED: AtomicBool = AtomicBool::new(false);

type UcxProgress = unsafe extern "C" fn(*mut c_void) -> c_uint;
static UCX_PROGRESS: OnceLock<UcxProgress> = OnceLock::new();

/// Has MPICH's ranks give way if `gives_way`, as Open MPI's do by themselves. Tells whether there
/// will be a hook.
pub(crate) fn before_init(gives_way: bool, is_watched: bool) -> bool {
    if abi::is_open_mpi() {
        return optional::opal_progress_register_lp().is_some();
    }
    GIVES_WAY.store(gives_way, Relaxed);
    // MPICH 5 has a nap of its own, on any network.
    for (name, value) in [("", "1"), ("_NO_PROGRESS_COUNT", "10")] {
        let name = format!("MPIR_CVAR_CH4_PROGRESS_THROTTLE{name}");
        if gives_way && std::env::var_os(&name).is_none() {
            // SAFETY: the JVM works from a copy of the environment, and MPI has no threads yet.
            unsafe { std::env::set_var(name, value) };
        }
    }
    // MPICH 4.3 has a hook but no nap, so it too gives way where it polls UCX.
    let has_own_hook = optional::MPIX_Async_start().is_some();
    // Its library of the standard ABI hides that hook, and may link UCX without polling it.
    if abi::IS_STANDARD && !has_own_hook {
        return false;
    }
    let polls_ucx = (gives_way || is_watched && !has_own_hook) && hook_into_ucx().is_some();
    has_own_hook || polls_ucx
}

/// Before version 4.3 MPICH has no hook, but it polls UCX if it is built on that.
fn hook_into_ucx() -> Option<()> {
    const NAME: &CStr = c"ucp_worker_progress";
    // SAFETY: both have the signature of UCX's function, and MPI has not started.
    unsafe {
        UCX_PROGRESS.set(imports::original(NAME)?).ok()?;
        imports::replace(NAME, poll_ucx as *const c_void)
    }
}

unsafe extern "C" fn poll_ucx(worker: *mut c_void) -> c_uint {
    // SAFETY: MPICH has passed the worker, for this very function.
    let events = UCX_PROGRESS
        .get()
        .map_or(0, |progress| unsafe { progress(worker) });
    if optional::MPIX_Async_start().is_none() {
        lend_if_wanted();
    }
    if events == 0 && GIVES_WAY.load(Relaxed) && LOAN.load(Relaxed) != GIVEN {
        give_way();
    }
    events
}

/// MPICH's launcher gives each rank a session of its own. Where Linux schedules by session, a rank
/// that only yields keeps its whole share of the processor.
#[cold]
fn give_way() {
    thread_local!(static POLLS: Cell<u32> = const { Cell::new(0) });
    POLLS.set((POLLS.get() + 1) % POLLS_BETWEEN_NAPS);
    match POLLS.get() {
        0 => std::thread::sleep(NAP),
        _ => std::thread::yield_now(),
    }
}

pub(crate) fn after_init() {
    extern "C" fn in_open_mpi() -> c_int {
        lend_if_wanted();
        0
    }
    extern "C" fn in_mpich(_: *mut c_void) -> c_int {
        lend_if_wanted();
        // `MPIX_ASYNC_DONE`, for which `MPI_Finalize` waits, or `MPIX_ASYNC_NOPROGRESS`.
        HAS_ENDED.load(Relaxed).into()
    }
    // SAFETY: each function has the signature that its library expects.
    unsafe {
        if let Some(register) = optional::opal_progress_register_lp() {
            register(in_open_mpi);
        } else if let Some(start) = optional::MPIX_Async_start() {
            start(in_mpich, null_mut(), MPIX_STREAM_NULL);
        }
    }
}

pub(crate) fn before_finalize() {
    HAS_ENDED.store(true, Relaxed);
}

#[inline(always)]
fn lend_if_wanted() {
    if LOAN.load(Relaxed) == WANTED {
        lend();
    }
}

#[cold]
fn lend() {
    if seat::is_only_seat_taken()
        && LOAN
            .compare_exchange(WANTED, GIVEN, AcqRel, Relaxed)
            .is_ok()
    {
        while LOAN.load(Acquire) == GIVEN {
            std::thread::sleep(NAP);
        }
    }
}

/// Runs `work` while the one thread that is in MPI stands still in a wait, if it comes to that soon.
pub(crate) fn borrow_mpi<T>(work: impl FnOnce() -> T) -> Option<T> {
    struct Loan;
    impl Drop for Loan {
        fn drop(&mut self) {
            LOAN.store(NONE, Release);
        }
    }
    let start = Instant::now();
    LOAN.store(WANTED, Release);
    while LOAN.load(Acquire) != GIVEN {
        let is_in_vain = !seat::is_only_seat_taken() || start.elapsed() > LOAN_LIMIT;
        if is_in_vain
            && LOAN
                .compare_exchange(WANTED, NONE, Relaxed, Relaxed)
                .is_ok()
        {
            return None;
        }
        std::thread::sleep(NAP);
    }
    let _loan = Loan;
    Some(work())
}
