//! Functions that only some libraries have. They are looked up when first needed, so that one
//! build loads with all of them.

use mpi::ffi::{MPI_Aint, MPI_Comm, MPI_Count, MPI_Datatype, MPI_Info, MPI_Op, MPI_Request};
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

type In = *const c_void;
type Out = *mut c_void;
type Type = MPI_Datatype;
type Types = *const MPI_Datatype;
type Ints = *const c_int;
/// An array of `MPI_Count` or of `MPI_Aint`.
type Longs = *const i64;
type Started = *mut MPI_Request;

const _: () = assert!(size_of::<MPI_Count>() == 8 && size_of::<MPI_Aint>() == 8);

/// Persistent collectives, by the parameters of the blocking call.
macro_rules! persistent {
    ($($name:ident($($parameter:ty),*);)*) => {
        optional! { $($name($($parameter,)* MPI_Comm, MPI_Info, Started);)* }
    };
}

persistent! {
    MPI_Barrier_init();
    MPI_Bcast_init(Out, c_int, Type, c_int);
    MPI_Gather_init(In, c_int, Type, Out, c_int, Type, c_int);
    MPI_Gatherv_init(In, c_int, Type, Out, Ints, Ints, Type, c_int);
    MPI_Scatter_init(In, c_int, Type, Out, c_int, Type, c_int);
    MPI_Scatterv_init(In, Ints, Ints, Type, Out, c_int, Type, c_int);
    MPI_Allgather_init(In, c_int, Type, Out, c_int, Type);
    MPI_Allgatherv_init(In, c_int, Type, Out, Ints, Ints, Type);
    MPI_Alltoall_init(In, c_int, Type, Out, c_int, Type);
    MPI_Alltoallv_init(In, Ints, Ints, Type, Out, Ints, Ints, Type);
    MPI_Alltoallw_init(In, Ints, Ints, Types, Out, Ints, Ints, Types);
    MPI_Neighbor_allgather_init(In, c_int, Type, Out, c_int, Type);
    MPI_Neighbor_allgatherv_init(In, c_int, Type, Out, Ints, Ints, Type);
    MPI_Neighbor_alltoall_init(In, c_int, Type, Out, c_int, Type);
    MPI_Neighbor_alltoallv_init(In, Ints, Ints, Type, Out, Ints, Ints, Type);
    MPI_Neighbor_alltoallw_init(In, Ints, *const MPI_Aint, Types, Out, Ints, *const MPI_Aint, Types);
    MPI_Reduce_init(In, Out, c_int, Type, MPI_Op, c_int);
    MPI_Allreduce_init(In, Out, c_int, Type, MPI_Op);
    MPI_Scan_init(In, Out, c_int, Type, MPI_Op);
    MPI_Exscan_init(In, Out, c_int, Type, MPI_Op);
    MPI_Reduce_scatter_block_init(In, Out, c_int, Type, MPI_Op);
    MPI_Reduce_scatter_init(In, Out, Ints, Type, MPI_Op);
}

/// The three forms of a collective with large counts.
macro_rules! large {
    ($($blocking:ident | $nonblocking:ident | $persistent:ident($($parameter:ty),*);)*) => {
        optional! { $($blocking($($parameter,)* MPI_Comm);)* }
        optional! { $($nonblocking($($parameter,)* MPI_Comm, Started);)* }
        persistent! { $($persistent($($parameter),*);)* }
    };
}

large! {
    MPI_Gatherv_c | MPI_Igatherv_c | MPI_Gatherv_init_c
        (In, i64, Type, Out, Longs, Longs, Type, c_int);
    MPI_Scatterv_c | MPI_Iscatterv_c | MPI_Scatterv_init_c
        (In, Longs, Longs, Type, Out, i64, Type, c_int);
    MPI_Allgatherv_c | MPI_Iallgatherv_c | MPI_Allgatherv_init_c
        (In, i64, Type, Out, Longs, Longs, Type);
    MPI_Alltoallv_c | MPI_Ialltoallv_c | MPI_Alltoallv_init_c
        (In, Longs, Longs, Type, Out, Longs, Longs, Type);
    MPI_Neighbor_allgatherv_c | MPI_Ineighbor_allgatherv_c | MPI_Neighbor_allgatherv_init_c
        (In, i64, Type, Out, Longs, Longs, Type);
    MPI_Neighbor_alltoallv_c | MPI_Ineighbor_alltoallv_c | MPI_Neighbor_alltoallv_init_c
        (In, Longs, Longs, Type, Out, Longs, Longs, Type);
    MPI_Neighbor_alltoallw_c | MPI_Ineighbor_alltoallw_c | MPI_Neighbor_alltoallw_init_c
        (In, Longs, Longs, Types, Out, Longs, Longs, Types);
}

optional! {
    MPI_Comm_idup_with_info(MPI_Comm, MPI_Info, *mut MPI_Comm, Started);
    MPI_Psend_init(In, c_int, i64, Type, c_int, c_int, MPI_Comm, MPI_Info, Started);
    MPI_Precv_init(Out, c_int, i64, Type, c_int, c_int, MPI_Comm, MPI_Info, Started);
    MPI_Pready(c_int, MPI_Request);
    MPI_Parrived(MPI_Request, c_int, *mut c_int);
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
