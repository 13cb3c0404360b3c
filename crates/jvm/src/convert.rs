//! How arguments come from Java, and how results go back.

use crate::call::{Call, Moment};
use crate::env::Env;
use crate::jni;
use crate::signature::{JavaType, Role};
use codes::handle::JAVA_NULL;
use codes::list_place;
use errors::{Result, ensure, refuse, reserved};
use handles::{Handle, Id, List, Live, Named, missing};
use jni::sys::jobject;
use layout::array::Keeper;
use std::ffi::CString;
use std::ptr::null_mut;

pub trait FromJava: Sized {
    type Raw;
    const TYPE: JavaType;

    /// Converts the argument `name`.
    ///
    /// # Safety
    /// `raw` must be what the JVM passed for a parameter of `TYPE`, in the call now running.
    unsafe fn from_java(call: &Call, raw: Self::Raw, name: &'static str) -> Result<Self>;
}

pub trait IntoJava {
    type Raw;
    const TYPE: JavaType;
    /// What is returned beside an exception.
    const IGNORED: Self::Raw;

    fn into_java(self, env: Env) -> Result<Self::Raw>;
}

impl<T: IntoJava> IntoJava for Result<T> {
    type Raw = T::Raw;
    const TYPE: JavaType = T::TYPE;
    const IGNORED: T::Raw = T::IGNORED;

    #[inline(always)]
    fn into_java(self, env: Env) -> Result<T::Raw> {
        self?.into_java(env)
    }
}

macro_rules! scalars {
    ($($rust:ty = $zero:expr, $source:literal, $descriptor:literal;)*) => {$(
        impl FromJava for $rust {
            type Raw = Self;
            const TYPE: JavaType = JavaType::new($source, $descriptor);

            #[inline(always)]
            unsafe fn from_java(_: &Call, raw: Self, _: &'static str) -> Result<Self> {
                Ok(raw)
            }
        }

        impl IntoJava for $rust {
            type Raw = Self;
            const TYPE: JavaType = JavaType::new($source, $descriptor);
            const IGNORED: Self = $zero;

            #[inline(always)]
            fn into_java(self, _: Env) -> Result<Self> {
                Ok(self)
            }
        }
    )*};
}

scalars! {
    () = (), "void", "V";
    bool = false, "boolean", "Z";
    i32 = 0, "int", "I";
    i64 = 0, "long", "J";
    f64 = 0.0, "double", "D";
}

macro_rules! by_code {
    ($($name:ident)*) => {$(
        impl FromJava for codes::$name {
            type Raw = i32;
            const TYPE: JavaType = <i32 as FromJava>::TYPE;

            #[inline(always)]
            unsafe fn from_java(_: &Call, code: i32, _: &'static str) -> Result<Self> {
                Ok(Self::from_code(code))
            }
        }
    )*};
}

by_code!(Choice Element Form HaloFlow Measure Overload PartitionMethod Peers Quorum Reduction RowOperation SendMode SetOperation);

const LONG: JavaType = <i64 as FromJava>::TYPE;
const STRING: JavaType = JavaType::new("@Nullable String", "Ljava/lang/String;");

/// Any Java object, or null, for the length of the call.
#[derive(Clone, Copy)]
pub struct Object(pub jobject);

impl FromJava for Object {
    type Raw = jobject;
    const TYPE: JavaType = JavaType::new("@Nullable Object", "Ljava/lang/Object;");

    #[inline(always)]
    unsafe fn from_java(_: &Call, raw: jobject, _: &'static str) -> Result<Self> {
        Ok(Self(raw))
    }
}

impl FromJava for String {
    type Raw = jobject;
    const TYPE: JavaType = STRING;

    unsafe fn from_java(call: &Call, raw: jobject, name: &'static str) -> Result<Self> {
        ensure!(!raw.is_null(), ARG, "{name} is null");
        // SAFETY: the caller passes a string.
        unsafe { call.env.string(raw) }
    }
}

impl FromJava for CString {
    type Raw = jobject;
    const TYPE: JavaType = STRING;

    unsafe fn from_java(call: &Call, raw: jobject, name: &'static str) -> Result<Self> {
        // SAFETY: the caller passes a string.
        match CString::new(unsafe { String::from_java(call, raw, name)? }) {
            Ok(text) => Ok(text),
            Err(_) => refuse!(ARG, "{name} contains a NUL character"),
        }
    }
}

impl FromJava for Vec<CString> {
    type Raw = jobject;
    const TYPE: JavaType = JavaType::new("String @Nullable []", "[Ljava/lang/String;");

