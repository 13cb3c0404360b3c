//! The JVM, through `jni::sys`: the crate's checked `Env` costs more than a small MPI call.

use errors::{Cause, Result, filled};
use jni::sys::{JNI_ABORT, JNI_VERSION_1_8, JNIEnv, JavaVM, jclass, jfieldID, jmethodID, jobject};
use std::ffi::CStr;
use std::ptr::null_mut;
use std::sync::OnceLock;

/// The calling thread's JNI interface.
#[derive(Clone, Copy)]
pub struct Env(pub *mut JNIEnv);

/// Calls a JNI function: `jni!(env.GetArrayLength(array))`.
#[macro_export]
macro_rules! jni {
    ($env:ident . $function:ident ($($argument:expr),* $(,)?)) => {
        ((**$env.0).v1_6.$function)($env.0 $(, $argument)*)
    };
}

/// What is looked up once, when the library loads.
pub struct Jvm {
    vm: *mut JavaVM,
    pub errors: jclass,
    pub new_exception: jmethodID,
    pub suppress: jmethodID,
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
    pub(crate) unsafe fn load(vm: *mut JavaVM) -> Result<Self> {
        // SAFETY: the names and descriptors are checked by the JVM, and errors by `found`.
        unsafe {
            let env = Self::of(vm)?;
            let errors = env.class(c"mpi/internal/Failures")?;
            let nio_buffer = env.class(c"java/nio/Buffer")?;
            let method = |class, name: &CStr, descriptor: &CStr| {
                found(jni!(env.GetStaticMethodID(
                    class,
                    name.as_ptr(),
                    descriptor.as_ptr()
                )))
            };
            let thrown = c"(Ljava/lang/String;IILjava/lang/String;Z)Ljava/lang/Exception;";
            let (address, long) = (c"address".as_ptr(), c"J".as_ptr());
            let looked_up = Jvm {
                vm,
                errors,
                new_exception: method(errors, c"fromNative", thrown)?,
                suppress: method(
                    errors,
                    c"suppress",
                    c"(Ljava/lang/Throwable;Ljava/lang/Throwable;)V",
                )?,
                nio_buffer,
                buffer_address: found(jni!(env.GetFieldID(nio_buffer, address, long)))?,
                pins_are_copies: env.pins_are_copies()?,
            };
            JVM.get_or_init(|| looked_up);
            Ok(env)
        }
    }

    /// Two real pins of one array have the same address.
    fn pins_are_copies(self) -> Result<bool> {
        // SAFETY: the new array is checked before use, and each pin is released.
        unsafe {
            let array = found(jni!(self.NewByteArray(8)))?;
            let pins = [(); 2].map(|()| jni!(self.GetPrimitiveArrayCritical(array, null_mut())));
            for pin in pins.into_iter().rev() {
                jni!(self.ReleasePrimitiveArrayCritical(array, found(pin)?, JNI_ABORT));
            }
            Ok(pins[0] != pins[1])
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
            true => Err(Cause::Java.into()),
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

/// A reference that keeps an object reachable until it is dropped.
pub struct Global(jobject);

// SAFETY: JNI lets any thread use a global reference.
unsafe impl Send for Global {}
// SAFETY: as above, and it never changes.
unsafe impl Sync for Global {}

impl Global {
    /// # Safety
    /// `object` must be a live reference.
    pub unsafe fn new(env: Env, object: jobject) -> Result<Self> {
        // SAFETY: passed on from the caller.
        found(unsafe { jni!(env.NewGlobalRef(object)) }).map(Self)
    }

    #[inline(always)]
    pub fn object(&self) -> jobject {
        self.0
    }
}

impl Drop for Global {
    fn drop(&mut self) {
        if let Ok(env) = Env::current() {
            // SAFETY: the reference is ours, and is deleted once.
            unsafe { jni!(env.DeleteGlobalRef(self.0)) };
        }
    }
}

/// JNI returns null when it has thrown.
#[inline(always)]
pub fn found<T>(pointer: *mut T) -> Result<*mut T> {
    match pointer.is_null() {
        true => Err(Cause::Java.into()),
        false => Ok(pointer),
    }
}
