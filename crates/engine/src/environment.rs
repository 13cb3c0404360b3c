//! Starting MPI, and what it knows about itself.

use crate::buffer::pool;
use crate::quirks::{self, Family};
use crate::waiting::{idle, ledger, seat};
use crate::{comm, datatype, finish, group, host, info, meeting, overrun, owner, watcher};
use abi::{constants, ffi, handle, output, text_output};
use codes::Choice;
use errors::{Result, ensure};
use handles::{Handle, gate};
use std::ptr::null_mut;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// The highest thread level that can be given, now that MPI has started.
static HIGHEST_LEVEL: AtomicI32 = AtomicI32::new(0);

pub struct Settings {
    /// The thread level.
    pub required: i32,
    /// Whether the launcher has started more than one program.
    pub may_have_foreign_ranks: bool,
    pub staging_cap: usize,
    pub pins: Choice,
    pub gives_way: Choice,
    pub watcher: Option<watcher::Settings>,
}

/// Starts MPI, for `Init` or for the first session. Returns this process's rank and the job's size.
pub fn start(settings: Settings) -> Result<[i32; 2]> {
    let (required, multiple) = (settings.required, thread_level("MULTIPLE"));
    check_level(required)?;
    gate::claim()?;
    let family = if abi::is_open_mpi() {
        Family::OpenMpi
    } else {
        Family::Mpich
    };
    quirks::resolve(&abi::library_version()?, family);
    host::before_init();
    overrun::before_init();
    datatype::ucx::before_init();
    pool::set_cap(settings.staging_cap);
    if settings.pins != Choice::Never {
        meeting::allow_pins();
    }
    let gives_way = settings.gives_way == Choice::Always
        || settings.gives_way == Choice::Auto && host::is_oversubscribed();
    let is_signal_free = watcher::is_signal_free();
    let has_hook = idle::before_init(gives_way, settings.watcher.is_some());
    // Threads may always take turns. Open MPI lets them at any level, and above `THREAD_SINGLE`
    // takes locks that slow a small message by a fifth.
    let asked = match family {
        _ if settings.watcher.is_some() && !has_hook => multiple,
        Family::OpenMpi => required,
        Family::Mpich => required.max(thread_level("SERIALIZED")),
    };
    // SAFETY: MPI accepts null for the arguments, and `claim` lets only one call get here.
    let provided = unsafe { output(|it| ffi::MPI_Init_thread(null_mut(), null_mut(), asked, it)) };
    let has_foreign_ranks = host::has_foreign_ranks(settings.may_have_foreign_ranks);
    let provided = provided?.min(asked);
    comm::predefine()?;
    datatype::predefine();
    group::predefine();
    info::predefine();
    overrun::after_init(has_foreign_ranks);
    let world = comm::Comm::table().get(comm::WORLD, "COMM_WORLD")?;
    ledger::open(world.size as usize);
    if provided == multiple {
        seat::share();
    }
    if settings.watcher.is_none() && host::has_seen_all_ranks() {
        // SAFETY: the world is live, and the output is a handle.
        comm::adopt_private_parent(unsafe { output(|it| ffi::MPI_Comm_dup(world.raw, it))? })?;
    }
    if let Some(watcher) = settings
        .watcher
        .filter(|_| has_hook || provided == multiple)
    {
        watcher::start(
            watcher,
            [world.rank, world.size].map(|it| it as u32),
            !has_foreign_ranks,
        );
        if is_signal_free {
            watcher::listen_for_questions();
        }
    }
    finish::finalize_at_exit();
    // Even if MPI runs at a higher level for the watcher's sake, so that all MPIs give the same.
    let serialized = thread_level("SERIALIZED");
    let highest = match family {
        Family::OpenMpi => provided.max(serialized),
        Family::Mpich => provided,
    };
    let highest = highest.min(required.max(serialized));
    if highest == multiple {
        comm::agreement::expect_overlap();
    }
    HIGHEST_LEVEL.store(highest, Relaxed);
    gate::open(provided == multiple);
    Ok([world.rank, world.size])
}

fn thread_level(name: &str) -> i32 {
    constants::value(&format!("THREAD_{name}"))
}

fn check_level(required: i32) -> Result<()> {
    let levels = ["SINGLE", "FUNNELED", "SERIALIZED", "MULTIPLE"].map(thread_level);
    ensure!(
        levels.contains(&required),
        ARG,
        "required is {required}, which is none of the MPI.THREAD_ levels"
    );
    Ok(())
}

/// `Init`, once MPI has started. Returns the thread level that the program may rely on.
pub fn init(required: i32) -> Result<i32> {
    check_level(required)?;
    owner::begin_world()?;
    Ok(required.min(HIGHEST_LEVEL.load(Relaxed)))
}

/// Lets a session use the MPI that has started, also after `Finalize`, which must not run meanwhile.
/// Returns the thread level that it may rely on.
pub fn admit_session(required: i32) -> Result<i32> {
    check_level(required)?;
    ensure!(
        !finish::has_ended(),
        UNSUPPORTED_OPERATION,
        "MPI.Finalize has ended MPI for good, as it does if a rank has had no session and the setting \
         finalize.pauses is off, or if a window or a request is left unfinished. Open the session \
         before it"
    );
    finish::note_use();
    if gate::is_closed() {
        gate::open(seat::is_shared());
    }
    Ok(required.min(HIGHEST_LEVEL.load(Relaxed)))
}

/// Ends the job.
pub fn abort(code: i32) -> ! {
    let running = gate::enter_local();
    end_job(code, running.is_ok())
}

pub(crate) fn end_job(code: i32, mpi_runs: bool) -> ! {
    // The launcher drops output that it has not forwarded by the time of the abort.
    std::thread::sleep(Duration::from_millis(100));
    let world = handle!(RSMPI_COMM_WORLD);
    // SAFETY: the process ends here, one way or the other.
    unsafe {
        if mpi_runs {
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

pub fn processor_name() -> Result<String> {
    // SAFETY: the text has the room that MPI asks for.
    text_output(ffi::MPI_MAX_PROCESSOR_NAME as usize, |it| unsafe {
        ffi::MPI_Get_processor_name(it, &mut 0)
    })
}
