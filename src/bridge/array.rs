//! The bytes of a primitive Java array.

use super::env::{Env, found, jni};
use crate::error::Result;
use crate::plan::element::Element;
use jni::sys::{JNI_ABORT, jobject};
use std::ptr::null_mut;

/// Which way bytes go between a Java buffer and native memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    FromJava,
    ToJava,
}

/// A live array of this element type.
#[derive(Clone, Copy)]
pub struct Array {
    pub(super) env: Env,
    pub(super) object: jobject,
    pub(super) element: Element,
}

/// Holds an array still. No JNI call may be made while one exists, except to pin another.
pub struct Pin {
    array: Array,
    pub start: *mut u8,
    written: bool,
}

impl Array {
    #[inline]
    pub fn pin(self, written: bool) -> Result<Pin> {
        let env = self.env;
        // SAFETY: the array is live, and the pin releases it.
        let start = found(unsafe { jni!(env.GetPrimitiveArrayCritical(self.object, null_mut())) })?;
        Ok(Pin {
            array: self,
            start: start.cast(),
            written,
        })
    }

    /// Copies `len` bytes at byte `at` of the array, leaving all its other bytes as they are.
    ///
    /// # Safety
    /// The bytes must lie within the array, and `native` must be valid for `len` bytes.
    #[inline(always)]
    pub unsafe fn copy(self, direction: Direction, at: usize, native: *mut u8, len: usize) {
        let (shift, mask) = (self.element.shift(), self.element.width() - 1);
        // SAFETY: the three parts cover just the bytes that the caller vouches for.
        unsafe {
            if (at | len | native as usize) & mask == 0 {
                self.copy_elements(direction, at >> shift, len >> shift, native);
            } else {
                self.copy_unaligned(direction, at, native, len);
            }
        }
    }

    /// Goes through whole, aligned elements on the stack.
    #[cold]
    unsafe fn copy_unaligned(self, direction: Direction, at: usize, native: *mut u8, len: usize) {
        let (mut words, width) = ([0_u64; 256], self.element.width());
        let (room, scratch) = (size_of_val(&words), words.as_mut_ptr().cast::<u8>());
        let mut done = 0;
        while done < len {
            let (first, skip) = ((at + done) / width, (at + done) % width);
            let part = (len - done).min(room - skip);
            let count = (skip + part).div_ceil(width);
            // SAFETY: these elements hold bytes that the caller vouches for, and fit the scratch.
            unsafe {
                self.copy_elements(Direction::FromJava, first, count, scratch);
                if direction == Direction::FromJava {
                    native.add(done).copy_from(scratch.add(skip), part);
                } else {
                    native.add(done).copy_to(scratch.add(skip), part);
                    self.copy_elements(direction, first, count, scratch);
                }
            }
            done += part;
        }
    }

    #[inline(always)]
    unsafe fn copy_elements(self, direction: Direction, first: usize, count: usize, at: *mut u8) {
        let (env, array, first, count) = (self.env, self.object, first as i32, count as i32);
        macro_rules! copy {
            ($get:ident, $set:ident) => {
                match direction {
                    Direction::FromJava => jni!(env.$get(array, first, count, at.cast())),
                    Direction::ToJava => jni!(env.$set(array, first, count, at.cast())),
                }
            };
        }
        // SAFETY: the function fits the array's type, and the caller vouches for both ranges.
        unsafe {
            match self.element {
                Element::Byte => copy!(GetByteArrayRegion, SetByteArrayRegion),
                Element::Boolean => copy!(GetBooleanArrayRegion, SetBooleanArrayRegion),
                Element::Char => copy!(GetCharArrayRegion, SetCharArrayRegion),
                Element::Short => copy!(GetShortArrayRegion, SetShortArrayRegion),
                Element::Int => copy!(GetIntArrayRegion, SetIntArrayRegion),
                Element::Float => copy!(GetFloatArrayRegion, SetFloatArrayRegion),
                Element::Long => copy!(GetLongArrayRegion, SetLongArrayRegion),
                Element::Double => copy!(GetDoubleArrayRegion, SetDoubleArrayRegion),
            }
        }
    }
}

impl Drop for Pin {
    #[inline]
    fn drop(&mut self) {
        let Array { env, object, .. } = self.array;
        let mode = if self.written { 0 } else { JNI_ABORT };
        // SAFETY: this releases the pin that `Array::pin` took.
        unsafe { jni!(env.ReleasePrimitiveArrayCritical(object, self.start.cast(), mode)) }
    }
}

/// Two real pins of one array have the same address.
pub fn pins_are_copies(env: Env) -> Result<bool> {
    // SAFETY: the new array is checked before use.
    let object = found(unsafe { jni!(env.NewByteArray(8)) })?;
    let array = Array {
        env,
        object,
        element: Element::Byte,
    };
    let (first, second) = (array.pin(false)?, array.pin(false)?);
    Ok(first.start != second.start)
}
