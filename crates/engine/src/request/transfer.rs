//! The description of a call that moves data, and the three ways to run it.

use super::kind::Kind;
use super::raw::{Issued, Request, Status};
use super::table::{self, Claim, RequestState};
use super::{deliveries, pending, sweep};
use crate::buffer::{Data, Message, Solid, blocking, solid};
use crate::comm::Comm;
use crate::meeting::{self, LEAST_BLOCK};
use crate::op::user::UserOp;
use crate::overrun::{self, NoDirectCopies};
use crate::waiting::Wait;
use codes::Form;
use errors::{Error, Result};
use handles::Ref;
use layout::array::Keeper;
use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;
use watch::journal::Signature;

/// A call whose arguments have all been checked.
#[derive(Clone, Copy)]
pub(crate) struct Transfer<'a> {
    pub comm: &'a Ref<Comm>,
    pub kind: Kind,
    pub send: Option<Message<'a>>,
    pub recv: Option<Message<'a>>,
    pub user_op: Option<&'a Rc<UserOp>>,
    /// Whether MPI's persistent form is known to be sound for this very call. If not, each start makes
    /// the nonblocking call, unless this is a collective and MPI has all of those right.
    pub has_persistent_form: bool,
    /// Whether the blocking form has to be the nonblocking one, tested again and again.
    pub polls: bool,
    pub(super) forbids_direct_copies: bool,
    pub signature: Option<&'a Signature>,
}

/// The status of a blocking call, or the number of a request.
#[derive(Clone, Copy)]
pub enum Outcome {
    Over(Status),
    Request(i64),
}

impl Outcome {
    /// 0 for a call that has made no request.
    #[inline(always)]
    pub fn number(self) -> i64 {
        match self {
            Self::Over(_) => 0,
            Self::Request(number) => number,
        }
    }
}

impl<'a> Transfer<'a> {
    #[inline(always)]
    pub fn new(
        comm: &'a Ref<Comm>,
        kind: Kind,
        send: Option<Message<'a>>,
        recv: Option<Message<'a>>,
    ) -> Self {
        Self {
            comm,
            kind,
            send,
            recv,
            user_op: None,
            has_persistent_form: false,
            polls: false,
            forbids_direct_copies: false,
            signature: None,
        }
    }

    /// `received` is the most leading bytes of `recv` that the call writes.
    #[inline(always)]
    pub fn collective(
        comm: &'a Ref<Comm>,
        signature: &'a Signature,
        received: i64,
        mut send: Option<Message<'a>>,
        mut recv: Option<Message<'a>>,
    ) -> Self {
        // Where blocks vary, another rank's may be large though this one's are not.
        let all_agree = (signature.bytes < 0 || signature.largest >= LEAST_BLOCK) && {
            let wants_pin = signature.form == Form::Blocking
                && [send, recv].into_iter().any(meeting::wants_pin);
            let all_agree =
                meeting::all_agree(comm, signature, wants_pin || overrun::is_possible()).is_some();
            if all_agree && wants_pin {
                (send, recv) = (send.map(meeting::pinnable), recv.map(meeting::pinnable));
            }
            all_agree
        };
        Self {
            forbids_direct_copies: overrun::is_possible() && !all_agree,
            signature: Some(signature),
            ..Self::new(
                comm,
                Kind::Silent(received),
                send,
                recv.map(Message::guarded_if_need_be),
            )
        }
    }

    /// `issue` makes the MPI call, on the memory to send and the memory to receive into.
    #[inline(always)]
    pub fn run(
        self,
        keeper: &dyn Keeper,
        form: Form,
        issue: impl Fn(&Comm, Data, Data, Form) -> Result<Issued> + 'static,
    ) -> Result<Outcome> {
        let _turn = match self.signature {
            Some(_) => self.comm.context.take_turn()?,
            None => None,
        };
        if self.signature.is_some() && form != Form::Persistent {
            handles::meter::count(self.metered_bytes());
        }
        match form {
            Form::Blocking => self.block(issue).map(|it| self.over(keeper, it)),
            Form::Nonblocking => self.start(keeper, issue).map(Outcome::Request),
            Form::Persistent => errors::out_of_line(move || self.prepare(keeper, Box::new(issue)))
                .map(Outcome::Request),
        }
    }

    /// As `run`, with `sides` in place of its messages. The form is not the persistent one, and the
    /// caller of a collective has the turn. `lists` gives what a request has to keep alive.
    #[inline(always)]
    pub fn run_solid(
        self,
        keeper: &dyn Keeper,
        form: Form,
        sides: [Solid; 2],
        lists: impl FnOnce() -> Option<Arc<dyn Any>>,
        issue: impl FnOnce([*mut u8; 2], Form) -> Result<Issued>,
    ) -> Result<Outcome> {
        let off = self.forbids_direct_copies.then(NoDirectCopies::new);
        if form == Form::Blocking {
            let status = solid::run(
                sides,
                #[inline(always)]
                |addresses| {
                    self.wait_in(
                        #[inline(always)]
                        || issue(addresses, Form::Blocking),
                    )
                },
            )?;
            drop(off);
            return Ok(self.over(keeper, status));
        }
        let held = sides[0].buffer_bytes + sides[1].buffer_bytes;
        let mut claim = sweep::make_room(keeper, held)?;
        let started = expose_solid(&mut claim, sides, lists()).and_then(
            #[inline(always)]
            |addresses| issue(addresses, Form::Nonblocking),
        );
        let mut raw = match started {
            Ok(issued) => issued.into_request(),
            Err(error) => return Err(errors::out_of_line(move || abandon(claim, error))),
        };
        // MPI has mostly finished with a short send already, and then nothing needs keeping.
        if let Kind::Send(to) = self.kind
            && abi::is_born_complete(raw.0)
        {
            to.count_sent(&self.comm.context);
            claim.release_copies();
            claim.give_back();
            return raw.wait().map(|_| Outcome::Request(table::OVER));
        }
        describe(&mut claim, keeper, self.kind);
        activate(&mut claim, raw);
        Ok(Outcome::Request(self.register(&mut claim, off)))
    }

