//! Buffered sends. Each gets a copy of its own, so they need no attached buffer.

use super::envelope::Envelope;
use crate::buffer::Data;
use crate::buffer::pool::Block;
use crate::comm::Comm;
use crate::op::user;
use crate::request::built::Operation;
use crate::request::raw::Request;
use crate::request::{Kind, Outcome, Status, start_other};
use crate::waiting::{Context, Wait, seat};
use abi::constants::PROC_NULL;
use abi::ffi;
use codes::Form;
use errors::{Result, ensure};
use handles::lock;
use layout::array::Keeper;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, Weak};
use std::thread::Thread;

/// Open MPI has always let a message of this size through, however small the attached buffer is.
const ALWAYS_FITS: i64 = 4 << 10;

struct Send {
    request: Request,
    _copy: Block,
    context: Arc<Context>,
    to: Envelope,
    owner: Owner,
    /// How many sends have gone before it.
    number: u64,
}

/// Whose buffer it is: a communicator's, or else the process's.
#[derive(Clone)]
struct Owner(Option<Weak<Context>>);

impl Owner {
    fn of(comm: Option<&Comm>) -> Self {
        Self(comm.map(|it| Arc::downgrade(&it.context.share())))
    }
}

impl PartialEq for Owner {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Weak::as_ptr) == other.0.as_ref().map(Weak::as_ptr)
    }
}

// SAFETY: MPI lets any thread use a handle.
unsafe impl std::marker::Send for Send {}

struct Sends {
    /// The size of each attached buffer.
    attached: Vec<(Owner, i64)>,
    made: u64,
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
    attached: Vec::new(),
    made: 0,
    in_flight: VecDeque::new(),
    left_by_last_check: 0,
    are_pushed: false,
    is_recent: false,
    resting: None,
});

impl Sends {
    fn room_of(&self, owner: &Owner) -> Option<i64> {
        let found = self.attached.iter().find(|it| it.0 == *owner);
        found.map(|it| it.1)
    }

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

/// Without `comm`, each of these is about the buffer of the process.
pub fn attach_buffer(comm: Option<&Comm>, bytes: i64) -> Result<()> {
    let (sends, owner) = (&mut *lock(&SENDS), Owner::of(comm));
    ensure!(
        sends.room_of(&owner).is_none(),
        BUFFER,
        "a buffer is already attached"
    );
    let is_live = |owner: &Owner| owner.0.as_ref().is_none_or(|it| it.strong_count() > 0);
    sends.attached.retain(|it| is_live(&it.0));
    sends.attached.push((owner, bytes));
    Ok(())
}

pub fn detach_buffer(comm: Option<&Comm>) -> Result<()> {
    let (mut sends, owner) = (lock(&SENDS), Owner::of(comm));
    ensure!(
        sends.room_of(&owner).is_some(),
        BUFFER,
        "no buffer is attached"
    );
    sends.attached.retain(|it| it.0 != owner);
    drop(sends);
    wait_for_sends(&owner)
}

/// Is over when the messages that are in the buffer now have left it.
pub fn flush_buffer(keeper: &dyn Keeper, comm: Option<&Comm>, form: Form) -> Result<Outcome> {
    let owner = Owner::of(comm);
    if form == Form::Blocking {
        return wait_for_sends(&owner).map(|()| Outcome::Over(Status::EMPTY));
    }
    let made = lock(&SENDS).made;
    let start = |_: Data, _: Data| Ok(Request::built(Flush { owner, made }));
    start_other(keeper, Kind::Silent(0), [None, None], start, || {}).map(Outcome::Request)
}

/// The messages may need this rank's help to arrive.
fn wait_for_sends(owner: &Owner) -> Result<()> {
    let own: VecDeque<Send>;
    {
        let in_flight = &mut lock(&SENDS).in_flight;
        (own, *in_flight) = in_flight.drain(..).partition(|it| it.owner == *owner);
    }
    let wait = |mut it: Send| {
        let _seated = Wait::Receiver(&it.context, it.to.peer, it.to.tag).begin();
        it.request.poll().map(drop)
    };
    Vec::from_iter(own.into_iter().map(wait))
        .into_iter()
        .collect()
}

struct Flush {
    owner: Owner,
    /// How many sends had been made when it began.
    made: u64,
}

impl Operation for Flush {
    fn advance(&self, _wait: bool) -> Option<Result<Status>> {
        let sends = &mut *lock(&SENDS);
        sends.forget_finished();
        let is_awaited = |it: &Send| it.number < self.made && it.owner == self.owner;
        (!sends.in_flight.iter().any(is_awaited)).then_some(Ok(Status::EMPTY))
    }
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
    let context = comm.context.share();
    let is_own = |it: &&(Owner, i64)| {
        it.0.0
            .as_ref()
            .is_some_and(|it| it.as_ptr() == Arc::as_ptr(&context))
    };
    let owner = sends
        .attached
        .iter()
        .find(is_own)
        .map_or(Owner(None), |it| it.0.clone());
    if let Some(room) = sends.room_of(&owner) {
        let fits = bytes <= ALWAYS_FITS.max(room);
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
        context,
        to,
        owner,
        number: sends.made,
    });
    sends.made += 1;
    sends.is_recent = true;
    if let Some(watcher) = sends.resting.take() {
        watcher.unpark();
    }
    Ok(())
}
