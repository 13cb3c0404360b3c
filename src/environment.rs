//! Natives that start and end MPI, and describe the process.

use crate::prelude::*;
use abi::constants;
use codes::Choice;
use engine::buffer::blocking::WaitingPin;
use engine::buffer::pool;
use engine::comm;
use engine::comm::agreement;
use engine::environment::{self, Settings};
use engine::finish;
use engine::group;
use engine::info;
use engine::owner;
use engine::watcher;
use std::time::Duration;

/// Returns this process's rank and the size of the job.
///
/// `inspector` is a `mpi.internal.ThreadInspector`, or null for no watcher. A `warning` of 0 is never.
#[native(anytime)]
fn start(
    call: &Call,
    required: i32,
    may_have_foreign_ranks: bool,
    staging_cap: i64,
    check_collectives: bool,
    pins: Choice,
    gives_way: Choice,
    inspector: Object,
    warning_seconds: i64,
) -> Result<Vec<i32>> {
    let warning = (warning_seconds > 0).then(|| Duration::from_secs(warning_seconds as u64));
    let watcher = crate::inspector::adopt(call.env, inspector)?
        .map(|inspect| watcher::Settings { warning, inspect });
    let staging_cap = staging_cap.max(0) as usize;
    let place = environment::start(Settings {
        required,
        may_have_foreign_ranks,
        staging_cap,
        pins,
        gives_way,
        watcher,
    })?;
    if check_collectives {
        agreement::enable();
    }
    Ok(place.into())
}

#[native(anytime)]
fn init(required: i32) -> Result<i32> {
    environment::init(required)
}

#[native(anytime)]
fn finish(call: &Call, may_pause: bool) -> Result<()> {
    match finish::finalize(call, may_pause)? {
        true => jvm::arenas::let_go_of_all(call.env),
        false => Ok(()),
    }
}

#[native]
fn finish_beside_session() -> Result<()> {
    finish::finalize_beside_session()
}

#[native(anytime)]
fn expect_exit(is_expected: bool) {
    finish::expect_exit(is_expected);
}

/// Makes the reports use a spelling's own tags and names.
#[native(anytime)]
fn adopt_spelling(first_negative_tag: i32, last_tag: i32, calls: String) {
    use engine::watcher::spelling::{self, Spelling};
    spelling::adopt(Spelling {
        negative_tags: [first_negative_tag, last_tag],
        calls,
    });
}

#[native(local)]
fn hide_unreceived(comm: Live<Comm>) -> Result<()> {
    engine::watcher::hide_unreceived(&comm);
    Ok(())
}

#[native(anytime)]
fn abort(code: i32) {
    environment::abort(code)
}

#[native(anytime)]
fn is_initialised() -> bool {
    owner::is_initialised()
}

#[native(anytime)]
fn is_finalized() -> bool {
    owner::is_finalized()
}

/// For calls that Java answers by itself, but only while MPI runs.
#[native(local)]
fn check_running() -> Result<()> {
    Ok(())
}

/// Likewise, but only between `Init` and `Finalize`.
#[native(anytime)]
fn check_world() -> Result<()> {
    owner::check_world()
}

#[native(anytime)]
fn constant(name: String) -> i32 {
    constants::value(&name)
}

/// The number that a predefined object has, also before it exists.
#[native(anytime)]
fn predefined(name: String) -> i64 {
    match name.as_str() {
        "COMM_WORLD" => comm::WORLD,
        "COMM_SELF" => comm::SELF,
        "GROUP_EMPTY" => group::EMPTY,
        "INFO_ENV" => info::ENV,
        _ => {
            let mut all = engine::datatype::basic::Basic::all();
            all.find(|it| it.name() == name)
                .expect("a predefined name")
                .id()
        }
    }
}

#[native(anytime)]
fn error_class_name(error_class: i32) -> String {
    constants::error_class_name(error_class)
}

#[native(anytime)]
fn version() -> Vec<i32> {
    environment::version()
        .expect("the version is always known")
        .into()
}

#[native(anytime)]
fn library_version() -> String {
    abi::library_version().expect("the version is always known")
}

#[native(local)]
fn processor_name() -> Result<String> {
    environment::processor_name()
}

#[native(local)]
fn time() -> Result<f64> {
    Ok(abi::time())
}

#[native(local)]
fn tick() -> Result<f64> {
    Ok(abi::time_resolution())
}

#[native]
fn kept_staging_bytes() -> i64 {
    pool::kept_bytes() as i64
}

/// Whether the native side would let a blocking call wait on a pinned array now.
#[native(anytime)]
fn may_pin(call: &Call) -> bool {
    engine::buffer::blocking::allows_pins(call)
}

/// Shutdown hooks that need a collection would wait for ever behind a pinned array.
#[native(anytime)]
fn exit_if_still_pinned(millis: i64) {
    let text = "Cartwheel: shutdown is held up by a call that waits on a pinned array; exiting";
    watcher::exit_if(Duration::from_millis(millis as u64), WaitingPin::any, text);
}

/// Lets a test show that a panic becomes an exception.
#[native(anytime)]
fn panic(message: String) -> Result<()> {
    panic!("{message}")
}
