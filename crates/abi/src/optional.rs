//! Functions that only some libraries have. They are looked up when first needed, so that one
//! build loads with all of them.

use mpi::ffi::{MPI_Aint, MPI_Comm, MPI_Count, MPI_Datatype, MPI_Request};
use std::ffi::{c_int, c_void};
use std::sync::OnceLock;

macro_rules! optional {
    ($($name:ident($($parameter:ty),*);)*) => {$(
        #[allow(non_snake_case)]
        pub fn $name() -> Option<unsafe extern "C" fn($($parameter),*) -> c_int> {
            type Function = Option<unsafe extern "C" fn($($parameter),*) -> c_int>;
            static FOUND: OnceLock<Function> = OnceLock::new();
            let name = concat!(stringify!($name), "\0").as_ptr().cast();
            // SAFETY: the name is a C string, and every library gives the function this signature.
            *FOUND.get_or_init(|| unsafe {
                std::mem::transmute::<*mut c_void, Function>(libc::dlsym(libc::RTLD_DEFAULT, name))
            })
        }
    )*};
}

optional! {
    MPI_Neighbor_alltoallw_c(
        *const c_void, *const MPI_Count, *const MPI_Aint, *const MPI_Datatype,
        *mut c_void, *const MPI_Count, *const MPI_Aint, *const MPI_Datatype, MPI_Comm
    );
    MPI_Ineighbor_alltoallw_c(
        *const c_void, *const MPI_Count, *const MPI_Aint, *const MPI_Datatype,
        *mut c_void, *const MPI_Count, *const MPI_Aint, *const MPI_Datatype, MPI_Comm,
        *mut MPI_Request
    );
}

// Of the C libraries, only GNU's has this.
optional! {
    on_exit(extern "C" fn(c_int, *mut c_void), *mut c_void);
}

// Hooks in the loop in which a library waits.
optional! {
    opal_progress_register_lp(extern "C" fn() -> c_int);
    MPIX_Async_start(extern "C" fn(*mut c_void) -> c_int, *mut c_void, c_int);
}

// Open MPI's own settings.
optional! {
    mca_base_var_find_by_name(*const std::ffi::c_char, *mut c_int);
    mca_base_var_get_value(c_int, *mut c_void, *mut c_void, *mut c_void);
}
