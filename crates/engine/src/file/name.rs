//! The name by which MPI is told of a file, where it would misread the program's own.

use super::disk::Disk;
use super::mode::Mode;
use crate::comm::Comm;
use crate::quirks::Quirk;
use errors::{Class, Error, Result, failed};
use std::ffi::{CStr, CString, OsStr};
use std::io::{self, ErrorKind};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

/// Open MPI appends ".locktest." and a rank to the name, in a buffer of 256 bytes.
const LONGEST_SAFE_NAME: usize = 235;
/// What is left of that after "/proc/self/fd/", a descriptor and a slash.
const LONGEST_SAFE_LAST_PART: usize = LONGEST_SAFE_NAME - 25;

/// The kinds of file system that a name may start with on MPICH.
const KINDS: [&str; 11] = [
    "ufs", "nfs", "lustre", "gpfs", "panfs", "pvfs2", "xfs", "daos", "ime", "quobyte", "testfs",
];

/// The path that a name stands for.
pub(super) fn path_of(name: &CStr) -> &Path {
    let bytes = name.to_bytes();
    let is_kind = |&colon: &usize| {
        KINDS
            .iter()
            .any(|it| it.as_bytes().eq_ignore_ascii_case(&bytes[..colon]))
    };
    let colon = bytes.iter().position(|&byte| byte == b':');
    let prefix = colon.filter(|it| Quirk::ParsesColonInFileName.is_present() && is_kind(it));
    OsStr::from_bytes(&bytes[prefix.map_or(0, |at| at + 1)..]).as_ref()
}

/// MPICH takes all up to a colon for a kind of file system, so such a name gets one in front.
pub(super) fn with_kind(name: &CStr) -> CString {
    let (bytes, path) = (name.to_bytes(), path_of(name));
    let has_kind = path.as_os_str().len() < bytes.len();
    if has_kind || !bytes.contains(&b':') || !Quirk::ParsesColonInFileName.is_present() {
        return name.into();
    }
    let kind = if is_nfs(&path.with_file_name(".")) {
        b"nfs:"
    } else {
        b"ufs:"
    };
    c_string([kind, bytes].concat())
}

fn is_nfs(folder: &Path) -> bool {
    let folder = c_string(folder.as_os_str().as_bytes().into());
    // SAFETY: the path is a C string, and the output is a struct of integers.
    unsafe {
        let mut facts: libc::statfs = std::mem::zeroed();
        libc::statfs(folder.as_ptr(), &mut facts) == 0 && crate::system::is_nfs(&facts)
    }
}

fn c_string(bytes: Vec<u8>) -> CString {
    CString::new(bytes).expect("the parts come from C strings")
}

pub(super) struct MpiName {
    pub text: CString,
    /// Whether the name is only that of a descriptor, by which MPI can neither create nor delete.
    pub is_descriptor: bool,
    /// What a shortened name leads through.
    _opened: Option<std::fs::File>,
}

impl MpiName {
    /// Collective. Refuses what cannot be opened. A name that Open MPI would abort on is shortened
    /// by a descriptor of its folder, or else of the file itself.
    pub fn new(comm: &Comm, name: &CStr, disk: &Disk, mode: Mode) -> Result<Self> {
        let path = path_of(name);
        let last_part = path.file_name().unwrap_or_default().as_bytes();
        let is_long =
            Quirk::AbortsOnLongFileName.is_present() && name.count_bytes() > LONGEST_SAFE_NAME;
        let needs_descriptor = is_long && last_part.len() > LONGEST_SAFE_LAST_PART;
        let is_descriptor =
            comm.agree(disk.check_openable().map(|()| needs_descriptor.into()))? != 0;
        let mut options = std::fs::File::options();
        if is_descriptor && mode.creates() {
            options
                .write(true)
                .create(true)
                .create_new(mode.is_exclusive());
            let created = (comm.rank == 0).then(|| options.open(path)).transpose();
            comm.agree(created.map(|_| 0).map_err(|it| failure(path, &it)))?;
        }
        let through = |opened: &Path, rest: &[u8]| {
            let opened = std::fs::File::options()
                .read(true)
                .custom_flags(crate::system::OPEN_ONLY_TO_NAME)
                .open(opened);
            let opened = opened.map_err(|it| failure(path, &it))?;
            let start = format!("/proc/self/fd/{}", opened.as_raw_fd());
            Ok((c_string([start.as_bytes(), rest].concat()), Some(opened)))
        };
        let found: Result<_> = match (is_descriptor, is_long) {
            (true, _) => through(path, b""),
            (false, true) => through(&path.with_file_name("."), &[b"/", last_part].concat()),
            (false, false) => Ok((with_kind(name), None)),
        };
        comm.agree(found.as_ref().map(|_| 0).map_err(Error::clone))?;
        found.map(|(text, _opened)| Self {
            text,
            is_descriptor,
            _opened,
        })
    }
}

pub(super) fn failure(path: &Path, error: &io::Error) -> Error {
    let class = match error.kind() {
        ErrorKind::NotFound => Class::NO_SUCH_FILE,
        ErrorKind::AlreadyExists => Class::FILE_EXISTS,
        ErrorKind::PermissionDenied => Class::ACCESS,
        _ => Class::IO,
    };
    failed(class, format!("{path:?}: {error}"))
}
