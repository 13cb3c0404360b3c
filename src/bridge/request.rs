//! Natives of `mpi.Request`, and how a status gets to Java.

use super::convert::IntoJava;
use super::env::Env;
use super::posted::Lent;
use super::prelude::*;
use super::registry::JavaType;
use crate::error::Error;
use std::cell::Cell;

// What `mpi.Status` reads in place of a packed status.
const SPILLED: i64 = -1;
const NONE: i64 = -2;
const FAILED: i64 = -3;

/// Makes room below 0 for `ANY_SOURCE`, `PROC_NULL` and `ANY_TAG`.
const BIAS: i64 = 4;

thread_local! {
    static SPILLED_STATUS: Cell<Status> = const { Cell::new(Status::EMPTY) };
    static FAILURE: Cell<Option<(Error, bool)>> = const { Cell::new(None) };
}

/// Nearly every status fits in a `long`. Java fetches the others with a second call.
impl IntoJava for Status {
    type Raw = i64;
    const TYPE: JavaType = <i64 as IntoJava>::TYPE;
    const IGNORED: i64 = NONE;

    #[inline(always)]
    fn into_java(self, _: Env) -> Result<i64> {
        let (source, tag) = (i64::from(self.source) + BIAS, i64::from(self.tag) + BIAS);
        if (source | tag) >> 16 == 0 && self.bytes >> 31 == 0 && !self.cancelled {
            return Ok(self.bytes << 32 | tag << 16 | source);
        }
        Ok(spill(self.source, self.tag, self.bytes, self.cancelled))
    }
}

#[cold]
#[inline(never)]
fn spill(source: i32, tag: i32, bytes: i64, cancelled: bool) -> i64 {
    SPILLED_STATUS.set(Status {
        source,
        tag,
        bytes,
        cancelled,
    });
    SPILLED
}

#[cold]
#[inline(never)]
fn fail(error: Error, fatal: bool) -> i64 {
    FAILURE.set(Some((error, fatal)));
    FAILED
}

impl IntoJava for Option<Status> {
    type Raw = i64;
    const TYPE: JavaType = <i64 as IntoJava>::TYPE;
    const IGNORED: i64 = NONE;

    #[inline(always)]
    fn into_java(self, env: Env) -> Result<i64> {
        self.map_or(Ok(NONE), |status| status.into_java(env))
    }
}

/// One field of this thread's spilled status: source, tag, bytes or the cancelled flag.
#[native(anytime)]
fn spilled(field: i32) -> i64 {
    let it = SPILLED_STATUS.get();
    [
        it.source.into(),
        it.tag.into(),
        it.bytes,
        it.cancelled.into(),
    ][field as usize]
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
