//! Tells `mpi.internal.profile.Profile` of each call, while the program is being profiled.

use crate::env::{Env, Global, found};
use crate::jni;
use errors::Result;
use handles::meter;
use jni::sys::{jmethodID, jobject, jvalue};
use std::sync::OnceLock;
use std::time::Instant;

struct Recorder {
    class: Global,
    record: jmethodID,
    origin: Instant,
}

// SAFETY: JNI lets any thread use a global reference and method ids.
unsafe impl Send for Recorder {}
// SAFETY: as above, and no field changes.
unsafe impl Sync for Recorder {}

static RECORDER: OnceLock<Recorder> = OnceLock::new();

/// # Safety
/// `class` must be a live reference to that class.
pub unsafe fn start(env: Env, class: jobject) -> Result<()> {
    let (name, descriptor) = (c"record".as_ptr(), c"(JJ)V".as_ptr());
    // SAFETY: passed on from the caller, and the lookup is checked.
    let recorder = unsafe {
        Recorder {
            record: found(jni!(env.GetStaticMethodID(class, name, descriptor)))?,
            class: Global::new(env, class)?,
            origin: Instant::now(),
        }
    };
    RECORDER.get_or_init(|| recorder);
    meter::switch(true);
    Ok(())
}

/// Nanoseconds from some moment, and never 0.
#[cold]
#[inline(never)]
pub(crate) fn now() -> i64 {
    RECORDER
        .get()
        .map_or(0, |it| it.origin.elapsed().as_nanos() as i64)
        + 1
}

/// For the end of a call that began at `start`. No array may be pinned.
#[cold]
#[inline(never)]
pub(crate) fn record(env: Env, start: i64) {
    let arguments = [now() - start, meter::take()].map(|j| jvalue { j });
    if let Some(it) = RECORDER.get().filter(|_| env.check().is_ok()) {
        // SAFETY: the arguments match the descriptor. A failure only loses a record.
        unsafe {
            jni!(env.CallStaticVoidMethodA(it.class.object(), it.record, arguments.as_ptr()));
            jni!(env.ExceptionClear());
        }
    }
}
