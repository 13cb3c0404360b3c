//! Waits for requests, and tests them. A list of them is a list of numbers, in which 0 stands for a
//! null request.

use super::raw::{self, Request, Status};
use super::table::RequestState::{self, Active, Done, Idle};
use super::table::{self, Claim};
use super::{deliveries, take_back};
use crate::waiting::Wait;
use codes::{Progress, Quorum};
use errors::{Cause, Error, Result};
use handles::gate;
use layout::array::Keeper;
use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// What kind of wait or test a call is.
#[derive(Clone, Copy)]
pub struct Asked {
    pub quorum: Quorum,
    pub wait: bool,
    /// Whether the requests are only reported, and not ended.
    pub peeks: bool,
    /// Whether an array may stay pinned while MPI waits for another rank.
    pub may_pin: bool,
}

/// What became of the request at `index` of a list.
#[derive(Clone, Copy)]
pub struct Report {
    pub index: usize,
    pub status: Status,
    /// Whether its number is now void.
    pub has_ended: bool,
    /// Whether this call has vacated its slot.
    pub has_vacated: bool,
    pub has_failed: bool,
}

impl Report {
    #[inline(always)]
    fn stale(index: usize, peeks: bool) -> Self {
        Self {
            index,
            status: Status::EMPTY,
            has_ended: !peeks,
            has_vacated: false,
            has_failed: false,
        }
    }
}

/// What MPI needs to look at many requests at once.
#[derive(Default)]
struct Batch {
    raws: Vec<Request>,
    /// The index of each in the program's list.
    origins: Vec<usize>,
    indices: Vec<i32>,
    statuses: Vec<abi::ffi::MPI_Status>,
}

thread_local! {
    static BATCH: RefCell<Batch> = RefCell::default();
}

/// A request whose number is stale is over, with nothing to report.
#[inline(always)]
pub fn state(number: i64) -> RequestState {
    match number {
        0 => RequestState::Null,
        _ => table::state_of(number).unwrap_or(Done),
    }
}

#[inline(always)]
pub fn is_started(number: i64) -> bool {
    matches!(state(number), Active | Done)
}

/// Waits for, or tests, a quorum of requests, and reports them. If some have failed it still ends
/// the others, and then returns the failures.
#[inline(always)]
pub fn complete(
    keeper: &dyn Keeper,
    numbers: &[i64],
    asked: Asked,
    mut report: impl FnMut(Report),
) -> Result<Progress> {
    let Asked {
        quorum,
        wait,
        peeks,
        ..
    } = asked;
    table::share_vacancies();
    let mut first = 0;
    if wait
        && quorum == Quorum::All
        && !peeks
        && !take_back::has_candidates()
        && !gate::calls_may_overlap()
    {
        while let Some(number) = numbers.get(first) {
            if *number == table::OVER {
                report(Report::stale(first, false));
            } else if *number != 0 {
                let Some(it) = end_in_mpi(keeper, number, first) else {
                    break;
                };
                report(it);
            }
            first += 1;
        }
        if first == numbers.len() {
            deliveries::deliver_arrived(keeper, false);
            return Ok(Progress::Over);
        }
    }
    errors::apart(move || complete_from(keeper, (numbers, first), asked, report))
}

/// The usual wait: for a request that MPI alone is working on, and that succeeds. Nothing if the
/// request is another or has failed; then it is still to be ended.
#[inline(always)]
fn end_in_mpi(keeper: &dyn Keeper, number: &i64, index: usize) -> Option<Report> {
    let is_in_mpi = |it: &Claim| it.state() == Active && it.raw.operation().is_none();
    let mut claim = Claim::of(*number).filter(is_in_mpi)?;
    // The watcher may read the entry meanwhile, so MPI gets a copy of the handle.
    let mut handle = claim.raw.0;
    let seated = Wait::Requests(std::slice::from_ref(number)).begin();
    let outcome = raw::wait(&mut handle);
    drop(seated);
    claim.raw.0 = handle;
    let Ok(status) = outcome else {
        errors::out_of_line(move || {
            claim.raw.release();
            claim.finish(keeper, outcome);
        });
        return None;
    };
    claim.finish(keeper, Ok(status));
    claim.failure.is_none().then(
        #[inline(always)]
        || retire(claim, index, false),
    )
}

/// As `complete`. If all are to be waited for, those before `first` have been.
#[inline(always)]
fn complete_from(
    keeper: &dyn Keeper,
    (numbers, first): (&[i64], usize),
    Asked {
        quorum,
        wait,
        peeks,
        may_pin,
    }: Asked,
    mut report: impl FnMut(Report),
) -> Result<Progress> {
    if wait && quorum == Quorum::All {
        take_back::finish_among(keeper, numbers, may_pin);
    }
    let candidates = match quorum {
        Quorum::All if wait || numbers.len() == 1 => first..numbers.len(),
        Quorum::All if numbers.iter().all(|&it| is_over(keeper, it)) => 0..numbers.len(),
        Quorum::All => return Ok(Progress::NotYet),
        _ => match find_over(keeper, numbers, wait)? {
            Err(progress) => return Ok(progress),
            Ok(first) if quorum == Quorum::Any => first..first + 1,
            Ok(first) => first..numbers.len(),
        },
    };
    let mut failures = Vec::new();
    for index in candidates.filter(|&index| numbers[index] != 0) {
        match advance(keeper, numbers[index], wait && quorum == Quorum::All) {
            None => report(Report::stale(index, peeks)),
            Some(claim) => match claim.state() {
                Done => report(end(keeper, claim, index, peeks, &mut failures)),
                Active if quorum == Quorum::All => return Ok(Progress::NotYet),
                _ => {}
            },
        }
    }
    deliveries::deliver_arrived(keeper, false);
    match failures.is_empty() {
        true => Ok(Progress::Over),
        false => Err(Cause::Several(failures).into()),
    }
}

