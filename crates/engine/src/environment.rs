//! Starting and ending MPI, and what it knows about itself.

use crate::buffer::pool;
use crate::op::user;
use crate::quirks::{self, Family};
use crate::waiting::{idle, ledger, seat};
use crate::watcher::{self, ending};
use crate::{comm, datatype, group, host, info, meeting, notice, overrun};
use abi::{check, constants, ffi, handle, output, text_output};
use codes::Choice;
use errors::{Result, ensure};
use handles::{Handle, gate};
use layout::array::Keeper;
use std::ffi::{c_int, c_void};
use std::ptr::null_mut;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// How long a rank that has called `System.exit(0)` waits for the others before it ends them.
const EXIT_PATIENCE: Duration = Duration::from_secs(10);

static EXIT_IS_EXPECTED: AtomicBool = AtomicBool::new(false);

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

/// Starts MPI and returns the thread level that the program may rely on.
pub fn init(settings: Settings) -> Result<i32> {
    let (required, single, multiple) = (
        settings.required,
        thread_level("SINGLE"),
        thread_level("MULTIPLE"),
    );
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
    host::before_init();
    overrun::before_init();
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
    finalize_at_exit();
    gate::open(provided == multiple);
    Ok(provided.min(required))
}

fn thread_level(name: &str) -> i32 {
    constants::value(&format!("THREAD_{name}"))
}

pub fn finalize(keeper: &dyn Keeper) -> Result<()> {
    end(Some(keeper), None)
}

fn end(keeper: Option<&dyn Keeper>, patience: Option<Duration>) -> Result<()> {
    gate::close()?;
    crate::unfreed::leave_epochs();
    ending::wind_up(keeper, patience)?;
    crate::unfreed::free_all();
    datatype::free_all();
    idle::before_finalize();
    // SAFETY: MPI runs, and the gate has no call in flight and admits no more.
    check(unsafe { ffi::MPI_Finalize() })
}

/// Says whether the program has done with MPI, though it has not ended it. If so, even
/// `System.exit(0)` lets the other ranks take their time.
pub fn expect_exit(is_expected: bool) {
    EXIT_IS_EXPECTED.store(is_expected, Relaxed);
}

/// Only the C library learns the status, once the JVM has run its shutdown hooks and has stopped.
fn finalize_at_exit() {
    extern "C" fn at_exit(status: c_int, _: *mut c_void) {
        // MPI could not run a user's operation any more.
        if status != 0 || user::any_pending() || gate::is_finalized() {
            return;
        }
        let has_returned = crate::system::is_first_thread();
        let patience = (!has_returned && !EXIT_IS_EXPECTED.load(Relaxed)).then_some(EXIT_PATIENCE);
        gate::begin_exit();
        if let Err(error) = end(None, patience) {
            notice::print(&format!(
                "Cartwheel: the program has ended without MPI.Finalize, and {error}"
            ));
        }
    }
    if let Some(on_exit) = abi::optional::on_exit() {
        // SAFETY: the function has the signature that is expected, and this library is never unloaded.
        unsafe { on_exit(at_exit, null_mut()) };
    }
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
