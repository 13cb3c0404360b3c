//! Whom a message is for, or from.

use crate::comm::{self, Comm};
use abi::constants::{ANY_SOURCE, ANY_TAG, PROC_NULL};
use errors::Result;

/// A checked peer and tag.
#[derive(Clone, Copy)]
pub struct Envelope {
    pub(crate) peer: i32,
    pub(crate) tag: i32,
}

impl Envelope {
    #[inline(always)]
    pub fn to(comm: &Comm, dest: i32, tag: i32) -> Result<Self> {
        if dest != PROC_NULL {
            comm.check_peer("dest", dest)?;
        }
        comm::check_tag(tag)?;
        Ok(Self { peer: dest, tag })
    }

    #[inline(always)]
    pub fn from(comm: &Comm, source: i32, tag: i32) -> Result<Self> {
        if source != PROC_NULL && source != ANY_SOURCE {
            comm.check_peer("source", source)?;
        }
        if tag != ANY_TAG {
            comm::check_tag(tag)?;
        }
        Ok(Self { peer: source, tag })
    }
}
