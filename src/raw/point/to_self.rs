//! Short messages from a process to itself. If the receive is waiting and too small, Open MPI cuts
//! one without an error, unless it has to be gathered from two places. So it is.

use super::Envelope;
use crate::error::Result;
use crate::raw::basic::Basic;
use crate::raw::comm::Comm;
use crate::raw::data::Data;
use crate::raw::datatype::Datatype;

/// Longer messages take a protocol that notices.
const LONGEST: i64 = 1024;

/// A lasting second place for a first byte of any value.
static BYTES: [u8; 256] = {
    let (mut bytes, mut value) = ([0; 256], 0);
    while value < bytes.len() {
        bytes[value] = value as u8;
        value += 1;
    }
    bytes
};

/// Runs `send` on the data, or on the same bytes in two pieces.
#[inline(always)]
pub(super) fn sending<T>(
    comm: &Comm,
    data: Data,
    to: Envelope,
    send: impl FnOnce(Data) -> Result<T>,
) -> Result<T> {
    match cfg!(openmpi) && to.peer == comm.rank && !comm.is_inter {
        true => in_two_pieces(data, send),
        false => send(data),
    }
}

/// MPI keeps the datatype for as long as it needs it.
#[cold]
#[inline(never)]
fn in_two_pieces<T>(data: Data, send: impl FnOnce(Data) -> Result<T>) -> Result<T> {
    let is_short = (2..=LONGEST).contains(&data.bytes());
    let Some(start) = data.only_run().filter(|_| is_short) else {
        return send(data);
    };
    // SAFETY: the message has at least two bytes.
    let first = &raw const BYTES[usize::from(unsafe { start.read() })];
    let lengths = [1, data.bytes() as i32 - 1];
    let offsets = [first as i64 - start as i64, 1];
    let pieces = Datatype::basic(Basic::Byte)?.indexed(&lengths, &offsets)?;
    pieces.commit()?;
    // SAFETY: the pieces are a static and the rest of the message, and a send only reads them.
    send(unsafe { Data::plain(start, 1, &pieces) })
}
