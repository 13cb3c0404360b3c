//! Java's arrays and buffers, and the objects that it keeps for pending requests.

use crate::call::Call;
use crate::env::{Env, Global, found, jvm};
use crate::jni;
use codes::limits::{KEPT_ARRAYS, KEPT_SHIFT};
use codes::{Element, Kept, traits};
use errors::Result;
use jni::sys::{JNI_ABORT, jobject};
use layout::array::{Direction, Elements, Heap, Keeper, Object, Weak};
use layout::buffer::Buffer;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;

/// The arrays of `mpi.internal.bridge.KeptBuffers`.
static KEPT: [OnceLock<Global>; KEPT_ARRAYS as usize] =
    [const { OnceLock::new() }; KEPT_ARRAYS as usize];

pub fn adopt_kept_array(index: usize, array: Global) {
    KEPT[index].get_or_init(|| array);
}

/// The array that holds a slot's object, and the index in it.
#[inline]
fn locate(slot: u32, which: Kept) -> Option<(jobject, i32)> {
    let index = (slot & ((1 << KEPT_SHIFT) - 1)) * (Kept::Owner as u32 + 1) + which as u32;
    KEPT[(slot >> KEPT_SHIFT) as usize]
        .get()
        .map(|it| (it.object(), index as i32))
}

impl Call {
    /// # Safety
    /// The values must be those that `mpi.internal.bridge.Buffers` gives for one object.
    #[inline(always)]
    pub unsafe fn buffer(
        &self,
        (object, traits, range, segment_address): (jobject, i32, i64, u64),
        name: &'static str,
    ) -> Buffer<'_> {
        let (start, capacity) = match traits & (traits::DIRECT | traits::SEGMENT) {
            0 => ((range >> 32) as usize, i64::from(range as u32)),
            // SAFETY: the object is a direct buffer.
            traits::DIRECT => (unsafe { address(self.env, object) as usize }, range),
            _ => (segment_address as usize, range),
        };
        let object = object.cast();
        Buffer {
            heap: self,
            object,
            traits,
            start,
            capacity,
            offset: 0,
            first: None,
            kept: Kept::Source,
            name,
        }
    }
}

#[inline(always)]
unsafe fn address(env: Env, buffer: jobject) -> *mut u8 {
    // SAFETY: the caller passes a live `java.nio.Buffer`.
    unsafe { jni!(env.GetLongField(buffer, jvm().buffer_address)) as *mut u8 }
}

