//! The watcher's loop. Its threads are native, so they need no heap and are not the program's.

use super::observe::{Inspect, Waits};
use super::{Settings, end_job, post};
use crate::notice::print;
use crate::point::{buffered, channel};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use watch::letter::{Facts, Letter, Query};
use watch::monitor::{Host, Monitor};
use watch::snapshot::Snapshot;

const LONG_WAIT: Duration = Duration::from_secs(1);
const GLANCE_INTERVAL: Duration = Duration::from_millis(250);
const MAIL_INTERVAL: Duration = Duration::from_millis(25);
const PUSH_INTERVAL: Duration = Duration::from_millis(1);

pub(super) static HAS_STOPPED: AtomicBool = AtomicBool::new(false);
static IS_ASKED: AtomicBool = AtomicBool::new(false);

/// A thread only helps, so the job goes on without one if none can be had.
pub(super) fn spawn(work: impl FnOnce() + Send + 'static) {
    drop(
        std::thread::Builder::new()
            .name("cartwheel-watch".into())
            .spawn(work),
    );
}

/// Ends the process as SIGTERM would, if `stuck` still holds after the delay.
pub fn exit_if(delay: Duration, stuck: fn() -> bool, text: &'static str) {
    spawn(move || {
        std::thread::sleep(delay);
        if stuck() {
            print(text);
            // SAFETY: the process ends here.
            unsafe { libc::_exit(128 + libc::SIGTERM) }
        }
    });
}

/// Ask before `MPI_Init`. MPICH takes SIGUSR1 there, for a kind of recovery that Cartwheel lacks.
pub(crate) fn is_signal_free() -> bool {
    // SAFETY: zeros are a valid action, and nothing is changed.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGUSR1, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_DFL
    }
}

pub(crate) fn listen_for_questions() {
    extern "C" fn note(_: libc::c_int) {
        IS_ASKED.store(true, Relaxed);
    }
    // SAFETY: the handler only stores a flag.
    unsafe { libc::signal(libc::SIGUSR1, note as *const () as usize) };
}

/// Sleeps, except to keep buffered sends moving.
fn rest(length: Duration) {
    let start = Instant::now();
    while let Some(left) = length.checked_sub(start.elapsed()) {
        match buffered::push() {
            true => std::thread::sleep(PUSH_INTERVAL),
            false => std::thread::park_timeout(left),
        }
    }
}

struct Rank {
    number: u32,
    waits: Waits,
    /// When the threads were first seen in those.
    since: Instant,
    inspect: Inspect,
    outbox: Vec<(u32, Letter)>,
}

impl Host for Rank {
    fn snapshot(&mut self) -> Option<Snapshot> {
        Some(self.waits.look(self.since.elapsed())?.snapshot)
    }

    fn facts(&mut self, query: &Query) -> Option<Facts> {
        self.waits.facts(query, self.since.elapsed(), self.inspect)
    }

    fn send(&mut self, to: u32, letter: Letter) {
        self.outbox.push((to, letter));
    }
}

impl Rank {
    fn exchange_mail(&mut self) -> Option<Vec<(u32, Letter)>> {
        self.waits.hold(|_| {
            channel::push();
            let mut post = post::get();
            let post = post.as_mut()?;
            self.outbox
                .drain(..)
                .try_for_each(|(to, letter)| post.send(to, &letter))
                .ok()?;
            post.collect().ok()
        })?
    }

    /// Nothing if the wait is over, or with `unless_ended`, if it is that at the end of the job.
    fn describe(&self, unless_ended: bool) -> Option<String> {
        let waited = self.since.elapsed();
        let sight = self
            .waits
            .look(waited)
            .filter(|it| !(unless_ended && it.snapshot.needs.is_empty()))?;
        let place = self.waits.place(&sight, self.inspect, false)?;
        Some(format!(
            "Cartwheel: rank {} has waited {} s {place}",
            self.number,
            waited.as_secs()
        ))
    }
}

pub(super) fn start(
    Settings {
        mut warning,
        inspect,
    }: Settings,
    number: u32,
    size: u32,
) {
    let mut monitor = post::get().is_some().then(|| Monitor::new(number, size));
    spawn(move || {
        let (start, mut is_long) = (Instant::now(), false);
        let mut rank = Rank {
            number,
            waits: Waits::default(),
            since: start,
            inspect,
            outbox: Vec::new(),
        };
        while !HAS_STOPPED.load(Relaxed) {
            rest(if is_long {
                MAIL_INTERVAL
            } else {
                GLANCE_INTERVAL
            });
            let waits = Waits::now();
            if waits.is_empty() || waits.serial() != rank.waits.serial() {
                (rank.waits, rank.since, is_long) = (waits, Instant::now(), false);
            }
            if IS_ASKED.swap(false, Relaxed) {
                let busy = || format!("Cartwheel: rank {number} is not waiting for another rank");
                print(&rank.describe(false).unwrap_or_else(busy));
            }
            if rank.since.elapsed() < LONG_WAIT {
                continue;
            }
            if let Some(monitor) = &mut monitor {
                if !std::mem::replace(&mut is_long, true) {
                    monitor.begin_wait(start.elapsed());
                }
                for (from, letter) in rank.exchange_mail().unwrap_or_default() {
                    monitor.receive(from, letter, start.elapsed(), &mut rank);
                }
                if let Some(report) = monitor.tick(start.elapsed(), &mut rank) {
                    while rank.waits.hold(|_| end_job(&report)).is_none()
                        && !Waits::now().is_empty()
                    {
                        rank.waits = Waits::now();
                    }
                }
            }
            if warning.is_some_and(|it| rank.since.elapsed() > it)
                && monitor.as_ref().is_none_or(Monitor::is_speaker)
                && let Some(wait) = rank.describe(true)
            {
                print(&format!(
                    "{wait}.\nThat may yet end, so the job goes on. On SIGUSR1 any rank says what it waits for."
                ));
                warning = None;
            }
        }
    });
}
