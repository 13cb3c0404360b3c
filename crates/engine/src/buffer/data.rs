//! The memory that MPI is given for a message.

use super::blocks::Arrays;
use super::shape::Shape;
use crate::datatype::Datatype;
use abi::constants::{CARTWHEEL_BYTE, CARTWHEEL_IN_PLACE};
use abi::ffi;
use errors::{Result, out_of_line};
use handles::Ref;
use std::ffi::c_void;
use std::ptr::{null, null_mut};

/// Memory that MPI may use, and the arguments that describe it.
#[derive(Clone, Copy)]
pub struct Data<'a> {
    pub(crate) address: *mut c_void,
    /// If the shape is wide, -1 until `narrow`, so that MPI would refuse it.
    pub(crate) count: i32,
    pub(crate) datatype: ffi::MPI_Datatype,
    pub(crate) displacements: *const i32,
    pub(crate) shape: Option<Shape<'a>>,
}

impl<'a> Data<'a> {
    /// # Safety
    /// The shape's reach from `origin` must stay valid, for writing too if MPI is to write, until
    /// MPI has finished with it. For a nonblocking collective, so must the shape's lists.
    #[inline(always)]
    pub(crate) unsafe fn new(origin: *mut u8, shape: Shape<'a>) -> Self {
        Self {
            address: origin.cast(),
            count: if shape.is_wide {
                -1
            } else {
                shape.count as i32
            },
            datatype: shape.datatype.raw,
            displacements: shape
                .blocks
                .map_or(null(), |it| it.int_displacements.as_ptr()),
            shape: Some(shape),
        }
    }

    /// For an argument that MPI ignores on this rank.
    #[inline(always)]
    pub(crate) fn none() -> Self {
        Self {
            address: null_mut(),
            count: 0,
            datatype: CARTWHEEL_BYTE,
            displacements: null(),
            shape: None,
        }
    }

    #[inline(always)]
    pub(crate) fn is_none(&self) -> bool {
        self.shape.is_none()
    }

    #[inline(always)]
    pub(crate) fn is_wide(&self) -> bool {
        self.count < 0
    }

    /// Makes a wide block one item of a new datatype. Keep the result until MPI has been given it.
    #[inline(always)]
    pub(crate) fn narrow(&mut self) -> Result<Option<Ref<Datatype>>> {
        let Some(shape) = self
            .shape
            .filter(|it| self.is_wide() && it.blocks.is_none())
        else {
            return Ok(None);
        };
        let (item, count) = (shape.datatype, shape.count);
        let block = out_of_line(move || item.contiguous(count)?.adopted())?;
        (self.count, self.datatype) = (1, block.raw);
        Ok(Some(block))
    }

    /// `count` items, from the one with index `first`. Only MPI's arguments change, not the shape.
    pub(crate) fn piece(mut self, first: i64, count: i32) -> Self {
        if let Some(shape) = self.shape {
            let bytes = first * shape.datatype.layout.extent;
            (self.address, self.count) = (self.address.wrapping_offset(bytes as isize), count);
        }
        self
    }

    /// The counts and the displacements of a v or w collective, for a call that takes large ones.
    pub(crate) fn long_lists(&self) -> (*const i64, *const i64) {
        (
            self.list(|it| &it.counts),
            self.list(|it| &it.displacements),
        )
    }

    /// `MPI_IN_PLACE`, if this is `none` and the call is in place.
    #[inline(always)]
    pub(crate) fn or_in_place(mut self, in_place: bool) -> Self {
        if in_place && self.is_none() {
            self.address = CARTWHEEL_IN_PLACE;
        }
        self
    }

    #[inline(always)]
    pub(crate) fn bytes(&self) -> i64 {
        self.shape.map_or(0, |it| it.bytes)
    }

    #[inline(always)]
    pub(crate) fn counts(&self) -> *const i32 {
        self.list(|it| &it.int_counts)
    }

    #[inline(always)]
    pub(crate) fn types(&self) -> *const ffi::MPI_Datatype {
        self.list(|it| &it.raw_types)
    }

    #[inline(always)]
    pub(crate) fn offsets(&self) -> *const ffi::MPI_Aint {
        self.list(|it| &it.offsets).cast()
    }

    /// One of the arrays of a v or w collective, or null on a rank where MPI ignores them.
    #[inline(always)]
    fn list<T>(&self, pick: impl Fn(&Arrays) -> &Vec<T>) -> *const T {
        let blocks = self.shape.and_then(|it| it.blocks);
        blocks.map_or(null(), |it| pick(it).as_ptr())
    }
}
