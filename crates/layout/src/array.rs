//! The bytes of an array that a garbage collector may move.

use codes::{Element, Kept};
use errors::Result;
use std::ffi::c_void;

/// From here on `memcpy` beats the JVM, which copies element by element.
const LONG_COPY: usize = 4 << 10;

/// Which way bytes go between a Java buffer and native memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    FromJava,
    ToJava,
}

/// A reference to a Java object, valid during the current call.
pub type Object = *mut c_void;

/// What the JVM does for the current call.
///
/// # Safety
/// Every method that takes an `Object` needs a live one of the kind that it names.
#[allow(clippy::missing_safety_doc)]
pub trait Heap {
    /// Copies some elements of an array.
    unsafe fn copy(&self, array: Elements, direction: Direction, native: *mut u8);
    unsafe fn pin(&self, array: Object) -> Result<*mut u8>;
    unsafe fn unpin(&self, array: Object, start: *mut u8, written: bool);
    unsafe fn is_same(&self, first: Object, second: Object) -> bool;
    /// The address of the buffer that a direct one was sliced from, or its own.
    unsafe fn root_address(&self, buffer: Object) -> Result<*mut u8>;
    /// Has Java store these bits in the first element of the call's target, when it returns.
    fn return_element(&self, bits: u64);
    /// True under `-Xcheck:jni`, where releasing a pin overwrites the whole array.
    fn pins_are_copies(&self) -> bool;
}

/// The Java objects that a request needs after the call that made it. Java keeps them by the
/// request's slot. It stores the source last, so a slot without one is still being filled.
pub trait Keeper: Heap {
    /// A new reference to a kept object, or null.
    fn kept(&self, slot: u32, which: Kept) -> Object;
    /// # Safety
    /// The reference must come from `kept`, and not be used again.
    unsafe fn drop_reference(&self, object: Object);
    fn forget(&self, slot: u32, which: Kept);
    /// Replaces the slot's owner with a weak reference, if it has one yet.
    fn weaken_owner(&self, slot: u32) -> Option<Box<dyn Weak>>;
    /// Notes whether the program has asked for an error in this call to end the job.
    fn note_fatal(&self, fatal: bool);
    fn is_fatal(&self) -> bool;
}

/// A reference to a kept object, or null, until it is dropped.
pub struct KeptObject<'a> {
    keeper: &'a dyn Keeper,
    pub object: Object,
}

impl<'a> KeptObject<'a> {
    #[inline(always)]
    pub fn new(keeper: &'a dyn Keeper, slot: u32, which: Kept) -> Self {
        Self {
            keeper,
            object: keeper.kept(slot, which),
        }
    }
}

impl Drop for KeptObject<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the reference is ours.
        unsafe { self.keeper.drop_reference(self.object) }
    }
}

pub trait Weak {
    fn is_collected(&self) -> bool;
}

/// A range of an array's elements.
#[derive(Clone, Copy)]
pub struct Elements {
    pub array: Object,
    pub element: Element,
    pub first: usize,
    pub count: usize,
}

/// A live array, and the byte in it from which a message's bytes are counted.
#[derive(Clone, Copy)]
pub struct Array<'a> {
    pub heap: &'a dyn Heap,
    pub object: Object,
    pub element: Element,
    pub origin: usize,
    /// The bits of the element at the origin, if the array is an argument of the current call.
    /// Java reads and writes one element far more cheaply than JNI does.
    pub first: Option<u64>,
    /// Whether the array may stay pinned while the call waits for another rank.
    pub may_pin: bool,
}

/// Holds an array still. No JNI call may be made while one exists, except to pin another.
pub struct Pin<'a> {
    heap: &'a dyn Heap,
    object: Object,
    start: *mut u8,
    written: bool,
    pub origin: *mut u8,
}

