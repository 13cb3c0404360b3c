//! Timers on native threads, which neither need the Java heap nor count as the program's threads.

use errors::Class;
use handles::{Handle, Table};
use std::io::Write;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

/// Prints a warning unless it is dropped in time.
pub struct Warning {
    _disarms_on_drop: Sender<()>,
}

impl Warning {
    pub fn after(delay: Duration, text: String) -> Self {
        let (sender, receiver) = channel();
        spawn(move || {
            if receiver.recv_timeout(delay) == Err(RecvTimeoutError::Timeout) {
                print(&text);
            }
        });
        Self {
            _disarms_on_drop: sender,
        }
    }
}

impl Handle for Warning {
    const NOUN: &'static str = "warning";
    const CLASS: Class = Class::INTERN;

    fn table() -> &'static Table<Self> {
        static TABLE: Table<Warning> = Table::new();
        &TABLE
    }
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

/// A timer only helps, so the call goes on without one if no thread can be had.
fn spawn(timer: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().name("cartwheel-timer".into());
    drop(thread.spawn(timer));
}

fn print(text: &str) {
    drop(std::io::stderr().write_all(text.as_bytes()));
}
