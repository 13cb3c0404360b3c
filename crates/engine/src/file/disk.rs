//! What the operating system can tell about a file, where MPI says too little or would abort.

use super::name;
use crate::quirks::Quirk;
use crate::space::free_bytes;
use crate::system::{reserve, set_errno};
use errors::{Cause, Class, Error, Result, ensure, failed, refuse};
use std::ffi::CStr;
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// File systems refuse writes somewhat before their last block is gone.
const FULL_BELOW_BYTES: i64 = 1 << 20;

pub(super) struct Disk {
    name: String,
    path: PathBuf,
    /// The device and the inode, if the file that was opened is an ordinary one.
    identity: Option<(u64, u64)>,
    holds_shared_pointer: AtomicBool,
}

impl Disk {
    pub fn new(name: &CStr) -> Result<Self> {
        ensure!(!name.is_empty(), BAD_FILE, "filename is empty");
        Ok(Self {
            name: name.to_string_lossy().into(),
            path: name::path_of(name).into(),
            identity: None,
            holds_shared_pointer: AtomicBool::new(false),
        })
    }

    pub fn note_identity(&mut self) {
        self.identity = identity(self.path.metadata());
    }

    /// A descriptor of our own, unless the name no longer leads to that ordinary file.
    pub fn reopen(&self, writes: bool) -> Option<std::fs::File> {
        let expected = self.identity?;
        let open = |reads| {
            let mut options = std::fs::File::options();
            options.read(reads).write(writes).open(&self.path)
        };
        let file = open(true).or_else(|_| open(false)).ok()?;
        (identity(file.metadata()) == Some(expected)).then_some(file)
    }

    /// For an access through that descriptor.
    pub fn failure(&self, error: &io::Error) -> Error {
        failed(
            class_of(error.raw_os_error()),
            format!("\"{}\": {error}", self.name),
        )
    }

    /// Refuses what cannot be a file. Whether it exists is left to MPI.
    pub fn check_path(&self) -> Result<()> {
        let name = &self.name;
        match self.path.metadata() {
            Ok(found) => ensure!(!found.is_dir(), BAD_FILE, "\"{name}\" is a directory"),
            Err(error) => ensure!(
                !matches!(
                    error.raw_os_error(),
                    Some(libc::ENOTDIR | libc::ENAMETOOLONG | libc::ELOOP)
                ),
                BAD_FILE,
                "\"{name}\": {error}"
            ),
        }
        Ok(())
    }

    pub fn check_openable(&self) -> Result<()> {
        self.check_path()?;
        // MPICH 5 loses the class of this error.
        let folder = self.path.with_file_name(".");
        let is_missing = matches!(folder.try_exists(), Ok(false));
        let name = &self.name;
        ensure!(!is_missing, NO_SUCH_FILE, "\"{name}\" has no folder");
        Ok(())
    }

    pub fn delete(&self) -> Result<()> {
        std::fs::remove_file(&self.path).map_err(|error| name::failure(&self.path, &error))
    }

    /// Adds the name to MPI's error.
    pub fn named(&self, mut error: Error) -> Error {
        if let Cause::Mpi { text, .. } = &mut *error {
            *text = format!("\"{}\": {text}", self.name);
        }
        error
    }

    /// MPICH keeps the shared pointer in a hidden file beside this one, and aborts if it cannot.
    pub fn check_shared_pointer(&self, rank: i32) -> Result<()> {
        if !Quirk::AbortsWithoutSharedPointerFile.is_present()
            || self.holds_shared_pointer.load(Relaxed)
        {
            return Ok(());
        }
        let mut name = std::ffi::OsString::from(".");
        name.push(self.path.file_name().unwrap_or_default());
        name.push(format!(".test.{rank:010}.{}", std::process::id()));
        let probe = self.path.with_file_name(name);
        let written = std::fs::File::create_new(&probe).and_then(|mut file| {
            let written = file.write_all(&[0; 8]);
            std::fs::remove_file(&probe).and(written)
        });
        if let Err(error) = written {
            refuse!(
                UNSUPPORTED_OPERATION,
                "MPICH keeps the shared file pointer in a file beside \"{}\", which cannot be \
                 made: {error}",
                self.name
            );
        }
        self.holds_shared_pointer.store(true, Relaxed);
        Ok(())
    }

    /// Runs a call that writes. Its error gets the class that fits the operating system's reason.
    pub fn writing<T>(&self, write: impl FnOnce() -> Result<T>) -> Result<T> {
        set_errno(0);
        write().map_err(|error| {
            let errno = match io::Error::last_os_error().raw_os_error() {
                errno @ Some(libc::EDQUOT | libc::EFBIG | libc::EIO | libc::ENOSPC) => errno,
                _ => self.is_full().then_some(libc::ENOSPC),
            };
            self.drop_locks();
            let reason = errno.map(|it| format!(": {}", io::Error::from_raw_os_error(it)));
            let cause = format!("\"{}\": {error}{}", self.name, reason.unwrap_or_default());
            failed(class_of(errno), cause)
        })
    }

    /// Reserves the first `bytes` bytes, keeping what they hold. For use inside `writing`.
    pub fn allocate(&self, bytes: i64) -> Result<()> {
        // Without help from the file system, the C library reads the file to find its holes.
        let file = std::fs::File::options()
            .read(true)
            .write(true)
            .open(&self.path);
        let file = file.map_err(|error| failed(Class::IO, error.to_string()))?;
        let errno = reserve(&file, bytes);
        set_errno(errno);
        ensure!(errno == 0, IO, "{bytes} bytes could not be reserved");
        Ok(())
    }

    /// Whether this is something like `/dev/null`, whose size says nothing.
    pub fn is_device(&self) -> bool {
        self.path.metadata().is_ok_and(|found| !found.is_file())
    }

    pub fn is_full(&self) -> bool {
        free_bytes(&self.path) < FULL_BELOW_BYTES
    }

    /// The bytes that can surely be written.
    pub fn room(&self) -> i64 {
        match self.is_device() {
            true => 0,
            false => (free_bytes(&self.path) - FULL_BELOW_BYTES).max(0),
        }
    }

    /// MPICH keeps its lock on a range that it failed to write, which would block the other ranks.
    /// Closing any descriptor of a file drops all of the process's locks on it.
    fn drop_locks(&self) {
        let mut options = std::fs::File::options();
        drop(
            options
                .write(true)
                .custom_flags(libc::O_NONBLOCK)
                .open(&self.path),
        );
    }
}

fn identity(found: io::Result<std::fs::Metadata>) -> Option<(u64, u64)> {
    let found = found.ok().filter(|it| it.is_file())?;
    Some((found.dev(), found.ino()))
}

fn class_of(errno: Option<i32>) -> Class {
    match errno {
        Some(libc::EDQUOT) => Class::QUOTA,
        Some(libc::ENOSPC) => Class::NO_SPACE,
        _ => Class::IO,
    }
}

/// The size past which this process may not write any file.
pub(super) fn size_limit() -> i64 {
    let mut limit = libc::rlimit {
        rlim_cur: libc::RLIM_INFINITY,
        rlim_max: libc::RLIM_INFINITY,
    };
    // SAFETY: the output is a struct of integers.
    unsafe { libc::getrlimit(libc::RLIMIT_FSIZE, &mut limit) };
    limit.rlim_cur.try_into().unwrap_or(i64::MAX)
}
