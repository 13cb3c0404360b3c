//! The number by which Java's `Operation` owns an operation in flight.

use super::convert::{FromJava, IntoJava};
use super::env::Env;
use super::pending::Pending;
use super::prelude::*;
use super::registry::JavaType;
use crate::raw::request::Request;

// A `Pending` is aligned, so the low bits of the number are free to describe a bare request.
const BARE: i64 = 1;
const RECEIVES: i64 = 2;
const FATAL: i64 = 4;
const FLAG_BITS: i64 = 3;

pub enum Posted {
    /// A send or a receive on a direct buffer, which needs nothing but MPI's own request.
    Bare(Request, i64),
    Full(Box<Pending>),
}

impl Posted {
    #[inline(always)]
    pub fn bare(request: Request, receives: bool, fatal: bool) -> Self {
        let flags = BARE | (i64::from(receives) * RECEIVES) | (i64::from(fatal) * FATAL);
        Self::Bare(request, flags)
    }
}

impl IntoJava for Posted {
    type Raw = i64;
    const TYPE: JavaType = <i64 as IntoJava>::TYPE;
    const IGNORED: i64 = 0;

    #[inline(always)]
    fn into_java(self, env: Env) -> Result<i64> {
        match self {
            Self::Bare(request, flags) => Ok(request.into_number() << FLAG_BITS | flags),
            Self::Full(pending) => pending.into_java(env),
        }
    }
}

/// An operation that Java has lent to this call.
pub enum Lent {
    Bare { request: Request, receives: bool },
    Full(&'static mut Pending),
}

impl Lent {
    /// The outcome, once there is one. Unless the operation is persistent, it is then gone.
    #[inline(always)]
    pub fn advance(mut self, env: Env, array: Object, wait: bool) -> Option<Result<Status>> {
        match &mut self {
            Self::Bare { request, receives } => {
                let outcome = request.advance(wait)?;
                Some(outcome.map(|status| match *receives && !status.cancelled {
                    true => status,
                    false => status.without_message(),
                }))
            }
            Self::Full(pending) => {
                let outcome = pending.advance(env, array, wait)?;
                if !pending.is_persistent {
                    self.release();
                }
                Some(outcome)
            }
        }
    }

    pub fn restart(self, env: Env, array: Object) -> Result<()> {
        match self {
            Self::Bare { .. } => unreachable!("a bare request is not persistent"),
            Self::Full(pending) => pending.restart(env, array),
        }
    }

    pub fn is_send(&self) -> bool {
        match self {
            Self::Bare { receives, .. } => !receives,
            Self::Full(pending) => pending.is_send(),
        }
    }

    pub fn cancel(self) -> Result<()> {
        match self {
            Self::Bare {
                receives: false, ..
            } => Ok(()),
            Self::Bare { mut request, .. } => request.cancel(),
            Self::Full(pending) => pending.cancel(),
        }
    }

    /// Java forgets the number when the call returns.
    #[inline(never)]
    pub fn release(self) {
        if let Self::Full(pending) = self {
            assert!(!pending.is_active());
            // SAFETY: the address came from `Box::into_raw`, and MPI has finished with its contents.
            drop(unsafe { Box::from_raw(pending) });
        }
    }
}

impl FromJava for Lent {
    type Raw = i64;
    const TYPE: JavaType = <i64 as FromJava>::TYPE;

    #[inline(always)]
    unsafe fn from_java(call: &Call, number: i64, name: &'static str) -> Result<Self> {
        ensure!(number != 0, REQUEST, "{name} is null or has been freed");
        // SAFETY: Java passes only a number that it owns, from one thread at a time.
        unsafe {
            if number & BARE != 0 {
                call.note_fatal(number & FATAL != 0);
                return Ok(Self::Bare {
                    request: Request::from_number(number >> FLAG_BITS),
                    receives: number & RECEIVES != 0,
                });
            }
            let pending = &mut *(number as *mut Pending);
            call.note_fatal(pending.errors_are_fatal);
            Ok(Self::Full(pending))
        }
    }
}
