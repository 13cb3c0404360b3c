//! Natives of `mpi.Info`.

use super::prelude::*;

#[native]
fn create() -> Result<Info> {
    Info::empty()
}

#[native]
fn dup(info: Ref<Info>) -> Result<Info> {
    info.dup()
}

#[native]
fn size(info: Ref<Info>) -> Result<i32> {
    info.size()
}

#[native]
fn key(info: Ref<Info>, index: i32) -> Result<String> {
    info.key(index)
}

#[native]
fn get(info: Ref<Info>, key: CString) -> Result<Option<String>> {
    info.get(&key)
}

#[native]
fn set(info: Ref<Info>, key: CString, value: CString) -> Result<()> {
    info.set(&key, &value)
}

#[native]
fn delete(info: Ref<Info>, key: CString) -> Result<()> {
    info.delete(&key)
}

#[native]
fn free(info: i64) -> Result<()> {
    Info::table().remove(info)
}
