//! The natives of `mpi.mesh` and of particles, and the library's entry point.

mod held;
mod particles;
mod partition;
mod rows;

use jvm::native;

#[unsafe(no_mangle)]
unsafe extern "system" fn JNI_OnLoad(vm: *mut jvm::sys::JavaVM, _: *mut std::ffi::c_void) -> i32 {
    // SAFETY: the JVM passes itself.
    unsafe { jvm::on_load(vm, c"mpi/internal/natives/MeshNatives", "Mesh") }
}

#[native(anytime)]
fn version() -> String {
    env!("CARGO_PKG_VERSION").into()
}
