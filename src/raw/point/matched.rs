//! Matched probes and receives.

use super::{Envelope, start_receive};
use crate::error::{Class, Result, ensure, refuse};
use crate::raw::comm::Comm;
use crate::raw::constants::{PROC_NULL, handle};
use crate::raw::data::Data;
use crate::raw::lock;
use crate::raw::request::{Request, Status};
use crate::raw::table::{Handle, Ref, Table};
use mpi::ffi;
use std::sync::Mutex;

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
        let mut message = handle!(RSMPI_MESSAGE_NULL);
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
