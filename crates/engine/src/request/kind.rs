//! What an operation is for, and what it reports.

use super::raw::Status;
use crate::waiting::{Context, ledger};
use abi::constants::{self, PROC_NULL};
use errors::{Class, Error, Result, failed, seldom};
use handles::meter;
use watch::ledger::Content;

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Send(Posting),
    Receive(Posting),
    /// No status. It writes at most this many leading bytes of its receive buffer.
    Silent(i64),
    /// A status that is known beforehand.
    Known(Status),
    /// Work that needs no other rank, and reports its own status.
    Local,
}

/// What a send gives, or a receive asks for.
#[derive(Clone, Copy)]
pub(crate) struct Posting {
    pub peer: i32,
    pub tag: i32,
    pub content: Content,
    pub bytes: i64,
}

impl Posting {
    #[inline(always)]
    pub fn count_sent(self, context: &Context) {
        meter::count(if self.peer == PROC_NULL {
            0
        } else {
            self.bytes
        });
        context.count_sent((self.peer, self.tag), (self.content, self.bytes));
    }

    #[inline(always)]
    fn count_received(self, context: &Context, outcome: &Result<Status>) {
        match outcome {
            Ok(status) if seldom(status.is_cancelled()) || self.peer == PROC_NULL => {}
            Ok(status) => {
                meter::count(status.bytes);
                context.count_received((status.source, status.tag), (self.content, status.bytes))
            }
            Err(error) => self.count_failed(context, error),
        }
    }

    #[cold]
    fn count_failed(self, context: &Context, error: &Error) {
        ledger::note_gap();
        if self.tag >= 0 && constants::class_of(error) == constants::value(Class::TRUNCATE.0) {
            context.count_received((self.peer, self.tag), (Content::BYTES, 0));
        }
    }

    #[inline(always)]
    pub fn interpret(self, status: Status) -> Result<Status> {
        let (source, room) = (self.peer, self.bytes);
        match status {
            _ if seldom(status.is_cancelled()) => Ok(status.without_message()),
            // MPICH reports no source for a nonblocking receive from `PROC_NULL`.
            _ if source == PROC_NULL => Ok(Status {
                source,
                ..Status::EMPTY
            }),
            _ if status.bytes > room => Err(too_long(status.source, room)),
            _ => Ok(status),
        }
    }
}

#[cold]
#[inline(never)]
fn too_long(source: i32, room: i64) -> Error {
    ledger::note_gap();
    let cause =
        format!("the message from rank {source} is truncated: count leaves room for {room} bytes");
    failed(Class::TRUNCATE, cause)
}

impl Kind {
    #[inline(always)]
    pub(crate) fn has_status(self) -> bool {
        matches!(self, Self::Receive(_) | Self::Known(_) | Self::Local)
    }

    /// Records what MPI has reported. Returns the status that the program sees, and the bytes to deliver.
    #[inline(always)]
    pub(crate) fn conclude(
        self,
        context: Option<&Context>,
        outcome: Result<Status>,
    ) -> Result<(Status, i64)> {
        if let (Self::Receive(posting), Some(context)) = (self, context) {
            posting.count_received(context, &outcome);
        }
        let status = outcome?;
        Ok(match self {
            Self::Send(_) => (status.without_message(), 0),
            Self::Receive(posting) => posting.interpret(status).map(|it| (it, it.bytes))?,
            Self::Silent(received) => (Status::EMPTY, received),
            Self::Local => (status, status.bytes),
            Self::Known(status) => (status, status.bytes),
        })
    }
}
