//! Probes, and the receives of matched messages.

use super::envelope::Envelope;
use super::must_poll;
use crate::buffer::{Data, Message, blocking};
use crate::comm::Comm;
use crate::request::raw::Request;
use crate::request::{Kind, Outcome, Probed, Status, deliver_arrived, start_other};
use crate::waiting::Wait;
use abi::constants::PROC_NULL;
use abi::ffi;
use codes::Form;
use errors::{Class, Result, ensure, refuse};
use handles::{Handle, Id, Ref, Table, gate, lock};
use layout::array::Keeper;
use std::sync::Mutex;

pub fn probe(
    keeper: &dyn Keeper,
    comm: &Comm,
    from: Envelope,
    wait: bool,
) -> Result<Option<Status>> {
    let found = search(comm, from, wait, |wait| look_for(comm, from, wait))?;
    Ok(found.inspect(|_| deliver_arrived(keeper, false)))
}

/// Runs a probe that can wait or not, in the way that waiting needs here.
pub(super) fn search<T>(
    comm: &Comm,
    from: Envelope,
    wait: bool,
    probe: impl Fn(bool) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let _seated = wait.then(|| Wait::Message(&comm.context, from.peer, from.tag).begin());
    // A thread that polls cannot keep MPI from ending with the process.
    let (polls, mut tries) = (must_poll(comm) || gate::calls_may_overlap(), 0);
    loop {
        match probe(wait && !polls)? {
            None if wait => crate::request::pause(&mut tries),
            found => return Ok(found),
        }
    }
}

pub(crate) fn look_for(comm: &Comm, from: Envelope, wait: bool) -> Result<Option<Status>> {
    let mut found = 1;
    // SAFETY: the communicator is live.
    let status = Status::from_call(|it| unsafe {
        match wait {
            true => ffi::MPI_Probe(from.peer, from.tag, comm.raw, it),
            false => ffi::MPI_Iprobe(from.peer, from.tag, comm.raw, &mut found, it),
        }
    })?;
    (found != 0)
        .then(|| from.anything().interpret(status))
        .transpose()
}

/// A message that a probe has taken out of the queue.
pub struct Matched {
    /// `None` once it has been received.
    raw: Mutex<Option<ffi::MPI_Message>>,
    comm: Ref<Comm>,
    pub status: Status,
}

impl Handle for Matched {
    const NOUN: &'static str = "message";
    const CLASS: Class = Class::REQUEST;

    fn table() -> &'static Table<Self> {
        static TABLE: Table<Matched> = Table::new();
        &TABLE
    }

    fn errors_are_fatal(&self) -> bool {
        self.comm.errors_are_fatal()
    }
}

impl Matched {
    pub fn probe(comm: &Ref<Comm>, from: Envelope, wait: bool) -> Result<Option<Self>> {
        let probed = search(comm, from, wait, |wait| {
            Probed::find(comm.raw, from.anything(), wait)
        })?;
        Ok(probed.map(|it| Self {
            raw: Mutex::new(Some(it.raw)),
            comm: comm.clone(),
            status: it.status,
        }))
    }

    /// Receives a message and retires its number. One that does not fit is refused, and stays.
    pub fn receive(
        keeper: &dyn Keeper,
        (id, this): (Id<Self>, Ref<Self>),
        recv: Message,
        form: Form,
    ) -> Result<Outcome> {
        let (status, room) = (this.status, recv.shape.bytes);
        ensure!(
            status.bytes <= room,
            TRUNCATE,
            "the message has {} bytes, but count leaves room for {room}; it can still be received",
            status.bytes
        );
        // Only the thread whose receive has started gets to the number, so it is still listed.
        let start = |_: Data, data: Data| {
            let request = this.start(data)?;
            drop(Self::table().remove(id.number));
            this.comm
                .context
                .count_received((status.source, status.tag), (recv.content(), status.bytes));
            Ok(request)
        };
        if form == Form::Blocking {
            let receive =
                |out: Data, into: Data| start(out, into)?.wait().map(|_| (status, status.bytes));
            let status = blocking::run(None, Some(recv), receive)?;
            deliver_arrived(keeper, false);
            return Ok(Outcome::Over(status));
        }
        let kept = this.clone();
        start_other(
            keeper,
            Kind::Known(status),
            [None, Some(recv)],
            start,
            || drop(kept),
        )
        .map(Outcome::Request)
    }

    fn start(&self, mut data: Data) -> Result<Request> {
        let _block = data.narrow()?;
        let Some(mut raw) = lock(&self.raw).take() else {
            refuse!(REQUEST, "the message has already been received");
        };
        if self.status.source == PROC_NULL {
            return Ok(Request::finished());
        }
        // SAFETY: `Data` vouches for the memory, and the message is received once.
        Request::start(|it| unsafe {
            ffi::MPI_Imrecv(data.address, data.count, data.datatype, &mut raw, it)
        })
    }
}
