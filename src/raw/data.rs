//! The memory that MPI is given for a message.

use super::basic::Basic;
use super::constants::CARTWHEEL_IN_PLACE;
use super::datatype::Datatype;
use super::shape::{Shape, Varied};
use mpi::ffi;
use std::ffi::c_void;
use std::ptr::{null, null_mut};

/// Memory that MPI may use, and how.
#[derive(Clone, Copy)]
pub struct Data<'a> {
    pub(super) address: *mut c_void,
    count: i32,
    datatype: Option<&'a Datatype>,
    shape: Option<&'a Shape>,
}

impl<'a> Data<'a> {
    /// # Safety
    /// The shape's reach from `origin` must stay valid, for writing too if MPI is to write, until
    /// MPI has finished with it. For a nonblocking collective, so must the shape.
    #[inline(always)]
    pub unsafe fn new(origin: *mut u8, shape: &'a Shape) -> Self {
        Self {
            address: origin.cast(),
            count: shape.even_count().unwrap_or(0),
            datatype: shape.datatypes().first().map(|it| &**it),
            shape: Some(shape),
        }
    }

    /// # Safety
    /// As for `new`, with `count` items of a committed type.
    #[inline(always)]
    pub unsafe fn plain(origin: *mut u8, count: i32, datatype: &'a Datatype) -> Self {
        Self {
            address: origin.cast(),
            count,
            datatype: Some(datatype),
            shape: None,
        }
    }

    /// For an argument that MPI ignores on this rank.
    #[inline(always)]
    pub fn none() -> Self {
        Self {
            address: null_mut(),
            count: 0,
            datatype: None,
            shape: None,
        }
    }

    #[inline(always)]
    pub(super) fn is_none(&self) -> bool {
        self.datatype.is_none() && self.shape.is_none()
    }

    /// `MPI_IN_PLACE`, if this is `none` and the call is in place.
    #[inline(always)]
    pub(super) fn or_in_place(mut self, in_place: bool) -> Self {
        if in_place && self.is_none() {
            self.address = CARTWHEEL_IN_PLACE;
        }
        self
    }

    #[inline(always)]
    pub fn shape(&self) -> Option<&'a Shape> {
        self.shape
    }

    #[inline(always)]
    pub(super) fn count(&self) -> i32 {
        self.count
    }

    /// The bytes in `count` items.
    pub(super) fn bytes(&self) -> i64 {
        self.datatype.map_or(0, |it| it.layout.size) * i64::from(self.count)
    }

    /// The first byte of `count` items, if they have no gaps.
    pub(super) fn only_run(&self) -> Option<*mut u8> {
        let layout = &self.datatype?.layout;
        let start = self
            .address
            .cast::<u8>()
            .wrapping_offset(layout.reach.start as isize);
        layout.is_solid(self.count.into()).then_some(start)
    }

    #[inline(always)]
    pub(super) fn datatype(&self) -> ffi::MPI_Datatype {
        self.datatype.map_or_else(|| Basic::Byte.raw(), |it| it.raw)
    }

    /// One of the arrays of a v or w collective, or null on a rank where MPI ignores them.
    pub(super) fn array<T>(&self, pick: impl Fn(&Varied) -> &Vec<T>) -> *const T {
        let arrays = self.shape.and_then(Shape::arrays);
        arrays.map_or(null(), |it| pick(it).as_ptr())
    }
}
