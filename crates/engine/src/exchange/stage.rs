//! The memory that an exchange's messages pass through, which no oversized message can get out of.

use crate::buffer::pool::Block;
use crate::overrun;
use crate::request::raw::Request;
use abi::constants::CARTWHEEL_BYTE;
use abi::ffi;
use errors::Result;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// Guarded blocks take so much address space that a process has room for only a few thousand.
const MOST_GUARDED: usize = 256;

static GUARDED: AtomicUsize = AtomicUsize::new(0);

#[derive(Default)]
pub struct Stage {
    block: Option<Block>,
    bytes: usize,
    is_guarded: bool,
}

impl Stage {
    /// The first `bytes`, after growing if need be. MPI must not be using the stage.
    pub fn reserve(&mut self, bytes: usize) -> Result<&mut [u8]> {
        if bytes > self.bytes || self.block.is_none() {
            *self = Self::new(bytes)?;
        }
        // SAFETY: the block has this many bytes, and they were zeroed.
        Ok(unsafe { std::slice::from_raw_parts_mut(self.address(), bytes) })
    }

    #[cold]
    fn new(bytes: usize) -> Result<Self> {
        let guard = overrun::is_possible() && GUARDED.load(Relaxed) < MOST_GUARDED;
        let (block, is_guarded) = match guard.then(|| Block::take(bytes, true)) {
            Some(Ok(block)) => (block, true),
            // The spare byte is for an empty receive at the very end.
            _ => (Block::take(bytes + 1, false)?, false),
        };
        GUARDED.fetch_add(is_guarded.into(), Relaxed);
        // SAFETY: the block has at least this many bytes.
        unsafe { block.address().write_bytes(0, bytes) };
        Ok(Self {
            block: Some(block),
            bytes,
            is_guarded,
        })
    }

    fn address(&self) -> *mut u8 {
        self.block.as_ref().expect("it is reserved").address()
    }

    /// Has `post` start a receive into the stage, given an address, a count and a datatype.
    /// An oversized message may spoil the rest of the stage, but nothing else.
    pub fn receive(
        &self,
        at: *mut u8,
        bytes: i32,
        post: impl FnOnce(*mut u8, i32, ffi::MPI_Datatype) -> Result<Request>,
    ) -> Result<Request> {
        if self.is_guarded || !overrun::is_possible() {
            return post(at, bytes, CARTWHEEL_BYTE);
        }
        post(at, 2, overrun::item_of_bytes(bytes.max(1).into())?.raw)
    }

    /// Gives back the memory that an oversized message has taken. The contents are lost.
    pub fn clear_spill(&self) {
        self.block.iter().for_each(Block::clear_spill);
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        GUARDED.fetch_sub(self.is_guarded.into(), Relaxed);
    }
}
