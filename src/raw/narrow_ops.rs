//! The operations on 8-bit and 16-bit integers that an MPI gets wrong. Open MPI's vectorised `SUM`
//! saturates where its plain loop and Java wrap around, and MPICH 4.0 compares unsigned values as
//! if they had a sign.

use super::basic::Basic;
use super::op::Op;
use super::{lock, output};
use crate::error::Result;
use mpi::ffi;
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
pub(super) fn sound(op: Op, datatype: ffi::MPI_Datatype) -> Result<ffi::MPI_Op> {
    let is = |basic: Basic| basic.raw() == datatype;
    match (cfg!(openmpi), op) {
        (true, Op::Sum) if is(Basic::Byte) => made(0, function!(u8, wrapping_add)),
        (true, Op::Sum) if is(Basic::Char) || is(Basic::Short) => {
            made(1, function!(u16, wrapping_add))
        }
        (false, Op::Max) if is(Basic::Byte) => made(2, function!(u8, max)),
        (false, Op::Max) if is(Basic::Char) => made(3, function!(u16, max)),
        (false, Op::Min) if is(Basic::Byte) => made(4, function!(u8, min)),
        (false, Op::Min) if is(Basic::Char) => made(5, function!(u16, min)),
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
