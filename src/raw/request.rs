//! Operations in flight, and what they report.

use super::constants::{ANY_SOURCE, ANY_TAG, handle};
use super::{check, output};
use crate::error::Result;
use mpi::ffi;

#[derive(Clone, Copy, Debug)]
pub struct Status {
    pub source: i32,
    pub tag: i32,
    pub bytes: i64,
    pub cancelled: bool,
}

impl Status {
    pub const EMPTY: Self = Self {
        source: ANY_SOURCE,
        tag: ANY_TAG,
        bytes: 0,
        cancelled: false,
    };

    /// The status of a send or a cancelled receive, where MPI defines no other field.
    #[inline]
    pub fn without_message(self) -> Self {
        Self {
            cancelled: self.cancelled,
            ..Self::EMPTY
        }
    }

    /// Reads the fields that each family's ABI fixes, which saves two calls on every receive.
    #[inline]
    pub(super) fn of(raw: &ffi::MPI_Status) -> Self {
        #[cfg(openmpi)]
        let (bytes, cancelled) = (raw._ucount as i64, raw._cancelled != 0);
        #[cfg(not(openmpi))]
        let (bytes, cancelled) = (
            i64::from(raw.count_hi_and_cancelled >> 1) << 32 | i64::from(raw.count_lo as u32),
            raw.count_hi_and_cancelled & 1 != 0,
        );
        Self {
            source: raw.MPI_SOURCE,
            tag: raw.MPI_TAG,
            bytes,
            cancelled,
        }
    }
}

/// An operation that MPI is carrying out. Its owner keeps the memory alive until it completes.
pub struct Request(pub(super) ffi::MPI_Request);

impl Request {
    /// Runs a call that starts an operation.
    #[inline]
    pub(super) fn start(call: impl FnOnce(*mut ffi::MPI_Request) -> i32) -> Result<Self> {
        // SAFETY: the output is a handle.
        unsafe { output(call).map(Self) }
    }

    /// The handle as a number of at most 56 bits.
    #[inline]
    pub fn into_number(self) -> i64 {
        #[cfg(openmpi)]
        return self.0.0 as i64;
        #[cfg(not(openmpi))]
        return (self.0.0 as u32).into();
    }

    /// # Safety
    /// The number must come from `into_number`, for a request that is still active.
    #[inline]
    pub unsafe fn from_number(number: i64) -> Self {
        Self(ffi::MPI_Request(number as _))
    }

    /// Waits or tests.
    #[inline(always)]
    pub fn advance(&mut self, wait: bool) -> Option<Result<Status>> {
        match wait {
            true => Some(self.wait()),
            false => self.test().transpose(),
        }
    }

    /// Waits. Whatever the result, the operation is over.
    #[inline]
    pub fn wait(&mut self) -> Result<Status> {
        // SAFETY: the request is live, and the output is a status.
        let raw = unsafe { output(|it| ffi::MPI_Wait(&mut self.0, it)) };
        raw.map(|raw| Status::of(&raw))
            .inspect_err(|_| self.release())
    }

    /// The status if the operation is over, which it also is after an error.
    #[inline]
    fn test(&mut self) -> Result<Option<Status>> {
        let mut done = 0;
        // SAFETY: the request is live, and the output is a status.
        let raw = unsafe { output(|it| ffi::MPI_Test(&mut self.0, &mut done, it)) };
        let raw = raw.inspect_err(|_| self.release())?;
        Ok((done != 0).then(|| Status::of(&raw)))
    }

    /// Frees a failed request, if MPI has not.
    #[cold]
    fn release(&mut self) {
        if self.0 != handle!(RSMPI_REQUEST_NULL) {
            // SAFETY: the request is live and complete.
            unsafe { ffi::MPI_Request_free(&mut self.0) };
        }
    }

    /// Only for point-to-point operations.
    pub fn cancel(&mut self) -> Result<()> {
        // SAFETY: the request is live.
        check(unsafe { ffi::MPI_Cancel(&mut self.0) })
    }
}

/// Calls the blocking form of a collective, or the one that returns a request.
macro_rules! now_or_later {
    ($later:expr, $now:ident | $start:ident ($($argument:expr),* $(,)?)) => {
        if $later {
            $crate::raw::request::Request::start(|it| mpi::ffi::$start($($argument,)* it)).map(Some)
        } else {
            $crate::raw::check(mpi::ffi::$now($($argument),*)).map(|()| None)
        }
    };
}
pub(super) use now_or_later;
