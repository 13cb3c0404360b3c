//! MPICH makes a UCX datatype for each type with gaps, and forgets to destroy half of them.
//!
//! One holds nothing but MPICH's functions and the address of MPICH's own object, and MPICH reuses
//! those objects. So we destroy none, and hand out the same one again for the same address.

use crate::imports;
use crate::quirks::Quirk;
use handles::lock;
use std::collections::BTreeMap;
use std::ffi::{CStr, c_void};
use std::sync::{Mutex, OnceLock};

const CREATE_NAME: &CStr = c"ucp_dt_create_generic";
const DESTROY_NAME: &CStr = c"ucp_dt_destroy";
const UCS_OK: i8 = 0;

type Create = unsafe extern "C" fn(*const c_void, *mut c_void, *mut u64) -> i8;

static CREATE: OnceLock<Create> = OnceLock::new();
/// By the addresses of the functions and of the object.
static MADE: Mutex<BTreeMap<(usize, usize), u64>> = Mutex::new(BTreeMap::new());

pub(crate) fn before_init() {
    if Quirk::LeaksFreedDatatypes.is_present() {
        stand_in();
    }
}

/// Nothing if this MPICH is not built on UCX.
fn stand_in() -> Option<()> {
    // SAFETY: each has the signature of UCX's function, and MPI has not started. Reusing is safe only
    // once nothing is destroyed, so that goes first.
    unsafe {
        CREATE.set(imports::original(CREATE_NAME)?).ok()?;
        imports::replace(DESTROY_NAME, keep as *const c_void)?;
        imports::replace(CREATE_NAME, create_or_reuse as *const c_void)
    }
}

extern "C" fn keep(_datatype: u64) {}

unsafe extern "C" fn create_or_reuse(
    functions: *const c_void,
    object: *mut c_void,
    out: *mut u64,
) -> i8 {
    let (made, key) = (&mut *lock(&MADE), (functions as usize, object as usize));
    let create = CREATE.get().expect("it was found before it was replaced");
    // SAFETY: MPICH has passed these arguments, for this very function.
    unsafe {
        if let Some(&known) = made.get(&key) {
            out.write(known);
            return UCS_OK;
        }
        let status = create(functions, object, out);
        if status == UCS_OK {
            made.insert(key, out.read());
        }
        status
    }
}