    #[inline(always)]
    fn block(self, issue: impl Fn(&Comm, Data, Data, Form) -> Result<Issued>) -> Result<Status> {
        let _off = self.forbids_direct_copies.then(NoDirectCopies::new);
        let form = if self.polls {
            Form::Nonblocking
        } else {
            Form::Blocking
        };
        let outcome = blocking::run(
            self.send,
            self.recv,
            #[inline(always)]
            |out, into| {
                self.wait_in(
                    #[inline(always)]
                    || issue(self.comm, out, into, form),
                )
            },
        );
        // What the function threw goes before the failure that it caused.
        if let Some(thrown) = self.user_op.and_then(|it| it.take_failure()) {
            return Err(thrown);
        }
        outcome
    }

    /// Shows and counts a blocking call. Returns its status, and the bytes to deliver.
    #[inline(always)]
    fn wait_in(self, call: impl FnOnce() -> Result<Issued>) -> Result<(Status, i64)> {
        let context = &*self.comm.context;
        let seated = match self.kind {
            Kind::Send(to) => {
                to.count_sent(context);
                Wait::Receiver(context, to.peer, to.tag)
            }
            Kind::Receive(from) => Wait::Message(context, from.peer, from.tag),
            _ => Wait::Collective(context, self.log()),
        }
        .begin();
        let outcome = call().and_then(Issued::into_status);
        drop(seated);
        if outcome.is_err() && self.signature.is_some() {
            context.fail(None);
        }
        self.kind.conclude(Some(context), outcome)
    }

    /// The end of a blocking call that has succeeded.
    #[inline(always)]
    fn over(self, keeper: &dyn Keeper, status: Status) -> Outcome {
        if !matches!(self.kind, Kind::Send(_)) {
            deliveries::deliver_arrived(keeper, self.signature.is_some());
        }
        Outcome::Over(status)
    }

    #[inline(always)]
    fn start(
        self,
        keeper: &dyn Keeper,
        issue: impl Fn(&Comm, Data, Data, Form) -> Result<Issued>,
    ) -> Result<i64> {
        let off = self.forbids_direct_copies.then(NoDirectCopies::new);
        let mut claim = start(
            keeper,
            self.kind,
            self.send,
            self.recv,
            #[inline(always)]
            |out, into| issue(self.comm, out, into, Form::Nonblocking).map(Issued::into_request),
        )?;
        Ok(self.register(&mut claim, off))
    }

    /// Counts a request that has started, and returns its number.
    #[inline(always)]
    fn register(self, claim: &mut Claim, off: Option<NoDirectCopies>) -> i64 {
        self.keep_handles(claim);
        if off.is_some() {
            claim.no_direct_copies = off;
        }
        claim.collective = self.log();
        pending::note_start(claim, self.kind, Some(self.comm));
        claim.number_as(self.kind)
    }

    /// What a profile counts for a collective.
    #[inline(always)]
    pub fn metered_bytes(self) -> i64 {
        self.send.or(self.recv).map_or(0, |it| it.shape.bytes)
    }

    /// The index of a collective, or 0.
    #[inline(always)]
    fn log(self) -> u64 {
        match self.signature {
            Some(signature) => self.comm.context.journal.with(
                #[inline(always)]
                move |it| it.log(signature),
            ),
            None => 0,
        }
    }

    #[inline(always)]
    pub(super) fn keep_handles(self, claim: &mut Claim) {
        claim.comm = Some(self.comm.clone());
        if let Some(user_op) = self.user_op {
            claim.extras().user_op = Some(user_op.clone());
        }
    }
}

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
fn start(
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
fn expose_solid(
    claim: &mut Claim,
    [send, recv]: [Solid; 2],
    lists: Option<Arc<dyn Any>>,
) -> Result<[*mut u8; 2]> {
    if let Some(lists) = lists {
        claim.copies().lists = Some(lists);
    }
    Ok([claim.expose_solid(0, send)?, claim.expose_solid(1, recv)?])
}

#[inline(always)]
fn activate(claim: &mut Claim, raw: Request) {
    claim.raw = raw;
    claim.set_state(RequestState::Active);
}

/// For a request that has not started.
#[cold]
fn abandon(claim: Claim, error: Error) -> Error {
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
fn describe(claim: &mut Claim, keeper: &dyn Keeper, kind: Kind) {
    (claim.kind, claim.collective, claim.errors_are_fatal) = (kind, 0, keeper.is_fatal());
}