impl<'a> Array<'a> {
    #[inline]
    pub fn pin(&self, written: bool) -> Result<Pin<'a>> {
        // SAFETY: the array is live, and the pin releases it.
        let start = unsafe { self.heap.pin(self.object)? };
        Ok(Pin {
            heap: self.heap,
            object: self.object,
            start,
            written,
            origin: start.wrapping_add(self.origin),
        })
    }

    /// Copies `len` bytes that lie `at` bytes from the origin, leaving all others as they are.
    ///
    /// # Safety
    /// The bytes must lie within the array, and `native` must be valid for `len` bytes.
    #[inline(always)]
    pub unsafe fn copy(self, direction: Direction, at: i64, native: *mut u8, len: usize) {
        let (shift, width) = (self.element.shift(), self.element.width());
        // SAFETY: each way covers just the bytes that the caller vouches for.
        unsafe {
            if let Some(bits) = self.first.filter(|_| at == 0 && len == width) {
                return match direction {
                    Direction::FromJava => write_bits(native, width, bits),
                    Direction::ToJava => self.heap.return_element(read_bits(native, width)),
                };
            }
            if len >= LONG_COPY
                && self.may_pin
                && errors::out_of_line(move || copy_pinned(self, direction, at, native, len))
            {
                return;
            }
            let at = self.origin.wrapping_add_signed(at as isize);
            if (at | len | native as usize) & (width - 1) == 0 {
                let elements = self.elements(at >> shift, len >> shift);
                self.heap.copy(elements, direction, native);
            } else {
                copy_unaligned(
                    self.heap,
                    self.elements(0, 0),
                    direction,
                    at..at + len,
                    native,
                );
            }
        }
    }

    #[inline(always)]
    fn elements(self, first: usize, count: usize) -> Elements {
        let (array, element) = (self.object, self.element);
        Elements {
            array,
            element,
            first,
            count,
        }
    }
}

#[inline(always)]
unsafe fn write_bits(at: *mut u8, width: usize, bits: u64) {
    // SAFETY: the caller passes room for `width` bytes.
    unsafe {
        match width {
            8 => at.cast::<u64>().write_unaligned(bits),
            4 => at.cast::<u32>().write_unaligned(bits as u32),
            2 => at.cast::<u16>().write_unaligned(bits as u16),
            _ => at.write(bits as u8),
        }
    }
}

/// The bits of one element.
///
/// # Safety
/// `at` must be valid for `width` bytes.
#[inline(always)]
pub unsafe fn read_bits(at: *mut u8, width: usize) -> u64 {
    // SAFETY: the caller passes `width` bytes.
    unsafe {
        match width {
            8 => at.cast::<u64>().read_unaligned(),
            4 => at.cast::<u32>().read_unaligned().into(),
            2 => at.cast::<u16>().read_unaligned().into(),
            _ => at.read().into(),
        }
    }
}

/// Tells whether it has copied.
unsafe fn copy_pinned(
    array: Array,
    direction: Direction,
    at: i64,
    native: *mut u8,
    len: usize,
) -> bool {
    let pin = (!array.heap.pins_are_copies()).then(|| array.pin(direction == Direction::ToJava));
    let Some(Ok(pin)) = pin else {
        return false;
    };
    let java = crate::offset(pin.origin, at);
    let (from, to) = if direction == Direction::FromJava {
        (java, native)
    } else {
        (native, java)
    };
    // SAFETY: the caller vouches for both ranges, of which only one is in the Java heap.
    unsafe { to.copy_from_nonoverlapping(from, len) };
    true
}

/// Copies bytes of an array by way of whole, aligned elements on the stack.
#[cold]
#[inline(never)]
unsafe fn copy_unaligned(
    heap: &dyn Heap,
    array: Elements,
    direction: Direction,
    bytes: std::ops::Range<usize>,
    native: *mut u8,
) {
    let (mut words, width) = ([0_u64; 256], array.element.width());
    let (room, scratch) = (size_of_val(&words), words.as_mut_ptr().cast::<u8>());
    let mut done = 0;
    while done < bytes.len() {
        let (first, skip) = ((bytes.start + done) / width, (bytes.start + done) % width);
        let part = (bytes.len() - done).min(room - skip);
        let count = (skip + part).div_ceil(width);
        let elements = Elements {
            first,
            count,
            ..array
        };
        // SAFETY: these elements hold bytes that the caller vouches for, and fit the scratch.
        unsafe {
            heap.copy(elements, Direction::FromJava, scratch);
            if direction == Direction::FromJava {
                native.add(done).copy_from(scratch.add(skip), part);
            } else {
                native.add(done).copy_to(scratch.add(skip), part);
                heap.copy(elements, direction, scratch);
            }
        }
        done += part;
    }
}

impl Drop for Pin<'_> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: this releases the pin that `Array::pin` took.
        unsafe { self.heap.unpin(self.object, self.start, self.written) }
    }
}
