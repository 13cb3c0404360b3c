//! The thread that looks after long waits, and the comparison of the ranks at the end of the job.
//! The `watch` crate does the reasoning.

pub(crate) mod ending;
mod observe;
mod post;
mod thread;

pub use ending::hide_unreceived;
pub use observe::{Inspect, Threads};
pub use thread::exit_if;
pub(crate) use thread::{is_signal_free, listen_for_questions};
pub use watch::spelling;

use crate::notice::print;
use crate::waiting::idle;
use std::time::Duration;

pub struct Settings {
    /// After how long a wait that may still end is reported.
    pub warning: Option<Duration>,
    pub inspect: Inspect,
}

/// Starts the thread. Only if `are_all_ours` does it talk to the other ranks.
pub(crate) fn start(settings: Settings, [rank, size]: [u32; 2], are_all_ours: bool) {
    if are_all_ours && !post::open() && rank == 0 {
        print(
            "Cartwheel: some ranks do not seem to be Cartwheel's, so mistakes among ranks go unseen. \
               -Dcartwheel.watch=false saves the wait for them.",
        );
    }
    if !crate::waiting::seat::is_shared() {
        idle::after_init();
    }
    thread::start(settings, rank, size);
}

pub(crate) fn note_that_jvm_has_ended() {
    observe::JVM_HAS_ENDED.store(true, std::sync::atomic::Ordering::Relaxed);
}

/// For a rank that has waited in vain for the others, after it left in this way.
pub(crate) fn end_job_for_exit(how: &str) -> ! {
    let rank = ending::world().rank;
    end_job(&format!(
        "Cartwheel: rank {rank} has called System.exit {how}; ending the job"
    ))
}

/// Prints a report, and ends the job. The caller must have MPI to itself.
fn end_job(report: &str) -> ! {
    print(report);
    crate::environment::end_job(1, true)
}