#[inline(always)]
fn end(
    keeper: &dyn Keeper,
    mut claim: Claim,
    index: usize,
    peeks: bool,
    failures: &mut Vec<Error>,
) -> Report {
    let has_failed = claim.failure.is_some();
    if has_failed {
        keeper.note_fatal(claim.errors_are_fatal);
        failures.extend(if peeks {
            claim.failure.clone()
        } else {
            claim.failure.take()
        });
    }
    Report {
        has_failed,
        ..retire(claim, index, peeks)
    }
}

/// Reports a request that is over, and unless `peeks` ends it.
#[inline(always)]
fn retire(claim: Claim, index: usize, peeks: bool) -> Report {
    let (status, has_ended) = (claim.status, !peeks && !claim.is_persistent());
    if has_ended {
        claim.vacate();
    } else if !peeks {
        claim.set_state(Idle);
    }
    Report {
        index,
        status,
        has_ended,
        has_vacated: has_ended,
        has_failed: false,
    }
}

/// Waits for, or tests, one request. Nothing if its number is stale.
#[inline(always)]
fn advance(keeper: &dyn Keeper, number: i64, wait: bool) -> Option<Claim> {
    if wait && gate::calls_may_overlap() {
        return poll(keeper, number);
    }
    let mut claim = Claim::of(number)?;
    if claim.state() == Active {
        // The watcher may read the entry meanwhile, so MPI gets a copy of the handle.
        let (mut raw, numbers) = (claim.raw.clone(), [number]);
        let seated = wait.then(|| Wait::Requests(&numbers).begin());
        let outcome = raw.advance(wait);
        drop(seated);
        claim.raw = raw;
        if let Some(outcome) = outcome {
            claim.finish(keeper, outcome);
        }
    }
    Some(claim)
}

/// Waits with the claim held only briefly, so that other threads can cancel.
#[inline(never)]
fn poll(keeper: &dyn Keeper, number: i64) -> Option<Claim> {
    if !is_over(keeper, number) {
        let (numbers, mut tries) = ([number], 0);
        let _seated = Wait::Requests(&numbers).begin();
        while !is_over(keeper, number) {
            pause(&mut tries);
        }
    }
    Claim::of(number)
}

#[inline(never)]
pub(super) fn is_over(keeper: &dyn Keeper, number: i64) -> bool {
    number == 0 || advance(keeper, number, false).is_none_or(|it| it.state() != Active)
}

/// Lets other threads and ranks run during a wait that polls.
pub(crate) fn pause(tries: &mut u32) {
    *tries = tries.wrapping_add(1);
    if tries.is_multiple_of(16) {
        gate::stop_if_exiting();
        std::thread::yield_now();
    }
}

/// The index of a request that is over, or why there is none.
#[inline(never)]
fn find_over(
    keeper: &dyn Keeper,
    numbers: &[i64],
    wait: bool,
) -> Result<std::result::Result<usize, Progress>> {
    let (_seated, mut tries) = (wait.then(|| Wait::Requests(numbers).begin()), 0);
    // A loop of such calls on one list leaves ever more null requests at its front.
    let nulls = numbers.iter().take_while(|&&it| it == 0).count();
    loop {
        let mut started = (nulls..numbers.len()).filter(|&index| is_started(numbers[index]));
        let Some(first) = started.next() else {
            return Ok(Err(Progress::NoneActive));
        };
        // Requests tend to finish in order, so the first often spares looking at the rest.
        let found = if is_over(keeper, numbers[first]) {
            Some(first)
        } else if gate::calls_may_overlap() {
            started.find(|&index| is_over(keeper, numbers[index]))
        } else {
            advance_batch(keeper, numbers, [first].into_iter().chain(started), wait)?
        };
        match found {
            Some(index) => return Ok(Ok(index)),
            None if wait => pause(&mut tries),
            None => return Ok(Err(Progress::NotYet)),
        }
    }
}

/// Has MPI look at all started requests at once, and returns the first that is over. No other
/// thread may be in a call.
fn advance_batch(
    keeper: &dyn Keeper,
    numbers: &[i64],
    started: impl Iterator<Item = usize>,
    mut wait: bool,
) -> Result<Option<usize>> {
    BATCH.with_borrow_mut(
        |Batch {
             raws,
             origins,
             indices,
             statuses,
         }| {
            raws.clear();
            origins.clear();
            let batch = next_batch();
            for index in started {
                match Claim::of(numbers[index]) {
                    // MPI must not get a request twice, though the program's list may have it so.
                    Some(it) if it.batch == batch => {}
                    Some(mut it)
                        if it.state() == Active && !it.raw.is_null() && !it.is_persistent() =>
                    {
                        it.batch = batch;
                        raws.push(it.raw.clone());
                        origins.push(index);
                    }
                    other => {
                        drop(other);
                        if is_over(keeper, numbers[index]) {
                            return Ok(Some(index));
                        }
                        wait = false;
                    }
                }
            }
            let mut first: Option<usize> = None;
            Request::advance_some(raws, (indices, statuses), wait, |at, raw, outcome| {
                let mut claim = Claim::of(numbers[origins[at]]).expect("the request is active");
                claim.raw = raw;
                claim.finish(keeper, outcome);
                first = Some(first.map_or(origins[at], |it| it.min(origins[at])));
            })?;
            Ok(first)
        },
    )
}

fn next_batch() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Relaxed) + 1
}
