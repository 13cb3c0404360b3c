//! Point-to-point messages.

mod buffered;
mod envelope;
mod probe;
mod to_self;

pub use buffered::{attach_buffer, detach_buffer};
pub use envelope::Envelope;
pub use probe::{Matched, probe};

use crate::buffer::{Data, Message, blocking};
use crate::comm::Comm;
use crate::quirks::Quirk;
use crate::request::raw::{Issued, Request};
use crate::request::{Kind, Outcome, Status, Transfer};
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
    // Each start of the other two kinds needs work of our own.
    transfer.has_persistent_form =
        is_sound_when_persistent(to) && mode != SendMode::Buffered && !to_self::is_cut(comm, to);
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
    let pieces = to_self::pieces(comm, data, to)?;
    let (count, datatype) = pieces
        .as_ref()
        .map_or((data.count, data.datatype), |it| (1, it.raw));
    let (address, Envelope { peer, tag }) = (data.address, to);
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
    let mut transfer = Transfer::new(comm, Kind::Receive(from.peer), None, Some(message));
    transfer.has_persistent_form = is_sound_when_persistent(from);
    transfer.run(
        keeper,
        form,
        #[inline(always)]
        move |comm, _, data, form| issue_receive(comm, data, from, form),
    )
}

#[inline(always)]
fn issue_receive(comm: &Comm, data: Data, from: Envelope, form: Form) -> Result<Issued> {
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
    blocking::run(
        Some(send),
        Some(recv),
        #[inline(always)]
        |out, into| {
            let pieces = to_self::pieces(comm, out, to)?;
            let (count, datatype) = pieces
                .as_ref()
                .map_or((out.count, out.datatype), |it| (1, it.raw));
            // SAFETY: `Data` vouches for the memory, and the communicator is live.
            let status = Status::from_call(|it| unsafe {
                ffi::MPI_Sendrecv(
                    out.address,
                    count,
                    datatype,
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
            })?;
            Ok(Kind::Receive(from.peer).interpret(status))
        },
    )
}
