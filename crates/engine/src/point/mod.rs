//! Point-to-point messages.

mod both;
pub(crate) mod buffered;
pub(crate) mod channel;
mod envelope;
pub mod partitioned;
mod probe;
mod short;

pub use both::start_send_and_receive;
pub use buffered::{attach_buffer, detach_buffer, flush_buffer, push_in_background};
pub use envelope::Envelope;
pub(crate) use probe::look_for;
pub use probe::{Matched, probe};
pub use short::Short;

use crate::buffer::{Data, Message, blocking};
use crate::comm::Comm;
use crate::meeting::{self, Partner};
use crate::overrun::{self, LARGE_BYTES};
use crate::quirks::Quirk;
use crate::request::raw::{Issued, Request};
use crate::request::{self, Kind, Outcome, Posting, Probed, Status, Transfer};
use crate::waiting::{Wait, seat};
use abi::constants::PROC_NULL;
use abi::{check, ffi};
use codes::{Form, SendMode};
use errors::Result;
use handles::Ref;
use layout::array::Keeper;

/// No MPI makes a message of up to this many bytes wait for its receive.
const NEVER_WAITS: i64 = 2 << 10;

#[inline(always)]
pub fn send(
    keeper: &dyn Keeper,
    comm: &Ref<Comm>,
    mut message: Message,
    to: Envelope,
    (mode, form): (SendMode, Form),
) -> Result<Outcome> {
    if mode == SendMode::Buffered {
        message = message.without_gaps();
    } else if form == Form::Blocking
        && message.shape.bytes >= LARGE_BYTES
        && meets(comm, Some((message, to)), None)
    {
        message = meeting::pinnable(message);
    }
    let mut transfer = Transfer::new(comm, Kind::Send(to.posting(message)), Some(message), None);
    transfer.polls = must_poll(comm);
    // A buffered send has to be copied at each start.
    transfer.has_persistent_form = is_sound_when_persistent(to) && mode != SendMode::Buffered;
    transfer.run(
        keeper,
        form,
        #[inline(always)]
        move |comm, data, _, form| issue_send(comm, data, to, (mode, form)),
    )
}

#[inline(always)]
fn issue_send(
    comm: &Comm,
    mut data: Data,
    to: Envelope,
    (mode, form): (SendMode, Form),
) -> Result<Issued> {
    use ffi::*;
    let _block = data.narrow()?;
    if mode == SendMode::Buffered {
        return buffered::send(comm, data, to).map(|()| Issued::finished(form));
    }
    let (
        Data {
            address,
            count,
            datatype,
            ..
        },
        Envelope { peer, tag },
    ) = (data, to);
    let start = match form {
        Form::Blocking => {
            let send = [MPI_Send, MPI_Bsend, MPI_Ssend, MPI_Rsend][mode as usize];
            // SAFETY: `Data` vouches for the memory, and the communicator is live.
            check(unsafe { send(address, count, datatype, peer, tag, comm.raw) })?;
            return Ok(Issued::Over(Status::EMPTY));
        }
        Form::Nonblocking => [MPI_Isend, MPI_Ibsend, MPI_Issend, MPI_Irsend][mode as usize],
        Form::Persistent => [
            MPI_Send_init,
            MPI_Bsend_init,
            MPI_Ssend_init,
            MPI_Rsend_init,
        ][mode as usize],
    };
    // SAFETY: as above.
    Request::start(|it| unsafe { start(address, count, datatype, peer, tag, comm.raw, it) })
        .map(Issued::Pending)
}

#[inline(always)]
pub fn receive(
    keeper: &dyn Keeper,
    comm: &Ref<Comm>,
    mut message: Message,
    from: Envelope,
    form: Form,
) -> Result<Outcome> {
    let posting = from.posting(message);
    if form == Form::Blocking
        && posting.bytes >= LARGE_BYTES
        && meets(comm, None, Some((message, from)))
    {
        message = meeting::pinnable(message);
    }
    let mut transfer = Transfer::new(comm, Kind::Receive(posting), None, Some(message));
    transfer.polls = must_poll(comm);
    // A large receive may be taken back, which a persistent one would not survive.
    transfer.has_persistent_form = is_sound_when_persistent(from) && posting.bytes < LARGE_BYTES;
    transfer.run(
        keeper,
        form,
        #[inline(always)]
        move |comm, _, data, form| issue_receive(comm, data, from, form),
    )
}

#[inline(always)]
fn issue_receive(comm: &Comm, mut data: Data, from: Envelope, form: Form) -> Result<Issued> {
    if form == Form::Blocking && is_worth_probing(data, from) {
        return errors::out_of_line(move || probe_and_receive(comm, data, from)).map(Issued::Over);
    }
    let _block = data.narrow()?;
    let _kept = overrun::protect(&mut data, from.may_be_own(comm))?;
    let (
        Data {
            address,
            count,
            datatype,
            ..
        },
        Envelope { peer, tag },
    ) = (data, from);
    // SAFETY: `Data` vouches for the memory, and the communicator is live.
    unsafe {
        let start = match form {
            Form::Blocking => {
                let receive = |it| ffi::MPI_Recv(address, count, datatype, peer, tag, comm.raw, it);
                return Status::from_call(receive).map(Issued::Over);
            }
            Form::Nonblocking => ffi::MPI_Irecv,
            Form::Persistent => ffi::MPI_Recv_init,
        };
        Request::start(|it| start(address, count, datatype, peer, tag, comm.raw, it))
            .map(Issued::Pending)
    }
}

