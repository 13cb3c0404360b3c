//! Stands in for a function that libmpi calls in another library.

use std::ffi::{CStr, c_void};

/// Nothing unless some loaded library has this function.
///
/// # Safety
/// `F` must be a pointer to a function of its signature.
pub(crate) unsafe fn original<F: Copy>(name: &CStr) -> Option<F> {
    // SAFETY: the name is a C string, and the caller vouches for the type.
    unsafe {
        let found = libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr());
        (!found.is_null()).then(|| std::mem::transmute_copy(&found))
    }
}

/// Nothing unless libmpi calls this function.
///
/// # Safety
/// The replacement must have its signature, and MPI must not have started.
pub(crate) unsafe fn replace(name: &CStr, replacement: *const c_void) -> Option<()> {
    // SAFETY: the names are C strings, and `dladdr` gives one too. This library is never unloaded.
    unsafe {
        let mut mpi: libc::Dl_info = std::mem::zeroed();
        (libc::dladdr(
            libc::dlsym(libc::RTLD_DEFAULT, c"PMPI_Init".as_ptr()),
            &mut mpi,
        ) != 0)
            .then_some(())?;
        let library = libc::dlopen(mpi.dli_fname, libc::RTLD_LAZY | libc::RTLD_NOLOAD);
        let library = plthook::ObjectFile::open_by_handle(library).ok()?;
        let mut replaced = library.replace(name.to_str().ok()?, replacement).ok()?;
        replaced.discard();
    }
    Some(())
}
