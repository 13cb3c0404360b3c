//! A checked message, and its copy in native memory where MPI cannot use the original.

use super::array::{Array, Direction, Pin};
use super::convert::Object;
use super::copy;
use super::env::{Env, jni, jvm};
use crate::error::{Class, Result, failed};
use crate::plan::layout::Runs;
use crate::plan::marked;
use crate::raw::data::Data;
use crate::raw::datatype::Datatype;
use crate::raw::shape::Shape;
use crate::raw::staging::{self, Block};
use crate::raw::table::Ref;
use std::mem::MaybeUninit;
use std::ops::ControlFlow;

/// What a call does with a buffer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    /// Writes all of it, or a leading part whose length it reports.
    Write,
    /// May read it, and may leave any part of it unwritten.
    Update,
}

/// Where a message's origin is.
#[derive(Clone, Copy)]
pub enum Store {
    Direct(*mut u8),
    /// At this byte of the array.
    Array(Array, i64),
    Nowhere,
}

/// How the data is arranged in a copy.
enum Form {
    /// Without gaps, so that the copy follows the bytes sent and not the extent.
    Packed,
    /// As in the original, where MPI has to see the caller's own datatype.
    Mirrored,
    /// As items of this type, for a user's operation.
    Marked(Ref<Datatype>),
}

/// Small enough to move cheaply, large enough for a few numbers.
type Inline = MaybeUninit<[u64; 8]>;

enum Stage {
    None,
    Inline(Inline),
    Pooled(Block),
}

pub struct Message {
    store: Store,
    pub shape: Shape,
    pub access: Access,
    form: Form,
    stage: Stage,
    /// The shape of the copy, where it differs.
    staged_shape: Option<Box<Shape>>,
}

impl Message {
    /// # Safety
    /// The shape's reach from the store's origin must be valid for this access, for as long as
    /// the message is in use.
    #[inline]
    pub unsafe fn new(store: Store, shape: Shape, access: Access) -> Self {
        Self {
            store,
            shape,
            access,
            form: Form::Packed,
            stage: Stage::None,
            staged_shape: None,
        }
    }

    /// A message of at most one byte, that belongs to nobody.
    pub fn placeholder(shape: Shape, access: Access) -> Self {
        // MPICH refuses one address for sending and receiving.
        static mut NOWHERE: [u64; 3] = [0; 3];
        assert!(shape.reach.start == 0 && shape.reach.end <= 1);
        let origin = (&raw mut NOWHERE)
            .cast::<u64>()
            .wrapping_add(access as usize);
        // SAFETY: the origin has eight bytes behind it, whose value nothing depends on.
        unsafe { Self::new(Store::Direct(origin.cast()), shape, access) }
    }

    /// Room for a result of which nothing will be delivered.
    pub fn scratch(shape: Shape) -> Self {
        // SAFETY: a message without an original is always staged, and never copied.
        unsafe { Self::new(Store::Nowhere, shape, Access::Write) }
    }

    /// Makes MPI see the caller's own datatype, even if the data has to be copied.
    #[inline]
    pub fn mirror(&mut self) {
        if self.is_trusted() {
            self.form = Form::Mirrored;
        }
    }

    pub fn mark(&mut self, marked: &Ref<Datatype>) {
        self.form = Form::Marked(marked.clone());
    }

    #[inline]
    pub fn is_array(&self) -> bool {
        matches!(self.store, Store::Array(..))
    }

    #[inline]
    pub fn is_staged(&self) -> bool {
        !matches!(self.stage, Stage::None)
    }

    #[inline]
    fn is_trusted(&self) -> bool {
        self.shape.datatypes().iter().all(|it| it.is_trusted)
    }

    #[inline]
    fn is_guarded(&self) -> bool {
        self.access != Access::Read && staging::receives_are_guarded()
    }

    /// Whether MPI may use the original, if it holds still.
    #[inline]
    pub fn is_usable_in_place(&self) -> bool {
        !matches!(self.form, Form::Marked(_))
            && !matches!(self.store, Store::Nowhere)
            && self.is_trusted()
            && !self.is_guarded()
            && (self.access == Access::Read
                || matches!(self.form, Form::Mirrored)
                || self.shape.datatypes().iter().all(|it| it.takes_fragments()))
    }

