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
        if !origin.shape.is_plain || origin.reversal != Reversal::None {
            return Ok(false);
        }
        // SAFETY: the origin has been checked to hold as many bytes as the target.
        unsafe {
            match origin.place {
                Some(Place::Direct(here)) => self.try_copy_at(here, direction, target),
                _ => self.if_mapped(target, |there, bytes| {
                    buffer::copy(origin, direction, there, bytes)
                }),
            }
        }
    }

    /// As `try_copy`, for an origin in direct memory.
    ///
    /// # Safety
    /// `here` must have as many bytes as the target.
    #[inline(always)]
    pub(super) unsafe fn try_copy_at(
        &self,
        here: *mut u8,
        direction: Direction,
        target: &Target,
    ) -> Result<bool> {
        self.if_mapped(
            target,
            #[inline(always)]
            |there, bytes| {
                let (from, to) = match direction {
                    Direction::FromJava => (here, there),
                    Direction::ToJava => (there, here),
                };
                // SAFETY: both sides hold these bytes, and `copy_to` allows an overlap.
                unsafe { from.copy_to(to, bytes as usize) };
                Ok(())
            },
        )
    }

    /// Gives `copy` the target's address and bytes, if those are mapped and in a row.
    #[inline(always)]
    fn if_mapped(
        &self,
        target: &Target,
        copy: impl FnOnce(*mut u8, i64) -> Result<()>,
    ) -> Result<bool> {
        let Some(rank) = target
            .rank
            .filter(|_| self.is_mapped && target.shape.is_plain)
        else {
            return Ok(false);
        };
        let _in_epoch = self.enter_operation(rank)?;
        let there = (self.parts[rank as usize].address + target.at) as *mut u8;
        copy(there, target.shape.bytes).map(|()| true)
    }

    /// Orders such copies before whatever follows, since MPI does not know that it has to.
    #[inline(always)]
    pub(super) fn publish_copies(&self) {
        if self.is_mapped {
            fence(SeqCst);
        }
    }
}
