//! A buffer argument, and what can be checked about it without a datatype.

use crate::array::{Array, Heap, Object, Pin};
use codes::{Element, Flaw, Kept, traits};
use errors::{Class, Error, Result, ensure, refused};
use std::fmt;

/// What a call does with a buffer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    /// Writes all of it, or a leading part whose length it reports.
    Write,
    /// May read it, and may leave any part of it unwritten.
    Update,
}

impl Access {
    /// The traits that rule a buffer out.
    #[inline(always)]
    fn unwanted(self) -> i32 {
        match self {
            Self::Read => -1 << traits::FLAW_SHIFT,
            _ => -1 << traits::FLAW_SHIFT | traits::READ_ONLY,
        }
    }
}

/// Whatever Java passed as a buffer. It need only be usable if data is to move through it.
#[derive(Clone, Copy)]
pub struct Buffer<'a> {
    pub heap: &'a dyn Heap,
    /// The direct buffer or native segment, or the array that holds the data.
    pub object: Object,
    pub traits: i32,
    /// Where index 0 is: an address, or how many elements into the array, or for a segment bytes.
    pub start: usize,
    /// In elements, like `offset`.
    pub capacity: i64,
    /// The index at which the caller's data begins.
    pub offset: i64,
    /// The bits of an array's element at `offset`; see `Array::first`.
    pub first: Option<u64>,
    /// The place in which Java keeps the object while a request needs it.
    pub kept: Kept,
    pub name: &'static str,
}

/// Where a checked buffer's data begins.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    Direct(*mut u8),
    Array(Array<'a>),
}

impl<'a> Place<'a> {
    /// The address, which is valid until the pin is dropped.
    #[inline]
    pub fn hold(&self, written: bool) -> Result<(*mut u8, Option<Pin<'a>>)> {
        match self {
            Self::Direct(origin) => Ok((*origin, None)),
            Self::Array(array) => array.pin(written).map(|pin| (pin.origin, Some(pin))),
        }
    }
}

impl<'a> Buffer<'a> {
    #[inline(always)]
    pub fn starting_at(self, offset: i32, first: u64, kept: Kept) -> Self {
        Self {
            offset: offset.into(),
            first: (!self.is_segment()).then_some(first),
            kept,
            ..self
        }
    }

    #[inline(always)]
    pub fn element(&self) -> Element {
        Element::from_code(self.traits & traits::ELEMENT)
    }

    /// That of its element.
    #[inline(always)]
    pub fn shift(&self) -> i32 {
        (self.traits & traits::ELEMENT) / 2
    }

    /// The bytes from the offset to the capacity.
    #[inline(always)]
    pub fn bytes(&self) -> i64 {
        (self.capacity - self.offset) << self.shift()
    }

    #[inline(always)]
    pub fn is_direct(&self) -> bool {
        self.traits & traits::DIRECT != 0
    }

    #[inline(always)]
    pub fn is_segment(&self) -> bool {
        self.traits & traits::SEGMENT != 0
    }

    /// Whether this is a typed view in the other byte order.
    #[inline(always)]
    pub fn is_swapped(&self) -> bool {
        self.has_other_order() && self.element() != Element::Byte
    }

    #[inline(always)]
    pub fn order(&self) -> crate::order::Order {
        use crate::order::Order::*;
        match (self.has_other_order(), self.element()) {
            (false, _) => Native,
            (true, Element::Byte) => SwappedBytes,
            (true, _) => SwappedView,
        }
    }

    /// As `is_swapped`, or a `ByteBuffer` in that order, whose bytes need not be values at all.
    #[inline(always)]
    pub fn has_other_order(&self) -> bool {
        self.traits & traits::SWAPPED != 0
    }

    /// Refuses what is no buffer, cannot be written though it has to be, or lacks the offset.
    #[inline(always)]
    pub fn check(&self, access: Access) -> Result<()> {
        match self.allows(access) {
            true => Ok(()),
            false => Err(self.label().unusable(self.traits & access.unwanted())),
        }
    }

    /// Whether `check` would pass.
    #[inline(always)]
    pub fn allows(&self, access: Access) -> bool {
        self.traits & access.unwanted() == 0 && self.offset as u64 <= self.capacity as u64
    }

