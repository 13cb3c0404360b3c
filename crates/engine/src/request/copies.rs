//! What a request keeps of a call on `Solid` data: the copies of its arrays, and MPI's lists.

use crate::buffer::pool::Block;
use crate::buffer::{Room, Solid};
use codes::{Element, Kept};
use errors::Result;
use layout::array::{Array, Direction, Keeper, KeptObject};
use layout::buffer::{Buffer, Place};
use std::any::Any;
use std::sync::Arc;

/// Where the copy that MPI receives into has to go.
#[derive(Clone, Copy)]
struct Target {
    kept: Kept,
    element: Element,
    origin: usize,
    copy: *mut u8,
    bytes: i64,
}

/// A slot keeps this for its next request, emptied.
pub(super) struct Copies {
    rooms: [Room<32>; 2],
    blocks: [Option<Block>; 2],
    target: Option<Target>,
    /// The owner of the lists of a v or w collective.
    pub lists: Option<Arc<dyn Any>>,
}

impl Copies {
    #[cold]
    pub fn empty() -> Box<Self> {
        Box::new(Self {
            rooms: [Room::uninit(); 2],
            blocks: [None, None],
            target: None,
            lists: None,
        })
    }

    /// The copy of the array that is sent (0) or received into (1). The box must not move.
    #[inline(always)]
    pub fn expose(&mut self, side: usize, data: Solid, array: &Buffer) -> Result<*mut u8> {
        let copy = match data.bytes as usize {
            bytes if bytes <= size_of_val(&self.rooms[side]) => {
                self.rooms[side].as_mut_ptr().cast()
            }
            bytes => self.take_block(side, bytes)?,
        };
        if let (1, Place::Array(place)) = (side, array.place()) {
            self.target = Some(Target {
                kept: array.kept,
                element: place.element,
                origin: place.origin,
                copy,
                bytes: data.bytes,
            });
        }
        // SAFETY: the copy is aligned, and has room for the data.
        Ok(unsafe { data.expose(copy.cast()) })
    }

    #[inline(never)]
    fn take_block(&mut self, side: usize, bytes: usize) -> Result<*mut u8> {
        Ok(self.blocks[side]
            .insert(Block::take(bytes, false)?)
            .address())
    }

    #[inline(always)]
    pub fn has_target(&self) -> bool {
        self.target.is_some()
    }

    /// Copies back the first `received` bytes. MPI must have finished.
    #[inline(always)]
    pub fn deliver(&self, received: i64, keeper: &dyn Keeper, slot: u32) {
        let Some(it) = self.target.filter(|_| received > 0) else {
            return;
        };
        let kept = KeptObject::new(keeper, slot, it.kept);
        let array = Array {
            heap: keeper,
            object: kept.object,
            element: it.element,
            origin: it.origin,
            first: None,
            may_pin: false,
        };
        let bytes = received.min(it.bytes) as usize;
        // SAFETY: Java keeps the message's own array there, and the copy holds these bytes.
        unsafe { array.copy(Direction::ToJava, 0, it.copy, bytes) };
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.target = None;
        if self.lists.is_some() || self.blocks.iter().any(Option::is_some) {
            errors::apart(|| (self.lists, self.blocks) = (None, [None, None]));
        }
    }
}
