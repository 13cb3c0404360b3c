//! The copy of a message that MPI gets when it cannot use the original.

use super::data::Data;
use super::message::{Arrangement, Message, Reversal};
use super::pool::Block;
use super::shape::OwnedShape;
use crate::datatype::Datatype;
use errors::{Class, Result, failed, filled, out_of_line};
use layout::array::Direction;
use layout::buffer::{Access, Place};
use layout::strided::{self, Strided};
use layout::{Runs, marked, offset, order};
use std::mem::MaybeUninit;
use std::ops::ControlFlow;
use std::ptr::null_mut;

/// Memory for a short message, which spares it the pool.
pub(crate) type Room<const WORDS: usize> = MaybeUninit<[u64; WORDS]>;

pub(crate) struct Stage {
    /// Null until the stage is filled.
    start: *mut u8,
    block: Option<Block>,
    /// The shape of the copy, where it differs.
    shape: Option<Box<OwnedShape>>,
}

impl Stage {
    pub const EMPTY: Self = Self {
        start: null_mut(),
        block: None,
        shape: None,
    };

    #[inline(always)]
    pub fn is_filled(&self) -> bool {
        !self.start.is_null()
    }

    /// Makes the copy. A stage that is filled again keeps its memory.
    ///
    /// # Safety
    /// Each call must pass the same message and room, and MPI must not be using the stage. The room
    /// must not move while the result is in use.
    #[inline(always)]
    pub unsafe fn fill<'a, const WORDS: usize>(
        &'a mut self,
        message: Message<'a>,
        room: *mut Room<WORDS>,
    ) -> Result<Data<'a>> {
        let is_marked = matches!(message.arrangement, Arrangement::Marked(_));
        if !self.is_filled() && (is_marked || !message.shape.is_plain) {
            self.shape = out_of_line(move || rearranged(message))?;
        }
        let shape = self.shape.as_ref().map_or(message.shape, |it| it.borrow());
        if !self.is_filled() {
            let bytes = (shape.end - shape.start) as usize;
            self.start = match message.is_guarded {
                false if bytes <= size_of::<Room<WORDS>>() => room.cast(),
                guarded => self.block.insert(Block::take(bytes, guarded)?).address(),
            };
        }
        // SAFETY: the stage has room for the data in its arrangement, and MPI is not using it.
        unsafe {
            if message.access != Access::Write {
                copy(
                    message,
                    Direction::FromJava,
                    self.start,
                    message.shape.bytes,
                )?;
            }
            if is_marked {
                let items = std::slice::from_raw_parts_mut(self.start, shape.bytes as usize);
                let size = message.shape.datatype.layout.size as usize;
                marked::mark(items, size, items.len() / (size + 1));
            }
            Ok(Data::new(offset(self.start, -shape.start), shape))
        }
    }

    /// Copies back the first `received` bytes, or none if the call failed.
    ///
    /// # Safety
    /// The message must be the one that filled the stage, and MPI must have finished.
    #[inline(always)]
    pub unsafe fn deliver(&self, message: Message, received: Option<i64>) -> Result<()> {
        if !self.is_filled() || message.access == Access::Read {
            return Ok(());
        }
        let Some(received) = received else {
            self.block.as_ref().inspect(|it| it.clear_spill());
            return Ok(());
        };
        let bytes = received.min(message.shape.bytes);
        // SAFETY: the stage holds the data in its arrangement.
        unsafe {
            if let Arrangement::Marked(_) = message.arrangement {
                unmark(self.start, bytes, message.shape.datatype)?;
            }
            copy(message, Direction::ToJava, self.start, bytes)
        }
    }
}

fn rearranged(message: Message) -> Result<Option<Box<OwnedShape>>> {
    let shape = match message.arrangement {
        Arrangement::Mirrored => return Ok(None),
        Arrangement::Packed => message.shape.retyped(Datatype::packed)?,
        Arrangement::Marked(marked) => message.shape.retyped(|_| Ok(marked))?,
    };
    Ok(Some(Box::new(shape)))
}

/// Packs the marked items that hold the first `bytes` bytes, unless one is spoiled.
#[inline(never)]
unsafe fn unmark(start: *mut u8, bytes: i64, datatype: &Datatype) -> Result<()> {
    let size = datatype.layout.size as usize;
    let len = (bytes as usize).div_ceil(size.max(1)) * (size + 1);
    // SAFETY: the caller passes that many marked items.
    let items = unsafe { std::slice::from_raw_parts_mut(start, len) };
    if marked::any_spoiled(items, size) {
        let cause = "the user operation threw on another rank, so there is no result";
        return Err(failed(Class::OP, cause));
    }
    marked::unmark(items, size);
    Ok(())
}

