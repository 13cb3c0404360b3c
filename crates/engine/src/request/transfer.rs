//! The description of a call that moves data, and the three ways to run it.

use super::kind::Kind;
use super::raw::{Issued, Status};
use super::starting::start;
use super::table::Claim;
use super::{deliveries, pending};
use crate::buffer::{Data, Message, blocking};
use crate::comm::Comm;
use crate::meeting::{self, LEAST_BLOCK};
use crate::op::user::UserOp;
use crate::overrun::{self, NoDirectCopies};
use crate::waiting::Wait;
use codes::Form;
use errors::Result;
use handles::Ref;
use layout::array::Keeper;
use layout::buffer::Access;
use std::rc::Rc;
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

    /// `received` is the most leading bytes of `recv` that the call writes. `fills` tells whether it
    /// writes all of it and reads none, provided that the ranks agree on the sizes.
    #[inline(always)]
    pub fn collective(
        comm: &'a Ref<Comm>,
        signature: &'a Signature,
        (received, fills): (i64, bool),
        mut send: Option<Message<'a>>,
        mut recv: Option<Message<'a>>,
    ) -> Self {
        // Where blocks vary, another rank's may be large though this one's are not.
        let all_agree = (signature.bytes < 0 || signature.largest >= LEAST_BLOCK) && {
            let wants_pin = signature.form == Form::Blocking
                && [send, recv].into_iter().any(meeting::wants_pin);
            // The copy of such an array need not start from what the array holds.
            let spares_copy = fills
                && signature.form == Form::Nonblocking
                && recv.is_some_and(|it| it.array().is_some());
            let asks = wants_pin || spares_copy || overrun::is_possible();
            let all_agree = meeting::all_agree(comm, signature, asks).is_some();
            if let Some(recv) = recv.as_mut().filter(|_| all_agree && spares_copy) {
                recv.access = Access::Write;
            }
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
    pub(super) fn wait_in(self, call: impl FnOnce() -> Result<Issued>) -> Result<(Status, i64)> {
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
    pub(super) fn over(self, keeper: &dyn Keeper, status: Status) -> Outcome {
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
    pub(super) fn register(self, claim: &mut Claim, off: Option<NoDirectCopies>) -> i64 {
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
