//! Whether an array may stay pinned while MPI waits for another rank.

use super::env::{Env, jni, jvm};
use crate::error::Result;
use crate::raw::user_op;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

static WAITING: AtomicUsize = AtomicUsize::new(0);

/// Java judges the threads and the collector; see `mpi.internal.Pinning`.
pub fn is_allowed(env: Env) -> Result<bool> {
    let jvm = jvm();
    if jvm.pins_are_copies || user_op::any_pending() {
        return Ok(false);
    }
    let (class, method) = (jvm.pinning, jvm.pinning_is_harmless);
    // SAFETY: the method takes no arguments.
    let harmless = unsafe { jni!(env.CallStaticBooleanMethodA(class, method, std::ptr::null())) };
    env.check().map(|()| harmless)
}

/// Counts as a call that waits on a pinned array, until it is dropped.
pub struct Waiting(());

impl Waiting {
    pub fn begin() -> Self {
        WAITING.fetch_add(1, Relaxed);
        Self(())
    }

    pub fn any() -> bool {
        WAITING.load(Relaxed) != 0
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        WAITING.fetch_sub(1, Relaxed);
    }
}
