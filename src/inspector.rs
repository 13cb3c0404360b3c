//! Asks a Java `ThreadInspector` where the program's threads are, from a thread of the watcher's.

use engine::watcher::{Inspect, Threads};
use errors::Result;
use jvm::sys::jvalue;
use jvm::{Env, Global, Object, found, jni};
use std::sync::OnceLock;

static INSPECTOR: OnceLock<Global> = OnceLock::new();

/// Nothing if the object is null.
pub fn adopt(env: Env, inspector: Object) -> Result<Option<Inspect>> {
    if inspector.0.is_null() {
        return Ok(None);
    }
    // SAFETY: the object is an argument of the current call.
    let global = unsafe { Global::new(env, inspector.0)? };
    INSPECTOR.get_or_init(|| global);
    Ok(Some(inspect))
}

fn inspect(counts_others: bool) -> Option<Threads> {
    let (env, inspector) = (Env::current().ok()?, INSPECTOR.get()?.object());
    // SAFETY: the argument matches the descriptor, and each result is checked. The thread ends
    // after this, so it leaves the JVM, which also frees its references.
    let text = unsafe {
        let ask = || {
            let class = jni!(env.GetObjectClass(inspector));
            let method = found(jni!(env.GetMethodID(
                class,
                c"inspect".as_ptr(),
                c"(Z)Ljava/lang/String;".as_ptr()
            )))?;
            let text = jni!(env.CallObjectMethodA(inspector, method, &jvalue { z: counts_others }));
            env.check().and_then(|()| env.string(found(text)?))
        };
        let text = ask();
        jni!(env.ExceptionClear());
        let mut vm = std::ptr::null_mut();
        jni!(env.GetJavaVM(&mut vm));
        ((**vm).v1_4.DetachCurrentThread)(vm);
        text.ok()?
    };
    let calls = text.lines().filter_map(|it| it.split_once('\t'));
    Some(Threads {
        others_are_idle: text.starts_with("true"),
        calls: calls
            .map(|(call, place)| (call.into(), place.into()))
            .collect(),
    })
}
