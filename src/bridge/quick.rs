//! A short cut for the commonest messages, whose checks would otherwise cost as much as MPI does:
//! gapless data in a direct buffer, or a little of it in an array.
//!
//! It only ever accepts. Anything else, and every mistake, takes the way through `Message`.

use super::array::Direction;
use super::message::{Access, Store};
use crate::raw::datatype::Datatype;
use crate::raw::shape::Data;
use std::mem::MaybeUninit;

/// Room on the stack for an array's data.
pub type Scratch = MaybeUninit<[u64; 128]>;

/// A message that `Buffer::quick` has accepted.
#[derive(Clone, Copy)]
pub struct Quick<'a> {
    pub(super) store: Store,
    pub(super) count: i32,
    pub(super) bytes: i64,
    pub(super) datatype: &'a Datatype,
}

impl<'a> Quick<'a> {
    /// The memory, if MPI can keep it beyond this call.
    #[inline(always)]
    pub fn direct(self) -> Option<Data<'a>> {
        match self.store {
            // SAFETY: the data lies within the buffer, which Java keeps alive while it is in use.
            Store::Direct(origin) => {
                Some(unsafe { Data::plain(origin, self.count, self.datatype) })
            }
            _ => None,
        }
    }

    /// The memory for a blocking call.
    #[inline(always)]
    pub fn expose(self, access: Access, scratch: &'a mut Scratch) -> Data<'a> {
        self.direct().unwrap_or_else(|| {
            if access != Access::Write {
                self.copy(Direction::FromJava, scratch, self.bytes);
            }
            // SAFETY: only data that fits the scratch is accepted from an array.
            unsafe { Data::plain(scratch.as_mut_ptr().cast(), self.count, self.datatype) }
        })
    }

    #[inline(always)]
    pub fn deliver(self, scratch: &mut Scratch, received: i64) {
        self.copy(Direction::ToJava, scratch, received.min(self.bytes));
    }

    #[inline(always)]
    fn copy(self, direction: Direction, scratch: &mut Scratch, bytes: i64) {
        if let Store::Array(array, at) = self.store {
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
        match (self.store, other.store) {
            (Store::Direct(own), Store::Direct(others)) => {
                own as i64 + self.bytes <= others as i64
                    || others as i64 + other.bytes <= own as i64
            }
            _ => true,
        }
    }
}
