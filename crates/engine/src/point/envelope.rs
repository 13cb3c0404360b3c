//! Whom a message is for, or from.

use crate::buffer::Message;
use crate::comm::{self, Comm};
use crate::request::Posting;
use abi::constants::{ANY_SOURCE, ANY_TAG, PROC_NULL};
use errors::Result;
use watch::ledger::Content;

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

    #[inline(always)]
    pub(crate) fn posting(self, message: Message) -> Posting {
        Posting {
            content: message.content(),
            bytes: message.shape.bytes,
            ..self.anything()
        }
    }

    /// For a probe, which takes any type and length.
    #[inline(always)]
    pub(crate) fn anything(self) -> Posting {
        Posting {
            peer: self.peer,
            tag: self.tag,
            content: Content::BYTES,
            bytes: i64::MAX,
        }
    }

    /// Whether a receive could get a message that this process sends to itself.
    #[inline(always)]
    pub(crate) fn may_be_own(self, comm: &Comm) -> bool {
        self.peer == ANY_SOURCE || comm.is_own_rank(self.peer)
    }
}
