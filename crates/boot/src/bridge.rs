//! The natives of `mpi.internal.loader.Boot`, which documents the arrays that they return.

use crate::ancestors::ancestors;
use crate::family::Family;
use crate::launcher::Launcher;
use crate::{choice, environment, signals};
use jni_sys::{
    JNI_ERR, JNI_OK, JNI_VERSION_1_8, JNIEnv, JNINativeMethod, JavaVM, jclass, jint, jobjectArray,
    jsize, jstring,
};
use std::ffi::{CStr, c_void};
use std::os::unix::process::CommandExt;
use std::panic::{UnwindSafe, catch_unwind};
use std::process::Command;
use std::ptr::null_mut;

/// Registers the natives.
///
/// # Safety
/// Only the JVM calls this, as it loads the library.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn JNI_OnLoad(vm: *mut JavaVM, _: *mut c_void) -> jint {
    let method = |name: &CStr, descriptor: &CStr, function: *mut c_void| JNINativeMethod {
        name: name.as_ptr().cast_mut(),
        signature: descriptor.as_ptr().cast_mut(),
        fnPtr: function,
    };
    let methods = [
        method(c"launcher", c"()[Ljava/lang/String;", launcher as _),
        method(
            c"openMpi",
            c"(Ljava/lang/String;Ljava/lang/String;)[Ljava/lang/String;",
            open_mpi as _,
        ),
        method(
            c"setDefault",
            c"(Ljava/lang/String;Ljava/lang/String;)V",
            set_default as _,
        ),
        method(
            c"execute",
            c"(Ljava/lang/String;)[Ljava/lang/String;",
            execute as _,
        ),
    ];
    let mut env: *mut JNIEnv = null_mut();
    // SAFETY: the JVM is valid, each result is checked before use, and each descriptor matches
    // its function.
    let registered = unsafe {
        ((**vm).v1_2.GetEnv)(vm, (&raw mut env).cast(), JNI_VERSION_1_8) == JNI_OK && {
            let jni = &(**env).v1_2;
            let class = (jni.FindClass)(env, c"mpi/internal/loader/Boot".as_ptr());
            !class.is_null()
                && (jni.RegisterNatives)(env, class, methods.as_ptr(), methods.len() as jint)
                    == JNI_OK
        }
    };
    if registered { JNI_VERSION_1_8 } else { JNI_ERR }
}

unsafe extern "system" fn launcher(env: *mut JNIEnv, _: jclass) -> jobjectArray {
    let answer = || match Launcher::detect(&environment(), &ancestors()) {
        Some(launcher) => vec![launcher.describe(), launcher.ranks.to_string()],
        None => Vec::new(),
    };
    // SAFETY: the JVM passed this thread's environment.
    unsafe { reply(env, answer) }
}

unsafe extern "system" fn open_mpi(
    env: *mut JNIEnv,
    _: jclass,
    setting: jstring,
    built: jstring,
) -> jobjectArray {
    // SAFETY: the JVM passed this thread's environment, and Boot passes no null.
    let (setting, built) = unsafe { (read_string(env, setting), read_string(env, built)) };
    let answer = || {
        signals::keep_for_the_jvm();
        let environment = environment();
        let launcher = Launcher::detect(&environment, &ancestors());
        let built: Vec<_> = built.split(' ').filter_map(Family::from_id).collect();
        match choice::open(&environment, launcher.as_ref(), &setting, &built) {
            Ok(it) => vec![
                it.family.id().into(),
                it.path.display().to_string(),
                it.version,
            ],
            Err(message) => vec![message],
        }
    };
    // SAFETY: as above.
    unsafe { reply(env, answer) }
}

unsafe extern "system" fn set_default(env: *mut JNIEnv, _: jclass, name: jstring, value: jstring) {
    // SAFETY: the JVM passed this thread's environment, and Boot passes no null.
    let (name, value) = unsafe { (read_string(env, name), read_string(env, value)) };
    if std::env::var_os(&name).is_none() {
        // SAFETY: as in `signals::keep_for_the_jvm`, which is called at the same moment.
        unsafe { std::env::set_var(name, value) };
    }
}

unsafe extern "system" fn execute(env: *mut JNIEnv, _: jclass, script: jstring) -> jobjectArray {
    // SAFETY: the JVM passed this thread's environment, and Boot passes no null.
    let script = unsafe { read_string(env, script) };
    let answer = || {
        let failure = Command::new("/bin/sh").arg("-c").arg(script).exec();
        vec![failure.to_string()]
    };
    // SAFETY: as above.
    unsafe { reply(env, answer) }
}

/// # Safety
/// `env` is this thread's, and `string` is a live reference.
unsafe fn read_string(env: *mut JNIEnv, string: jstring) -> String {
    // SAFETY: by the contract, and the buffer has the string's length.
    unsafe {
        let jni = &(**env).v1_2;
        let length = (jni.GetStringLength)(env, string);
        let mut units = vec![0u16; length as usize];
        (jni.GetStringRegion)(env, string, 0, length, units.as_mut_ptr());
        (jni.ExceptionCheck)(env);
        String::from_utf16_lossy(&units)
    }
}

/// Returns the answer as a `String[]`, or null with an exception pending.
///
/// # Safety
/// `env` is this thread's, with no exception pending.
unsafe fn reply(
    env: *mut JNIEnv,
    answer: impl FnOnce() -> Vec<String> + UnwindSafe,
) -> jobjectArray {
    // SAFETY: by the contract; nothing is called once a step has thrown.
    unsafe {
        let jni = &(**env).v1_2;
        let Ok(texts) = catch_unwind(answer) else {
            let error = (jni.FindClass)(env, c"java/lang/UnsatisfiedLinkError".as_ptr());
            if !error.is_null() {
                (jni.ThrowNew)(env, error, c"the search for MPI panicked".as_ptr());
            }
            return null_mut();
        };
        let class = (jni.FindClass)(env, c"java/lang/String".as_ptr());
        if class.is_null() {
            return null_mut();
        }
        let array = (jni.NewObjectArray)(env, texts.len() as jsize, class, null_mut());
        for (index, text) in texts.iter().enumerate() {
            if (jni.ExceptionCheck)(env) {
                return null_mut();
            }
            let units: Vec<u16> = text.encode_utf16().collect();
            let string = (jni.NewString)(env, units.as_ptr(), units.len() as jsize);
            if string.is_null() {
                return null_mut();
            }
            (jni.SetObjectArrayElement)(env, array, index as jsize, string);
        }
        array
    }
}
