//! MPI's constants, whose values differ between the families.

use errors::Cause;
use mpi::ffi;
use std::ffi::{CStr, c_char, c_int, c_void};

pub const ANY_SOURCE: i32 = ffi::MPI_ANY_SOURCE;
pub const ANY_TAG: i32 = ffi::MPI_ANY_TAG;
pub const PROC_NULL: i32 = ffi::MPI_PROC_NULL;
pub const ROOT: i32 = ffi::MPI_ROOT;
pub const UNDEFINED: i32 = ffi::MPI_UNDEFINED;

#[repr(C)]
struct Constant {
    name: *const c_char,
    value: c_int,
}

// SAFETY: `macros.c` defines each of these as a constant of this type.
unsafe extern "C" {
    pub safe static CARTWHEEL_BYTE: ffi::MPI_Datatype;
    pub safe static CARTWHEEL_PACKED: ffi::MPI_Datatype;
    pub safe static CARTWHEEL_2INT: ffi::MPI_Datatype;
    pub safe static CARTWHEEL_SHORT_INT: ffi::MPI_Datatype;
    pub safe static CARTWHEEL_LONG_INT: ffi::MPI_Datatype;
    pub safe static CARTWHEEL_FLOAT_INT: ffi::MPI_Datatype;
    pub safe static CARTWHEEL_DOUBLE_INT: ffi::MPI_Datatype;
    pub safe static CARTWHEEL_MINLOC: ffi::MPI_Op;
    pub safe static CARTWHEEL_MAXLOC: ffi::MPI_Op;
    pub safe static CARTWHEEL_REPLACE: ffi::MPI_Op;
    pub safe static CARTWHEEL_NO_OP: ffi::MPI_Op;
    pub safe static CARTWHEEL_INFO_ENV: ffi::MPI_Info;
    pub safe static CARTWHEEL_IN_PLACE: *mut c_void;
    safe static CARTWHEEL_CONSTANTS: *const Constant;
    safe static CARTWHEEL_CONSTANT_COUNT: usize;
}

fn all() -> impl Iterator<Item = (&'static CStr, i32)> {
    // SAFETY: the table has this many entries, and each name is a string literal.
    unsafe {
        let table = std::slice::from_raw_parts(CARTWHEEL_CONSTANTS, CARTWHEEL_CONSTANT_COUNT);
        table.iter().map(|it| (CStr::from_ptr(it.name), it.value))
    }
}

/// The value of `MPI_<name>`. Panics on a name that `macros.c` does not list.
pub fn value(name: &str) -> i32 {
    let found = all().find(|(known, _)| known.to_bytes() == name.as_bytes());
    found.unwrap_or_else(|| panic!("no constant {name}")).1
}

/// The number of a failure's error class in this family.
pub fn class_of(cause: &Cause) -> i32 {
    match cause {
        Cause::Mpi { class, .. } => *class,
        _ => value(cause.class().0),
    }
}

pub fn error_class_name(class: i32) -> String {
    match all().find(|(name, value)| *value == class && name.to_bytes().starts_with(b"ERR_")) {
        Some((name, _)) => format!("MPI_{}", name.to_string_lossy()),
        None => format!("error class {class}"),
    }
}
