//! Calls a Java `Combiner` from inside a reduction.

use super::convert::Object;
use super::copy;
use super::env::{Env, found, jni};
use super::message::offset;
use crate::error::{Fault, Result};
use crate::plan::layout::Layout;
use crate::raw::user_op::Function;
use jni::sys::{jmethodID, jobject, jvalue};
use std::ops::ControlFlow;
use std::sync::Arc;

/// Longer vectors are combined piece by piece, which bounds the memory on the Java side.
const PIECE_BYTES: i64 = 1 << 20;

struct Combiner {
    global: jobject,
    operands: jmethodID,
    combine: jmethodID,
    layout: Arc<Layout>,
}

// SAFETY: JNI lets any thread use a global reference and method ids.
unsafe impl Send for Combiner {}
// SAFETY: as above, and no field changes.
unsafe impl Sync for Combiner {}

/// `combiner` is a `mpi.internal.Combiner`, for items of this layout.
pub fn function(env: Env, combiner: Object, layout: &Arc<Layout>) -> Result<Arc<Function>> {
    assert!(!combiner.0.is_null());
    // SAFETY: the object is live, and each lookup is checked.
    let combiner = unsafe {
        let class = jni!(env.GetObjectClass(combiner.0));
        let method = |name: &std::ffi::CStr, descriptor: &std::ffi::CStr| {
            found(jni!(env.GetMethodID(
                class,
                name.as_ptr(),
                descriptor.as_ptr()
            )))
        };
        Combiner {
            operands: method(c"operands", c"(I)Ljava/nio/ByteBuffer;")?,
            combine: method(c"combine", c"(III)Z")?,
            global: found(jni!(env.NewGlobalRef(combiner.0)))?,
            layout: Arc::clone(layout),
        }
    };
    Ok(Arc::new(move |input, in_out| combiner.apply(input, in_out)))
}

impl Combiner {
    fn apply(&self, input: &[u8], in_out: &mut [u8]) -> bool {
        let Ok(env) = Env::current() else {
            return false;
        };
        let per_piece = (PIECE_BYTES / self.layout.extent.max(1)).max(1) as usize;
        let piece = per_piece * (self.layout.size as usize + 1);
        let mut pieces = input.chunks(piece).zip(in_out.chunks_mut(piece));
        let outcome = pieces.try_for_each(|(input, in_out)| self.apply_piece(env, input, in_out));
        // SAFETY: this function may be called at any time. Java has kept what the user threw.
        unsafe { jni!(env.ExceptionClear()) };
        outcome.is_ok()
    }

    fn apply_piece(&self, env: Env, input: &[u8], in_out: &mut [u8]) -> Result<()> {
        let count = input.len() as i64 / (self.layout.size + 1);
        let bytes = (self.layout.reach_of(0, count)?.end).max(count * self.layout.extent);
        let second = (bytes + 15) & !15;
        let int = |value: i64| jvalue { i: value as i32 };
        // SAFETY: the arguments match the descriptors. The buffer has room for both operands, and
        // the combiner keeps it until the reduction is over.
        unsafe {
            let buffer = jni!(env.CallObjectMethodA(self.global, self.operands, &int(2 * second)));
            env.check().and(found(buffer))?;
            let start = jni!(env.GetDirectBufferAddress(buffer)).cast::<u8>();
            let capacity = jni!(env.GetDirectBufferCapacity(buffer));
            jni!(env.DeleteLocalRef(buffer));
            assert!(capacity >= 2 * second);
            self.copy(input.as_ptr().cast_mut(), start, count, false);
            self.copy(in_out.as_mut_ptr(), offset(start, second), count, false);
            let arguments = [count, bytes, second].map(int);
            let combined =
                jni!(env.CallBooleanMethodA(self.global, self.combine, arguments.as_ptr()));
            if env.check().is_err() || !combined {
                return Err(Fault::Java.into());
            }
            self.copy(in_out.as_mut_ptr(), offset(start, second), count, true);
        }
        Ok(())
    }

    /// Copies `count` marked items to their places in the datatype's layout, or back.
    unsafe fn copy(&self, marked: *mut u8, laid_out: *mut u8, count: i64, back: bool) {
        let (layout, mut done) = (&self.layout, 0);
        let _ = layout.visit(0, 1, &mut |runs| {
            for index in 0..runs.times {
                let packed = (offset(marked, done), layout.size + 1);
                let placed = (
                    offset(laid_out, runs.at + index * runs.stride),
                    layout.extent,
                );
                let (from, to) = if back {
                    (placed, packed)
                } else {
                    (packed, placed)
                };
                // SAFETY: the caller passes room for `count` items on both sides.
                unsafe { copy::strided(from, to, runs.len, count) };
                done += runs.len;
            }
            ControlFlow::Continue(())
        });
    }
}

impl Drop for Combiner {
    fn drop(&mut self) {
        if let Ok(env) = Env::current() {
            // SAFETY: the reference is ours, and is deleted once.
            unsafe { jni!(env.DeleteGlobalRef(self.global)) };
        }
    }
}