/// Whether looking at the message first would allow a direct copy that pays for it.
#[inline(always)]
fn is_worth_probing(data: Data, from: Envelope) -> bool {
    data.bytes() >= LARGE_BYTES && overrun::is_possible() && from.peer != PROC_NULL
}

#[inline(never)]
fn probe_and_receive(comm: &Comm, data: Data, from: Envelope) -> Result<Status> {
    let probed = probe::search(comm, from, true, |wait| {
        Probed::find(comm.raw, from.anything(), wait)
    })?;
    probed.expect("the probe has waited").receive(data)
}

#[inline(always)]
fn must_poll(comm: &Comm) -> bool {
    seat::is_shared() && comm.size == 1 && Quirk::SleepsOnOwnMessage.is_present()
}

/// Shows a large blocking call to its peers. Tells whether it wants to pin, and they are there.
#[inline(never)]
fn meets(
    comm: &Comm,
    send: Option<(Message, Envelope)>,
    recv: Option<(Message, Envelope)>,
) -> bool {
    let partner = |side: Option<(Message, Envelope)>, is_send| match side {
        Some((_, it)) => Partner::announce(comm, it.peer, it.tag, is_send),
        None => Some(Partner::Nobody),
    };
    let (Some(receiver), Some(sender)) = (partner(send, true), partner(recv, false)) else {
        return false;
    };
    let messages = [send, recv].map(|side| side.map(|it| it.0));
    if !messages.into_iter().any(meeting::wants_pin) || recv.is_some() && request::has_receives() {
        return false;
    }
    if let (None, Some((_, from))) = (send, recv) {
        // A receive loses nothing by waiting for its message here.
        let is_over =
            |_| Ok((sender.is_there() || look_for(comm, from, false)?.is_some()).then_some(()));
        return probe::search(comm, from, true, is_over).is_ok() && sender.is_there();
    }
    let bytes = messages
        .into_iter()
        .flatten()
        .map(|it| it.shape.bytes)
        .sum();
    meeting::briefly(bytes, || {
        (receiver.is_there() && sender.is_there()).then_some(())
    })
    .is_some()
}

/// MPICH counts a started persistent request with `PROC_NULL` as inactive.
#[inline(always)]
fn is_sound_when_persistent(envelope: Envelope) -> bool {
    envelope.peer != PROC_NULL && !Quirk::FreesFailedPersistent.is_present()
}

#[inline(always)]
pub fn send_and_receive(
    keeper: &dyn Keeper,
    comm: &Comm,
    (mut send, to): (Message, Envelope),
    (mut recv, from): (Message, Envelope),
) -> Result<Status> {
    if send.shape.bytes.max(recv.shape.bytes) >= LARGE_BYTES
        && meets(comm, Some((send, to)), Some((recv, from)))
    {
        (send, recv) = (meeting::pinnable(send), meeting::pinnable(recv));
    }
    let status = blocking::run(
        Some(send),
        Some(recv),
        #[inline(always)]
        |out, into| {
            to.posting(send).count_sent(&comm.context);
            if out.bytes() > NEVER_WAITS
                || out.is_wide()
                || into.is_wide()
                || is_worth_probing(into, from)
                || must_poll(comm)
            {
                return errors::out_of_line(move || {
                    send_beside_receive(comm, (out, to), (into, from), from.posting(recv))
                });
            }
            let outcome = issue_both(comm, (out, to), (into, from));
            Kind::Receive(from.posting(recv)).conclude(Some(&comm.context), outcome)
        },
    )?;
    request::deliver_arrived(keeper, false);
    Ok(status)
}

/// Waits for each half by itself, so that the watcher can tell which one is stuck.
fn send_beside_receive(
    comm: &Comm,
    (out, to): (Data, Envelope),
    (into, from): (Data, Envelope),
    posting: Posting,
) -> Result<(Status, i64)> {
    let mut sending =
        issue_send(comm, out, to, (SendMode::Standard, Form::Nonblocking))?.into_request();
    let (context, polls) = (&*comm.context, must_poll(comm));
    let seated = Wait::Message(context, from.peer, from.tag).begin();
    let form = if polls {
        Form::Nonblocking
    } else {
        Form::Blocking
    };
    let outcome = issue_receive(comm, into, from, form).and_then(Issued::into_status);
    drop(seated);
    let received = Kind::Receive(posting).conclude(Some(context), outcome);
    let _seated = Wait::Receiver(context, to.peer, to.tag).begin();
    if polls {
        sending.poll()
    } else {
        sending.wait()
    }
    .and(received)
}

#[inline(always)]
#[rustfmt::skip]
fn issue_both(comm: &Comm, (out, to): (Data, Envelope), (mut into, from): (Data, Envelope)) -> Result<Status> {
    let _kept = overrun::protect(&mut into, from.may_be_own(comm))?;
    let _seated = Wait::Message(&comm.context, from.peer, from.tag).begin();
    // SAFETY: `Data` vouches for the memory, and the communicator is live.
    Status::from_call(|it| unsafe {
        ffi::MPI_Sendrecv(
            out.address, out.count, out.datatype, to.peer, to.tag,
            into.address, into.count, into.datatype, from.peer, from.tag, comm.raw, it)
    })
}