    /// Whether the two share an origin, which MPICH refuses, or may share bytes.
    pub fn collides_with(&self, other: &Self) -> bool {
        let (own, others) = match (self.store, other.store) {
            (Store::Direct(own), Store::Direct(others)) => (own as i64, others as i64),
            (Store::Array(array, own), Store::Array(other, others)) => {
                let env = array.env;
                // SAFETY: both arrays are live.
                if !unsafe { jni!(env.IsSameObject(array.object, other.object)) } {
                    return false;
                }
                (own, others)
            }
            _ => return false,
        };
        let (a, b) = (&self.shape.reach, &other.shape.reach);
        own == others || own + a.start < others + b.end && others + b.start < own + a.end
    }

    /// Gives a message that outlived its call the reference to its array that is valid now.
    ///
    /// # Safety
    /// If the message is in an array, `object` must be that array.
    #[inline]
    pub unsafe fn rebind(&mut self, env: Env, object: Object) {
        if let Store::Array(array, _) = &mut self.store {
            (array.env, array.object) = (env, object.0);
        }
    }

    /// Makes the copy. The message must not move from here until MPI has finished with it.
    #[inline]
    pub fn stage(&mut self) -> Result<()> {
        let shape = match &self.form {
            Form::Packed => self.shape.packed()?,
            Form::Mirrored => None,
            Form::Marked(marked) => Some(self.shape.retyped(|_| Ok(marked.clone()))?),
        };
        let reach = &shape.as_ref().unwrap_or(&self.shape).reach;
        let bytes = (reach.end - reach.start) as usize;
        self.stage = match self.is_guarded() {
            false if bytes <= size_of::<Inline>() => Stage::Inline(Inline::uninit()),
            guarded => Stage::Pooled(Block::take(bytes, guarded)?),
        };
        self.staged_shape = shape.map(Box::new);
        let staged = self.staged();
        if self.access != Access::Write {
            // SAFETY: the copy has room for the data in its form.
            unsafe { self.copy(Direction::FromJava, staged, i64::MAX)? };
        }
        if let Some((items, size)) = self.marked_items() {
            marked::mark(items, size, items.len() / (size + 1));
        }
        Ok(())
    }

    /// The first byte of the copy.
    #[inline]
    pub(super) fn staged(&mut self) -> *mut u8 {
        match &mut self.stage {
            Stage::None => std::ptr::null_mut(),
            Stage::Inline(inline) => inline.as_mut_ptr().cast(),
            Stage::Pooled(block) => block.address(),
        }
    }

    /// A copy for a user's operation, and the size of an item without its mark.
    #[inline]
    fn marked_items(&mut self) -> Option<(&mut [u8], usize)> {
        let Form::Marked(marked) = &self.form else {
            return None;
        };
        let (size, len) = (marked.layout.size - 1, self.staged_shape.as_ref()?.bytes);
        // SAFETY: the copy is this long, and MPI is not using it now.
        let items = unsafe { std::slice::from_raw_parts_mut(self.staged(), len as usize) };
        Some((items, size as usize))
    }

    /// The memory for MPI: the copy if there is one, else the original, pinned if it is an array.
    #[inline]
    pub fn expose(&mut self) -> Result<(Data<'_>, Option<Pin>)> {
        let staged = self.staged();
        let shape = self.staged_shape.as_deref().unwrap_or(&self.shape);
        let (origin, pin) = match self.store {
            _ if self.is_staged() => (offset(staged, -shape.reach.start), None),
            Store::Nowhere => unreachable!("a message without an original is staged"),
            Store::Direct(origin) => (origin, None),
            Store::Array(array, at) => {
                let pin = array.pin(self.access != Access::Read)?;
                (offset(pin.start, at), Some(pin))
            }
        };
        // SAFETY: the origin is that of the copy, or of the checked original.
        Ok((unsafe { Data::new(origin, shape) }, pin))
    }

