//! The requests that MPI is still working on, as a whole.

use super::kind::Kind;
use super::raw::Request;
use super::table::RequestState::{Abandoned, Active, Done};
use super::table::{self, Claim};
use super::{deliveries, sweep, take_back};
use crate::comm::Comm;
use crate::waiting::{Context, seat};
use handles::Ref;
use layout::array::Keeper;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// Not kept exactly where calls overlap.
static RECEIVES: AtomicUsize = AtomicUsize::new(0);

#[inline(always)]
fn add_receives(more: isize) {
    RECEIVES.store(RECEIVES.load(Relaxed).wrapping_add_signed(more), Relaxed);
}

/// Whether a request could take a message before a blocking receive does.
pub(crate) fn has_receives() -> bool {
    RECEIVES.load(Relaxed) != 0
}

/// `kind` and `comm` are the entry's, which the caller may know beforehand.
#[inline(always)]
pub(super) fn note_start(claim: &Claim, kind: Kind, comm: Option<&Ref<Comm>>) {
    match (kind, comm) {
        (Kind::Send(to), Some(comm)) => to.count_sent(&comm.context),
        (Kind::Receive(posting), _) => {
            add_receives(1);
            take_back::note_start(claim, posting);
        }
        _ => {}
    }
    if claim.awaits_delivery() {
        deliveries::expect(claim.number_as(kind));
    }
}

#[inline(always)]
pub(super) fn note_finish(kind: Kind) {
    if let Kind::Receive(_) = kind {
        add_receives(-1);
    }
}

pub(crate) struct Pending<'a> {
    pub context: Option<&'a Context>,
    pub kind: Kind,
    /// Its index among the context's collectives, or 0.
    pub collective: u64,
    pub raw: &'a Request,
}

/// Visits each with its number. No other thread may be running in a call, unless calls may overlap.
pub(crate) fn each_pending(mut visit: impl FnMut(i64, Pending)) {
    let claim = |index| {
        if seat::is_shared() {
            Some(Claim::at(index))
        } else {
            Claim::try_at(index)
        }
    };
    let claims = (0..table::slot_count())
        .filter(|&it| table::is_occupied(it))
        .filter_map(claim);
    for claim in claims.filter(|it| matches!(it.state(), Active | Abandoned)) {
        let (context, kind) = (claim.context(), claim.kind);
        visit(
            claim.number(),
            Pending {
                context,
                kind,
                collective: claim.collective,
                raw: &claim.raw,
            },
        );
    }
}

/// Finishes what can be, at the end of the job. Without a keeper, nothing is delivered.
pub(crate) fn wind_up(keeper: Option<&dyn Keeper>, cancels_receives: bool) {
    for mut claim in (0..table::slot_count())
        .filter(|&it| table::is_occupied(it))
        .map(Claim::at)
    {
        if matches!(claim.state(), Active | Abandoned) {
            let is_receive = matches!(claim.kind, Kind::Receive(_)) && !claim.raw.is_null();
            // A built one may also have a send, which nobody may ever receive.
            let is_built = claim.raw.operation().is_some();
            let cancels = cancels_receives && (is_receive || is_built);
            let waits = cancels && claim.raw.cancel().is_ok() && !is_built
                || matches!(claim.kind, Kind::Local);
            match (claim.raw.advance(waits), keeper) {
                (None, _) => {}
                (Some(outcome), Some(keeper)) => claim.finish(keeper, outcome),
                (Some(outcome), None) => {
                    claim.record(outcome);
                    claim.set_state(Done);
                }
            }
        }
        // What a user's function threw could not be let go of without the JVM.
        sweep::report_failure(&claim);
        std::mem::forget(claim.failure.take());
    }
}
