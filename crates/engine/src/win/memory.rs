//! The memory behind allocated windows and their views.
//!
//! A `ByteBuffer` cannot be revoked, and freeing a window unmaps it. So all such memory is shared
//! memory, and each view is a mapping of its own: the kernel keeps the pages until the last goes.

use errors::{Cause, Class, Result, refuse};
use handles::{Handle, Table};
use std::io;

/// Unmapped when it is dropped.
pub struct Mapping {
    start: usize,
    len: usize,
    /// The first byte that was asked for, which need not start a page.
    pub address: usize,
}

impl Handle for Mapping {
    const NOUN: &'static str = "view";
    const CLASS: Class = Class::INTERN;

    fn table() -> &'static Table<Self> {
        static TABLE: Table<Mapping> = Table::new();
        &TABLE
    }
}

impl Mapping {
    /// New memory, zeroed.
    pub(super) fn new(bytes: usize) -> Result<Self> {
        let len = bytes.max(1);
        let mapping = crate::system::map(len, libc::MAP_SHARED, None)
            .and_then(|it| Self::checked(it, len, 0));
        mapping.ok_or_else(|| Cause::OutOfMemory(bytes).into())
    }

    /// The same pages at another address. They must lie in one shared mapping.
    pub(super) fn alias(address: usize, bytes: usize) -> Result<Self> {
        // SAFETY: the call has no precondition.
        let offset = address % unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
        let (page, len) = ((address - offset) as *mut libc::c_void, offset + bytes);
        let start = crate::system::map_again(page, len);
        let failure = io::Error::last_os_error();
        match Self::checked(start, len, offset) {
            Some(alias) => Ok(alias),
            None if failure.kind() == io::ErrorKind::OutOfMemory => {
                Err(Cause::OutOfMemory(bytes).into())
            }
            None => refuse!(RMA_SHARED, "the memory cannot be mapped again: {failure}"),
        }
    }

    fn checked(start: *mut libc::c_void, len: usize, offset: usize) -> Option<Self> {
        (start != libc::MAP_FAILED).then(|| Self {
            start: start as usize,
            len,
            address: start as usize + offset,
        })
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the mapping is ours, and nothing uses it any more.
        unsafe { libc::munmap(self.start as *mut libc::c_void, self.len) };
    }
}
