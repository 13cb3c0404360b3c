//! What an MPI function returns: its error code and its outputs.

use errors::{Cause, Error, Result};
use mpi::ffi;
use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;

/// Turns MPI's return code into a `Result`.
#[inline(always)]
pub fn check(code: c_int) -> Result<()> {
    if code == 0 { Ok(()) } else { Err(error(code)) }
}

#[cold]
#[inline(never)]
fn error(code: c_int) -> Error {
    let mut class = code;
    let mut text = [0; ffi::MPI_MAX_ERROR_STRING as usize + 1];
    // SAFETY: the text has the room that MPI asks for.
    unsafe {
        ffi::MPI_Error_class(code, &mut class);
        ffi::MPI_Error_string(code, text.as_mut_ptr(), &mut 0);
    }
    let text = summary(&string(&text));
    Box::new(Cause::Mpi { class, code, text })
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
pub unsafe fn output<T>(call: impl FnOnce(*mut T) -> c_int) -> Result<T> {
    let mut value = MaybeUninit::zeroed();
    check(call(value.as_mut_ptr()))?;
    // SAFETY: the value is zero or what MPI stored.
    Ok(unsafe { value.assume_init() })
}

/// Runs an MPI call that writes a C string of at most `limit` characters, and returns it.
pub fn text_output(limit: usize, call: impl FnOnce(*mut c_char) -> c_int) -> Result<String> {
    let mut text = vec![0; limit + 1];
    check(call(text.as_mut_ptr()))?;
    Ok(string(&text))
}

fn string(text: &[c_char]) -> String {
    let bytes = text.iter().map(|&byte| byte.to_ne_bytes()[0]);
    let bytes: Vec<u8> = bytes.take_while(|&byte| byte != 0).collect();
    String::from_utf8_lossy(&bytes).into_owned()
}
