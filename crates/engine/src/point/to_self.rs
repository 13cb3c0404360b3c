//! Short messages from a process to itself. If the receive is waiting and too small, Open MPI cuts
//! such a message without an error. It reports the error if the message has to be gathered from two
//! places, so the first byte is sent from a table.

use super::envelope::Envelope;
use crate::buffer::{Data, Shape};
use crate::comm::Comm;
use crate::datatype::Datatype;
use crate::datatype::basic::Basic;
use crate::quirks::Quirk;
use errors::Result;

/// Longer messages take a protocol that notices.
const LONGEST: i64 = 1024;

static BYTES: [u8; 256] = {
    let (mut bytes, mut value) = ([0; 256], 0);
    while value < bytes.len() {
        bytes[value] = value as u8;
        value += 1;
    }
    bytes
};

#[inline(always)]
pub(super) fn is_cut(comm: &Comm, to: Envelope) -> bool {
    comm.is_own_rank(to.peer) && Quirk::CutsSelfMessage.is_present()
}

/// The type of which one item is to be sent instead, if any. MPI keeps it while it needs it.
#[inline(always)]
pub(super) fn pieces(comm: &Comm, data: Data, to: Envelope) -> Result<Option<Box<Datatype>>> {
    match data.shape {
        Some(shape) if is_cut(comm, to) => in_two_pieces(data.address.cast(), shape),
        _ => Ok(None),
    }
}

#[cold]
#[inline(never)]
fn in_two_pieces(origin: *mut u8, shape: Shape) -> Result<Option<Box<Datatype>>> {
    if !(2..=LONGEST).contains(&shape.bytes) || !shape.is_solid() {
        return Ok(None);
    }
    // SAFETY: the message has at least two bytes.
    let first = &raw const BYTES[usize::from(unsafe { *layout::offset(origin, shape.start) })];
    let lengths = [1, shape.bytes as i32 - 1];
    let offsets = [first as i64 - origin as i64, shape.start + 1];
    let pieces = Datatype::basic(Basic::Byte).indexed(&lengths, &offsets)?;
    pieces.commit().map(|()| Some(Box::new(pieces)))
}