impl Heap for Call {
    #[inline]
    unsafe fn copy(&self, elements: Elements, direction: Direction, at: *mut u8) {
        let (env, array) = (self.env, elements.array.cast());
        let (first, count) = (elements.first as i32, elements.count as i32);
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
            match elements.element {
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

    #[inline]
    unsafe fn pin(&self, array: Object) -> Result<*mut u8> {
        let env = self.env;
        // SAFETY: the caller passes a live array.
        found(unsafe { jni!(env.GetPrimitiveArrayCritical(array.cast(), null_mut())) }.cast())
    }

    #[inline]
    unsafe fn unpin(&self, array: Object, start: *mut u8, written: bool) {
        let (env, mode) = (self.env, if written { 0 } else { JNI_ABORT });
        // SAFETY: the caller passes a pin of that array.
        unsafe { jni!(env.ReleasePrimitiveArrayCritical(array.cast(), start.cast(), mode)) }
    }

    unsafe fn is_same(&self, first: Object, second: Object) -> bool {
        let env = self.env;
        // SAFETY: the caller passes live objects.
        unsafe { jni!(env.IsSameObject(first.cast(), second.cast())) }
    }

    unsafe fn root_address(&self, buffer: Object) -> Result<*mut u8> {
        let (env, mut buffer, mut is_slice) = (self.env, buffer.cast(), false);
        let (name, descriptor) = (c"attachment".as_ptr(), c"()Ljava/lang/Object;".as_ptr());
        // SAFETY: each object is checked to be a buffer, and each lookup and call for an exception.
        unsafe {
            loop {
                let class = jni!(env.GetObjectClass(buffer));
                let method = jni!(env.GetMethodID(class, name, descriptor));
                jni!(env.DeleteLocalRef(class));
                env.check()?;
                let parent = jni!(env.CallObjectMethodA(buffer, method, null()));
                env.check()?;
                if parent.is_null() || !jni!(env.IsInstanceOf(parent, jvm().nio_buffer)) {
                    let (name, descriptor) = (c"limit".as_ptr(), c"I".as_ptr());
                    let limit = found(jni!(env.GetFieldID(jvm().nio_buffer, name, descriptor)))?;
                    let start = address(env, buffer);
                    // So `MPI.newIntBuffer` and its kin mark a parent that begins with padding.
                    let is_padded = is_slice && jni!(env.GetIntField(buffer, limit)) == 0;
                    let padding = start.align_offset(codes::limits::ALIGNMENT as usize);
                    return Ok(start.wrapping_add(if is_padded { padding } else { 0 }));
                }
                (buffer, is_slice) = (parent, true);
            }
        }
    }

    #[inline(always)]
    fn return_element(&self, bits: u64) {
        self.mailbox().return_element(bits);
    }

    #[inline(always)]
    fn pins_are_copies(&self) -> bool {
        jvm().pins_are_copies
    }
}

impl Keeper for Call {
    fn kept(&self, slot: u32, which: Kept) -> Object {
        let (env, Some((array, index))) = (self.env, locate(slot, which)) else {
            return null_mut();
        };
        // SAFETY: the array has an entry for each object of each of its slots.
        unsafe { jni!(env.GetObjectArrayElement(array, index)).cast() }
    }

    unsafe fn drop_reference(&self, object: Object) {
        let env = self.env;
        // SAFETY: the caller passes a local reference, or null.
        unsafe { jni!(env.DeleteLocalRef(object.cast())) }
    }

    fn forget(&self, slot: u32, which: Kept) {
        // The target goes as soon as MPI has finished with both buffers.
        if which == Kept::Target {
            crate::arenas::let_go_of_slot(self.env, slot);
        }
        if let (env, Some((array, index))) = (self.env, locate(slot, which)) {
            // SAFETY: as in `kept`.
            unsafe { jni!(env.SetObjectArrayElement(array, index, null_mut())) }
        }
    }

    fn weaken_owner(&self, slot: u32) -> Option<Box<dyn Weak>> {
        let (env, owner) = (self.env, found(self.kept(slot, Kept::Owner)).ok()?);
        // SAFETY: the owner is live, and its local reference is not used again.
        let weak = unsafe {
            let weak = jni!(env.NewWeakGlobalRef(owner.cast()));
            jni!(env.ExceptionClear());
            self.drop_reference(owner);
            found(weak).ok()?
        };
        self.forget(slot, Kept::Owner);
        Some(Box::new(WeakGlobal(weak)))
    }

    #[inline(always)]
    fn note_fatal(&self, fatal: bool) {
        if errors::seldom(fatal) {
            self.is_fatal.set(true);
        }
    }

    #[inline(always)]
    fn is_fatal(&self) -> bool {
        self.is_fatal.get()
    }
}

struct WeakGlobal(jobject);

impl Weak for WeakGlobal {
    fn is_collected(&self) -> bool {
        // SAFETY: a weak reference may be compared at any time.
        Env::current().is_ok_and(|env| unsafe { jni!(env.IsSameObject(self.0, null_mut())) })
    }
}

impl Drop for WeakGlobal {
    fn drop(&mut self) {
        if let Ok(env) = Env::current() {
            // SAFETY: the reference is ours, and is deleted once.
            unsafe { jni!(env.DeleteWeakGlobalRef(self.0)) };
        }
    }
}
