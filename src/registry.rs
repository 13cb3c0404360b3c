//! The natives that the bridge itself needs, and the library's entry point.

use crate::prelude::*;
use jvm::{Global, jni};

#[unsafe(no_mangle)]
unsafe extern "system" fn JNI_OnLoad(vm: *mut jvm::sys::JavaVM, _: *mut std::ffi::c_void) -> i32 {
    // SAFETY: the JVM passes itself.
    unsafe { jvm::on_load(vm, c"mpi/internal/bridge/Registry", "Registry") }
}

#[native(anytime)]
fn register(call: &Call, natives: Object, topic: String) -> Result<()> {
    // SAFETY: Java passes a class.
    unsafe { jvm::register(call.env, natives.0, &topic) }
}

#[native(anytime)]
fn version() -> String {
    env!("CARGO_PKG_VERSION").into()
}

#[native(anytime)]
fn address(call: &Call, direct: Object) -> i64 {
    let env = call.env;
    // SAFETY: Java passes a direct buffer.
    unsafe { jni!(env.GetDirectBufferAddress(direct.0)) as i64 }
}

#[native(anytime)]
fn adopt_kept_array(call: &Call, index: i32, array: Object) -> Result<()> {
    // SAFETY: Java passes a live array.
    jvm::adopt_kept_array(index as usize, unsafe { Global::new(call.env, array.0)? });
    Ok(())
}
