//! System calls. Where only Linux has one, on macOS it does the nearest thing, or fails in a way
//! that its caller already handles.

use std::ffi::c_void;
use std::fs::File;
use std::os::fd::{AsRawFd, RawFd};

#[cfg(target_os = "linux")]
pub(crate) use linux::*;
#[cfg(target_os = "macos")]
pub(crate) use macos::*;

/// New memory to read and write: that of a file's first bytes, or else zeros.
pub(crate) fn map(len: usize, flags: i32, file: Option<&File>) -> Option<*mut c_void> {
    let (flags, file) = file.map_or((flags | libc::MAP_ANONYMOUS, -1), |it| {
        (flags, it.as_raw_fd())
    });
    let access = libc::PROT_READ | libc::PROT_WRITE;
    // SAFETY: a new mapping overlaps nothing.
    Some(unsafe { libc::mmap(std::ptr::null_mut(), len, access, flags, file, 0) })
        .filter(|&it| it != libc::MAP_FAILED)
}

#[cfg(target_os = "linux")]
mod linux {
    use super::*;
    use std::os::fd::FromRawFd;

    pub(crate) const OPEN_ONLY_TO_NAME: i32 = libc::O_PATH;
    /// This kind of lock also keeps out the process's other descriptors.
    pub(crate) const WAIT_FOR_LOCK: i32 = libc::F_OFD_SETLKW;

    pub(crate) fn is_nfs(facts: &libc::statfs) -> bool {
        facts.f_type == libc::NFS_SUPER_MAGIC
    }

    pub(crate) fn set_errno(errno: i32) {
        // SAFETY: the location is this thread's own.
        unsafe { *libc::__errno_location() = errno };
    }

    /// Makes room for a file's first bytes, and returns 0 or an error number.
    pub(crate) fn reserve(file: &File, bytes: i64) -> i32 {
        // SAFETY: the descriptor is open.
        unsafe { libc::posix_fallocate(file.as_raw_fd(), 0, bytes) }
    }

    /// An empty file in memory, with no name.
    pub(crate) fn memory_file() -> Option<File> {
        // SAFETY: the name is a C string.
        let number = unsafe { libc::memfd_create(c"cartwheel-link".as_ptr(), libc::MFD_CLOEXEC) };
        // SAFETY: the descriptor is new, and has no other owner.
        (number >= 0).then(|| unsafe { File::from_raw_fd(number) })
    }

    /// Maps the pages of a shared mapping once more, or returns `MAP_FAILED` and sets `errno`.
    pub(crate) fn map_again(page: *mut c_void, len: usize) -> *mut c_void {
        // SAFETY: with an old length of 0 the original stays, and the kernel picks a free place.
        unsafe { libc::mremap(page, 0, len, libc::MREMAP_MAYMOVE) }
    }

    pub(crate) fn prefer_huge_pages(start: *mut c_void, len: usize) {
        // SAFETY: this advice changes no contents.
        unsafe { libc::madvise(start, len, libc::MADV_HUGEPAGE) };
    }

    pub(crate) fn is_first_thread() -> bool {
        // SAFETY: the calls have no precondition.
        unsafe { libc::syscall(libc::SYS_gettid) == libc::getpid().into() }
    }

    /// The process at the other end of a Unix socket.
    pub(crate) fn peer_of(socket: RawFd) -> Option<i32> {
        let mut peer = libc::ucred {
            pid: 0,
            uid: 0,
            gid: 0,
        };
        let mut len = size_of::<libc::ucred>() as u32;
        let output = (&raw mut peer).cast();
        // SAFETY: the output has the stated size.
        unsafe {
            libc::getsockopt(
                socket,
                libc::SOL_SOCKET,
                libc::SO_PEERCRED,
                output,
                &mut len,
            )
        };
        (peer.pid != 0).then_some(peer.pid)
    }
}

#[cfg(target_os = "macos")]
mod macos {
    use super::*;

    pub(crate) const OPEN_ONLY_TO_NAME: i32 = libc::O_EVTONLY;
    pub(crate) const WAIT_FOR_LOCK: i32 = libc::F_SETLKW;

    pub(crate) fn is_nfs(facts: &libc::statfs) -> bool {
        facts.f_fstypename.map(|it| it as u8).starts_with(b"nfs\0")
    }

    pub(crate) fn set_errno(errno: i32) {
        // SAFETY: the location is this thread's own.
        unsafe { *libc::__error() = errno };
    }

    /// Only lengthens the file.
    pub(crate) fn reserve(file: &File, bytes: i64) -> i32 {
        let is_long_enough = file.metadata().is_ok_and(|it| it.len() >= bytes as u64);
        // SAFETY: the descriptor is open.
        match is_long_enough || unsafe { libc::ftruncate(file.as_raw_fd(), bytes) } == 0 {
            true => 0,
            false => std::io::Error::last_os_error()
                .raw_os_error()
                .unwrap_or(libc::EIO),
        }
    }

    pub(crate) fn memory_file() -> Option<File> {
        None
    }

    pub(crate) fn map_again(_: *mut c_void, _: usize) -> *mut c_void {
        set_errno(libc::ENOTSUP);
        libc::MAP_FAILED
    }

    pub(crate) fn prefer_huge_pages(_: *mut c_void, _: usize) {}

    pub(crate) fn is_first_thread() -> bool {
        // SAFETY: the call has no precondition.
        unsafe { libc::pthread_main_np() != 0 }
    }

    pub(crate) fn peer_of(_: RawFd) -> Option<i32> {
        None
    }
}
