//! The work of a request that a thread of ours does, and not MPI.

use super::entry::Entry;
use super::kind::Kind;
use super::raw::{Request, Status};
use super::table::Claim;
use super::transfer::start_other;
use crate::buffer::{Data, Message};
use errors::Result;
use layout::array::Keeper;
use std::io;
use std::sync::mpsc::{Receiver, TryRecvError};

pub(crate) struct Chore {
    /// The bytes moved.
    pub outcome: Receiver<io::Result<i64>>,
    /// Runs in the call that finds the work over, before any data is delivered.
    pub conclude: Box<dyn FnOnce(io::Result<i64>) -> Result<i64>>,
}

/// Returns the request's number. The memory that `start` gets is the chore's until its outcome.
pub(crate) fn start_chore(
    keeper: &dyn Keeper,
    messages: [Option<Message>; 2],
    start: impl FnOnce(Data, Data) -> Result<Chore>,
) -> Result<i64> {
    let mut chore = None;
    let issue = |out: Data, into: Data| {
        chore = Some(start(out, into)?);
        Ok(Request::finished())
    };
    let number = start_other(keeper, Kind::Known(Status::EMPTY), messages, issue, || {})?;
    let mut claim = Claim::of(number).expect("Java does not know the request yet");
    claim.extras().chore = chore;
    Ok(number)
}

impl Entry {
    #[inline(always)]
    pub(super) fn has_chore(&self) -> bool {
        self.extras.as_ref().is_some_and(|it| it.chore.is_some())
    }

    /// Waits for, or tests, whoever does the work.
    #[inline(always)]
    pub(super) fn advance(&mut self, wait: bool) -> Option<Result<Status>> {
        match self.has_chore() {
            true => self.advance_chore(wait),
            false => self.raw.advance(wait),
        }
    }

    #[inline(never)]
    fn advance_chore(&mut self, wait: bool) -> Option<Result<Status>> {
        let chore = &mut self.extras().chore;
        let outcome = &chore.as_ref()?.outcome;
        let outcome = match wait {
            true => outcome.recv().ok(),
            false => match outcome.try_recv() {
                Err(TryRecvError::Empty) => return None,
                received => received.ok(),
            },
        };
        let outcome = outcome.unwrap_or_else(|| Err(io::Error::other("its thread has failed")));
        Some((chore.take()?.conclude)(outcome).map(|bytes| {
            self.kind = Kind::Known(Status {
                bytes,
                ..Status::EMPTY
            });
            Status::EMPTY
        }))
    }
}
