//! Java arrays of arguments and results, such as counts and coordinates, which are copied.

use crate::call::Call;
use crate::convert::{FromJava, IntoJava};
use crate::env::{Env, found};
use crate::jni;
use crate::signature::JavaType;
use errors::{Result, ensure, filled};
use jni::sys::jobject;
use std::marker::PhantomData;

pub trait Value: Copy + Default {
    const PARAMETER: JavaType;
    const RESULT: JavaType;

    /// # Safety
    /// `array` must be a live array of this type, at least as long as `into`.
    unsafe fn read(env: Env, array: jobject, into: &mut [Self]);

    fn new_array(env: Env, values: &[Self]) -> Result<jobject>;
}

macro_rules! values {
    ($($rust:ty = $java:literal, $code:literal, $get:ident, $new:ident, $set:ident;)*) => {$(
        impl Value for $rust {
            const PARAMETER: JavaType = JavaType::new(concat!($java, " @Nullable []"), $code);
            const RESULT: JavaType = JavaType::new(concat!($java, "[]"), $code);

            #[inline]
            unsafe fn read(env: Env, array: jobject, into: &mut [Self]) {
                // SAFETY: the caller vouches for the array.
                unsafe { jni!(env.$get(array, 0, into.len() as i32, into.as_mut_ptr().cast())) }
            }

            fn new_array(env: Env, values: &[Self]) -> Result<jobject> {
                let len = i32::try_from(values.len()).expect("a result fits in a Java array");
                // SAFETY: the new array is as long as the slice.
                unsafe {
                    let array = found(jni!(env.$new(len)))?;
                    jni!(env.$set(array, 0, len, values.as_ptr().cast()));
                    Ok(array)
                }
            }
        }
    )*};
}

values! {
    u8 = "boolean", "[Z", GetBooleanArrayRegion, NewBooleanArray, SetBooleanArrayRegion;
    i32 = "int", "[I", GetIntArrayRegion, NewIntArray, SetIntArrayRegion;
    i64 = "long", "[J", GetLongArrayRegion, NewLongArray, SetLongArrayRegion;
    f64 = "double", "[D", GetDoubleArrayRegion, NewDoubleArray, SetDoubleArrayRegion;
}

/// An array that is read only if this rank needs it, and so may be null.
pub struct Values<T> {
    env: Env,
    array: jobject,
    pub name: &'static str,
    kind: PhantomData<T>,
}

impl<T: Value> Values<T> {
    fn is_null(&self) -> bool {
        self.array.is_null()
    }

    #[inline]
    fn len(&self) -> Result<usize> {
        let env = self.env;
        ensure!(!self.is_null(), ARG, "{} is null", self.name);
        // SAFETY: the array is live for the length of the call.
        Ok(unsafe { jni!(env.GetArrayLength(self.array)) } as usize)
    }

    #[inline]
    fn check_len(&self, needed: usize) -> Result<()> {
        let (name, len) = (self.name, self.len()?);
        ensure!(
            len >= needed,
            ARG,
            "{name} has {len} entries, but {needed} are needed"
        );
        Ok(())
    }

    /// Fills `into` from the start of the array, which may be longer.
    #[inline]
    fn read(&self, into: &mut [T]) -> Result<()> {
        self.check_len(into.len())?;
        // SAFETY: the array is live, and long enough.
        unsafe { T::read(self.env, self.array, into) };
        Ok(())
    }

    /// The first `count` entries. With none needed, the array may be null.
    pub fn first(&self, count: usize) -> Result<Vec<T>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        self.check_len(count)?;
        let mut values = filled(T::default(), count)?;
        self.read(&mut values)?;
        Ok(values)
    }
}

impl<T: Value> FromJava for Values<T> {
    type Raw = jobject;
    const TYPE: JavaType = T::PARAMETER;

    #[inline]
    unsafe fn from_java(call: &Call, array: jobject, name: &'static str) -> Result<Self> {
        Ok(Self {
            env: call.env,
            array,
            name,
            kind: PhantomData,
        })
    }
}

impl<T: Value> FromJava for Vec<T> {
    type Raw = jobject;
    const TYPE: JavaType = T::PARAMETER;

    unsafe fn from_java(call: &Call, array: jobject, name: &'static str) -> Result<Self> {
        // SAFETY: the types are the same.
        let values = unsafe { Values::from_java(call, array, name)? };
        values.first(values.len()?)
    }
}

/// Read as bytes, since a message can leave any value in a `boolean[]`.
impl FromJava for Vec<bool> {
    type Raw = jobject;
    const TYPE: JavaType = u8::PARAMETER;

    unsafe fn from_java(call: &Call, array: jobject, name: &'static str) -> Result<Self> {
        // SAFETY: the types are the same.
        let bytes = unsafe { Vec::<u8>::from_java(call, array, name)? };
        Ok(bytes.into_iter().map(|byte| byte != 0).collect())
    }
}

impl<T: Value> IntoJava for Vec<T> {
    type Raw = jobject;
    const TYPE: JavaType = T::RESULT;
    const IGNORED: jobject = std::ptr::null_mut();

    fn into_java(self, env: Env) -> Result<jobject> {
        T::new_array(env, &self)
    }
}
