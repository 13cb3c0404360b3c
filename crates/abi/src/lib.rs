//! The handles, constants and functions of one MPI binary interface, chosen when it is built. Only
//! this crate is compiled differently for Open MPI, MPICH and the standard ABI.

pub mod constants;
pub mod optional;
mod outcome;

pub use mpi::ffi;
pub use outcome::{check, output, text_output};

// Byte offsets are `i64` everywhere, and are handed to MPI as `MPI_Aint`.
const _: () = assert!(size_of::<ffi::MPI_Aint>() == size_of::<i64>());

/// Whether this is the standard ABI, behind which any MPI may stand.
pub const IS_STANDARD: bool = cfg!(standard);

/// Whether the library is Open MPI or derives from it. Any other counts as deriving from MPICH.
pub fn is_open_mpi() -> bool {
    cfg!(openmpi) || IS_STANDARD && library_version().is_ok_and(|it| it.contains("Open MPI"))
}

/// The library's description of itself, which it gives at any time.
pub fn library_version() -> errors::Result<String> {
    // SAFETY: the text has the room that MPI asks for.
    text_output(ffi::MPI_MAX_LIBRARY_VERSION_STRING as usize, |it| unsafe {
        ffi::MPI_Get_library_version(it, &mut 0)
    })
}

/// Reads one of the handles that `mpi-sys` exports, such as `handle!(RSMPI_COMM_NULL)`.
#[macro_export]
macro_rules! handle {
    ($name:ident) => {{
        // SAFETY: the static is a C constant, so nothing writes it.
        unsafe { $crate::ffi::$name }
    }};
}

/// The bytes that a status counts, and whether it is of a cancelled operation. A family's own
/// interface fixes where they are, and reading them there saves two calls on every receive.
#[inline(always)]
pub fn bytes_and_cancelled(status: &ffi::MPI_Status) -> (i64, bool) {
    #[cfg(openmpi)]
    return (status._ucount as i64, status._cancelled != 0);
    #[cfg(standard)]
    // SAFETY: the status is valid, and both outputs are integers.
    return unsafe {
        let (mut bytes, mut cancelled) = (0, 0);
        ffi::MPI_Get_count_c(status, constants::CARTWHEEL_BYTE, &mut bytes);
        ffi::MPI_Test_cancelled(status, &mut cancelled);
        (bytes, cancelled != 0)
    };
    #[cfg(not(any(openmpi, standard)))]
    return (
        i64::from(status.count_hi_and_cancelled >> 1) << 32 | i64::from(status.count_lo as u32),
        status.count_hi_and_cancelled & 1 != 0,
    );
}

/// Whether this is the handle that a family gives all operations that were over when they started.
#[inline(always)]
pub fn is_born_complete(request: ffi::MPI_Request) -> bool {
    #[cfg(openmpi)]
    {
        unsafe extern "C" {
            static ompi_request_empty: u8;
        }
        std::ptr::addr_eq(request.0, &raw const ompi_request_empty)
    }
    // The two highest bits tell a constant from an object.
    #[cfg(not(openmpi))]
    {
        !IS_STANDARD && request.0 as usize as u32 >> 30 == 1
    }
}

pub use mpi::environment::{time, time_resolution};
