//! Starting processes, and connecting jobs.

use crate::comm::Comm;
use crate::info::Hints;
use crate::overrun::expect_foreign_ranks;
use abi::check;
use abi::ffi;
use abi::handle;
use abi::output;
use abi::text_output;
use codes::handle::NULL;
use errors::{Result, ensure};
use handles::Handle;
use std::ffi::{CStr, CString, c_char};
use std::ptr::null_mut;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

const MAX_PORT: usize = ffi::MPI_MAX_PORT_NAME as usize;

static KNOWS_OTHER_JOBS: AtomicBool = AtomicBool::new(false);

fn note_other_job() {
    KNOWS_OTHER_JOBS.store(true, Relaxed);
    expect_foreign_ranks();
}

pub(crate) fn knows_other_jobs() -> bool {
    KNOWS_OTHER_JOBS.load(Relaxed)
}

/// One command of a spawn.
pub struct Program {
    pub command: CString,
    pub arguments: Vec<CString>,
    pub processes: i32,
    pub info: Hints,
}

/// The intercommunicator to the job that spawned this one, or the null handle.
pub fn parent() -> Result<i64> {
    // SAFETY: the output is a handle.
    let raw = unsafe { output(|it| ffi::MPI_Comm_get_parent(it))? };
    if raw == handle!(RSMPI_COMM_NULL) {
        return Ok(NULL);
    }
    note_other_job();
    Ok(Comm::table().insert(Comm::new(raw)?))
}

impl Comm {
    /// `programs` count on the root only.
    pub fn spawn(&self, programs: &[Program], root: i32) -> Result<i64> {
        let pointer = |text: &CString| text.as_ptr().cast_mut();
        let mut commands = Vec::from_iter(programs.iter().map(|it| pointer(&it.command)));
        let list = |it: &Program| {
            it.arguments
                .iter()
                .map(pointer)
                .chain([null_mut()])
                .collect()
        };
        let mut lists: Vec<Vec<*mut c_char>> = programs.iter().map(list).collect();
        let mut arguments = Vec::from_iter(lists.iter_mut().map(Vec::as_mut_ptr));
        let processes = Vec::from_iter(programs.iter().map(|it| it.processes));
        let infos = Vec::from_iter(programs.iter().map(|it| it.info.raw()));
        note_other_job();
        // SAFETY: each array has an entry for every program, each argument list ends in null, and
        // null is `MPI_ERRCODES_IGNORE` in both families.
        self.construct(&format!("spawn with root {root}"), |it| unsafe {
            ffi::MPI_Comm_spawn_multiple(
                programs.len() as i32,
                commands.as_mut_ptr(),
                arguments.as_mut_ptr(),
                processes.as_ptr(),
                infos.as_ptr(),
                root,
                self.raw,
                it,
                null_mut(),
            )
        })
    }

    /// `port` counts on the root only.
    pub fn join(&self, accept: bool, port: &CStr, info: &Hints, root: i32) -> Result<i64> {
        if self.rank == root {
            check_port(port)?;
        }
        let (name, call): (_, unsafe extern "C" fn(_, _, _, _, _) -> _) = match accept {
            true => ("accept", ffi::MPI_Comm_accept),
            false => ("connect", ffi::MPI_Comm_connect),
        };
        note_other_job();
        // SAFETY: the communicator and the info are live, and the port is a C string.
        self.construct(&format!("{name} with root {root}"), |it| unsafe {
            call(port.as_ptr(), info.raw(), root, self.raw, it)
        })
    }
}

fn check_port(port: &CStr) -> Result<()> {
    let len = port.count_bytes();
    ensure!(
        (1..MAX_PORT).contains(&len),
        PORT,
        "the port name has {len} bytes, so it is not from openPort"
    );
    Ok(())
}

fn check_service(service: &CStr) -> Result<()> {
    let len = service.count_bytes();
    ensure!(
        (1..256).contains(&len),
        ARG,
        "service has {len} bytes, but must have 1 to 255"
    );
    Ok(())
}

pub fn open_port(info: &Hints) -> Result<String> {
    // SAFETY: the info is live, and the text has the room that MPI asks for.
    text_output(MAX_PORT, |it| unsafe { ffi::MPI_Open_port(info.raw(), it) })
}

pub fn close_port(port: &CStr) -> Result<()> {
    check_port(port)?;
    // SAFETY: the port is a C string.
    check(unsafe { ffi::MPI_Close_port(port.as_ptr()) })
}

/// Publishes a name, or withdraws it.
pub fn announce(publish: bool, service: &CStr, info: &Hints, port: &CStr) -> Result<()> {
    check_service(service)?;
    check_port(port)?;
    let call = match publish {
        true => ffi::MPI_Publish_name,
        false => ffi::MPI_Unpublish_name,
    };
    // SAFETY: the info is live, and both are C strings.
    check(unsafe { call(service.as_ptr(), info.raw(), port.as_ptr()) })
}

pub fn lookup_name(service: &CStr, info: &Hints) -> Result<String> {
    check_service(service)?;
    // SAFETY: the info is live, and the text has the room that MPI asks for.
    text_output(MAX_PORT, |it| unsafe {
        ffi::MPI_Lookup_name(service.as_ptr(), info.raw(), it)
    })
}