/// Copies the first `bytes` bytes of data between a message and `native`.
///
/// # Safety
/// The message must have that many, and `native` room for them in the message's arrangement. If
/// the message has a reversal, `native` is overwritten in either direction.
#[inline(always)]
pub(crate) unsafe fn copy(
    message: Message,
    direction: Direction,
    native: *mut u8,
    bytes: i64,
) -> Result<()> {
    // SAFETY: the data lies within the checked reach, and the caller vouches for `native`.
    unsafe {
        match message.place {
            _ if bytes <= 0 => {}
            None => {}
            Some(place) if message.reversal != Reversal::None => {
                out_of_line(move || copy_reversed(message, place, direction, native, bytes))?
            }
            Some(Place::Array(array)) if message.shape.is_solid() => {
                array.copy(direction, message.shape.start, native, bytes as usize);
            }
            Some(place) => {
                out_of_line(move || copy_runs(message, place, direction, native, bytes))?
            }
        }
    }
    Ok(())
}

#[cold]
unsafe fn copy_reversed(
    message: Message,
    place: Place,
    direction: Direction,
    native: *mut u8,
    bytes: i64,
) -> Result<()> {
    // SAFETY: as in `copy`.
    unsafe {
        if direction == Direction::ToJava {
            reverse(message, native, bytes)?;
        }
        copy_runs(message, place, direction, native, bytes)?;
        if direction == Direction::FromJava {
            reverse(message, native, bytes)?;
        }
    }
    Ok(())
}

/// Changes the byte order of the first `bytes` bytes of data in a copy.
unsafe fn reverse(message: Message, native: *mut u8, bytes: i64) -> Result<()> {
    let reverse_packed = |packed: &mut [u8]| match message.reversal {
        Reversal::Elements(element) => {
            order::reverse_each(packed, element.width());
            Ok(())
        }
        _ => message.shape.datatype.reverse_values(packed),
    };
    if message.shape.is_solid() || !matches!(message.arrangement, Arrangement::Mirrored) {
        // SAFETY: the copy has these bytes in a row.
        return reverse_packed(unsafe { std::slice::from_raw_parts_mut(native, bytes as usize) });
    }
    let mut packed = filled(0, bytes as usize)?;
    let transfer = |mut next: *mut u8, packs: bool| {
        pair_runs(message, native, bytes, |runs, gapped| {
            let row = (next, runs.len);
            let (from, to) = if packs { (gapped, row) } else { (row, gapped) };
            // SAFETY: the runs lie in the copy, and add up to the length of `packed`.
            unsafe { strided::copy(from, to, runs.len, runs.times) };
            next = offset(next, runs.bytes());
        });
    };
    transfer(packed.as_mut_ptr(), true);
    reverse_packed(&mut packed)?;
    transfer(packed.as_mut_ptr(), false);
    Ok(())
}

unsafe fn copy_runs(
    message: Message,
    place: Place,
    direction: Direction,
    native: *mut u8,
    bytes: i64,
) -> Result<()> {
    if let Some(mut array) = message.array().filter(|it| it.heap.pins_are_copies()) {
        // Java would store a returned element only after the other runs, which may overlap it.
        array.first = None;
        pair_runs(message, native, bytes, |runs, (native, step)| {
            for index in 0..runs.times {
                let (at, native) = (runs.at + index * runs.stride, offset(native, index * step));
                // SAFETY: as in `copy`.
                unsafe { array.copy(direction, at, native, runs.len as usize) };
            }
        });
        return Ok(());
    }
    // This pin is brief, and waits for nobody.
    let (origin, _pin) = place.hold(direction == Direction::ToJava)?;
    pair_runs(message, native, bytes, |runs, native| {
        let java = (offset(origin, runs.at), runs.stride);
        let (from, to) = match direction {
            Direction::FromJava => (java, native),
            Direction::ToJava => (native, java),
        };
        // SAFETY: as in `copy`.
        unsafe { strided::copy(from, to, runs.len, runs.times) };
    });
    Ok(())
}

/// Visits the runs of the first `limit` bytes, each with its place in the copy.
fn pair_runs(message: Message, native: *mut u8, limit: i64, mut each: impl FnMut(Runs, Strided)) {
    let mut done = 0;
    let mut visit = |runs: Runs, done: i64| match message.arrangement {
        Arrangement::Mirrored => {
            each(
                runs,
                (offset(native, runs.at - message.shape.start), runs.stride),
            );
        }
        _ => each(runs, (offset(native, done), runs.len)),
    };
    let _ = message.shape.visit(&mut |runs| {
        if runs.bytes() <= limit - done {
            visit(runs, done);
            done += runs.bytes();
            return ControlFlow::Continue(());
        }
        for part in runs
            .prefix(limit - done)
            .into_iter()
            .filter(|it| it.bytes() > 0)
        {
            visit(part, done);
            done += part.bytes();
        }
        ControlFlow::Break(())
    });
}
