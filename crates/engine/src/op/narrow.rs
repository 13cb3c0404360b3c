//! Our own functions for the operations on 8-bit and 16-bit integers that an MPI gets wrong.

use crate::datatype::Datatype;
use crate::datatype::basic::Basic;
use crate::op::Op;
use crate::quirks::Quirk;
use abi::ffi;
use abi::output;
use errors::Result;
use handles::lock;
use std::ffi::{c_int, c_void};
use std::sync::Mutex;

type Function = unsafe extern "C" fn(*mut c_void, *mut c_void, *mut c_int, *mut ffi::MPI_Datatype);

/// A `Function` that combines integers of a type with a function of two values.
macro_rules! function {
    ($integer:ty, $combine:ident) => {{
        unsafe extern "C" fn apply(
            input: *mut c_void,
            in_out: *mut c_void,
            count: *mut c_int,
            _: *mut ffi::MPI_Datatype,
        ) {
            let (input, in_out) = (input.cast::<$integer>(), in_out.cast::<$integer>());
            // SAFETY: MPI passes two arrays of `count` integers. A byte buffer's may be unaligned.
            unsafe {
                for index in 0..*count as usize {
                    let (left, right) = (input.add(index), in_out.add(index));
                    right.write_unaligned(left.read_unaligned().$combine(right.read_unaligned()));
                }
            }
        }
        apply as Function
    }};
}

struct Made([Option<ffi::MPI_Op>; 6]);

// SAFETY: MPI lets any thread use an operation.
unsafe impl Send for Made {}

/// The operation that computes `op` on this predefined type: MPI's, or else our own.
#[inline(always)]
pub(crate) fn raw_for(op: Op, datatype: &Datatype) -> Result<ffi::MPI_Op> {
    let is = |basic: Basic| basic.raw() == datatype.raw;
    let is_narrow = datatype.layout.size <= 2;
    let saturates = is_narrow && Quirk::SaturatesNarrowSum.is_present();
    let takes_sign = is_narrow && Quirk::ComparesUnsignedAsSigned.is_present();
    match op {
        Op::Sum if saturates && is(Basic::Byte) => made(0, function!(u8, wrapping_add)),
        Op::Sum if saturates => made(1, function!(u16, wrapping_add)),
        Op::Max if takes_sign && is(Basic::Byte) => made(2, function!(u8, max)),
        Op::Max if takes_sign && is(Basic::Char) => made(3, function!(u16, max)),
        Op::Min if takes_sign && is(Basic::Byte) => made(4, function!(u8, min)),
        Op::Min if takes_sign && is(Basic::Char) => made(5, function!(u16, min)),
        _ => Ok(op.raw()),
    }
}

#[cold]
fn made(slot: usize, function: Function) -> Result<ffi::MPI_Op> {
    static MADE: Mutex<Made> = Mutex::new(Made([None; 6]));
    let made = &mut lock(&MADE).0[slot];
    if let Some(op) = *made {
        return Ok(op);
    }
    // SAFETY: the function has the signature that MPI calls, and the output is a handle.
    let op = unsafe { output(|it| ffi::MPI_Op_create(Some(function), 1, it))? };
    Ok(*made.insert(op))
}
