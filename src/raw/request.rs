//! Operations in flight, and what they report.

use super::constants::{ANY_SOURCE, ANY_TAG, handle};
use super::{check, output};
use crate::error::Result;
use mpi::ffi;
use std::mem::MaybeUninit;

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
    #[inline(always)]
    pub fn without_message(self) -> Self {
        Self {
            cancelled: self.cancelled,
            ..Self::EMPTY
        }
    }

    /// Runs a call that reports a status. The fields are read where MPI put them, in the layout
    /// that each family's ABI fixes, which saves two calls and a copy on every receive.
    #[inline(always)]
    pub(super) fn from_call(call: impl FnOnce(*mut ffi::MPI_Status) -> i32) -> Result<Self> {
        let mut raw = MaybeUninit::<ffi::MPI_Status>::zeroed();
        check(call(raw.as_mut_ptr()))?;
        // SAFETY: a status is integers, which are zero or what MPI stored.
        Ok(Self::of(unsafe { raw.assume_init_ref() }))
    }

    #[inline(always)]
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
    #[inline(always)]
    pub(super) fn start(call: impl FnOnce(*mut ffi::MPI_Request) -> i32) -> Result<Self> {
        // SAFETY: the output is a handle.
        unsafe { output(call).map(Self) }
    }

    /// For work that is done already: waiting on MPI's null request returns at once.
    pub fn finished() -> Self {
        Self(handle!(RSMPI_REQUEST_NULL))
    }

    /// The handle as a number of at most 56 bits.
    #[inline(always)]
    pub fn into_number(self) -> i64 {
        #[cfg(openmpi)]
        return self.0.0 as i64;
        #[cfg(not(openmpi))]
        return (self.0.0 as u32).into();
    }

    /// # Safety
    /// The number must come from `into_number`, for a request that is still active.
    #[inline(always)]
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
    #[inline(always)]
    pub fn wait(&mut self) -> Result<Status> {
        // SAFETY: the request is live.
        let status = Status::from_call(|it| unsafe { ffi::MPI_Wait(&mut self.0, it) });
        self.release_if_failed(status)
    }

    /// The status if the operation is over, which it also is after an error.
    #[inline(always)]
    fn test(&mut self) -> Result<Option<Status>> {
        let mut done = 0;
        // SAFETY: the request is live.
        let status = Status::from_call(|it| unsafe { ffi::MPI_Test(&mut self.0, &mut done, it) });
        let status = self.release_if_failed(status)?;
        Ok((done != 0).then_some(status))
    }

    #[inline(always)]
    fn release_if_failed(&mut self, status: Result<Status>) -> Result<Status> {
        if status.is_err() {
            self.release();
        }
        status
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
