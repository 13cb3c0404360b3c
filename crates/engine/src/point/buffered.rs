//! Buffered sends. Each gets a copy of its own, so they need no attached buffer.

use super::envelope::Envelope;
use crate::buffer::Data;
use crate::buffer::pool::Block;
use crate::comm::Comm;
use crate::op::user;
use crate::request::raw::Request;
use crate::waiting::{Context, Wait, seat};
use abi::constants::PROC_NULL;
use abi::ffi;
use errors::{Result, ensure, refuse};
use handles::lock;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::thread::Thread;

/// Open MPI has always let a message of this size through, however small the attached buffer is.
const ALWAYS_FITS: i64 = 4 << 10;

struct Send {
    request: Request,
    _copy: Block,
    context: Arc<Context>,
    to: Envelope,
}

// SAFETY: MPI lets any thread use a handle.
unsafe impl std::marker::Send for Send {}

struct Sends {
    /// The size of the attached buffer.
    attached: Option<i32>,
    in_flight: VecDeque<Send>,
    left_by_last_check: usize,
    /// Whether the watcher is to keep them moving.
    are_pushed: bool,
    /// Whether there has been a send since the last push.
    is_recent: bool,
    /// The watcher, while it has nothing to push.
    resting: Option<Thread>,
}

static SENDS: Mutex<Sends> = Mutex::new(Sends {
    attached: None,
    in_flight: VecDeque::new(),
    left_by_last_check: 0,
    are_pushed: false,
    is_recent: false,
    resting: None,
});

impl Sends {
    fn forget_oldest_finished(&mut self) {
        while self
            .in_flight
            .front_mut()
            .is_some_and(|it| it.request.advance(false).is_some())
        {
            self.in_flight.pop_front();
        }
    }

    fn forget_finished(&mut self) {
        self.in_flight
            .retain_mut(|it| it.request.advance(false).is_none());
        self.left_by_last_check = self.in_flight.len();
    }
}

pub fn attach_buffer(bytes: i32) -> Result<()> {
    let attached = &mut lock(&SENDS).attached;
    ensure!(attached.is_none(), BUFFER, "a buffer is already attached");
    *attached = Some(bytes);
    Ok(())
}

/// Waits for the messages, which may need this rank's help to arrive.
pub fn detach_buffer() -> Result<()> {
    let sends = {
        let sends = &mut *lock(&SENDS);
        if sends.attached.take().is_none() {
            refuse!(BUFFER, "no buffer is attached");
        }
        std::mem::take(&mut sends.in_flight)
    };
    let wait = |mut it: Send| {
        let _seated = Wait::Receiver(&it.context, it.to.peer, it.to.tag).begin();
        it.request.poll().map(drop)
    };
    Vec::from_iter(sends.into_iter().map(wait))
        .into_iter()
        .collect()
}

/// A message may need its sender to be inside MPI. At `THREAD_MULTIPLE` the watcher can stand in
/// while the program computes. The program must make no nonblocking reduction with a function of its
/// own, which the watcher could not run.
pub fn push_in_background(is_on: bool) {
    lock(&SENDS).are_pushed = is_on && seat::is_shared();
}

/// For the watcher. Tells whether it should come again soon; if not, the next send wakes it.
pub(crate) fn push() -> bool {
    let sends = &mut *lock(&SENDS);
    if !sends.are_pushed {
        return false;
    }
    if std::mem::take(&mut sends.is_recent) || user::any_pending() {
        return true;
    }
    sends.forget_oldest_finished();
    sends.resting = sends.in_flight.is_empty().then(std::thread::current);
    sends.resting.is_none()
}

pub(crate) fn any_in_flight(counts: impl Fn(&Context) -> bool) -> bool {
    let sends = &mut *lock(&SENDS);
    sends.forget_finished();
    sends.in_flight.iter().any(|it| counts(&it.context))
}

/// `data` must have no gaps.
#[inline(never)]
pub(super) fn send(comm: &Comm, data: Data, to: Envelope) -> Result<()> {
    let (sends, bytes) = (&mut *lock(&SENDS), data.bytes());
    if to.peer == PROC_NULL {
        return Ok(());
    }
    if let Some(room) = sends.attached {
        let fits = bytes <= ALWAYS_FITS.max(room.into());
        ensure!(
            fits,
            BUFFER,
            "the message has {bytes} bytes, but the attached buffer holds {room}"
        );
    }
    sends.forget_oldest_finished();
    if sends.in_flight.len() > 2 * sends.left_by_last_check {
        sends.forget_finished();
    }
    let (copy, start) = (
        Block::take(bytes as usize, false)?,
        data.shape.map_or(0, |it| it.start),
    );
    let origin = layout::offset(copy.address(), -start).cast();
    // SAFETY: the data is these bytes, the block has room for them, and it outlives the request.
    let request = unsafe {
        copy.address()
            .copy_from_nonoverlapping(layout::offset(data.address.cast(), start), bytes as usize);
        Request::start(|it| {
            ffi::MPI_Isend(
                origin,
                data.count,
                data.datatype,
                to.peer,
                to.tag,
                comm.raw,
                it,
            )
        })?
    };
    sends.in_flight.push_back(Send {
        request,
        _copy: copy,
        context: comm.context.share(),
        to,
    });
    sends.is_recent = true;
    if let Some(watcher) = sends.resting.take() {
        watcher.unpark();
    }
    Ok(())
}
