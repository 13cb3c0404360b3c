//! Gives a slot to an operation that starts.

use super::kind::Kind;
use super::raw::Request;
use super::table::{Claim, RequestState};
use super::{pending, sweep};
use crate::buffer::{Data, Message};
use crate::comm::Comm;
use errors::{Error, Result};
use handles::Ref;
use layout::array::Keeper;

/// Starts an operation that is no `Transfer`, and returns its request's number. `on_success` keeps
/// what it captures alive until the operation is over.
pub(crate) fn start_other(
    keeper: &dyn Keeper,
    kind: Kind,
    [send, recv]: [Option<Message>; 2],
    issue: impl FnOnce(Data, Data) -> Result<Request>,
    on_success: impl FnOnce() + 'static,
) -> Result<i64> {
    let mut claim = start(keeper, kind, send, recv, issue)?;
    claim.extras().on_success = Some(Box::new(on_success));
    pending::note_start(&claim, kind, None);
    Ok(claim.number())
}

/// Makes a request from `start_other` the collective with this index.
pub(crate) fn note_collective(number: i64, comm: &Ref<Comm>, index: u64) {
    if let Some(mut claim) = Claim::of(number) {
        (claim.comm, claim.collective) = (Some(comm.clone()), index);
    }
}

#[inline(always)]
pub(super) fn start(
    keeper: &dyn Keeper,
    kind: Kind,
    send: Option<Message>,
    recv: Option<Message>,
    issue: impl FnOnce(Data, Data) -> Result<Request>,
) -> Result<Claim> {
    let mut claim = occupy(keeper, kind, [send, recv])?;
    let started = match claim.expose(send, recv, keeper) {
        Ok([out, into]) => issue(out, into),
        Err(error) => Err(error),
    };
    match started {
        Ok(raw) => {
            activate(&mut claim, raw);
            Ok(claim)
        }
        Err(error) => Err(abandon(claim, error)),
    }
}

#[inline(always)]
pub(super) fn activate(claim: &mut Claim, raw: Request) {
    claim.raw = raw;
    claim.set_state(RequestState::Active);
}

/// For a request that has not started.
#[cold]
pub(super) fn abandon(claim: Claim, error: Error) -> Error {
    claim.vacate();
    error
}

#[inline(always)]
pub(super) fn occupy(
    keeper: &dyn Keeper,
    kind: Kind,
    [send, recv]: [Option<Message>; 2],
) -> Result<Claim> {
    let held = |side: Option<Message>| side.map_or(0, |it| it.buffer_bytes);
    let mut claim = sweep::make_room(keeper, held(send) + held(recv))?;
    describe(&mut claim, keeper, kind);
    Ok(claim)
}

#[inline(always)]
pub(super) fn describe(claim: &mut Claim, keeper: &dyn Keeper, kind: Kind) {
    (claim.kind, claim.collective, claim.errors_are_fatal) = (kind, 0, keeper.is_fatal());
}
