//! Point-to-point messages.

use super::comm::Comm;
use super::constants::{ANY_SOURCE, ANY_TAG, PROC_NULL};
use super::data::Data;
use super::request::{Request, Status};
use super::staging::Block;
use super::table::{Handle, Ref, Table};
use super::{check, comm, lock, output};
use crate::error::{Class, Result, ensure, refuse};
use mpi::ffi;
use std::sync::Mutex;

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
    let (count, datatype) = (data.count(), data.datatype());
    // SAFETY: `Data` vouches for the memory, and the communicator is live.
    check(unsafe { call(data.address, count, datatype, to.peer, to.tag, comm.raw) })
}

#[inline(always)]
pub fn start_send(comm: &Comm, data: Data, to: Envelope, mode: Mode) -> Result<Request> {
    let call = match mode {
        Mode::Standard => ffi::MPI_Isend,
        Mode::Buffered => check_room(data, to).map(|()| ffi::MPI_Ibsend)?,
        Mode::Synchronous => ffi::MPI_Issend,
        Mode::Ready => ffi::MPI_Irsend,
    };
    let (count, datatype) = (data.count(), data.datatype());
    // SAFETY: `Data` vouches for the memory, and the communicator is live.
    Request::start(
        #[inline(always)]
        |it| unsafe { call(data.address, count, datatype, to.peer, to.tag, comm.raw, it) },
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

/// Open MPI silently cuts a short message to this process itself if the receive is posted first.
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

/// A message that a probe has taken out of the queue.
pub struct Matched {
    /// `None` once it has been received.
    raw: Mutex<Option<ffi::MPI_Message>>,
    pub comm: Ref<Comm>,
    pub from: Envelope,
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
    pub fn probe(comm: Ref<Comm>, from: Envelope, wait: bool) -> Result<Option<Self>> {
        let (Envelope { peer, tag }, mut found) = (from, 1);
        let mut message = super::constants::handle!(RSMPI_MESSAGE_NULL);
        // SAFETY: the communicator is live.
        let status = Status::from_call(
            #[inline(always)]
            |it| unsafe {
                match wait {
                    true => ffi::MPI_Mprobe(peer, tag, comm.raw, &mut message, it),
                    false => ffi::MPI_Improbe(peer, tag, comm.raw, &mut found, &mut message, it),
                }
            },
        )?;
        Ok((found != 0).then(|| Self {
            raw: Mutex::new(Some(message)),
            comm,
            from,
            status: from.received(status),
        }))
    }

    /// A message that does not fit is refused, and can still be received.
    pub fn start_receive(&self, data: Data) -> Result<Request> {
        let (bytes, room) = (self.status.bytes, data.bytes());
        ensure!(
            bytes <= room,
            TRUNCATE,
            "the message has {bytes} bytes, but count leaves room for {room}; it can still be received"
        );
        let Some(mut raw) = lock(&self.raw).take() else {
            refuse!(REQUEST, "the message has already been received");
        };
        if self.from.peer == PROC_NULL {
            return start_receive(&self.comm, data, self.from);
        }
        // SAFETY: `Data` vouches for the memory, and the message is received once.
        Request::start(
            #[inline(always)]
            |it| unsafe {
                ffi::MPI_Imrecv(data.address, data.count(), data.datatype(), &mut raw, it)
            },
        )
    }
}

/// The memory for buffered sends, and its size.
static ATTACHED: Mutex<Option<(Block, i32)>> = Mutex::new(None);

pub fn attach_buffer(bytes: i32) -> Result<()> {
    let mut attached = lock(&ATTACHED);
    ensure!(attached.is_none(), BUFFER, "a buffer is already attached");
    // MPICH refuses a buffer with no room for a header, and Open MPI an empty one.
    let size = bytes.max(2 * ffi::MPI_BSEND_OVERHEAD as i32);
    let block = Block::take(size as usize, false)?;
    // SAFETY: the block has this size, and is kept until it is detached.
    check(unsafe { ffi::MPI_Buffer_attach(block.address().cast(), size) })?;
    *attached = Some((block, bytes));
    Ok(())
}

pub fn detach_buffer() -> Result<()> {
    let Some((block, _)) = lock(&ATTACHED).take() else {
        refuse!(BUFFER, "no buffer is attached");
    };
    // SAFETY: the outputs are an address and an integer.
    let detached = unsafe { output::<usize>(|it| ffi::MPI_Buffer_detach(it.cast(), &mut 0)) };
    detached.map(drop).inspect_err(|_| std::mem::forget(block))
}

/// Open MPI lets small messages through without a buffer, and MPICH does not.
#[cold]
fn check_room(data: Data, to: Envelope) -> Result<()> {
    let bytes = data.bytes();
    match *lock(&ATTACHED) {
        _ if to.peer == PROC_NULL => {}
        None => refuse!(BUFFER, "no buffer is attached; call MPI.attachBuffer first"),
        Some((_, room)) => ensure!(
            bytes <= room.into(),
            BUFFER,
            "the message has {bytes} bytes, but the attached buffer holds {room}"
        ),
    }
    Ok(())
}
