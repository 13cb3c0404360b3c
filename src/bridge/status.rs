//! How a status gets to `mpi.Status`.

use super::convert::IntoJava;
use super::env::Env;
use super::prelude::*;
use super::registry::JavaType;
use std::cell::Cell;

// What `mpi.Status` reads in place of a packed status.
const SPILLED: i64 = -1;
pub const NONE: i64 = -2;
pub const FAILED: i64 = -3;

/// Makes room below 0 for `ANY_SOURCE`, `PROC_NULL` and `ANY_TAG`.
const BIAS: i64 = 4;

thread_local! {
    static SPILLED_STATUS: Cell<Status> = const { Cell::new(Status::EMPTY) };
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
