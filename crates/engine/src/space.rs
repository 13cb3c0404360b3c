//! The room that is left on a file system.

use std::ffi::CString;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// Unlimited if the file system does not keep count.
pub fn free_bytes(path: &Path) -> i64 {
    let path = CString::new(path.as_os_str().as_bytes()).unwrap_or_default();
    // SAFETY: the path is a C string, and the output is a struct of integers.
    let (code, facts) = unsafe {
        let mut facts: libc::statvfs = std::mem::zeroed();
        (libc::statvfs(path.as_ptr(), &mut facts), facts)
    };
    match i64::try_from(u128::from(facts.f_bavail) * u128::from(facts.f_frsize)) {
        Ok(free) if code == 0 && facts.f_blocks > 0 => free,
        _ => i64::MAX,
    }
}
