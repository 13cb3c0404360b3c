//! Opens a shared library and checks which MPI it is before anything can bind to it.

use crate::family::Family;
use std::ffi::{CStr, CString, OsStr, c_char, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// An open libmpi. None is ever closed: their dependencies patch the process as they load.
#[derive(Debug)]
pub struct Library {
    pub family: Family,
    pub path: PathBuf,
    pub version: String,
}

/// A handle from `dlopen`, or `RTLD_DEFAULT`.
struct Scope(*mut c_void);

impl Library {
    /// Opens a library privately, so that a wrong one does no harm.
    pub fn inspect(name: &Path) -> Result<Library, String> {
        Scope::open(name, libc::RTLD_LOCAL)?.identify()
    }

    /// The MPI that the process already exports, as after `LD_PRELOAD`. It would win every binding.
    pub fn already_global() -> Option<Result<Library, String>> {
        let process = Scope(libc::RTLD_DEFAULT);
        process.symbol(c"PMPI_Init").map(|_| process.identify())
    }

    /// The family whose launcher can start it. Nearly every MPI but Open MPI derives from MPICH.
    pub fn maker(&self) -> Family {
        match self.family {
            Family::Standard if self.version.contains("Open MPI") => Family::OpenMpi,
            Family::Standard => Family::Mpich,
            own => own,
        }
    }

    /// Lets libraries loaded later, ours and MPI's own plugins, bind to this one.
    pub fn make_global(&self) -> Result<(), String> {
        Scope::open(&self.path, libc::RTLD_GLOBAL).map(drop)
    }
}

impl Scope {
    fn open(name: &Path, visibility: c_int) -> Result<Scope, String> {
        let text = CString::new(name.as_os_str().as_bytes()).map_err(|_| "not a file name")?;
        // SAFETY: the name is a C string. Running the library's initialisers is the purpose.
        let handle = unsafe { libc::dlopen(text.as_ptr(), libc::RTLD_LAZY | visibility) };
        if !handle.is_null() {
            return Ok(Scope(handle));
        }
        // SAFETY: dlopen has just failed on this thread, so dlerror returns a C string.
        let reason = unsafe { CStr::from_ptr(libc::dlerror()) }.to_string_lossy();
        let own_name = format!("{}: ", name.display());
        Err(reason.trim_start_matches(&own_name).to_owned())
    }

    fn symbol(&self, name: &CStr) -> Option<*mut c_void> {
        // SAFETY: the handle is valid, since none is closed, and the name is a C string.
        let address = unsafe { libc::dlsym(self.0, name.as_ptr()) };
        (!address.is_null()).then_some(address)
    }

    fn identify(&self) -> Result<Library, String> {
        let init = self.symbol(c"PMPI_Init").ok_or("not an MPI library")?;
        let version = self.version().ok_or("older than MPI 3")?;
        let is_marked = |it: &Family| it.marker().and_then(|it| self.symbol(it)).is_some();
        let family = match self.standard_abi_version() {
            Some(1) => Family::Standard,
            Some(other) => {
                return Err(format!(
                    "{version} has version {other} of the standard ABI, not 1"
                ));
            }
            None => Family::ALL.into_iter().find(is_marked).ok_or_else(|| {
                format!("{version} has neither Open MPI's ABI, nor MPICH's, nor the standard one")
            })?,
        };
        if family != Family::Standard && !is_supported(&version) {
            return Err(format!("{version} is not supported, only versions 4 and 5"));
        }
        Ok(Library {
            family,
            path: file_holding(init).ok_or("not a shared library")?,
            version,
        })
    }

    /// The major version. Every MPI 5 library has the call, and one of another ABI answers -1.
    fn standard_abi_version(&self) -> Option<c_int> {
        type GetVersion = unsafe extern "C" fn(*mut c_int, *mut c_int) -> c_int;
        let (address, mut major) = (self.symbol(c"PMPI_Abi_get_version")?, -1);
        // SAFETY: the standard fixes this signature and allows the call before MPI_Init.
        unsafe { std::mem::transmute::<*mut c_void, GetVersion>(address)(&mut major, &mut 0) };
        (major >= 0).then_some(major)
    }

    fn version(&self) -> Option<String> {
        type GetVersion = unsafe extern "C" fn(*mut c_char, *mut c_int) -> c_int;
        /// Twice the larger family's `MPI_MAX_LIBRARY_VERSION_STRING`.
        const CAPACITY: usize = 16384;
        let address = self.symbol(c"PMPI_Get_library_version")?;
        let mut text = vec![0u8; CAPACITY];
        let mut length = 0;
        // SAFETY: the standard fixes this signature for every ABI and allows the call before
        // MPI_Init; the buffer is large enough.
        unsafe {
            let get_version = std::mem::transmute::<*mut c_void, GetVersion>(address);
            get_version(text.as_mut_ptr().cast(), &mut length);
        }
        let text = CStr::from_bytes_until_nul(&text).ok()?;
        Some(headline(&text.to_string_lossy()))
    }
}

fn file_holding(address: *mut c_void) -> Option<PathBuf> {
    // SAFETY: all zeroes is a valid Dl_info, and the name that dladdr gives is a C string that
    // lives as long as its library.
    let name = unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        if libc::dladdr(address, &mut info) == 0 || info.dli_fname.is_null() {
            return None;
        }
        CStr::from_ptr(info.dli_fname)
    };
    Some(OsStr::from_bytes(name.to_bytes()).into())
}

/// The name and number with which a library's long version text starts.
fn headline(text: &str) -> String {
    let first = text.split([',', '\n']).next().unwrap_or_default();
    let words = first.split_whitespace().filter(|&word| word != "Version:");
    words.collect::<Vec<_>>().join(" ").replace("MPI v", "MPI ")
}

/// Open MPI changes its ABI between major versions. MPICH and its derivatives keep theirs.
fn is_supported(headline: &str) -> bool {
    headline
        .strip_prefix("Open MPI ")
        .is_none_or(|number| number.starts_with("4.") || number.starts_with("5."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headlines_are_short() {
        let open_mpi = "Open MPI v4.1.4, package: Debian OpenMPI, ident: 4.1.4";
        assert_eq!(headline(open_mpi), "Open MPI 4.1.4");
        let mpich = "MPICH Version:\t4.0.2\nMPICH Release date:\tThu Apr  7";
        assert_eq!(headline(mpich), "MPICH 4.0.2");
    }

    #[test]
    fn other_major_versions_of_open_mpi_are_refused() {
        assert!(is_supported("Open MPI 5.0.11") && is_supported("MPICH 6.0"));
        assert!(!is_supported("Open MPI 3.1.6") && !is_supported("Open MPI 6.0.0"));
    }

    #[test]
    fn what_is_not_mpi_is_refused_with_a_reason() {
        let reason = |name: &str| Library::inspect(Path::new(name)).unwrap_err();
        assert_eq!(reason("libm.so.6"), "not an MPI library");
        assert_eq!(reason("a\0b"), "not a file name");
        assert!(reason("/absent/libmpi.so").starts_with("cannot open shared object"));
    }
}
