//! How a program has done with MPI. MPI can start only once, and a session may follow `Finalize`. So
//! that call makes the last checks, and where it can, leaves it to the process's exit to end MPI.
//!
//! The ranks meet at `Finalize` and at exit, and act together on what any of them says there.

use crate::op::user;
use crate::request::{self, Kind};
use crate::waiting::{Wait, idle, seat};
use crate::watcher::{self, ending};
use crate::{datatype, notice, owner, process, session, system, unfreed};
use abi::{check, ffi, optional, output};
use errors::Result;
use handles::gate;
use layout::array::Keeper;
use std::ffi::{c_int, c_void};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::time::Duration;

// What a rank says as they meet.
/// It is in `Finalize`, and not at its exit.
const GOES_ON: u8 = 1;
/// It may still communicate, so nothing can be checked yet.
const HAS_SESSION: u8 = 2;
/// It may have communicated since the ranks were last compared.
const IS_UNCHECKED: u8 = 4;
/// It cannot leave MPI running.
const MUST_END: u8 = 8;

/// How long a rank that has called `System.exit` waits for the others before it ends them.
const EXIT_PATIENCE: Duration = Duration::from_secs(10);

static EXIT_IS_EXPECTED: AtomicBool = AtomicBool::new(false);
static IS_CHECKED: AtomicBool = AtomicBool::new(false);
static IS_IN_FINALIZE: AtomicBool = AtomicBool::new(false);
static HAS_ENDED: AtomicBool = AtomicBool::new(false);

pub(crate) fn has_ended() -> bool {
    HAS_ENDED.load(Relaxed)
}

pub(crate) fn note_use() {
    IS_CHECKED.store(false, Relaxed);
}

/// `Finalize` where this process has no open session. Returns whether MPI has finished with all buffers.
pub fn finalize(keeper: &dyn Keeper, may_pause: bool) -> Result<bool> {
    owner::check_world()?;
    // Another thread may exit meanwhile, and must then keep out of MPI.
    IS_IN_FINALIZE.store(true, SeqCst);
    let outcome = gate::close().and_then(|()| pause_or_end(keeper, may_pause));
    IS_IN_FINALIZE.store(false, SeqCst);
    outcome.map(|()| IS_CHECKED.load(Relaxed))
}

fn pause_or_end(keeper: &dyn Keeper, may_pause: bool) -> Result<()> {
    owner::end_world()?;
    unfreed::leave_epochs();
    // A rank that cannot ask the others has to assume that they still have sessions.
    let is_alone = !ending::can_meet();
    let own = match is_alone && may_pause && session::has_been_one() {
        true => HAS_SESSION,
        false if is_alone || !may_pause || has_loose_ends() => MUST_END,
        false => 0,
    };
    let all = ending::meet(own | GOES_ON | IS_UNCHECKED, Wait::End, None, false)?;
    act(Some(keeper), all.expect("it has waited without a limit"))
}

/// `Finalize` where it has one, which other threads may be using meanwhile.
pub fn finalize_beside_session() -> Result<()> {
    owner::end_world()?;
    // Such a thread may wait for a message that another rank sends once this wait is over.
    let wait = if seat::is_shared() {
        Wait::Unknown
    } else {
        Wait::End
    };
    ending::meet(GOES_ON | HAS_SESSION, wait, None, false).map(drop)
}

/// Whether there is anything that only `MPI_Finalize` can bring to an end, or no later chance to call it.
fn has_loose_ends() -> bool {
    let mut is_pending = user::any_pending();
    request::each_pending(|_, it| {
        is_pending |= !matches!(it.kind, Kind::Send(_) | Kind::Receive(_))
    });
    is_pending
        || unfreed::has_windows()
        || process::knows_other_jobs()
        || optional::on_exit().is_none()
}

/// Does what the ranks have agreed on. The gate must be closed.
fn act(keeper: Option<&dyn Keeper>, all: u8) -> Result<()> {
    if all & HAS_SESSION != 0 {
        return Ok(());
    }
    ending::settle(keeper, all & IS_UNCHECKED != 0)?;
    IS_CHECKED.store(true, Relaxed);
    if all & (GOES_ON | MUST_END) == GOES_ON {
        unfreed::free_all();
        return Ok(());
    }
    HAS_ENDED.store(true, Relaxed);
    ending::stop()?;
    unfreed::free_all();
    datatype::free_all();
    idle::before_finalize();
    // SAFETY: MPI runs, and the gate has no call in flight and admits no more.
    check(unsafe { ffi::MPI_Finalize() })
}

/// Says whether the program has done with MPI, though it has not ended it. If so, even
/// `System.exit(0)` lets the other ranks take their time.
pub fn expect_exit(is_expected: bool) {
    EXIT_IS_EXPECTED.store(is_expected, Relaxed);
}

/// Only the C library learns the status, once the JVM has run its shutdown hooks and has stopped.
pub(crate) fn finalize_at_exit() {
    extern "C" fn at_exit(status: c_int, _: *mut c_void) {
        // SAFETY: the call is allowed at any time, and its output is an integer.
        let is_ended_by_other_code =
            || unsafe { output(|it| ffi::MPI_Finalized(it)) }.is_ok_and(|it| it != 0);
        // MPI could not run a user's operation any more.
        if has_ended() || user::any_pending() || is_ended_by_other_code() {
            return;
        }
        if let Err(error) = end_with_process(status) {
            notice::print(&format!(
                "Cartwheel: the program has ended without MPI.Finalize, and {error}"
            ));
        }
    }
    if let Some(on_exit) = optional::on_exit() {
        // SAFETY: the function has the signature that is expected, and this library is never unloaded.
        unsafe { on_exit(at_exit, std::ptr::null_mut()) };
    }
}

/// If this returns with MPI still running, the launcher ends the job.
fn end_with_process(status: c_int) -> Result<()> {
    let is_paused = gate::is_closed();
    if IS_IN_FINALIZE.load(SeqCst) || status != 0 && !is_paused {
        return Ok(());
    }
    let left_open = match session::is_one_open() {
        _ if EXIT_IS_EXPECTED.load(Relaxed) || system::is_first_thread() => None,
        _ if owner::world_runs() => Some("without MPI.Finalize"),
        is_open => is_open.then_some("with a session open"),
    };
    if !is_paused {
        gate::begin_exit();
        gate::close()?;
        unfreed::leave_epochs();
    }
    watcher::note_that_jvm_has_ended();
    let mut patience = (left_open.is_some() || status != 0).then_some(EXIT_PATIENCE);
    // Other ranks may be in `Finalize` first.
    while !has_ended() {
        let is_checked = IS_CHECKED.load(Relaxed);
        let own = if is_checked { 0 } else { IS_UNCHECKED };
        match (
            ending::meet(own, Wait::End, patience.take(), is_checked)?,
            left_open,
        ) {
            (Some(all), _) => act(None, all)?,
            (None, Some(how)) => watcher::end_job_for_exit(how),
            (None, None) => break,
        }
    }
    Ok(())
}
