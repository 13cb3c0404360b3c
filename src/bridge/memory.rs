//! Natives that report on staging and pinning.

use super::pinning;
use super::prelude::*;
use crate::raw::{staging, watchdog};
use std::time::Duration;

#[native(anytime)]
fn kept_staging_bytes() -> i64 {
    staging::kept_bytes() as i64
}

#[native(anytime)]
fn may_pin(call: &Call) -> bool {
    // The only error is a Java exception, which stays pending.
    pinning::is_allowed(call.env).unwrap_or(false)
}

/// Shutdown hooks that need a collection would wait for ever behind a pinned array.
#[native(anytime)]
fn exit_if_still_pinned(millis: i64) {
    let text = "Cartwheel: shutdown is held up by a call that waits on a pinned array; exiting\n";
    let delay = Duration::from_millis(millis as u64);
    watchdog::exit_if(delay, pinning::Waiting::any, text);
}
