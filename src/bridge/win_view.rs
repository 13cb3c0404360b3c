//! Natives for `ByteBuffer`s onto a window's memory.

use super::convert::IntoJava;
use super::env::{Env, found, jni};
use super::prelude::*;
use super::registry::JavaType;
use crate::raw::win::Win;
use crate::raw::win::memory::Mapping;
use jni::sys::jobject;
use std::ptr::{null, null_mut};

/// An object for Java.
struct Made(jobject);

impl IntoJava for Made {
    type Raw = jobject;
    const TYPE: JavaType = JavaType::new("Object", "Ljava/lang/Object;");
    const IGNORED: jobject = null_mut();

    fn into_java(self, _: Env) -> Result<jobject> {
        Ok(self.0)
    }
}

#[native(local)]
fn bytes(win: Ref<Win>, rank: i32) -> Result<i32> {
    let bytes = win.viewed_part(rank)?.bytes;
    match bytes.try_into() {
        Ok(bytes) => Ok(bytes),
        Err(_) => refuse!(
            SIZE,
            "rank {rank} has {bytes} bytes, more than a ByteBuffer holds; view a part with \
             sharedQuery(rank, offset, length)"
        ),
    }
}

#[native(local)]
fn map(win: Ref<Win>, rank: i32, offset: i64, length: i32) -> Result<Mapping> {
    win.view(rank, offset, length)
}

/// A direct buffer over a mapping of this length.
#[native(anytime)]
fn wrap(call: &Call, mapping: Ref<Mapping>, length: i32) -> Result<Made> {
    let (env, address) = (call.env, mapping.address as _);
    // SAFETY: Java unmaps the memory only when the buffer is unreachable.
    found(unsafe { jni!(env.NewDirectByteBuffer(address, length.into())) }).map(Made)
}

#[native(anytime)]
fn unmap(mapping: i64) {
    drop(Mapping::table().remove(mapping));
}

/// The JDK's own `Cleaner`, which Java code may not ask for. Throws if this JDK has none.
#[native(anytime)]
fn common_cleaner(call: &Call) -> Result<Made> {
    let (env, descriptor) = (call.env, c"()Ljava/lang/ref/Cleaner;".as_ptr());
    let factory = env.class(c"jdk/internal/ref/CleanerFactory")?;
    // SAFETY: the method takes no arguments, and the lookup and the call are checked.
    unsafe {
        let name = c"cleaner".as_ptr();
        let method = found(jni!(env.GetStaticMethodID(factory, name, descriptor)))?;
        let cleaner = jni!(env.CallStaticObjectMethodA(factory, method, null()));
        env.check().map(|()| Made(cleaner))
    }
}
