//! Data in one piece, which MPI can use as it is or which is short enough to copy without a thought.
//! It is a few flat words, since the compiler makes slow code of a `Message`'s nested choices.

use super::blocking::StackRoom;
use super::message::nowhere;
use codes::limits::ALWAYS_COPIED;
use codes::traits;
use errors::{Result, seldom};
use layout::array::{Direction, read_bits};
use layout::buffer::{Access, Buffer, Place};

// An element is the leading bytes of the word that holds its bits.
const _: () = assert!(cfg!(target_endian = "little"));

/// The first bytes of a buffer.
#[derive(Clone, Copy)]
pub(crate) struct Solid<'a> {
    /// Where the data is, unless it is in `array`.
    pub address: *mut u8,
    pub array: Option<&'a Buffer<'a>>,
    pub bytes: i64,
    /// Whether a copy has to start from what the array holds.
    is_read: bool,
    /// As in a `Message`.
    pub buffer_bytes: i64,
}

impl<'a> Solid<'a> {
    /// For a side that is left out.
    pub const NONE: Self = Self::at(std::ptr::null_mut());

    /// Nothing if the buffer is unfit or too short, or if an array's data would be worth a pin.
    #[inline(always)]
    pub fn of(buffer: &'a Buffer<'a>, bytes: i64, access: Access) -> Option<Self> {
        if seldom(bytes == 0) {
            return Some(Self::at(nowhere(access)));
        }
        let buffer_bytes = buffer.bytes();
        if seldom(!buffer.allows(access)) || seldom(bytes > buffer_bytes) {
            return None;
        }
        let (address, array) = match buffer.is_direct() {
            true => (buffer.address(), None),
            false if seldom(bytes > ALWAYS_COPIED) => return None,
            false => (std::ptr::null_mut(), Some(buffer)),
        };
        Some(Self {
            address,
            array,
            bytes,
            is_read: access != Access::Write,
            buffer_bytes,
        })
    }

    /// Memory that is not the program's.
    #[inline(always)]
    pub const fn at(address: *mut u8) -> Self {
        Self {
            address,
            array: None,
            bytes: 0,
            is_read: false,
            buffer_bytes: 0,
        }
    }

    /// Whether MPI would get the same memory for both. Arrays are copied, so theirs never is.
    #[inline(always)]
    pub fn collides_with(self, other: Self) -> bool {
        let (own, others) = (self.address as i64, other.address as i64);
        own != 0 && own < others + other.bytes && others < own + self.bytes
    }

    /// The address for MPI: the data's own, or else `room`, which gets a copy of it.
    ///
    /// # Safety
    /// If the data is in an array, `room` must be valid for the words that hold its bytes.
    #[inline(always)]
    pub unsafe fn expose(self, room: *mut u64) -> *mut u8 {
        let Some(array) = self.array else {
            return self.address;
        };
        // SAFETY: the array has these bytes, and the caller vouches for the room.
        unsafe {
            match array.first {
                _ if !self.is_read => {}
                Some(bits) if is_one_element(array, self.bytes) => room.write(bits),
                _ => copy(array, Direction::FromJava, room.cast(), self.bytes),
            }
        }
        room.cast()
    }
}

#[inline(always)]
fn is_one_element(array: &Buffer, bytes: i64) -> bool {
    bytes == 1 << array.shift() && array.traits & traits::SEGMENT == 0
}

/// # Safety
/// The array and `native` must both have this many bytes.
#[inline(never)]
unsafe fn copy(array: &Buffer, direction: Direction, native: *mut u8, bytes: i64) {
    if let Place::Array(array) = array.place() {
        // SAFETY: passed on from the caller.
        unsafe { array.copy(direction, 0, native, bytes as usize) };
    }
}

/// As `blocking::run`.
#[inline(always)]
pub(crate) fn run<T>(
    [send, recv]: [Solid; 2],
    call: impl FnOnce([*mut u8; 2]) -> Result<(T, i64)>,
) -> Result<T> {
    let (mut sent, mut received) = (StackRoom::uninit(), StackRoom::uninit());
    // SAFETY: a room holds the most that an array's data can be, and MPI has finished with it when
    // `call` returns.
    unsafe {
        let out = send.expose(sent.as_mut_ptr().cast());
        let into = recv.expose(received.as_mut_ptr().cast());
        let (result, written) = call([out, into])?;
        if let (Some(array), bytes @ 1..) = (recv.array, written.min(recv.bytes)) {
            copy_back(array, into, bytes);
        }
        Ok(result)
    }
}

/// # Safety
/// As for `copy`.
#[inline(always)]
unsafe fn copy_back(array: &Buffer, native: *mut u8, bytes: i64) {
    // SAFETY: passed on from the caller.
    unsafe {
        match is_one_element(array, bytes) {
            true => array.heap.return_element(read_bits(native, bytes as usize)),
            false => copy(array, Direction::ToJava, native, bytes),
        }
    }
}
