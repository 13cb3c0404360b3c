//! Counts the bytes that a call moves, while the program is being profiled.

use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

static IS_ON: AtomicBool = AtomicBool::new(false);

thread_local! {
    static BYTES: Cell<i64> = const { Cell::new(0) };
}

pub fn switch(is_on: bool) {
    IS_ON.store(is_on, Relaxed);
}

#[inline(always)]
pub fn is_on() -> bool {
    errors::seldom(IS_ON.load(Relaxed))
}

#[inline(always)]
pub fn count(bytes: i64) {
    if is_on() {
        errors::out_of_line(move || BYTES.set(BYTES.get() + bytes));
    }
}

/// What this thread has counted since it last asked.
pub fn take() -> i64 {
    BYTES.take()
}
