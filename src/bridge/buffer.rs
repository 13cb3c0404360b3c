//! A buffer argument, and the checks that make a message of it.

use super::array::Array;
use super::convert::FromJava;
use super::env::{Env, jni, jvm};
use super::message::Store;
use super::prelude::*;
use super::quick::{Quick, Scratch};
use super::registry::JavaType;
use crate::plan::element::Element;
use crate::raw::basic::Basic;
use crate::raw::staging;
use jni::sys::jobject;
use std::fmt;

// The traits that `mpi.internal.Buffers` reports, above the element type in the low three bits.
const DIRECT: i32 = 1 << 3;
const HEAP: i32 = 1 << 4;
const READ_ONLY: i32 = 1 << 5;
const SWAPPED: i32 = 1 << 6;
const FLAW_SHIFT: i32 = 8;

/// Why an object is no buffer, by the number in its traits.
const FLAWS: [&str; 5] = [
    "is null",
    "is an array of arrays or of objects; use a flat array of a primitive type",
    "is neither an array of a primitive type nor a java.nio buffer",
    "is a heap buffer whose array is not accessible, such as a read-only one or a view; use a \
     direct buffer or an array",
    "lies in a memory segment that is closed or belongs to another thread",
];

/// Whatever Java passed as a buffer. It need only be usable if data is to move through it.
#[derive(Clone, Copy)]
pub struct Buffer {
    env: Env,
    /// The direct buffer, or the array that holds the data.
    object: jobject,
    traits: i32,
    /// In elements, like `capacity`.
    offset: u32,
    capacity: u32,
    pub name: &'static str,
}

impl FromJava for Buffer {
    type Raw = (jobject, i32, i64);
    const TYPE: JavaType = JavaType::BUFFER;

    #[inline]
    unsafe fn from_java(call: &Call, raw: Self::Raw, name: &'static str) -> Result<Self> {
        let (object, traits, range) = raw;
        Ok(Self {
            env: call.env,
            object,
            traits,
            offset: (range >> 32) as u32,
            capacity: range as u32,
            name,
        })
    }
}

impl Buffer {
    #[inline]
    pub fn element(&self) -> Element {
        Element::from_code(self.traits)
    }

    /// The capacity in bytes.
    #[inline]
    pub fn bytes(&self) -> i64 {
        i64::from(self.capacity) << self.element().shift()
    }

    #[inline]
    pub fn is_direct(&self) -> bool {
        self.traits & DIRECT != 0
    }

    /// Whether this is a view in the byte order that this machine does not use.
    #[inline]
    pub fn is_swapped(&self) -> bool {
        self.traits & SWAPPED != 0
    }

    /// Refuses what is no buffer, or cannot be written though it has to be.
    #[inline]
    pub fn check(&self, access: Access) -> Result<()> {
        let (name, flaw) = (self.name, (self.traits >> FLAW_SHIFT) as usize);
        ensure!(flaw == 0, BUFFER, "{name} {}", FLAWS[flaw - 1]);
        ensure!(
            access == Access::Read || self.traits & READ_ONLY == 0,
            BUFFER,
            "{name} is read-only, but the call writes to it"
        );
        Ok(())
    }

    /// Where the first element of a checked buffer is.
    #[inline(always)]
    pub fn store(&self) -> Store {
        if self.is_direct() {
            return Store::Direct(address(self.env, self.object));
        }
        let (array, at) = self.array();
        Store::Array(array, at)
    }

    /// The array of a checked buffer that is not direct, and the byte at which the buffer starts.
    #[inline(always)]
    pub(super) fn array(&self) -> (Array, i64) {
        let array = Array {
            env: self.env,
            object: self.object,
            element: self.element(),
        };
        (array, i64::from(self.offset) << self.element().shift())
    }

