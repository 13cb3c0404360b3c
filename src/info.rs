//! Natives for info objects.

use crate::prelude::*;

#[native]
fn create() -> Result<i64> {
    Info::empty().map(Handle::into_number)
}

#[native]
fn dup(info: Live<Info>) -> Result<i64> {
    info.dup().map(Handle::into_number)
}

#[native]
fn size(info: Live<Info>) -> Result<i32> {
    info.size()
}

#[native]
fn key(info: Live<Info>, index: i32) -> Result<String> {
    info.key(index)
}

#[native]
fn get(info: Live<Info>, key: CString) -> Result<Option<String>> {
    info.get(&key)
}

#[native]
fn set(info: Live<Info>, key: CString, value: CString) -> Result<()> {
    info.set(&key, &value)
}

#[native]
fn delete(info: Live<Info>, key: CString) -> Result<()> {
    info.delete(&key)
}

#[native]
fn free(info: i64) -> Result<()> {
    Info::table().remove(info)
}
