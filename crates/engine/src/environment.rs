//! Starting and ending MPI, and what it knows about itself.

use crate::buffer::pool;
use crate::quirks::{self, Family};
use crate::{comm, datatype, group, info, overrun};
use abi::{check, constants, ffi, handle, output, text_output};
use errors::{Result, ensure};
use handles::gate;
use std::ptr::null_mut;

/// Starts MPI and returns the thread level that the program may rely on.
pub fn init(required: i32, foreign_ranks: bool, staging_cap: usize) -> Result<i32> {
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
    overrun::before_init();
    pool::set_cap(staging_cap);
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
    overrun::after_init(foreign_ranks);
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