    unsafe fn from_java(call: &Call, raw: jobject, name: &'static str) -> Result<Self> {
        ensure!(!raw.is_null(), ARG, "{name} is null");
        let env = call.env;
        // SAFETY: the caller passes an array of strings, and each index is below its length.
        unsafe {
            let len = jni!(env.GetArrayLength(raw));
            let mut texts = reserved(len as usize)?;
            for index in 0..len {
                let element = jni!(env.GetObjectArrayElement(raw, index));
                ensure!(!element.is_null(), ARG, "{name} contains a null");
                texts.push(CString::from_java(call, element, name)?);
                jni!(env.DeleteLocalRef(element));
            }
            Ok(texts)
        }
    }
}

impl IntoJava for Object {
    type Raw = jobject;
    const TYPE: JavaType = JavaType::new("Object", "Ljava/lang/Object;");
    const IGNORED: jobject = null_mut();

    fn into_java(self, _: Env) -> Result<jobject> {
        Ok(self.0)
    }
}

impl IntoJava for String {
    type Raw = jobject;
    const TYPE: JavaType = JavaType::new("String", STRING.descriptor);
    const IGNORED: jobject = null_mut();

    fn into_java(self, env: Env) -> Result<jobject> {
        env.new_string(&self)
    }
}

impl IntoJava for Option<String> {
    type Raw = jobject;
    const TYPE: JavaType = STRING;
    const IGNORED: jobject = null_mut();

    fn into_java(self, env: Env) -> Result<jobject> {
        self.map_or(Ok(null_mut()), |text| env.new_string(&text))
    }
}

impl Call {
    /// The object of the argument `name`, for the length of the call.
    ///
    /// # Safety
    /// `is_only_call` must be what the native's body was told.
    #[inline(always)]
    pub unsafe fn live<T: Handle>(
        &self,
        is_only_call: bool,
        number: i64,
        name: &'static str,
    ) -> Result<Live<T>> {
        let object: Live<T> = match is_only_call {
            // SAFETY: no other call is under way, and a native that frees an object takes its number.
            true => unsafe { Live::uncounted(number, name)? },
            false => Live::counted(number, name, self.moment == Moment::Local)?,
        };
        self.note_fatal(object.errors_are_fatal());
        object.check_ready()?;
        Ok(object)
    }
}

impl<T: Handle> FromJava for Id<T> {
    type Raw = i64;
    const TYPE: JavaType = LONG;

    #[inline(always)]
    unsafe fn from_java(_: &Call, number: i64, name: &'static str) -> Result<Self> {
        match number {
            JAVA_NULL => Err(missing::<T>(number, name)),
            _ => Ok(Self::new(number, name)),
        }
    }
}

/// A count of items.
impl FromJava for Named<i64> {
    type Raw = i64;
    const TYPE: JavaType = JavaType::long(Role::Count);

    #[inline(always)]
    unsafe fn from_java(_: &Call, value: i64, name: &'static str) -> Result<Self> {
        Ok(Self { name, value })
    }
}

macro_rules! lists {
    ($($rust:ty = $source:literal;)*) => {$(
        /// Passed as the word at which it starts in the mailbox and its length, or -1 for null.
        impl FromJava for List<'_, $rust> {
            type Raw = i64;
            const TYPE: JavaType = JavaType { source: $source, ..JavaType::long(Role::List) };

            #[inline(always)]
            unsafe fn from_java(call: &Call, place: i64, name: &'static str) -> Result<Self> {
                let (word, len) = ((place >> 32) as usize, place as i32);
                // SAFETY: Java has copied the list there, and leaves it for the call.
                let value = (len >= 0).then(|| unsafe { call.mailbox().list(word, len as usize) });
                Ok(Self { name, value })
            }
        }
    )*};
}

lists! {
    i32 = "int @Nullable []";
    i64 = "long @Nullable []";
}

/// An `int[]` or a `long[]` of counts or displacements, and whether it is the latter.
pub type Counts<'a> = (List<'a, i64>, bool);

impl FromJava for Counts<'_> {
    type Raw = i64;
    const TYPE: JavaType = JavaType {
        source: "@Nullable Object",
        ..JavaType::long(Role::List)
    };

    #[inline(always)]
    unsafe fn from_java(call: &Call, place: i64, name: &'static str) -> Result<Self> {
        ensure!(
            place as i32 != list_place::UNRELATED,
            ARG,
            "{name} is neither an int[] nor a long[]"
        );
        let longs = 1 << list_place::LONGS_SHIFT;
        // SAFETY: Java has copied either kind as `long`s.
        let list = unsafe { List::from_java(call, place & !longs, name)? };
        Ok((list, place & longs != 0))
    }
}

/// The number of the request that a call has made, or 0. Java keeps the call's buffers for it.
pub struct Started(pub i64);

impl IntoJava for Started {
    type Raw = i64;
    const TYPE: JavaType = JavaType::long(Role::Request);
    const IGNORED: i64 = 0;

    #[inline(always)]
    fn into_java(self, _: Env) -> Result<i64> {
        Ok(self.0)
    }
}
