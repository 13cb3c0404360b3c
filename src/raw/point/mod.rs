//! Point-to-point messages.

mod buffered;
mod matched;
mod to_self;

pub use buffered::{attach_buffer, detach_buffer};
pub use matched::Matched;

use super::check;
use super::comm::{self, Comm};
use super::constants::{ANY_SOURCE, ANY_TAG, PROC_NULL};
use super::data::Data;
use super::request::{Request, Status};
use crate::error::Result;
use buffered::check_room;
use mpi::ffi;

/// In the order of the constants in `mpi.Modes`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Standard,
    Buffered,
    Synchronous,
    Ready,
}

impl Mode {
    #[inline(always)]
    pub fn from_code(code: i32) -> Self {
        [
            Self::Standard,
            Self::Buffered,
            Self::Synchronous,
            Self::Ready,
        ][code as usize & 3]
    }
}

/// A checked peer and tag.
#[derive(Clone, Copy)]
pub struct Envelope {
    peer: i32,
    tag: i32,
}

impl Envelope {
    #[inline(always)]
    pub fn to(comm: &Comm, dest: i32, tag: i32) -> Result<Self> {
        if dest != PROC_NULL {
            comm.check_peer("dest", dest)?;
        }
        comm::check_tag(tag)?;
        Ok(Self { peer: dest, tag })
    }

    #[inline(always)]
    pub fn from(comm: &Comm, source: i32, tag: i32) -> Result<Self> {
        if source != PROC_NULL && source != ANY_SOURCE {
            comm.check_peer("source", source)?;
        }
        if tag != ANY_TAG {
            comm::check_tag(tag)?;
        }
        Ok(Self { peer: source, tag })
    }

    /// The status of a receive. MPICH reports no source for a nonblocking one from `PROC_NULL`.
    #[inline(always)]
    pub fn received(self, status: Status) -> Status {
        match self.peer {
            PROC_NULL => Status {
                source: PROC_NULL,
                ..Status::EMPTY
            },
            _ => status,
        }
    }
}

#[inline(always)]
pub fn send(comm: &Comm, data: Data, to: Envelope, mode: Mode) -> Result<()> {
    let call = match mode {
        Mode::Standard => ffi::MPI_Send,
        Mode::Buffered => check_room(data, to).map(|()| ffi::MPI_Bsend)?,
        Mode::Synchronous => ffi::MPI_Ssend,
        Mode::Ready => ffi::MPI_Rsend,
    };
    to_self::sending(
        comm,
        data,
        to,
        #[inline(always)]
        |data| {
            let (count, datatype) = (data.count(), data.datatype());
            // SAFETY: `Data` vouches for the memory, and the communicator is live.
            check(unsafe { call(data.address, count, datatype, to.peer, to.tag, comm.raw) })
        },
    )
}

#[inline(always)]
pub fn start_send(comm: &Comm, data: Data, to: Envelope, mode: Mode) -> Result<Request> {
    let call = match mode {
        Mode::Standard => ffi::MPI_Isend,
        Mode::Buffered => check_room(data, to).map(|()| ffi::MPI_Ibsend)?,
        Mode::Synchronous => ffi::MPI_Issend,
        Mode::Ready => ffi::MPI_Irsend,
    };
    to_self::sending(
        comm,
        data,
        to,
        #[inline(always)]
        |data| {
            let (count, datatype) = (data.count(), data.datatype());
            // SAFETY: `Data` vouches for the memory, and the communicator is live.
            Request::start(
                #[inline(always)]
                |it| unsafe { call(data.address, count, datatype, to.peer, to.tag, comm.raw, it) },
            )
        },
    )
}

#[inline(always)]
pub fn receive(comm: &Comm, data: Data, from: Envelope) -> Result<Status> {
    let (address, count, datatype) = (data.address, data.count(), data.datatype());
    // SAFETY: `Data` vouches for the memory, and the communicator is live.
    Status::from_call(
        #[inline(always)]
        |it| unsafe { ffi::MPI_Recv(address, count, datatype, from.peer, from.tag, comm.raw, it) },
    )
}

#[inline(always)]
pub fn start_receive(comm: &Comm, data: Data, from: Envelope) -> Result<Request> {
    let (address, count, datatype) = (data.address, data.count(), data.datatype());
    // SAFETY: `Data` vouches for the memory, and the communicator is live.
    Request::start(
        #[inline(always)]
        |it| unsafe { ffi::MPI_Irecv(address, count, datatype, from.peer, from.tag, comm.raw, it) },
    )
}

#[inline(always)]
pub fn exchange(
    comm: &Comm,
    out: Data,
    to: Envelope,
    into: Data,
    from: Envelope,
) -> Result<Status> {
    if cfg!(openmpi) && to.peer == comm.rank && out.bytes() > into.bytes() {
        return send_then_receive(comm, out, to, into, from);
    }
    // SAFETY: `Data` vouches for the memory, and the communicator is live.
    let status = Status::from_call(
        #[inline(always)]
        |it| unsafe {
            ffi::MPI_Sendrecv(
                out.address,
                out.count(),
                out.datatype(),
                to.peer,
                to.tag,
                into.address,
                into.count(),
                into.datatype(),
                from.peer,
                from.tag,
                comm.raw,
                it,
            )
        },
    )?;
    Ok(from.received(status))
}

/// For a message that may be too long for its own receive; see `to_self`.
#[cold]
fn send_then_receive(
    comm: &Comm,
    out: Data,
    to: Envelope,
    into: Data,
    from: Envelope,
) -> Result<Status> {
    let mut sending = start_send(comm, out, to, Mode::Standard)?;
    let status = receive(comm, into, from);
    sending.wait().and(status)
}

pub fn probe(comm: &Comm, from: Envelope, wait: bool) -> Result<Option<Status>> {
    let mut found = 1;
    // SAFETY: the communicator is live.
    let status = Status::from_call(
        #[inline(always)]
        |it| unsafe {
            match wait {
                true => ffi::MPI_Probe(from.peer, from.tag, comm.raw, it),
                false => ffi::MPI_Iprobe(from.peer, from.tag, comm.raw, &mut found, it),
            }
        },
    )?;
    Ok((found != 0).then(|| from.received(status)))
}
