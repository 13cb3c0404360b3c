//! Info objects: hints as pairs of strings.

use abi::check;
use abi::constants::CARTWHEEL_INFO_ENV;
use abi::ffi;
use abi::handle;
use abi::output;
use abi::text_output;
use codes::handle::NULL;
use errors::{Class, Result, ensure};
use handles::lock;
use handles::{Handle, Id, Table};
use std::ffi::{CStr, c_int};
use std::sync::{Mutex, MutexGuard};

pub const ENV: i64 = 1;

const MAX_KEY: usize = ffi::MPI_MAX_INFO_KEY as usize;
const MAX_VALUE: usize = ffi::MPI_MAX_INFO_VAL as usize;

pub struct Info {
    /// Locked for every call: neither family guards an info against two threads.
    raw: Mutex<ffi::MPI_Info>,
}

/// A call's own copy of an info, or none. The call may wait, so it cannot hold the original's lock.
pub struct Hints(Option<Info>);

impl Hints {
    pub(crate) const NONE: Self = Self(None);

    /// Copies an info, which may be MPI's null handle.
    pub fn of(info: Id<Info>) -> Result<Self> {
        let copy = || info.get()?.dup();
        (info.number != NULL).then(copy).transpose().map(Self)
    }

    /// For a call that does not take the null handle.
    pub(crate) fn or_empty(self) -> Result<Self> {
        self.0.map_or_else(Info::empty, Ok).map(|it| Self(Some(it)))
    }

    pub(crate) fn get(&self, key: &CStr) -> Result<Option<String>> {
        self.0.as_ref().map_or(Ok(None), |info| info.get(key))
    }

    pub(crate) fn raw(&self) -> ffi::MPI_Info {
        let null = handle!(RSMPI_INFO_NULL);
        self.0.as_ref().map_or(null, |info| *lock(&info.raw))
    }
}

impl Handle for Info {
    const NOUN: &'static str = "info";
    const CLASS: Class = Class::INFO;

    fn table() -> &'static Table<Self> {
        static TABLE: Table<Info> = Table::new();
        &TABLE
    }
}

pub(crate) fn predefine() {
    let raw = Mutex::new(CARTWHEEL_INFO_ENV);
    assert_eq!(Info::table().predefine(Info { raw }), ENV);
}

impl Info {
    /// Runs a call that makes an info.
    pub(crate) fn new(create: impl FnOnce(*mut ffi::MPI_Info) -> c_int) -> Result<Self> {
        // SAFETY: the output is a handle.
        let raw = Mutex::new(unsafe { output(create)? });
        Ok(Self { raw })
    }

    pub fn empty() -> Result<Self> {
        // SAFETY: the call has no input.
        Self::new(|it| unsafe { ffi::MPI_Info_create(it) })
    }

    pub fn dup(&self) -> Result<Self> {
        let raw = lock(&self.raw);
        // SAFETY: the info is live.
        Self::new(|it| unsafe { ffi::MPI_Info_dup(*raw, it) })
    }

    pub fn size(&self) -> Result<i32> {
        let raw = lock(&self.raw);
        size(*raw)
    }

    pub fn key(&self, index: i32) -> Result<String> {
        let raw = lock(&self.raw);
        let size = size(*raw)?;
        ensure!(
            (0..size).contains(&index),
            ARG,
            "there is no key {index} among {size}"
        );
        // SAFETY: the info is live, and the text has room for any key.
        text_output(MAX_KEY, |it| unsafe {
            ffi::MPI_Info_get_nthkey(*raw, index, it)
        })
    }

    pub fn get(&self, key: &CStr) -> Result<Option<String>> {
        let raw = lock(&self.raw);
        value(*raw, key)
    }

    pub fn set(&self, key: &CStr, value: &CStr) -> Result<()> {
        let raw = self.writable()?;
        check_key(key)?;
        let len = value.count_bytes();
        ensure!(
            (1..MAX_VALUE).contains(&len),
            INFO_VALUE,
            "value has {len} bytes, but must have 1 to {}",
            MAX_VALUE - 1
        );
        // SAFETY: the info is live, and both are C strings.
        check(unsafe { ffi::MPI_Info_set(*raw, key.as_ptr(), value.as_ptr()) })
    }

    pub fn delete(&self, key: &CStr) -> Result<()> {
        let raw = self.writable()?;
        ensure!(
            value(*raw, key)?.is_some(),
            INFO_NOKEY,
            "key {key:?} is not set"
        );
        // SAFETY: the info is live, and the key is a C string.
        check(unsafe { ffi::MPI_Info_delete(*raw, key.as_ptr()) })
    }

    fn writable(&self) -> Result<MutexGuard<'_, ffi::MPI_Info>> {
        let raw = lock(&self.raw);
        ensure!(
            *raw != CARTWHEEL_INFO_ENV,
            INFO,
            "INFO_ENV cannot be changed"
        );
        Ok(raw)
    }
}

fn size(raw: ffi::MPI_Info) -> Result<i32> {
    // SAFETY: the info is live, and the output is an integer.
    unsafe { output(|it| ffi::MPI_Info_get_nkeys(raw, it)) }
}

fn value(raw: ffi::MPI_Info, key: &CStr) -> Result<Option<String>> {
    check_key(key)?;
    let mut found = 0;
    // SAFETY: the info is live, and the text has the room that is stated.
    let value = text_output(MAX_VALUE, |it| unsafe {
        ffi::MPI_Info_get(raw, key.as_ptr(), MAX_VALUE as i32, it, &mut found)
    })?;
    Ok((found != 0).then_some(value))
}

fn check_key(key: &CStr) -> Result<()> {
    let len = key.count_bytes();
    ensure!(
        (1..MAX_KEY).contains(&len),
        INFO_KEY,
        "key has {len} bytes, but must have 1 to {}",
        MAX_KEY - 1
    );
    Ok(())
}

impl Drop for Info {
    fn drop(&mut self) {
        // SAFETY: `INFO_ENV` is never dropped, and nothing uses this info any more.
        unsafe { ffi::MPI_Info_free(&mut *lock(&self.raw)) };
    }
}
