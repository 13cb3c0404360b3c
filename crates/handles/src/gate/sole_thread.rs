//! Until a second thread makes a call, the first passes the gate without an atomic instruction.
//!
//! It marks its call with a plain store, and then checks that it is still alone. The second thread
//! pays for both: it has the kernel put a memory barrier into every running thread, once.

use super::{FREE, TAKEN};
use crate::lock;
use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicU8, AtomicUsize, compiler_fence};

const NOBODY: usize = 0;
const ENDING: usize = 1;

static THREAD: AtomicUsize = AtomicUsize::new(NOBODY);
/// Whether that thread is in an exclusive call, and whether in a local query.
pub(super) static CALL: AtomicU8 = AtomicU8::new(FREE);
pub(super) static QUERY: AtomicU8 = AtomicU8::new(FREE);

#[inline(always)]
pub(super) fn current() -> usize {
    // SAFETY: the call has no precondition.
    unsafe { libc::pthread_self() as usize }
}

/// A memory barrier on all of the process's threads, which only Linux offers.
#[cfg(target_os = "linux")]
mod barrier {
    fn membarrier(command: libc::c_int) -> libc::c_long {
        // SAFETY: the call touches no memory.
        unsafe { libc::syscall(libc::SYS_membarrier, command, 0, 0) }
    }

    pub fn is_offered() -> bool {
        let commands = membarrier(libc::MEMBARRIER_CMD_QUERY);
        commands > 0 && commands & libc::c_long::from(libc::MEMBARRIER_CMD_PRIVATE_EXPEDITED) != 0
    }

    pub fn run() -> bool {
        // Registering takes milliseconds, so it is left until now.
        membarrier(libc::MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED);
        membarrier(libc::MEMBARRIER_CMD_PRIVATE_EXPEDITED) == 0
    }
}

#[cfg(not(target_os = "linux"))]
mod barrier {
    pub fn is_offered() -> bool {
        false
    }

    pub fn run() -> bool {
        false
    }
}

/// Makes the caller the sole thread, if the kernel can end that later.
pub(super) fn begin() {
    if barrier::is_offered() {
        THREAD.store(current(), Release);
    }
}

/// Takes `CALL` or `QUERY`, if the caller is the sole thread and does not have it yet.
#[inline(always)]
pub(super) fn try_enter(mark: &AtomicU8) -> bool {
    let thread = current();
    if THREAD.load(Relaxed) != thread || mark.load(Relaxed) != FREE {
        return false;
    }
    mark.store(TAKEN, Relaxed);
    compiler_fence(SeqCst);
    let is_alone = THREAD.load(Acquire) == thread;
    if !is_alone {
        mark.store(FREE, Release);
    }
    is_alone
}

/// For any other way through the gate. Afterwards `CALL` can be trusted, and no query of the sole
/// thread's is under way, unless the caller is that thread.
#[inline(always)]
pub(super) fn end_unless_own() {
    let sole = THREAD.load(Acquire);
    if sole != NOBODY && sole != current() {
        end();
    }
}

#[cold]
pub(super) fn end() {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = lock(&ONE_AT_A_TIME);
    let sole = THREAD.swap(ENDING, SeqCst);
    if sole != NOBODY && sole != current() {
        assert!(barrier::run(), "the kernel has offered this barrier");
        while QUERY.load(Acquire) != FREE {
            std::thread::yield_now();
        }
    }
    THREAD.store(NOBODY, Release);
}
