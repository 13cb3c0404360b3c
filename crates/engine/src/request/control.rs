//! What a program does with a request, besides completing it: start, cancel and free.

use super::complete::{is_started, state};
use super::kind::Kind;
use super::table::RequestState::{Abandoned, Active, Done, Idle};
use super::table::{self, Claim};
use super::{pending, take_back};
use errors::{Result, refuse};
use layout::array::Keeper;

/// Starts persistent requests in order. If one is freed or already active, none starts.
#[inline(always)]
pub fn start_all(keeper: &dyn Keeper, numbers: &[i64], is_array: bool) -> Result<()> {
    if let Some(index) = numbers.iter().position(|&it| state(it) != Idle) {
        return refuse_start(numbers[index], is_array.then_some(index));
    }
    for (index, &number) in numbers.iter().enumerate() {
        let Some(mut claim) = Claim::of(number).filter(|it| it.state() == Idle) else {
            return refuse_start(number, is_array.then_some(index));
        };
        let (slot, is_fatal) = (claim.index, claim.errors_are_fatal);
        claim
            .restart(keeper, slot)
            .inspect_err(|_| keeper.note_fatal(is_fatal))?;
        claim.set_state(Active);
        pending::note_start(&claim, claim.kind, claim.comm.as_ref());
    }
    Ok(())
}

#[cold]
fn refuse_start(number: i64, index: Option<usize>) -> Result<()> {
    let name = index.map_or("the request".into(), |index| format!("requests[{index}]"));
    match Some(number).filter(|&it| it != 0).and_then(table::state_of) {
        Some(Active | Done) => refuse!(REQUEST, "{name} is already active; wait for it first"),
        _ => refuse!(REQUEST, "{name} has been freed"),
    }
}

pub fn cancel(keeper: &dyn Keeper, number: i64) -> Result<()> {
    if !is_started(number) {
        refuse!(REQUEST, "the request is null or not active");
    }
    let Some(mut claim) = Claim::of(number).filter(|it| it.state() == Active) else {
        return Ok(());
    };
    keeper.note_fatal(claim.errors_are_fatal);
    match claim.kind {
        Kind::Receive(_) => {
            take_back::forget(number);
            claim.raw.cancel()
        }
        // Open MPI never cancels a send, and MPICH does so only sometimes and unsafely.
        Kind::Send(_) => Ok(()),
        _ => refuse!(REQUEST, "only a send or a receive can be cancelled"),
    }
}

/// Gives up a request, and tells whether that has vacated its slot. An active one goes on.
pub fn free(number: i64) -> bool {
    table::share_vacancies();
    let Some(claim) = Some(number).filter(|&it| it != 0).and_then(Claim::of) else {
        return false;
    };
    let is_in_mpi = matches!(claim.state(), Active | Abandoned);
    match is_in_mpi {
        true => claim.set_state(Abandoned),
        false => claim.vacate(),
    }
    !is_in_mpi
}
