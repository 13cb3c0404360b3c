//! Natives for requests. Java lists their numbers in the mailbox, so any number take one call.

use crate::prelude::*;
use codes::{Quorum, report, report_flag};
use engine::request;

/// Returns a `Progress`. The reports are in the mailbox, also if the call throws.
#[native(brief)]
fn complete(
    call: &Call,
    mailbox: Mailbox,
    count: i32,
    quorum: Quorum,
    wait: bool,
    peeks: bool,
    may_pin: bool,
) -> Result<i32> {
    let (count, mut reports) = (count as usize, 0);
    // SAFETY: Java has listed this many.
    let numbers = unsafe { mailbox.requests(count) };
    let progress = request::complete(
        call,
        numbers,
        request::Asked {
            quorum,
            wait,
            peeks,
            may_pin,
        },
        #[inline(always)]
        move |it| {
            let mut words = words(it.status);
            words[report::NUMBER] = numbers[it.index];
            words[report::FLAGS] |= (it.index as i64) << 32
                | (i64::from(it.has_ended) * report_flag::ENDED)
                | (i64::from(it.has_vacated) * report_flag::VACATED)
                | (i64::from(it.has_failed) * report_flag::FAILED);
            // SAFETY: no request is reported twice.
            unsafe { mailbox.set_report(count, reports, words) };
            reports += 1;
        },
    )?;
    Ok(progress as i32)
}

/// Returns the indices of those that are over. With `wait` there is one, unless after a `nudge`.
#[native]
fn look_out(call: &Call, requests: List<i64>, wait: bool) -> Result<Vec<i32>> {
    Ok(request::look_out(
        call,
        requests.value.unwrap_or_default(),
        wait,
    ))
}

#[native(anytime)]
fn nudge() {
    request::nudge();
}

/// Makes this thread's calls wait for those of others, and theirs for its own.
#[native(anytime)]
fn set_guest(is_guest: bool) {
    handles::gate::set_guest(is_guest);
}

#[native(brief)]
fn start(call: &Call, mailbox: Mailbox, count: i32, is_array: bool) -> Result<()> {
    // SAFETY: Java has listed this many.
    request::start_all(call, unsafe { mailbox.requests(count as usize) }, is_array)
}

#[native]
fn cancel(call: &Call, request: i64) -> Result<()> {
    request::cancel(call, request)
}

/// Tells whether the request's slot is vacant now.
#[native]
fn free(request: i64) -> bool {
    request::free(request)
}

/// Whether a wait would report it.
#[native(anytime)]
fn is_started(request: i64) -> bool {
    request::is_started(request)
}

#[native(anytime)]
fn state(request: i64) -> String {
    format!("{:?}", request::state(request)).to_lowercase()
}
