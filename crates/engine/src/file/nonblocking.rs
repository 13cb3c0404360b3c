//! Starts the accesses that a file's worker does.

use super::access::{Bytes, Direction, Place};
use super::worker::Worker;
use super::{File, State};
use crate::buffer::{Data, Message};
use crate::request::built::Operation;
use crate::request::raw::Request;
use crate::request::{Kind, Status, start_other};
use errors::Result;
use layout::array::Keeper;
use std::cell::Cell;
use std::io;
use std::sync::mpsc::{Receiver, TryRecvError};

/// Runs in the call that finds the work over, before any data is delivered.
type Conclude = Box<dyn FnOnce(io::Result<i64>) -> Result<i64>>;

/// A piece of the worker's work, as a request sees it.
struct Chore {
    /// The bytes moved.
    outcome: Receiver<io::Result<i64>>,
    conclude: Cell<Option<Conclude>>,
}

impl Chore {
    fn request(outcome: Receiver<io::Result<i64>>, conclude: Conclude) -> Request {
        let conclude = Cell::new(Some(conclude));
        Request::built(Self { outcome, conclude })
    }
}

impl Operation for Chore {
    fn advance(&self, wait: bool) -> Option<Result<Status>> {
        let outcome = match wait {
            true => self.outcome.recv().ok(),
            false => match self.outcome.try_recv() {
                Err(TryRecvError::Empty) => return None,
                received => received.ok(),
            },
        };
        let outcome = outcome.unwrap_or_else(|| Err(io::Error::other("its thread has failed")));
        let conclude = self.conclude.take().expect("a request ends once");
        Some(conclude(outcome).map(|bytes| Status {
            bytes,
            ..Status::EMPTY
        }))
    }
}

impl File {
    /// The request's number, or nothing where only MPI can do the work: at the shared pointer, or
    /// where the name leads to no ordinary file.
    pub(super) fn start_access(
        &self,
        keeper: &dyn Keeper,
        (direction, place): (Direction, Place),
        message: Message,
    ) -> Result<Option<i64>> {
        if matches!(place, Place::SharedPointer) || !self.has_worker(&mut *self.state_at_once()?) {
            return Ok(None);
        }
        let (datatype, packed) = (message.shape.datatype.clone(), Some(message.without_gaps()));
        let start = |out: Data, into: Data| {
            let state = &mut *self.state_at_once()?;
            let (bytes, converted) = match direction {
                Direction::Read => (self.mode.check_readable().map(|()| Bytes::of(into))?, None),
                Direction::Write => self.to_store(state, out, &datatype)?,
            };
            let from = (state.view.clone(), self.position(state, place, bytes.len)?);
            state.advance(place, bytes.len);
            let worker = state
                .worker
                .as_mut()
                .expect("it stays until the file closes");
            // SAFETY: the request keeps the message's memory, and the chore the converted copy.
            let outcome = unsafe { worker.transfer(direction, from, bytes) };
            let (disk, converts) = (self.disk.clone(), state.is_external);
            let conclude = Box::new(move |moved: io::Result<i64>| {
                drop(converted);
                let moved = moved.map_err(|it| disk.failure(&it))?;
                if converts && direction == Direction::Read {
                    // SAFETY: these bytes have just been read into.
                    unsafe { bytes.part(0, moved).convert(&datatype)? };
                }
                Ok(moved)
            });
            Ok(Chore::request(outcome, conclude))
        };
        let messages = match direction {
            Direction::Read => [None, packed],
            Direction::Write => [packed, None],
        };
        start_other(keeper, Kind::Local, messages, start, || {}).map(Some)
    }

    /// Starts to hand this rank's nonblocking writes to the device, so that a later `sync` is quick.
    /// Returns the request's number, or 0 if there are none.
    pub fn start_sync(&self, keeper: &dyn Keeper) -> Result<i64> {
        let Some(outcome) = self.state_at_once()?.worker.as_mut().map(Worker::sync) else {
            return Ok(0);
        };
        let disk = self.disk.clone();
        let conclude = Box::new(move |it: io::Result<i64>| it.map_err(|it| disk.failure(&it)));
        let start = |_: Data, _: Data| Ok(Chore::request(outcome, conclude));
        start_other(keeper, Kind::Local, [None, None], start, || {})
    }

    pub(super) fn sync_worker(&self, state: &mut State) -> Result<()> {
        let synced = state.worker.as_mut().and_then(|it| it.sync().recv().ok());
        synced
            .transpose()
            .map(drop)
            .map_err(|it| self.disk.failure(&it))
    }

    fn has_worker(&self, state: &mut State) -> bool {
        if state.worker.is_none() {
            let file = self.disk.reopen(self.mode.is_writable());
            state.worker = file.and_then(|it| Worker::start(it).ok());
        }
        state.worker.is_some()
    }
}
