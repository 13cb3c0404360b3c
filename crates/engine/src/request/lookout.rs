//! The wait of the thread that looks after futures and parked virtual threads.

use super::complete::is_over;
use crate::waiting::Wait;
use handles::{gate, lock};
use layout::array::Keeper;
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

/// A nap is this share of the wait so far, which bounds the delay that it adds.
const NAP_SHARE: u32 = 8;
const SHORTEST_NAP: Duration = Duration::from_micros(20);
const LONGEST_NAP: Duration = Duration::from_millis(1);

static IS_NUDGED: Mutex<bool> = Mutex::new(false);
static NUDGE: Condvar = Condvar::new();

/// Makes the wait that is under way, or else the next, return.
pub fn nudge() {
    *lock(&IS_NUDGED) = true;
    NUDGE.notify_one();
}

/// The indices of the requests that no longer need MPI, none of which is ended. With `wait`, the
/// list is empty only after a nudge.
pub fn look_out(keeper: &dyn Keeper, numbers: &[i64], wait: bool) -> Vec<i32> {
    let (_seated, start) = (
        wait.then(|| Wait::Requests(numbers).begin()),
        Instant::now(),
    );
    loop {
        let round = Instant::now();
        let is_ready = |&index: &i32| is_over(keeper, numbers[index as usize]);
        let ready = Vec::from_iter((0..numbers.len() as i32).filter(is_ready));
        if !ready.is_empty() || !wait {
            return ready;
        }
        // Testing thousands takes long, and must leave the core to the threads that work.
        let longest = LONGEST_NAP.max(round.elapsed() * NAP_SHARE);
        if is_nudged_within((start.elapsed() / NAP_SHARE).min(longest)) {
            return ready;
        }
        gate::stop_if_exiting();
    }
}

fn is_nudged_within(nap: Duration) -> bool {
    let nap = if nap < SHORTEST_NAP {
        std::thread::yield_now();
        Duration::ZERO
    } else {
        nap
    };
    let napped = NUDGE.wait_timeout_while(lock(&IS_NUDGED), nap, |it| !*it && !nap.is_zero());
    napped.is_ok_and(|(mut is_nudged, _)| std::mem::take(&mut *is_nudged))
}
