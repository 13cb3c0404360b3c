//! The description of a call that moves data, and the three ways to run it.

use super::entry::Kind;
use super::raw::{Issued, Request, Status};
use super::table::{Claim, RequestState};
use super::{sweep, take_back};
use crate::buffer::{Data, Message, blocking};
use crate::comm::Comm;
use crate::op::user::UserOp;
use crate::overrun::NoDirectCopies;
use codes::Form;
use errors::Result;
use handles::Ref;
use layout::array::Keeper;
use std::rc::Rc;

/// A call whose arguments have all been checked.
#[derive(Clone, Copy)]
pub(crate) struct Transfer<'a> {
    pub comm: &'a Ref<Comm>,
    pub kind: Kind,
    pub send: Option<Message<'a>>,
    pub recv: Option<Message<'a>>,
    pub user_op: Option<&'a Rc<UserOp>>,
    /// Whether MPI has a sound persistent form. If not, each start makes the nonblocking call.
    pub has_persistent_form: bool,
    pub forbids_direct_copies: bool,
}

/// The status of a blocking call, or the number of a request.
#[derive(Clone, Copy)]
pub enum Outcome {
    Over(Status),
    Request(i64),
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
            forbids_direct_copies: false,
        }
    }

    /// `received` is the most leading bytes of `recv` that the call writes.
    #[inline(always)]
    pub fn collective(
        comm: &'a Ref<Comm>,
        received: i64,
        send: Option<Message<'a>>,
        recv: Option<Message<'a>>,
    ) -> Self {
        Self::new(
            comm,
            Kind::Silent(received),
            send,
            recv.map(Message::guarded_if_need_be),
        )
    }

    /// `issue` makes the MPI call, on the memory to send and the memory to receive into.
    #[inline(always)]
    pub fn run(
        self,
        keeper: &dyn Keeper,
        form: Form,
        issue: impl Fn(&Comm, Data, Data, Form) -> Result<Issued> + 'static,
    ) -> Result<Outcome> {
        match form {
            Form::Blocking => self.block(issue).map(Outcome::Over),
            Form::Nonblocking => self.start(keeper, issue).map(Outcome::Request),
            Form::Persistent => errors::out_of_line(move || self.prepare(keeper, Box::new(issue)))
                .map(Outcome::Request),
        }
    }

    #[inline(always)]
    fn block(self, issue: impl Fn(&Comm, Data, Data, Form) -> Result<Issued>) -> Result<Status> {
        let _off = self.forbids_direct_copies.then(NoDirectCopies::new);
        let outcome = blocking::run(
            self.send,
            self.recv,
            #[inline(always)]
            |out, into| match issue(self.comm, out, into, Form::Blocking)? {
                Issued::Over(status) => self.kind.interpret(status),
                Issued::Pending(_) => unreachable!("the call was blocking"),
            },
        );
        // What the function threw goes before the failure that it caused.
        if let Some(thrown) = self.user_op.and_then(|it| it.take_failure()) {
            return Err(thrown);
        }
        outcome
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
        self.keep_handles(&mut claim);
        if off.is_some() {
            claim.no_direct_copies = off;
        }
        take_back::note_start(&claim);
        Ok(claim.number())
    }

    #[inline(never)]
    fn prepare(self, keeper: &dyn Keeper, issue: Box<super::entry::Issue>) -> Result<i64> {
        let mut claim = occupy(keeper, self.kind, [self.send, self.recv])?;
        if let Err(error) = claim.keep([self.send, self.recv]) {
            claim.vacate();
            return Err(error);
        }
        self.keep_handles(&mut claim);
        claim.raw = Request::finished();
        claim.extras().persistent = Some((issue, self.has_persistent_form));
        claim.extras().forbids_direct_copies = self.forbids_direct_copies;
        claim.set_state(RequestState::Idle);
        Ok(claim.number())
    }

    #[inline(always)]
    fn keep_handles(self, claim: &mut Claim) {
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
    Ok(claim.number())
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
            claim.raw = raw;
            claim.set_state(RequestState::Active);
            Ok(claim)
        }
        Err(error) => {
            claim.vacate();
            Err(error)
        }
    }
}

#[inline(always)]
fn occupy(keeper: &dyn Keeper, kind: Kind, [send, recv]: [Option<Message>; 2]) -> Result<Claim> {
    let held = |side: Option<Message>| side.map_or(0, |it| it.buffer_bytes);
    let mut claim = sweep::make_room(keeper, held(send) + held(recv))?;
    (claim.kind, claim.errors_are_fatal) = (kind, keeper.is_fatal());
    Ok(claim)
}
