//! How arguments come from Java, and how results go back.

use super::entry::{Call, Moment};
use super::env::{Env, jni};
use super::registry::JavaType;
use crate::error::{Result, ensure, refuse, reserved};
use crate::raw::info::Hints;
use crate::raw::table::{Handle, JAVA_NULL, NULL_HANDLE, Ref, missing};
use jni::sys::jobject;
use std::ffi::CString;
use std::marker::PhantomData;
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
    const THROWS: bool = false;

    fn into_java(self, env: Env) -> Result<Self::Raw>;
}

impl<T: IntoJava> IntoJava for Result<T> {
    type Raw = T::Raw;
    const TYPE: JavaType = T::TYPE;
    const IGNORED: T::Raw = T::IGNORED;
    const THROWS: bool = true;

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

/// A live object.
impl<T: Handle> FromJava for Ref<T> {
    type Raw = i64;
    const TYPE: JavaType = LONG;

    #[inline(always)]
    unsafe fn from_java(call: &Call, id: i64, name: &'static str) -> Result<Self> {
        let object = match call.moment {
            Moment::Local => T::table().glance(id, name)?,
            _ => T::table().get(id, name)?,
        };
        call.note_fatal(object.errors_are_fatal());
        object.check_ready()?;
        Ok(object)
    }
}

impl FromJava for Hints {
    type Raw = i64;
    const TYPE: JavaType = LONG;

    unsafe fn from_java(_: &Call, number: i64, name: &'static str) -> Result<Self> {
        Self::of(number, name)
    }
}

/// The number of an object that has to be live only if this rank turns out to need it.
pub struct Id<T> {
    pub number: i64,
    name: &'static str,
    kind: PhantomData<T>,
}

impl<T: Handle> Id<T> {
    #[inline(always)]
    pub fn get(&self) -> Result<Ref<T>> {
        T::table().get(self.number, self.name)
    }
}

impl<T: Handle> FromJava for Id<T> {
    type Raw = i64;
    const TYPE: JavaType = LONG;

    #[inline(always)]
    unsafe fn from_java(_: &Call, number: i64, name: &'static str) -> Result<Self> {
        if number == JAVA_NULL {
            return Err(missing::<T>(number, name));
        }
        Ok(Self {
            number,
            name,
            kind: PhantomData,
        })
    }
}

/// A new object, which Java gets as its number.
impl<T: Handle> IntoJava for T {
    type Raw = i64;
    const TYPE: JavaType = LONG;
    const IGNORED: i64 = NULL_HANDLE;

    fn into_java(self, _: Env) -> Result<i64> {
        Ok(T::table().insert(self))
    }
}
