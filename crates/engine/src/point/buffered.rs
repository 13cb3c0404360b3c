//! The attached buffer, through which buffered sends go.

use super::envelope::Envelope;
use crate::buffer::pool::Block;
use abi::check;
use abi::constants::PROC_NULL;
use abi::ffi;
use abi::output;
use errors::{Result, ensure, refuse};
use handles::lock;
use std::sync::Mutex;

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
#[inline(never)]
pub(super) fn check_room(bytes: i64, to: Envelope) -> Result<()> {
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
