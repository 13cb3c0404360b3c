//! The list of natives, from which the JVM's registrations and the Java declarations are made.

use super::convert::Object;
use super::entry::Call;
use super::env::{Env, jni};
use crate::error::{Fault, Result};
use cartwheel_macros::native;
use jni::sys::{JNI_ERR, JNI_VERSION_1_8, JNINativeMethod, JavaVM, jclass};
use std::ffi::{CString, c_void};

/// The one class whose declarations are written by hand, as it binds the others.
pub const BINDING: &str = "RegistryNatives";

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct JavaType {
    pub source: &'static str,
    pub descriptor: &'static str,
}

impl JavaType {
    /// An object that Java passes as three values; see `mpi.internal.Buffers`.
    pub const BUFFER: Self = Self::new("@Nullable Object", "Ljava/lang/Object;IJ");

    pub const fn new(source: &'static str, descriptor: &'static str) -> Self {
        Self { source, descriptor }
    }
}

/// What `#[native]` records about a function.
pub struct Native {
    pub module: &'static str,
    pub name: &'static str,
    pub parameters: &'static [(&'static str, JavaType)],
    pub result: JavaType,
    pub throws: bool,
    pub entry: fn() -> *mut c_void,
}

inventory::collect!(Native);

impl Native {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        inventory::iter::<Self>.into_iter()
    }

    /// The class in `mpi.internal`: `bridge::cart` gives `CartNatives`.
    pub fn class(&self) -> String {
        let topic = self.module.rsplit("::").next().unwrap_or_default();
        let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
        topic.split('_').map(capitalised).collect::<String>() + "Natives"
    }

    fn descriptor(&self) -> String {
        let parameters = String::from_iter(self.parameters.iter().map(|it| it.1.descriptor));
        format!("({parameters}){}", self.result.descriptor)
    }
}

/// The JVM compares each descriptor with the declaration, and throws if they differ.
fn register_all(env: Env, class: jclass, name: &str) -> Result<()> {
    for native in Native::all().filter(|native| native.class() == name) {
        let [name, descriptor] = [native.name.into(), native.descriptor()]
            .map(|text| CString::new(text).unwrap_or_default());
        let method = JNINativeMethod {
            name: name.as_ptr().cast_mut(),
            signature: descriptor.as_ptr().cast_mut(),
            fnPtr: (native.entry)(),
        };
        // SAFETY: the entry and the descriptor were generated from the same signature.
        if unsafe { jni!(env.RegisterNatives(class, &method, 1)) } != 0 {
            return Err(Fault::Java.into());
        }
    }
    Ok(())
}

#[native(anytime)]
fn register(call: &Call, natives: Object, name: String) {
    // A failure leaves the JVM's own error pending.
    drop(register_all(call.env, natives.0, &name));
}

#[native(anytime)]
fn version() -> String {
    env!("CARGO_PKG_VERSION").into()
}

#[unsafe(no_mangle)]
unsafe extern "system" fn JNI_OnLoad(vm: *mut JavaVM, _: *mut c_void) -> i32 {
    // SAFETY: the JVM passes itself.
    let loaded = unsafe { Env::load(vm) }.and_then(|env| {
        let class = env.class(c"mpi/internal/RegistryNatives")?;
        register_all(env, class, BINDING)
    });
    loaded.map_or(JNI_ERR, |()| JNI_VERSION_1_8)
}
