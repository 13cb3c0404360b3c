//! A short cut for the commonest messages, whose checks would otherwise cost as much as MPI does:
//! gapless data in a direct buffer, or a little of it in an array.
//!
//! It only ever accepts. Anything else, and every mistake, takes the way through `Message`.

use super::array::Direction;
use super::buffer::Buffer;
use super::message::Access;
use crate::raw::data::Data;
use crate::raw::datatype::Datatype;
use std::mem::MaybeUninit;

/// Room on the stack for an array's data.
pub type Scratch = MaybeUninit<[u64; 128]>;

/// A message that `Buffer::quick` has accepted.
#[derive(Clone, Copy)]
pub struct Quick<'a> {
    pub(super) buffer: &'a Buffer,
    /// Null for an array. A `Store` here would be copied in pieces, which stalls the processor.
    pub(super) address: *mut u8,
    pub(super) count: i32,
    pub(super) bytes: i64,
    pub(super) datatype: &'a Datatype,
}

impl<'a> Quick<'a> {
    /// The memory, if MPI can keep it beyond this call.
    #[inline(always)]
    pub fn direct(self) -> Option<Data<'a>> {
        // SAFETY: the data lies within the buffer, which Java keeps alive while it is in use.
        let data = unsafe { Data::plain(self.address, self.count, self.datatype) };
        (!self.address.is_null()).then_some(data)
    }

    /// The memory for a blocking call.
    #[inline(always)]
    pub fn expose(self, access: Access, scratch: &'a mut Scratch) -> Data<'a> {
        if access != Access::Write {
            self.copy(Direction::FromJava, scratch, self.bytes);
        }
        let origin = match self.address.is_null() {
            true => scratch.as_mut_ptr().cast(),
            false => self.address,
        };
        // SAFETY: the data lies within the direct buffer, or fits the scratch.
        unsafe { Data::plain(origin, self.count, self.datatype) }
    }

    #[inline(always)]
    pub fn deliver(self, scratch: &mut Scratch, received: i64) {
        self.copy(Direction::ToJava, scratch, received.min(self.bytes));
    }

    #[inline(always)]
    fn copy(self, direction: Direction, scratch: &mut Scratch, bytes: i64) {
        if self.address.is_null() {
            let (array, at) = self.buffer.array();
            // SAFETY: the data lies within the array, and fits the scratch.
            unsafe {
                array.copy(
                    direction,
                    at as usize,
                    scratch.as_mut_ptr().cast(),
                    bytes as usize,
                )
            };
        }
    }

    /// Arrays are read before anything is written, so only direct buffers can collide.
    #[inline(always)]
    pub fn is_apart_from(self, other: Self) -> bool {
        let (own, others) = (self.address as i64, other.address as i64);
        own == 0 || own + self.bytes <= others || others + other.bytes <= own
    }
}
