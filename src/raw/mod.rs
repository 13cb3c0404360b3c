//! Typed handles and checked MPI calls. The only importer of the `mpi` crate.

pub mod agreement;
pub mod basic;
pub mod cart;
pub mod collective;
pub mod comm;
mod consensus;
pub mod constants;
pub mod data;
pub mod datatype;
pub mod derived;
pub mod environment;
pub mod file;
pub mod gate;
pub mod graph;
pub mod group;
pub mod halo;
mod halo_copy;
pub mod info;
mod name;
mod narrow_ops;
pub mod neighbors;
pub mod op;
pub mod point;
pub mod process;
pub mod reduction;
pub mod request;
pub mod shape;
mod space;
pub mod staging;
pub mod table;
pub mod user_op;
pub mod watchdog;
pub mod win;

use crate::error::{Error, Fault, Result};
use mpi::ffi;
use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard, PoisonError};

// Byte offsets are `i64` here, and are handed to MPI as `MPI_Aint`.
const _: () = assert!(size_of::<ffi::MPI_Aint>() == size_of::<i64>());

/// Turns MPI's return code into a `Result`.
#[inline(always)]
fn check(code: c_int) -> Result<()> {
    if code == 0 { Ok(()) } else { Err(error(code)) }
}

#[cold]
fn error(code: c_int) -> Error {
    let mut class = code;
    let mut text = [0; ffi::MPI_MAX_ERROR_STRING as usize + 1];
    // SAFETY: the text has the room that MPI asks for.
    unsafe {
        ffi::MPI_Error_class(code, &mut class);
        ffi::MPI_Error_string(code, text.as_mut_ptr(), &mut 0);
    }
    let text = summary(&string(&text));
    Box::new(Fault::Mpi { class, code, text })
}

/// Drops Open MPI's leading class name, and all of MPICH's call stack but the cause at its end.
fn summary(text: &str) -> String {
    let after_colon = |line: &str| line.split_once(": ").map_or(line, |it| it.1).to_owned();
    match text.split_once(", error stack:") {
        Some((kind, stack)) => {
            let cause = after_colon(stack.trim().lines().last().unwrap_or_default());
            format!("{kind}: {cause}")
        }
        None if text.starts_with("MPI_ERR") => after_colon(text),
        None => text.trim().to_owned(),
    }
}

/// Runs an MPI call that has one output, and returns it.
///
/// # Safety
/// All zero bytes must be a valid `T`, as they are for numbers, handles and statuses.
#[inline(always)]
unsafe fn output<T>(call: impl FnOnce(*mut T) -> c_int) -> Result<T> {
    let mut value = MaybeUninit::zeroed();
    check(call(value.as_mut_ptr()))?;
    // SAFETY: the value is zero or what MPI stored.
    Ok(unsafe { value.assume_init() })
}

/// Runs an MPI call that writes a C string of at most `limit` characters, and returns it.
fn text_output(limit: usize, call: impl FnOnce(*mut c_char) -> c_int) -> Result<String> {
    let mut text = vec![0; limit + 1];
    check(call(text.as_mut_ptr()))?;
    Ok(string(&text))
}

fn string(text: &[c_char]) -> String {
    let bytes = text.iter().map(|&byte| byte.to_ne_bytes()[0]);
    let bytes: Vec<u8> = bytes.take_while(|&byte| byte != 0).collect();
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Locks a mutex whose data stays valid through a panic.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
