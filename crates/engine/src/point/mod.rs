//! Point-to-point messages.

mod buffered;
mod envelope;
mod probe;

pub use buffered::{attach_buffer, detach_buffer};
pub use envelope::Envelope;
pub use probe::{Matched, probe};

use crate::buffer::{Data, Message, blocking};
use crate::comm::Comm;
use crate::overrun::{self, LARGE_BYTES};
use crate::quirks::Quirk;
use crate::request::raw::{Issued, Request};
use crate::request::{Kind, Outcome, Probed, Status, Transfer};
use abi::constants::PROC_NULL;
use abi::{check, ffi};
use codes::{Form, SendMode};
use errors::Result;
use handles::Ref;
use layout::array::Keeper;

#[inline(always)]
pub fn send(
    keeper: &dyn Keeper,
    comm: &Ref<Comm>,
    message: Message,
    to: Envelope,
    (mode, form): (SendMode, Form),
) -> Result<Outcome> {
    let mut transfer = Transfer::new(comm, Kind::Send, Some(message), None);
    // A buffered send has to be checked at each start.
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
    data: Data,
    to: Envelope,
    (mode, form): (SendMode, Form),
) -> Result<Issued> {
    use ffi::*;
    if mode == SendMode::Buffered {
        buffered::check_room(data.bytes(), to)?;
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
    message: Message,
    from: Envelope,
    form: Form,
) -> Result<Outcome> {
    let posting = from.posting(message.shape.bytes);
    let mut transfer = Transfer::new(comm, Kind::Receive(posting), None, Some(message));
    // A large receive may be taken back, which a persistent one would not survive.
    transfer.has_persistent_form = is_sound_when_persistent(from) && posting.room < LARGE_BYTES;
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
    let probed = Probed::find(comm.raw, from.posting(data.bytes()), true)?;
    probed.expect("the probe has waited").receive(data)
}

/// MPICH counts a started persistent request with `PROC_NULL` as inactive.
#[inline(always)]
fn is_sound_when_persistent(envelope: Envelope) -> bool {
    envelope.peer != PROC_NULL && !Quirk::FreesFailedPersistent.is_present()
}

#[inline(always)]
pub fn send_and_receive(
    comm: &Comm,
    (send, to): (Message, Envelope),
    (recv, from): (Message, Envelope),
) -> Result<Status> {
    let kind = Kind::Receive(from.posting(recv.shape.bytes));
    blocking::run(
        Some(send),
        Some(recv),
        #[inline(always)]
        |out, mut into| {
            if is_worth_probing(into, from) {
                let mut sending =
                    issue_send(comm, out, to, (SendMode::Standard, Form::Nonblocking))?
                        .into_request();
                let status = errors::out_of_line(move || probe_and_receive(comm, into, from));
                return kind.interpret(sending.wait().and(status)?);
            }
            let _kept = overrun::protect(&mut into, from.may_be_own(comm))?;
            // SAFETY: `Data` vouches for the memory, and the communicator is live.
            kind.interpret(Status::from_call(|it| unsafe {
                ffi::MPI_Sendrecv(
                    out.address,
                    out.count,
                    out.datatype,
                    to.peer,
                    to.tag,
                    into.address,
                    into.count,
                    into.datatype,
                    from.peer,
                    from.tag,
                    comm.raw,
                    it,
                )
            })?)
        },
    )
}
