//! The JVM, through `jni::sys`: the crate's checked `Env` costs more than a small MPI call.

use crate::error::{Fault, Result, filled};
use jni::sys::{JNI_VERSION_1_8, JNIEnv, JavaVM, jclass, jfieldID, jmethodID, jobject};
use std::ffi::CStr;
use std::ptr::null_mut;
use std::sync::OnceLock;

/// The calling thread's JNI interface.
#[derive(Clone, Copy)]
pub struct Env(pub(super) *mut JNIEnv);

/// Calls a JNI function: `jni!(env.GetArrayLength(array))`.
macro_rules! jni {
    ($env:ident . $function:ident ($($argument:expr),* $(,)?)) => {
        ((**$env.0).v1_6.$function)($env.0 $(, $argument)*)
    };
}
pub(super) use jni;

/// What is looked up once, when the library loads.
pub struct Jvm {
    vm: *mut JavaVM,
    pub errors: jclass,
    pub new_exception: jmethodID,
    pub pinning: jclass,
    pub pinning_is_harmless: jmethodID,
    pub nio_buffer: jclass,
    /// Read directly, as `GetDirectBufferAddress` costs as much as a small message.
    pub buffer_address: jfieldID,
    /// True under `-Xcheck:jni`, where releasing a pin overwrites the whole array.
    pub pins_are_copies: bool,
}

// SAFETY: these are global references and ids, which JNI lets any thread use.
unsafe impl Send for Jvm {}
// SAFETY: as above, and nothing is changed after loading.
unsafe impl Sync for Jvm {}

static JVM: OnceLock<Jvm> = OnceLock::new();

#[inline(always)]
pub fn jvm() -> &'static Jvm {
    JVM.get().expect("natives are registered after loading")
}

impl Env {
    /// # Safety
    /// `vm` must be the JVM that is loading this library on this thread.
    pub(super) unsafe fn load(vm: *mut JavaVM) -> Result<Self> {
        // SAFETY: the names and descriptors are checked by the JVM, and errors by `found`.
        unsafe {
            let env = Self::of(vm)?;
            let errors = env.class(c"mpi/internal/Errors")?;
            let pinning = env.class(c"mpi/internal/Pinning")?;
            let nio_buffer = env.class(c"java/nio/Buffer")?;
            let method = |class, name: &CStr, descriptor: &CStr| {
                found(jni!(env.GetStaticMethodID(
                    class,
                    name.as_ptr(),
                    descriptor.as_ptr()
                )))
            };
            let thrown = c"(IILjava/lang/String;Z)Lmpi/MPIException;";
            let (address, long) = (c"address".as_ptr(), c"J".as_ptr());
            let looked_up = Jvm {
                vm,
                errors,
                new_exception: method(errors, c"fromNative", thrown)?,
                pinning,
                pinning_is_harmless: method(pinning, c"isHarmless", c"()Z")?,
                nio_buffer,
                buffer_address: found(jni!(env.GetFieldID(nio_buffer, address, long)))?,
                pins_are_copies: super::array::pins_are_copies(env)?,
            };
            JVM.get_or_init(|| looked_up);
            Ok(env)
        }
    }

    /// For code that MPI calls, possibly on a thread of its own.
    pub fn current() -> Result<Self> {
        // SAFETY: the JVM outlives its libraries.
        unsafe { Self::of(jvm().vm) }
    }

    unsafe fn of(vm: *mut JavaVM) -> Result<Self> {
        let mut env = null_mut();
        // SAFETY: the caller passes a live JVM.
        unsafe {
            if ((**vm).v1_4.GetEnv)(vm, &mut env, JNI_VERSION_1_8) != 0 {
                ((**vm).v1_4.AttachCurrentThreadAsDaemon)(vm, &mut env, null_mut());
            }
        }
        found(env.cast()).map(Self)
    }

    /// A global reference, kept for good.
    pub fn class(self, name: &CStr) -> Result<jclass> {
        // SAFETY: the name is a C string, and the class is checked before use.
        unsafe {
            let class = found(jni!(self.FindClass(name.as_ptr())))?;
            found(jni!(self.NewGlobalRef(class)))
        }
    }

    /// Fails if the Java code just called has thrown.
    #[inline(always)]
    pub fn check(self) -> Result<()> {
        // SAFETY: this function may be called at any time.
        match unsafe { jni!(self.ExceptionCheck()) } {
            true => Err(Fault::Java.into()),
            false => Ok(()),
        }
    }

    pub fn new_string(self, text: &str) -> Result<jobject> {
        let units: Vec<u16> = text.encode_utf16().collect();
        // SAFETY: the vector has this many units.
        found(unsafe { jni!(self.NewString(units.as_ptr(), units.len() as i32)) })
    }

    /// # Safety
    /// `string` must be a live reference to a `String`.
    pub unsafe fn string(self, string: jobject) -> Result<String> {
        // SAFETY: the vector has room for the whole string.
        unsafe {
            let len = jni!(self.GetStringLength(string));
            let mut units = filled(0, len as usize)?;
            jni!(self.GetStringRegion(string, 0, len, units.as_mut_ptr()));
            Ok(String::from_utf16_lossy(&units))
        }
    }
}

/// JNI returns null when it has thrown.
#[inline(always)]
pub fn found<T>(pointer: *mut T) -> Result<*mut T> {
    match pointer.is_null() {
        true => Err(Fault::Java.into()),
        false => Ok(pointer),
    }
}
