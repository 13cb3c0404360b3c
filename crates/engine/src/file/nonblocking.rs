//! Starts the accesses that a file's worker does.

use super::access::{Bytes, Direction, Place};
use super::worker::Worker;
use super::{File, State};
use crate::buffer::{Data, Message};
use crate::request::{Chore, start_chore};
use errors::Result;
use layout::array::Keeper;
use std::io;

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
            Ok(Chore { outcome, conclude })
        };
        let messages = match direction {
            Direction::Read => [None, packed],
            Direction::Write => [packed, None],
        };
        start_chore(keeper, messages, start).map(Some)
    }

    /// Starts to hand this rank's nonblocking writes to the device, so that a later `sync` is quick.
    /// Returns the request's number, or 0 if there are none.
    pub fn start_sync(&self, keeper: &dyn Keeper) -> Result<i64> {
        let Some(outcome) = self.state_at_once()?.worker.as_mut().map(Worker::sync) else {
            return Ok(0);
        };
        let disk = self.disk.clone();
        let conclude = Box::new(move |it: io::Result<i64>| it.map_err(|it| disk.failure(&it)));
        start_chore(keeper, [None, None], |_, _| Ok(Chore { outcome, conclude }))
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
