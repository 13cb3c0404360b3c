//! Puts and gets in a window whose memory this process maps, which are plain copies.
//!
//! MPICH on UCX would send them as messages, at a tenth of the speed, and an array would be copied
//! twice. MPI still opens and closes the epochs, and carries out whatever is atomic.

use super::Win;
use super::target::Target;
use crate::buffer::{self, Message, Reversal};
use errors::Result;
use layout::array::Direction;
use layout::buffer::Place;
use std::sync::atomic::{Ordering::SeqCst, fence};

impl Win {
    /// Carries out a whole put or get, if it is one such copy. Tells whether it is.
    #[inline(always)]
    pub(super) fn try_copy(
        &self,
        origin: Message,
        direction: Direction,
        target: &Target,
    ) -> Result<bool> {
        let is_copy = self.is_mapped
            && target.shape.is_plain
            && origin.shape.is_plain
            && origin.reversal == Reversal::None;
        let Some(rank) = target.rank.filter(|_| is_copy) else {
            return Ok(false);
        };
        let _in_epoch = self.enter_operation(rank)?;
        let there = (self.parts[rank as usize].address + target.at) as *mut u8;
        let bytes = target.shape.bytes;
        // SAFETY: both sides have been checked to hold these bytes, and `copy_to` allows an overlap.
        unsafe {
            match (origin.place, direction) {
                (Some(Place::Direct(here)), Direction::FromJava) => {
                    here.copy_to(there, bytes as usize)
                }
                (Some(Place::Direct(here)), Direction::ToJava) => {
                    there.copy_to(here, bytes as usize)
                }
                _ => buffer::copy(origin, direction, there, bytes)?,
            }
        }
        Ok(true)
    }

    /// Orders such copies before whatever follows, since MPI does not know that it has to.
    #[inline(always)]
    pub(super) fn publish_copies(&self) {
        if self.is_mapped {
            fence(SeqCst);
        }
    }
}
