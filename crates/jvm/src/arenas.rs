//! Tells `mpi.internal.bridge.Arenas` when MPI has finished with buffers, where Java cannot see it.

use crate::env::{Env, Global, found};
use crate::jni;
use errors::Result;
use jni::sys::{jmethodID, jobject, jvalue};
use std::ptr::null;
use std::sync::OnceLock;

struct Arenas {
    class: Global,
    let_go_of_slot: jmethodID,
    let_go_of_all: jmethodID,
}

// SAFETY: JNI lets any thread use a global reference and method ids.
unsafe impl Send for Arenas {}
// SAFETY: as above, and no field changes.
unsafe impl Sync for Arenas {}

/// Empty until the program has left a buffer of an arena with MPI.
static ARENAS: OnceLock<Arenas> = OnceLock::new();

/// # Safety
/// `class` must be a live reference to that class.
pub unsafe fn watch(env: Env, class: jobject) -> Result<()> {
    // SAFETY: passed on from the caller, and each lookup is checked.
    let arenas = unsafe {
        let (of_slot, of_all) = (c"letGoOfSlot".as_ptr(), c"letGoOfAll".as_ptr());
        Arenas {
            let_go_of_slot: found(jni!(env.GetStaticMethodID(
                class,
                of_slot,
                c"(I)V".as_ptr()
            )))?,
            let_go_of_all: found(jni!(env.GetStaticMethodID(class, of_all, c"()V".as_ptr())))?,
            class: Global::new(env, class)?,
        }
    };
    ARENAS.get_or_init(|| arenas);
    Ok(())
}

pub(crate) fn let_go_of_slot(env: Env, slot: u32) {
    if let Some(it) = ARENAS.get() {
        let slot = jvalue { i: slot as i32 };
        // SAFETY: the argument matches the descriptor. A failure only leaves an arena held.
        unsafe {
            jni!(env.CallStaticVoidMethodA(it.class.object(), it.let_go_of_slot, &slot));
            jni!(env.ExceptionClear());
        }
    }
}

/// For when MPI has ended.
pub fn let_go_of_all(env: Env) -> Result<()> {
    if let Some(it) = ARENAS.get() {
        // SAFETY: the method takes no arguments.
        unsafe { jni!(env.CallStaticVoidMethodA(it.class.object(), it.let_go_of_all, null())) };
    }
    env.check()
}
