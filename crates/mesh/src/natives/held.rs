//! The memory of a Java array or buffer, for as long as a kernel runs.

use codes::Element;
use errors::{Result, filled};
use layout::array::Pin;
use layout::buffer::{Access, Buffer};
use layout::order::reverse_each;
use std::marker::PhantomData;
use std::ptr::{slice_from_raw_parts_mut, with_exposed_provenance_mut};

/// The bytes of a buffer, which stay where they are for as long as this lives.
pub struct Held<'a> {
    pub memory: *mut [u8],
    _pin: Option<Pin<'a>>,
    _copy: Option<NativeCopy>,
}

/// Stands in for a view in the other byte order, and writes a target back when it is dropped.
struct NativeCopy {
    words: Vec<u64>,
    original: *mut [u8],
    width: usize,
    is_written: bool,
}

impl NativeCopy {
    /// # Safety
    /// The original must outlive the copy, and be writable if it is to be written.
    #[cold]
    unsafe fn new(original: *mut [u8], width: usize, is_written: bool) -> Result<Self> {
        let words = filled(0, original.len().div_ceil(size_of::<u64>()))?;
        let mut copy = Self {
            words,
            original,
            width,
            is_written,
        };
        // SAFETY: passed on from the caller.
        copy.bytes().copy_from_slice(unsafe { &*original });
        reverse_each(copy.bytes(), width);
        Ok(copy)
    }

    fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: the words have at least this many bytes.
        unsafe {
            std::slice::from_raw_parts_mut(self.words.as_mut_ptr().cast(), self.original.len())
        }
    }
}

impl Drop for NativeCopy {
    fn drop(&mut self) {
        if self.is_written {
            let (original, width) = (self.original, self.width);
            reverse_each(self.bytes(), width);
            // SAFETY: as the caller of `new` has promised.
            unsafe { (*original).copy_from_slice(self.bytes()) };
        }
    }
}

impl<'b> Held<'b> {
    /// An empty buffer may be anything, null included.
    #[inline]
    pub fn new(buffer: &Buffer<'b>, access: Access) -> Result<Self> {
        let (start, pin) = match buffer.bytes() {
            0 => (std::ptr::dangling_mut(), None),
            _ => buffer
                .check(access)
                .and_then(|()| buffer.place().hold(access != Access::Read))?,
        };
        let (mut memory, mut copy) = (
            slice_from_raw_parts_mut(start, buffer.bytes() as usize),
            None,
        );
        if buffer.is_swapped() {
            let width = buffer.element().width();
            // SAFETY: a view is direct, has been checked, and is kept alive for the call.
            let made = unsafe { NativeCopy::new(memory, width, access != Access::Read)? };
            memory = copy.insert(made).bytes();
        }
        Ok(Self {
            memory,
            _pin: pin,
            _copy: copy,
        })
    }

    /// Native memory that the caller keeps alive.
    #[inline]
    pub fn at(address: i64, bytes: usize) -> Self {
        Self {
            memory: slice_from_raw_parts_mut(with_exposed_provenance_mut(address as usize), bytes),
            _pin: None,
            _copy: None,
        }
    }
}

/// A type for which any bits are a value, and of which Java has arrays.
pub trait Item {
    const ELEMENT: Element;
}

impl Item for i32 {
    const ELEMENT: Element = Element::Int;
}

impl Item for i64 {
    const ELEMENT: Element = Element::Long;
}

impl Item for f64 {
    const ELEMENT: Element = Element::Double;
}

/// The elements of an array of a known type. A null has none.
pub struct HeldArray<'a, T>(Held<'a>, PhantomData<T>);

impl<'a, T: Item> HeldArray<'a, T> {
    #[inline]
    pub fn new(array: &Buffer<'a>, access: Access) -> Result<Self> {
        assert!(array.bytes() == 0 || (array.element() == T::ELEMENT && !array.is_direct()));
        Ok(Self(Held::new(array, access)?, PhantomData))
    }

    #[inline]
    fn items(&self) -> *mut [T] {
        match self.0.memory.len() / size_of::<T>() {
            0 => slice_from_raw_parts_mut(std::ptr::dangling_mut(), 0),
            count => slice_from_raw_parts_mut(self.0.memory.cast(), count),
        }
    }

    #[inline]
    pub fn as_slice(&self) -> &[T] {
        // SAFETY: these are the aligned elements of an array of `T`, which is pinned.
        unsafe { &*self.items() }
    }

    /// # Safety
    /// The array must have been held for writing, and nothing else may be using it.
    #[inline]
    pub unsafe fn as_mut_slice(&mut self) -> &mut [T] {
        // SAFETY: as in `as_slice`, and the caller's promise.
        unsafe { &mut *self.items() }
    }
}
