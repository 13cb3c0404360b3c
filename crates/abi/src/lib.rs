//! The handles, constants and functions of one MPI binary interface, chosen when it is built. Only
//! this crate is compiled differently for Open MPI and MPICH.

pub mod constants;
pub mod optional;
mod outcome;

pub use mpi::ffi;
pub use outcome::{check, output, text_output};

// Byte offsets are `i64` everywhere, and are handed to MPI as `MPI_Aint`.
const _: () = assert!(size_of::<ffi::MPI_Aint>() == size_of::<i64>());

/// Whether this is Open MPI's interface, and not MPICH's. It says nothing about a library's faults.
pub const IS_OPEN_MPI: bool = cfg!(openmpi);

/// Reads one of the handles that `mpi-sys` exports, such as `handle!(RSMPI_COMM_NULL)`.
#[macro_export]
macro_rules! handle {
    ($name:ident) => {{
        // SAFETY: the static is a C constant, so nothing writes it.
        unsafe { $crate::ffi::$name }
    }};
}

/// The bytes that a status counts, and whether it is of a cancelled operation. The interface fixes
/// where they are, and reading them there saves two calls on every receive.
#[inline(always)]
pub fn bytes_and_cancelled(status: &ffi::MPI_Status) -> (i64, bool) {
    #[cfg(openmpi)]
    return (status._ucount as i64, status._cancelled != 0);
    #[cfg(not(openmpi))]
    return (
        i64::from(status.count_hi_and_cancelled >> 1) << 32 | i64::from(status.count_lo as u32),
        status.count_hi_and_cancelled & 1 != 0,
    );
}

pub use mpi::environment::{time, time_resolution};
