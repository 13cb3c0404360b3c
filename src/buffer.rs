//! Natives through which Java sees what lies behind a direct buffer.

use crate::prelude::*;
use jvm::{found, jni};

/// The JDK's own `MethodHandles.Lookup`. The compiler inlines its handles, whereas asking JNI about
/// each buffer would slow every call.
#[native(anytime)]
fn trusted_lookup(call: &Call) -> Result<Object> {
    let (env, descriptor) = (
        call.env,
        c"Ljava/lang/invoke/MethodHandles$Lookup;".as_ptr(),
    );
    let class = env.class(c"java/lang/invoke/MethodHandles$Lookup")?;
    // SAFETY: the field is static and holds an object, and the lookup is checked.
    unsafe {
        let field = found(jni!(env.GetStaticFieldID(
            class,
            c"IMPL_LOOKUP".as_ptr(),
            descriptor
        )))?;
        Ok(Object(jni!(env.GetStaticObjectField(class, field))))
    }
}

#[native(anytime)]
fn watch_arenas(call: &Call, arenas: Object) -> Result<()> {
    // SAFETY: Java passes its class `Arenas`.
    unsafe { jvm::arenas::watch(call.env, arenas.0) }
}
