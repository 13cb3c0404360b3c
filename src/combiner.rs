//! Calls a Java `Combiner` from inside a reduction.

use engine::op::user::Function;
use errors::{Cause, Error, Result};
use jvm::sys::{jmethodID, jvalue};
use jvm::{Env, Global, Object, found, jni};
use layout::{Layout, offset, strided};
use std::ops::ControlFlow;
use std::sync::Arc;

/// Longer vectors are combined piece by piece, which bounds the memory on the Java side.
const PIECE_BYTES: i64 = 1 << 20;

struct Combiner {
    global: Global,
    operands: jmethodID,
    combine: jmethodID,
    layout: Arc<Layout>,
}

// SAFETY: JNI lets any thread use a global reference and method ids.
unsafe impl Send for Combiner {}
// SAFETY: as above, and no field changes.
unsafe impl Sync for Combiner {}

/// `combiner` is a `mpi.internal.Combiner`, for items of this layout.
pub fn function(env: Env, combiner: Object, layout: &Arc<Layout>) -> Result<Function> {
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
            combine: method(c"combine", c"(III)V")?,
            global: Global::new(env, combiner.0)?,
            layout: Arc::clone(layout),
        }
    };
    Ok(Box::new(move |input, in_out| combiner.apply(input, in_out)))
}

impl Combiner {
    fn apply(&self, input: &[u8], in_out: &mut [u8]) -> Result<()> {
        let env = Env::current()?;
        let per_piece = (PIECE_BYTES / self.layout.extent.max(1)).max(1) as usize;
        let piece = per_piece * (self.layout.size as usize + 1);
        let mut pieces = input.chunks(piece).zip(in_out.chunks_mut(piece));
        let outcome = pieces.try_for_each(|(input, in_out)| self.apply_piece(env, input, in_out));
        outcome.map_err(|error| take_exception(env).unwrap_or(error))
    }

    fn apply_piece(&self, env: Env, input: &[u8], in_out: &mut [u8]) -> Result<()> {
        let count = input.len() as i64 / (self.layout.size + 1);
        let bytes = (self.layout.reach_of(0, count)?.end).max(count * self.layout.extent);
        let second = (bytes + 15) & !15;
        let int = |value: i64| jvalue { i: value as i32 };
        // SAFETY: the arguments match the descriptors. The buffer has room for both operands, and
        // the combiner keeps it until the reduction is over.
        unsafe {
            let buffer =
                jni!(env.CallObjectMethodA(self.global.object(), self.operands, &int(2 * second)));
            env.check().and(found(buffer))?;
            let start = jni!(env.GetDirectBufferAddress(buffer)).cast::<u8>();
            let capacity = jni!(env.GetDirectBufferCapacity(buffer));
            jni!(env.DeleteLocalRef(buffer));
            assert!(capacity >= 2 * second);
            self.copy(input.as_ptr().cast_mut(), start, count, false);
            self.copy(in_out.as_mut_ptr(), offset(start, second), count, false);
            let arguments = [count, bytes, second].map(int);
            jni!(env.CallVoidMethodA(self.global.object(), self.combine, arguments.as_ptr()));
            env.check()?;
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
                unsafe { strided::copy(from, to, runs.len, count) };
                done += runs.len;
            }
            ControlFlow::Continue(())
        });
    }
}

/// Clears the pending exception, which belongs to its reduction and not to the call now running.
fn take_exception(env: Env) -> Option<Error> {
    // SAFETY: these functions may be called with an exception pending, and it is checked for null.
    unsafe {
        let thrown = found(jni!(env.ExceptionOccurred())).ok()?;
        jni!(env.ExceptionClear());
        let kept = Global::new(env, thrown);
        jni!(env.DeleteLocalRef(thrown));
        Some(Cause::Thrown(Arc::new(kept.ok()?)).into())
    }
}
