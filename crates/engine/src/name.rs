//! The name of a communicator, datatype or window.

use abi::check;
use abi::ffi;
use abi::text_output;
use errors::Result;
use handles::lock;
use std::ffi::{CStr, CString, c_char, c_int};
use std::sync::Mutex;

const LIMIT: usize = ffi::MPI_MAX_OBJECT_NAME as usize;

type Get<T> = unsafe extern "C" fn(T, *mut c_char, *mut c_int) -> c_int;
type Set<T> = unsafe extern "C" fn(T, *const c_char) -> c_int;

/// The name that the program has set. MPICH's own copy is torn when threads set it at once.
#[derive(Default)]
pub(crate) struct Name(Mutex<Option<String>>);

impl Name {
    /// # Safety
    /// The handle must be live.
    pub unsafe fn get<T>(&self, handle: T, get: Get<T>) -> Result<String> {
        // Asked first: if a thread has set the name meanwhile, ours is there too.
        // SAFETY: the handle is live, and the text has the room that MPI asks for.
        let initial = text_output(LIMIT, |it| unsafe { get(handle, it, &mut 0) })?;
        Ok(lock(&self.0).clone().unwrap_or(initial))
    }

    /// Cuts the name to the length that MPI keeps, between characters. MPI is told for its tools.
    ///
    /// # Safety
    /// The handle must be live.
    pub unsafe fn set<T>(&self, handle: T, set: Set<T>, name: &CStr) -> Result<()> {
        let mut name = name.to_string_lossy().into_owned();
        while name.len() >= LIMIT {
            name.pop();
        }
        let text = CString::new(name.as_str()).unwrap_or_default();
        *lock(&self.0) = Some(name);
        // SAFETY: the handle is live, and the name is a C string.
        check(unsafe { set(handle, text.as_ptr()) })
    }
}
