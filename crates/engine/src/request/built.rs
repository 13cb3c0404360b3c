//! Operations that Cartwheel builds from others, where MPI has no one request for them.

use super::raw::{Request, Status};
use crate::buffer::Message;
use errors::{Error, Result};
use std::any::Any;
use std::cell::{Cell, RefCell};
use watch::snapshot::Need;

/// What stands behind a `Request` in place of MPI's handle. All of it is in MPI's hands once it has
/// started, so it moves on during any call. The watcher may ask it while a thread waits in `advance`.
pub(crate) trait Operation: Any {
    /// The outcome, once it is over. Even with `wait` it may return before that.
    fn advance(&self, wait: bool) -> Option<Result<Status>>;

    fn is_persistent(&self) -> bool {
        false
    }

    fn restart(&self) -> Result<()> {
        unreachable!("only a persistent operation is started again")
    }

    /// Copies what has arrived into the receive's buffer, if the operation keeps its own copy.
    fn deliver(&self, _recv: Message) -> Result<()> {
        Ok(())
    }

    /// Tries to cancel its receives.
    fn cancel(&self) -> Result<()> {
        Ok(())
    }

    /// The status of its receive, if that has succeeded.
    fn peek(&self) -> Option<Status> {
        None
    }

    /// Whether a message of its own is still on its way.
    fn is_sending(&self) -> bool {
        false
    }

    /// The destination and the tag of its send, if only that is left.
    fn last_send(&self) -> Option<(i32, i32)> {
        None
    }

    /// What would end a wait for it, and that in words; if its `Kind` does not tell.
    fn need(&self) -> Option<(Need, String)> {
        None
    }
}

pub(super) struct Built(pub Box<dyn Operation>);

// SAFETY: only the holder of the request's claim uses it, or the watcher while that thread stands
// still. MPI lets any thread use a handle.
unsafe impl Send for Built {}
// SAFETY: as above.
unsafe impl Sync for Built {}

/// Requests that are one to the program.
pub(crate) struct Several {
    parts: RefCell<Vec<Request>>,
    /// How many of them are over.
    over: Cell<usize>,
    failure: Cell<Option<Error>>,
    is_persistent: bool,
    /// What MPI reads until they are.
    kept: Cell<Option<Box<dyn Any>>>,
}

impl Several {
    pub fn request(parts: Vec<Request>, is_persistent: bool, kept: impl Any) -> Request {
        Request::built(Self {
            parts: RefCell::new(parts),
            over: Cell::new(0),
            failure: Cell::new(None),
            is_persistent,
            kept: Cell::new(Some(Box::new(kept))),
        })
    }
}

impl Operation for Several {
    fn advance(&self, wait: bool) -> Option<Result<Status>> {
        for part in &mut self.parts.borrow_mut()[self.over.get()..] {
            let failure = part.advance(wait)?.err();
            self.failure.set(self.failure.take().or(failure));
            self.over.set(self.over.get() + 1);
        }
        if !self.is_persistent {
            self.kept.take();
        }
        Some(self.failure.take().map_or(Ok(Status::EMPTY), Err))
    }

    fn is_persistent(&self) -> bool {
        self.is_persistent
    }

    fn restart(&self) -> Result<()> {
        self.over.set(0);
        self.parts
            .borrow_mut()
            .iter_mut()
            .try_for_each(Request::restart)
    }
}

impl Drop for Several {
    fn drop(&mut self) {
        // Those that are not persistent are null by now.
        self.parts.get_mut().iter_mut().for_each(Request::release);
    }
}
