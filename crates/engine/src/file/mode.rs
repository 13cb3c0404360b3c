//! A file's access mode, and what it allows. The families disagree on every mistake here.

use super::name::MpiName;
use abi::constants::value;
use errors::{Result, ensure};
use std::sync::LazyLock;

struct Flags {
    read_only: i32,
    write_only: i32,
    read_write: i32,
    creating: i32,
    exclusive: i32,
    delete_on_close: i32,
    append: i32,
    sequential: i32,
    others: i32,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| Flags {
    read_only: value("MODE_RDONLY"),
    write_only: value("MODE_WRONLY"),
    read_write: value("MODE_RDWR"),
    creating: value("MODE_CREATE") | value("MODE_EXCL"),
    exclusive: value("MODE_EXCL"),
    delete_on_close: value("MODE_DELETE_ON_CLOSE"),
    append: value("MODE_APPEND"),
    sequential: value("MODE_SEQUENTIAL"),
    others: value("MODE_DELETE_ON_CLOSE") | value("MODE_UNIQUE_OPEN"),
});

#[derive(Clone, Copy)]
pub struct Mode(i32);

impl Mode {
    pub(super) fn new(amode: i32) -> Result<Self> {
        let (mode, flags) = (Self(amode), &*FLAGS);
        let access = flags.read_only | flags.write_only | flags.read_write;
        let known = access | flags.creating | flags.append | flags.sequential | flags.others;
        ensure!(
            amode & !known == 0,
            AMODE,
            "amode {amode} has bits that are no file's MODE_ flag"
        );
        ensure!(
            (amode & access).count_ones() == 1,
            AMODE,
            "amode must have exactly one of MODE_RDONLY, MODE_WRONLY and MODE_RDWR"
        );
        ensure!(
            mode.is_writable() || !mode.has(flags.creating),
            AMODE,
            "amode has MODE_RDONLY with MODE_CREATE or MODE_EXCL"
        );
        ensure!(
            !(mode.is_sequential() && mode.has(flags.read_write)),
            AMODE,
            "amode has MODE_RDWR with MODE_SEQUENTIAL"
        );
        Ok(mode)
    }

    pub fn bits(self) -> i32 {
        self.0
    }

    /// Sequential access is enforced here, since ordered calls are built on explicit offsets.
    pub(super) fn for_mpi(self, name: &MpiName) -> i32 {
        match name.is_descriptor {
            true => self.0 & !(FLAGS.sequential | FLAGS.creating | FLAGS.delete_on_close),
            false => self.0 & !FLAGS.sequential,
        }
    }

    pub(super) fn creates(self) -> bool {
        self.has(FLAGS.creating & !FLAGS.exclusive)
    }

    pub(super) fn is_exclusive(self) -> bool {
        self.has(FLAGS.exclusive)
    }

    pub(super) fn deletes_on_close(self) -> bool {
        self.has(FLAGS.delete_on_close)
    }

    pub(super) fn appends(self) -> bool {
        self.has(FLAGS.append)
    }

    pub(super) fn is_sequential(self) -> bool {
        self.has(FLAGS.sequential)
    }

    pub(super) fn is_writable(self) -> bool {
        !self.has(FLAGS.read_only)
    }

    pub(super) fn check_writable(self) -> Result<()> {
        ensure!(
            self.is_writable(),
            READ_ONLY,
            "the file was opened with MODE_RDONLY"
        );
        Ok(())
    }

    pub(super) fn check_readable(self) -> Result<()> {
        ensure!(
            !self.has(FLAGS.write_only),
            ACCESS,
            "the file was opened with MODE_WRONLY"
        );
        Ok(())
    }

    pub(super) fn check_random_access(self) -> Result<()> {
        ensure!(
            !self.is_sequential(),
            UNSUPPORTED_OPERATION,
            "a file opened with MODE_SEQUENTIAL allows only shared and ordered access"
        );
        Ok(())
    }

    fn has(self, any_of: i32) -> bool {
        self.0 & any_of != 0
    }
}