    /// Accepts the messages that need no `Message`. The element type must be the datatype's own,
    /// which also satisfies `check_operand`, or plain bytes.
    #[inline(always)]
    pub fn quick<'a>(
        &'a self,
        count: i32,
        datatype: &'a Datatype,
        access: Access,
    ) -> Option<Quick<'a>> {
        let (bytes, writes) = (datatype.quick_bytes(count), access != Access::Read);
        let unusual = -1 << FLAW_SHIFT | SWAPPED | if writes { READ_ONLY } else { 0 };
        let accepted = self.traits & unusual == 0
            && bytes > 0
            && bytes <= self.bytes()
            && (self.element() == datatype.base || self.element() == Element::Byte)
            && (self.is_direct() || bytes <= size_of::<Scratch>() as i64)
            && !(writes && staging::receives_are_guarded());
        if !accepted {
            return None;
        }
        Some(Quick {
            buffer: self,
            address: match self.is_direct() {
                true => address(self.env, self.object),
                false => std::ptr::null_mut(),
            },
            count,
            bytes,
            datatype,
        })
    }

    /// `count` items that the call reads.
    #[inline]
    pub fn to_send(self, name: &str, count: i32, datatype: Ref<Datatype>) -> Result<Message> {
        self.message(Shape::new(name, count, datatype)?, Access::Read)
    }

    /// Room for `count` items, of which the call reports how many it wrote.
    #[inline]
    pub fn to_receive(self, name: &str, count: i32, datatype: Ref<Datatype>) -> Result<Message> {
        self.message(Shape::new(name, count, datatype)?, Access::Write)
    }

    /// The one place where a buffer is checked against the data that is said to be in it.
    #[inline]
    pub fn message(&self, shape: Shape, access: Access) -> Result<Message> {
        if shape.bytes == 0 {
            return Ok(Message::placeholder(shape, access));
        }
        self.check(access)?;
        for (block, datatype) in shape.datatypes().iter().enumerate() {
            if datatype.base.width() != self.element().width() && shape.bytes_for(block) != 0 {
                self.check_untyped(datatype)?;
            }
        }
        if shape.reach.start < 0 || shape.reach.end > self.bytes() {
            self.check_reach(&shape)?;
        }
        // SAFETY: the reach lies within the buffer, which Java keeps alive while it is in use.
        Ok(unsafe { Message::new(self.store(), shape, access) })
    }

    /// The further checks for a buffer whose values are combined, not just moved.
    #[inline]
    pub fn check_operand(&self, datatype: &Datatype, arithmetic: bool) -> Result<()> {
        if self.element() != datatype.base {
            self.check_untyped(datatype)?;
        }
        let has_byte_order = datatype.content.is_none_or(|it| it.width() > 1);
        ensure!(
            !(arithmetic && self.traits & SWAPPED != 0 && has_byte_order),
            BUFFER,
            "{} is a view in the other byte order, whose values MPI would misread; use \
             ByteOrder.nativeOrder()",
            self.name
        );
        Ok(())
    }

    /// Allows a mismatch only where one side is plain bytes.
    fn check_untyped(&self, datatype: &Datatype) -> Result<()> {
        ensure!(
            self.element() == Element::Byte || datatype.base == Element::Byte,
            TYPE,
            "{} is a {self}, but {datatype} describes {} values",
            self.name,
            datatype.base.java_name()
        );
        Ok(())
    }

    #[cold]
    fn check_reach(&self, shape: &Shape) -> Result<()> {
        let (name, start, end, holds) =
            (self.name, shape.reach.start, shape.reach.end, self.bytes());
        ensure!(
            end <= holds,
            BUFFER,
            "{shape} needs {end} bytes, but the {self} holds {holds} (argument {name})"
        );
        let before = match self.store() {
            Store::Array(_, offset) => offset,
            _ => {
                address(self.env, self.object) as i64 - root_address(self.env, self.object)? as i64
            }
        };
        ensure!(
            start >= -before,
            BUFFER,
            "{shape} reaches {} bytes before the start of the {self}, which has {before} before \
             it (argument {name})",
            -start
        );
        Ok(())
    }

    /// The bytes of a `byte[]` from `position` on, of which `needed` must exist.
    pub(super) fn bytes_from(
        mut self,
        position: i32,
        needed: i64,
        access: Access,
    ) -> Result<Message> {
        self.check(access)?;
        let (name, holds) = (self.name, self.bytes());
        ensure!(
            (0..=holds).contains(&position.into()),
            ARG,
            "position {position} is outside the {holds} bytes of {name}"
        );
        ensure!(
            needed <= holds - i64::from(position),
            TRUNCATE,
            "{needed} bytes from position {position} do not fit the {holds} of {name}"
        );
        self.offset += position as u32;
        let shape = Shape::new("count", needed as i32, Datatype::basic(Basic::Byte)?)?;
        self.message(shape, access)
    }
}

impl fmt::Display for Buffer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (element, capacity) = (self.element().java_name(), self.capacity);
        if self.traits & (DIRECT | HEAP) == 0 {
            return write!(out, "{element}[{capacity}]");
        }
        let kind = if self.is_direct() { "direct" } else { "heap" };
        let (initial, rest) = (element[..1].to_uppercase(), &element[1..]);
        write!(out, "{kind} {initial}{rest}Buffer of {capacity}")
    }
}

#[inline(always)]
fn address(env: Env, buffer: jobject) -> *mut u8 {
    // SAFETY: the object is a live `java.nio.Buffer`.
    unsafe { jni!(env.GetLongField(buffer, jvm().buffer_address)) as *mut u8 }
}

/// The address of the buffer that a direct one was sliced from, or its own.
fn root_address(env: Env, mut buffer: jobject) -> Result<*mut u8> {
    let (name, descriptor) = (c"attachment".as_ptr(), c"()Ljava/lang/Object;".as_ptr());
    // SAFETY: each object is checked to be a buffer, and each lookup and call for an exception.
    unsafe {
        loop {
            let class = jni!(env.GetObjectClass(buffer));
            let method = jni!(env.GetMethodID(class, name, descriptor));
            jni!(env.DeleteLocalRef(class));
            env.check()?;
            let parent = jni!(env.CallObjectMethodA(buffer, method, std::ptr::null()));
            env.check()?;
            if parent.is_null() || !jni!(env.IsInstanceOf(parent, jvm().nio_buffer)) {
                return Ok(address(env, buffer));
            }
            buffer = parent;
        }
    }
}