    /// As `check`, for a table whose rows hold numbers. Tells their type.
    #[inline]
    pub fn row_element(&self, access: Access) -> Result<Element> {
        self.check(access)?;
        let (name, label) = (self.name, self.label());
        ensure!(
            self.element() != Element::Boolean,
            TYPE,
            "{name} is a {label}, but rows hold numbers"
        );
        Ok(self.element())
    }

    /// Where the data of a direct buffer begins.
    #[inline(always)]
    pub fn address(&self) -> *mut u8 {
        (self.start + ((self.offset as usize) << self.shift())) as *mut u8
    }

    /// Valid once `check` has passed.
    #[inline(always)]
    pub fn place(&self) -> Place<'a> {
        let (element, offset) = (self.element(), self.offset as usize);
        if self.is_direct() {
            return Place::Direct(self.address());
        }
        Place::Array(Array {
            heap: self.heap,
            object: self.object,
            element: match self.is_segment() {
                true => Element::from_code(self.traits >> traits::STORED_SHIFT & traits::ELEMENT),
                false => element,
            },
            origin: match self.is_segment() {
                true => self.start + (offset << element.shift()),
                false => (self.start + offset) << element.shift(),
            },
            first: self.first,
            may_pin: self.traits & traits::MAY_PIN != 0,
        })
    }

    /// How many bytes before the offset belong to the same array, or to the buffer that this one
    /// was sliced from. A segment's bounds are strict.
    pub fn bytes_before(&self) -> Result<i64> {
        Ok(match self.place() {
            _ if self.is_segment() => self.offset,
            Place::Array(array) => array.origin as i64,
            Place::Direct(at) => {
                // SAFETY: the object is a live direct buffer.
                let root = unsafe { self.heap.root_address(self.object)? };
                (at as i64 - root as i64).max(0)
            }
        })
    }

    #[inline(always)]
    pub fn label(&self) -> Label {
        let (name, traits, capacity, offset) = (self.name, self.traits, self.capacity, self.offset);
        Label {
            name,
            traits,
            capacity,
            offset,
        }
    }
}

/// What an error message says of a buffer. Being a copy, it lets the buffer stay in registers.
#[derive(Clone, Copy)]
pub struct Label {
    pub name: &'static str,
    traits: i32,
    capacity: i64,
    offset: i64,
}

impl Label {
    #[cold]
    #[inline(never)]
    fn unusable(self, offending_traits: i32) -> Error {
        let cause = match Flaw::from_code(offending_traits >> traits::FLAW_SHIFT) {
            Flaw::Null => "is null",
            Flaw::Nested => {
                "is an array of arrays or of objects; use a flat array of a primitive type"
            }
            Flaw::Unrelated => {
                "is neither an array of a primitive type, a java.nio buffer nor a MemorySegment"
            }
            Flaw::Inaccessible => {
                "is a heap buffer whose array is not accessible, such as a read-only one or a \
                 view; use a direct buffer or an array"
            }
            Flaw::Closed => "lies in a memory segment that is closed or belongs to another thread",
            Flaw::None if offending_traits != 0 => "is read-only, but the call writes to it",
            Flaw::None => &format!(
                "has {} elements, so no offset {}",
                self.capacity, self.offset
            ),
        };
        refused(Class::BUFFER, format_args!("{} {cause}", self.name))
    }
}

impl fmt::Display for Label {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (element, capacity) = (
            Element::from_code(self.traits & traits::ELEMENT),
            self.capacity,
        );
        let is_segment = self.traits & traits::SEGMENT != 0;
        match self.traits & (traits::DIRECT | traits::HEAP) {
            0 => write!(out, "{}[{capacity}]", element.java_name())?,
            traits::DIRECT if is_segment => {
                write!(out, "native segment of {capacity} {}s", element.java_name())?
            }
            _ if is_segment => write!(out, "heap segment of {capacity} {}s", element.java_name())?,
            traits::DIRECT => write!(out, "direct {element:?}Buffer of {capacity}")?,
            _ => write!(out, "heap {element:?}Buffer of {capacity}")?,
        }
        match self.offset {
            0 => Ok(()),
            offset => write!(out, " from offset {offset}"),
        }
    }
}

impl fmt::Display for Buffer<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.label().fmt(out)
    }
}
