//! Natives of `mpi.Request`.

use super::convert::IntoJava;
use super::posted::Lent;
use super::prelude::*;
use super::status::{FAILED, NONE};
use crate::error::Error;
use std::cell::Cell;

thread_local! {
    static FAILURE: Cell<Option<(Error, bool)>> = const { Cell::new(None) };
}

#[cold]
#[inline(never)]
fn fail(error: Error, fatal: bool) -> i64 {
    FAILURE.set(Some((error, fatal)));
    FAILED
}

/// Tests or waits. An exception means that nothing has changed; an operation that is over but
/// failed gives `FAILED`. Once it is over, an operation that is not persistent is gone.
#[native]
fn advance(call: &Call, request: Lent, array: Object, wait: bool) -> Result<i64> {
    let Some(outcome) = request.advance(call.env, array, wait) else {
        return Ok(NONE);
    };
    match outcome {
        Ok(status) => status.into_java(call.env),
        Err(error) => Ok(fail(error, call.is_fatal())),
    }
}

/// Throws the failure that `advance` has just reported on this thread.
#[native(anytime)]
fn throw_failure(call: &Call) -> Result<()> {
    FAILURE.take().map_or(Ok(()), |(error, fatal)| {
        call.note_fatal(fatal);
        Err(error)
    })
}

#[native]
fn start(call: &Call, request: Lent, array: Object) -> Result<()> {
    request.restart(call.env, array)
}

#[native]
fn cancel(request: Lent) -> Result<()> {
    request.cancel()
}

/// Whether `Finalize` has to wait for this. Open MPI goes on sending while it finalizes, but MPICH
/// does not, and the receiver would wait for ever.
#[native]
fn holds_up_finalize(request: Lent) -> Result<bool> {
    Ok(cfg!(not(openmpi)) && request.is_send())
}

/// Throws unless this thread may make a call now.
#[native]
fn check_admitted() -> Result<()> {
    Ok(())
}

/// Frees a persistent request that is not active.
#[native]
fn release(request: Lent) -> Result<()> {
    request.release();
    Ok(())
}
