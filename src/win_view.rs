//! Natives for `ByteBuffer`s onto a window's memory.

use crate::prelude::*;
use engine::win::Win;
use engine::win::memory::Mapping;
use jvm::{found, jni};
use std::ptr::null;

#[native(local)]
fn bytes(win: Live<Win>, rank: i32) -> Result<i32> {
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
fn map(win: Live<Win>, rank: i32, offset: i64, length: i32) -> Result<i64> {
    win.view(rank, offset, length).map(Handle::into_number)
}

/// A direct buffer over a mapping of this length.
#[native(anytime)]
fn wrap(call: &Call, mapping: Live<Mapping>, length: i32) -> Result<Object> {
    let (env, address) = (call.env, mapping.address as _);
    // SAFETY: Java unmaps the memory only when the buffer is unreachable.
    found(unsafe { jni!(env.NewDirectByteBuffer(address, length.into())) }).map(Object)
}

#[native(anytime)]
fn unmap(mapping: i64) {
    drop(Mapping::table().remove(mapping));
}

/// The JDK's own `Cleaner`, which Java code may not ask for. Throws if this JDK has none.
#[native(anytime)]
fn common_cleaner(call: &Call) -> Result<Object> {
    let (env, descriptor) = (call.env, c"()Ljava/lang/ref/Cleaner;".as_ptr());
    let factory = env.class(c"jdk/internal/ref/CleanerFactory")?;
    // SAFETY: the method takes no arguments, and the lookup and the call are checked.
    unsafe {
        let name = c"cleaner".as_ptr();
        let method = found(jni!(env.GetStaticMethodID(factory, name, descriptor)))?;
        let cleaner = jni!(env.CallStaticObjectMethodA(factory, method, null()));
        env.check().map(|()| Object(cleaner))
    }
}
