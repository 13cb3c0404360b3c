//! The list of a library's natives, from which the JVM's registrations are made.

use crate::call::Moment;
use crate::env::Env;
use crate::jni;
use crate::signature::{JavaType, Role};
use errors::{Cause, Result};
use jni::sys::{JNI_ERR, JNI_VERSION_1_8, JNINativeMethod, JavaVM, jclass};
use std::ffi::{CStr, CString, c_void};

/// What `#[native]` records about a function.
pub struct Native {
    pub module: &'static str,
    pub name: &'static str,
    pub moment: Moment,
    pub has_mailbox: bool,
    pub parameters: &'static [(&'static str, JavaType)],
    pub result: JavaType,
    pub entry: fn() -> *mut c_void,
}

inventory::collect!(Native);

impl Native {
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> {
        inventory::iter::<Self>.into_iter()
    }

    /// The module `cartwheel::win_view` gives `WinView`. The mesh library's are all one topic.
    pub(crate) fn topic(&self) -> String {
        let (library, module) = self.module.split_once("::").unwrap_or_default();
        let words = library
            .strip_prefix("cartwheel_")
            .unwrap_or(module)
            .split('_');
        words
            .map(|word| word[..1].to_uppercase() + &word[1..])
            .collect()
    }

    /// Whether Java does anything before or after the native itself.
    pub(crate) fn is_wrapped(&self) -> bool {
        let is_buffer = |role| matches!(role, Role::Source | Role::WholeBuffer);
        self.has_mailbox
            || self.result.role == Role::Request
            || self.parameters.iter().any(|it| is_buffer(it.1.role))
    }

    pub(crate) fn java_name(&self) -> String {
        format!("{}{}", self.name, if self.is_wrapped() { "0" } else { "" })
    }

    fn descriptor(&self) -> String {
        let mailbox = if self.has_mailbox { "J" } else { "" };
        let parameters = String::from_iter(self.parameters.iter().map(|it| it.1.descriptor));
        format!("({mailbox}{parameters}){}", self.result.descriptor)
    }
}

/// Binds the natives of one topic. The JVM compares each descriptor with the declaration, and
/// throws if they differ.
///
/// # Safety
/// `class` must be a live class.
pub unsafe fn register(env: Env, class: jclass, topic: &str) -> Result<()> {
    for native in Native::all().filter(|native| native.topic() == topic) {
        let [name, descriptor] = [native.java_name(), native.descriptor()]
            .map(|text| CString::new(text).unwrap_or_default());
        let method = JNINativeMethod {
            name: name.as_ptr().cast_mut(),
            signature: descriptor.as_ptr().cast_mut(),
            fnPtr: (native.entry)(),
        };
        // SAFETY: the entry and the descriptor were generated from the same signature.
        if unsafe { jni!(env.RegisterNatives(class, &method, 1)) } != 0 {
            return Err(Cause::Java.into());
        }
    }
    Ok(())
}

/// The work of a library's `JNI_OnLoad`, which binds its first class.
///
/// # Safety
/// `vm` must be the JVM that is loading the library on this thread.
pub unsafe fn on_load(vm: *mut JavaVM, class: &CStr, topic: &str) -> i32 {
    // SAFETY: passed on from the caller.
    let loaded = unsafe { Env::load(vm).and_then(|env| register(env, env.class(class)?, topic)) };
    loaded.map_or(JNI_ERR, |()| JNI_VERSION_1_8)
}
