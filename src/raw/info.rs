//! Info objects: hints as pairs of strings.

use super::constants::{CARTWHEEL_INFO_ENV, handle};
use super::table::{Handle, Table};
use super::{check, output, text_output};
use crate::error::{Class, Result, ensure};
use mpi::ffi;
use std::ffi::{CStr, c_int};

pub const ENV: i64 = 1;

const MAX_KEY: usize = ffi::MPI_MAX_INFO_KEY as usize;
const MAX_VALUE: usize = ffi::MPI_MAX_INFO_VAL as usize;

pub struct Info {
    pub(super) raw: ffi::MPI_Info,
}

impl Handle for Info {
    const NOUN: &'static str = "info";
    const CLASS: Class = Class::INFO;

    fn table() -> &'static Table<Self> {
        static TABLE: Table<Info> = Table::new();
        &TABLE
    }
}

pub(super) fn predefine() {
    let raw = CARTWHEEL_INFO_ENV;
    assert_eq!(Info::table().predefine(Info { raw }), ENV);
}

impl Info {
    /// Runs a call that makes an info.
    pub(super) fn new(create: impl FnOnce(*mut ffi::MPI_Info) -> c_int) -> Result<Self> {
        // SAFETY: the output is a handle.
        unsafe { output(create).map(|raw| Self { raw }) }
    }

    pub(super) fn raw_or_null(info: Option<&Self>) -> ffi::MPI_Info {
        info.map_or(handle!(RSMPI_INFO_NULL), |info| info.raw)
    }

    pub fn empty() -> Result<Self> {
        // SAFETY: the call has no input.
        Self::new(|it| unsafe { ffi::MPI_Info_create(it) })
    }

    pub fn dup(&self) -> Result<Self> {
        // SAFETY: the info is live.
        Self::new(|it| unsafe { ffi::MPI_Info_dup(self.raw, it) })
    }

    pub fn size(&self) -> Result<i32> {
        // SAFETY: the info is live, and the output is an integer.
        unsafe { output(|it| ffi::MPI_Info_get_nkeys(self.raw, it)) }
    }

    pub fn key(&self, index: i32) -> Result<String> {
        let size = self.size()?;
        ensure!(
            (0..size).contains(&index),
            ARG,
            "there is no key {index} among {size}"
        );
        // SAFETY: the info is live, and the text has room for any key.
        text_output(MAX_KEY, |it| unsafe {
            ffi::MPI_Info_get_nthkey(self.raw, index, it)
        })
    }

    pub fn get(&self, key: &CStr) -> Result<Option<String>> {
        check_key(key)?;
        let mut found = 0;
        // SAFETY: the info is live, and the text has the room that is stated.
        let value = text_output(MAX_VALUE, |it| unsafe {
            ffi::MPI_Info_get(self.raw, key.as_ptr(), MAX_VALUE as i32, it, &mut found)
        })?;
        Ok((found != 0).then_some(value))
    }

    pub fn set(&self, key: &CStr, value: &CStr) -> Result<()> {
        self.check_writable()?;
        check_key(key)?;
        let len = value.count_bytes();
        ensure!(
            (1..MAX_VALUE).contains(&len),
            INFO_VALUE,
            "value has {len} bytes, but must have 1 to {}",
            MAX_VALUE - 1
        );
        // SAFETY: the info is live, and both are C strings.
        check(unsafe { ffi::MPI_Info_set(self.raw, key.as_ptr(), value.as_ptr()) })
    }

    pub fn delete(&self, key: &CStr) -> Result<()> {
        self.check_writable()?;
        ensure!(
            self.get(key)?.is_some(),
            INFO_NOKEY,
            "key {key:?} is not set"
        );
        // SAFETY: the info is live, and the key is a C string.
        check(unsafe { ffi::MPI_Info_delete(self.raw, key.as_ptr()) })
    }

    fn check_writable(&self) -> Result<()> {
        ensure!(
            self.raw != CARTWHEEL_INFO_ENV,
            INFO,
            "INFO_ENV cannot be changed"
        );
        Ok(())
    }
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
        unsafe { ffi::MPI_Info_free(&mut self.raw) };
    }
}
