//! Starting and ending MPI, and what it knows about itself.

use crate::buffer::pool;
use crate::quirks::{self, Family, Quirk};
use crate::{comm, datatype, group, info};
use abi::{check, constants, ffi, handle, output, text_output};
use errors::{Result, ensure};
use handles::gate;
use std::ptr::null_mut;

/// Open MPI's direct-copy protocols write an oversized message whole, past the receive count.
/// With this at 0 a process never offers them. Unlike turning the mechanism off, that also covers
/// messages to self, and it works with ranks that have left it alone.
const DIRECT_COPIES: &str = "OMPI_MCA_pml_ob1_max_rdma_per_request";

/// Starts MPI and returns the thread level that the program may rely on.
pub fn init(required: i32, foreign_ranks: bool) -> Result<i32> {
    let (single, multiple) = (thread_level("SINGLE"), thread_level("MULTIPLE"));
    ensure!(
        (single..=multiple).contains(&required),
        ARG,
        "required is {required}, which is none of the MPI.THREAD_ levels"
    );
    gate::claim()?;
    let family = if abi::IS_OPEN_MPI {
        Family::OpenMpi
    } else {
        Family::Mpich
    };
    quirks::resolve(&library_version()?, family);
    if Quirk::OverrunsReceive.is_present() {
        let chosen = std::env::var_os(DIRECT_COPIES);
        if chosen.is_none() {
            // SAFETY: the JVM works from a copy of the environment, and MPI's threads, which
            // read it, do not exist yet.
            unsafe { std::env::set_var(DIRECT_COPIES, "0") };
        }
        if chosen.map_or(foreign_ranks, |value| value != "0") {
            pool::guard_receives();
        }
    }
    // Threads may always take turns. Open MPI lets them at any level, and above `THREAD_SINGLE`
    // takes locks that slow a small message by a fifth.
    let asked = match family {
        Family::OpenMpi => required,
        Family::Mpich => required.max(thread_level("SERIALIZED")),
    };
    // SAFETY: MPI accepts null for the arguments, and `claim` lets only one call get here.
    let provided = unsafe { output(|it| ffi::MPI_Init_thread(null_mut(), null_mut(), asked, it))? };
    comm::predefine()?;
    datatype::predefine();
    group::predefine();
    info::predefine();
    let level = provided.min(required);
    gate::open(level == multiple);
    Ok(level)
}

fn thread_level(name: &str) -> i32 {
    constants::value(&format!("THREAD_{name}"))
}

pub fn finalize() -> Result<()> {
    gate::close()?;
    datatype::free_all();
    // SAFETY: MPI runs, and the gate has no call in flight and admits no more.
    check(unsafe { ffi::MPI_Finalize() })
}

/// Ends the job.
pub fn abort(code: i32) -> ! {
    // The launcher drops output that it has not forwarded by the time of the abort.
    std::thread::sleep(std::time::Duration::from_millis(100));
    let world = handle!(RSMPI_COMM_WORLD);
    // SAFETY: the process ends here, one way or the other.
    unsafe {
        if let Ok(_running) = gate::enter_local() {
            ffi::MPI_Abort(world, code);
        }
        libc::_exit(code)
    }
}

/// The version and subversion of the standard.
pub fn version() -> Result<[i32; 2]> {
    let mut minor = 0;
    // SAFETY: both outputs are integers.
    let major = unsafe { output(|it| ffi::MPI_Get_version(it, &mut minor))? };
    Ok([major, minor])
}

pub fn library_version() -> Result<String> {
    // SAFETY: the text has the room that MPI asks for.
    text_output(ffi::MPI_MAX_LIBRARY_VERSION_STRING as usize, |it| unsafe {
        ffi::MPI_Get_library_version(it, &mut 0)
    })
}

pub fn processor_name() -> Result<String> {
    // SAFETY: the text has the room that MPI asks for.
    text_output(ffi::MPI_MAX_PROCESSOR_NAME as usize, |it| unsafe {
        ffi::MPI_Get_processor_name(it, &mut 0)
    })
}
