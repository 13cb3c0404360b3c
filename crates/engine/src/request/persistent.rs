//! Makes the requests that can be started again and again.

use super::built::Operation;
use super::entry::{Issue, Persistent};
use super::kind::Kind;
use super::raw::Request;
use super::starting::occupy;
use super::table::{Claim, RequestState};
use super::transfer::Transfer;
use crate::buffer::Message;
use crate::comm::Comm;
use crate::quirks::Quirk;
use crate::waiting::{Wait, Watched};
use abi::{ffi, optional, output};
use codes::Form;
use errors::{Result, refuse};
use handles::Ref;
use layout::array::Keeper;
use std::any::Any;
use watch::journal::Signature;

/// The starts of a persistent collective. Ranks may start several in different orders, so each has
/// a journal of its own.
pub(super) struct Starts {
    pub context: Watched,
    signature: Signature,
    metered_bytes: i64,
    /// The index of the call that made it, among the communicator's collectives.
    pub made_by: u64,
}

impl Starts {
    /// Returns the start's index.
    #[inline(always)]
    pub fn log(&self) -> u64 {
        handles::meter::count(self.metered_bytes);
        self.context.journal.with(|it| it.log(&self.signature))
    }
}

/// Whether all of MPI's own can be used.
pub(crate) fn has_persistent_collectives() -> bool {
    optional::MPI_Allreduce_init().is_some() && !Quirk::GarblesPersistentCollectives.is_present()
}

impl Transfer<'_> {
    #[inline(never)]
    pub(super) fn prepare(self, keeper: &dyn Keeper, mut issue: Box<Issue>) -> Result<i64> {
        let starts = self.signature.map(|it| self.log_preparation(*it));
        let is_native = match starts {
            Some(_) if self.has_persistent_form => optional::MPI_Allreduce_init().is_some(),
            Some(_) => has_persistent_collectives(),
            None => self.has_persistent_form,
        };
        if let Some(starts) = starts.as_ref().filter(|_| !is_native) {
            // Nonblocking collectives on one communicator would match in the order of their starts.
            let own = duplicate(self.comm, starts.made_by)?;
            issue = Box::new(move |_, out, into, form| issue(&own, out, into, form));
        }
        let mut claim = occupy_for_good(keeper, self.kind, [self.send, self.recv])?;
        // MPI's own has to be made now, when all ranks do.
        if is_native && starts.is_some() {
            let exposed = claim.expose(self.send, self.recv, keeper);
            match exposed.and_then(|[out, into]| issue(self.comm, out, into, Form::Persistent)) {
                Ok(issued) => claim.raw = issued.into_request(),
                Err(error) => {
                    self.comm.context.fail(None);
                    claim.vacate();
                    return Err(error);
                }
            }
        }
        self.keep_handles(&mut claim);
        let extras = claim.extras();
        extras.persistent = Some(match is_native {
            true => Persistent::Native(issue),
            false => Persistent::Nonblocking(issue),
        });
        (extras.starts, extras.forbids_direct_copies) = (starts, self.forbids_direct_copies);
        claim.set_state(RequestState::Idle);
        Ok(claim.number())
    }

    fn log_preparation(self, signature: Signature) -> Starts {
        let parent = &self.comm.context;
        let name = format!("a persistent {} of {}", signature.plain_name(), parent.name);
        let context = parent.sibling(parent.next_key(), &name);
        let preparation = Signature {
            synchronises: false,
            ..signature
        };
        Starts {
            context,
            signature,
            metered_bytes: self.metered_bytes(),
            made_by: parent.journal.with(|it| it.log(&preparation)),
        }
    }
}

/// `index` is that of the collective which needs it.
fn duplicate(comm: &Comm, index: u64) -> Result<Comm> {
    let _seated = Wait::Collective(&comm.context, index).begin();
    // SAFETY: the communicator is live, and the output is a handle.
    let raw = unsafe { output(|it| ffi::MPI_Comm_dup(comm.raw, it)) };
    Comm::new(raw.inspect_err(|_| comm.context.fail(None))?)
}

/// A slot that keeps its messages.
fn occupy_for_good(keeper: &dyn Keeper, kind: Kind, sides: [Option<Message>; 2]) -> Result<Claim> {
    let mut claim = occupy(keeper, kind, sides)?;
    claim.raw = Request::finished();
    match claim.keep(sides) {
        Ok(()) => Ok(claim),
        Err(error) => {
            claim.vacate();
            Err(error)
        }
    }
}

/// Makes the request of a persistent operation that copies its one message itself.
pub(crate) fn prepare_built(
    keeper: &dyn Keeper,
    comm: &Ref<Comm>,
    (kind, sides): (Kind, [Option<Message>; 2]),
    operation: impl Operation,
) -> Result<i64> {
    let mut claim = occupy_for_good(keeper, kind, sides)?;
    (claim.raw, claim.comm) = (Request::built(operation), Some(comm.clone()));
    claim.extras().persistent = Some(Persistent::Built);
    claim.set_state(RequestState::Idle);
    Ok(claim.number())
}

/// Runs `work` on a request from `prepare_built`, if it is of this type, with its message and state.
pub(crate) fn with_built<O: Operation, T>(
    keeper: &dyn Keeper,
    number: i64,
    work: impl FnOnce(&O, Message, RequestState) -> Result<T>,
) -> Result<Option<T>> {
    let Some(claim) = Some(number).filter(|&it| it != 0).and_then(Claim::of) else {
        refuse!(REQUEST, "the request has been freed");
    };
    keeper.note_fatal(claim.errors_are_fatal);
    let operation = claim.raw.operation().map(|it| it as &dyn Any);
    let run = |it| {
        claim.with_message(keeper, claim.index, |message| {
            work(it, message, claim.state())
        })
    };
    operation
        .and_then(<dyn Any>::downcast_ref)
        .map(run)
        .transpose()
}