    /// Ends MPI's use: copies back the first `received` bytes, or none if the call failed.
    #[inline]
    pub fn deliver(&mut self, received: Option<i64>) -> Result<()> {
        if !self.is_staged() {
            return Ok(());
        }
        let delivered = match (received, &self.stage) {
            (None, Stage::Pooled(block)) => {
                block.clear_spill();
                Ok(())
            }
            (Some(bytes), _) if self.access != Access::Read => self.copy_back(bytes),
            _ => Ok(()),
        };
        self.stage = Stage::None;
        self.staged_shape = None;
        delivered
    }

    #[inline]
    fn copy_back(&mut self, bytes: i64) -> Result<()> {
        if let Some((items, size)) = self.marked_items() {
            let wanted = (bytes as usize)
                .div_ceil(size.max(1))
                .saturating_mul(size + 1);
            let wanted = wanted.min(items.len());
            if marked::any_spoiled(&items[..wanted], size) {
                let cause = "the user operation threw on another rank, so there is no result";
                return Err(failed(Class::OP, cause));
            }
            marked::unmark(&mut items[..wanted], size);
        }
        let staged = self.staged();
        // SAFETY: the copy holds the data in its form.
        unsafe { self.copy(Direction::ToJava, staged, bytes) }
    }

    /// Copies the first `limit` bytes of data between the original and `native`.
    ///
    /// # Safety
    /// `native` must have room for the data in this message's form.
    #[inline]
    pub(super) unsafe fn copy(
        &self,
        direction: Direction,
        native: *mut u8,
        limit: i64,
    ) -> Result<()> {
        let limit = limit.min(self.shape.bytes);
        // SAFETY: the runs lie within the checked reach, and the caller vouches for `native`.
        unsafe {
            match self.store {
                _ if limit <= 0 => {}
                Store::Array(array, origin) if self.shape.is_solid() => {
                    let at = origin + self.shape.reach.start;
                    array.copy(direction, at as usize, native, limit as usize);
                }
                _ => self.copy_runs(direction, native, limit)?,
            }
        }
        Ok(())
    }

    unsafe fn copy_runs(&self, direction: Direction, native: *mut u8, limit: i64) -> Result<()> {
        let (origin, _pin) = match self.store {
            Store::Nowhere => return Ok(()),
            Store::Direct(origin) => (origin, None),
            Store::Array(array, origin) if jvm().pins_are_copies => {
                self.pair_runs(native, limit, |runs, (native, step)| {
                    for index in 0..runs.times {
                        let at = (origin + runs.at + index * runs.stride) as usize;
                        let native = offset(native, index * step);
                        // SAFETY: as in `copy`.
                        unsafe { array.copy(direction, at, native, runs.len as usize) };
                    }
                });
                return Ok(());
            }
            // This pin is brief, and waits for nobody.
            Store::Array(array, at) => {
                let pin = array.pin(direction == Direction::ToJava)?;
                (offset(pin.start, at), Some(pin))
            }
        };
        self.pair_runs(native, limit, |runs, native| {
            let java = (offset(origin, runs.at), runs.stride);
            let (from, to) = match direction {
                Direction::FromJava => (java, native),
                Direction::ToJava => (native, java),
            };
            // SAFETY: as in `copy`.
            unsafe { copy::strided(from, to, runs.len, runs.times) };
        });
        Ok(())
    }

    /// Visits the runs of the first `limit` bytes, each with its place in the copy.
    fn pair_runs(&self, native: *mut u8, limit: i64, mut each: impl FnMut(Runs, copy::Strided)) {
        let mut done = 0;
        let mut visit = |runs: Runs, done: i64| match self.form {
            Form::Mirrored => {
                let place = offset(native, runs.at - self.shape.reach.start);
                each(runs, (place, runs.stride));
            }
            _ => each(runs, (offset(native, done), runs.len)),
        };
        let _ = self.shape.visit(&mut |runs| {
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
}

#[inline]
pub(super) fn offset(pointer: *mut u8, bytes: i64) -> *mut u8 {
    pointer.wrapping_offset(bytes as isize)
}
