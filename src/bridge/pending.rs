//! An operation in flight, with all that MPI still uses. Java's `Request` owns it by address, keeps
//! its buffers reachable, and lets one thread at a time use it.

use super::convert::IntoJava;
use super::env::Env;
use super::prelude::*;
use super::registry::JavaType;
use super::transfer;
use crate::raw::data::Data;
use crate::raw::point::{self, Envelope, Mode};
use crate::raw::request::Request;

/// Owns whatever else the operation needs, and turns MPI's outcome into the one that Java sees,
/// along with how many leading bytes of the receive buffer were written.
pub type Finish = Box<dyn FnOnce(Result<Status>) -> Result<(Status, i64)>>;

/// For an operation with no status, which writes the first `received` bytes and needs `kept`.
pub fn keeping(kept: impl Sized + 'static, received: i64) -> Finish {
    Box::new(move |outcome| {
        drop(kept);
        outcome.map(|_| (Status::EMPTY, received))
    })
}

pub enum Kind {
    Send(Ref<Comm>, Envelope, Mode),
    Receive(Ref<Comm>, Envelope),
    Other(Option<Finish>),
}

pub struct Pending {
    request: Option<Request>,
    send: Option<Message>,
    recv: Option<Message>,
    kind: Kind,
    pub is_persistent: bool,
    pub errors_are_fatal: bool,
}

impl Pending {
    /// A point-to-point operation that has not been started.
    #[inline(always)]
    pub fn prepare(message: Message, kind: Kind, is_persistent: bool) -> Box<Self> {
        let (send, recv, errors_are_fatal) = match &kind {
            Kind::Send(comm, ..) => (Some(message), None, comm.errors_are_fatal()),
            Kind::Receive(comm, _) => (None, Some(message), comm.errors_are_fatal()),
            Kind::Other(_) => unreachable!("only point-to-point operations are prepared"),
        };
        Box::new(Self {
            request: None,
            send,
            recv,
            kind,
            is_persistent,
            errors_are_fatal,
        })
    }

    /// Starts any other operation, which cannot be cancelled.
    pub fn start_with(
        call: &Call,
        (send, recv): (Option<Message>, Option<Message>),
        start: impl FnOnce(Data, Data) -> Result<Request>,
        finish: Finish,
    ) -> Result<Box<Self>> {
        let mut pending = Box::new(Self {
            request: None,
            send,
            recv,
            kind: Kind::Other(Some(finish)),
            is_persistent: false,
            errors_are_fatal: call.is_fatal(),
        });
        let (send, recv) = (&mut pending.send, &mut pending.recv);
        transfer::stage(send.as_mut(), recv.as_mut(), false)?;
        pending.request = Some(transfer::with_data(send.as_mut(), recv.as_mut(), start)?);
        Ok(pending)
    }

    /// Starts a prepared operation. A persistent one is an ordinary one each time, since Open MPI
    /// frees a persistent request that fails.
    #[inline(always)]
    pub fn start(&mut self) -> Result<()> {
        assert!(self.request.is_none());
        let (send, recv) = (&mut self.send, &mut self.recv);
        transfer::stage(send.as_mut(), recv.as_mut(), false)?;
        let start = |out: Data, into: Data| match &self.kind {
            Kind::Send(comm, to, mode) => point::start_send(comm, out, *to, *mode),
            Kind::Receive(comm, from) => point::start_receive(comm, into, *from),
            Kind::Other(_) => unreachable!("only point-to-point operations are prepared"),
        };
        self.request = Some(transfer::with_data(send.as_mut(), recv.as_mut(), start)?);
        Ok(())
    }

    /// Tells the messages where their arrays are in this call.
    #[inline]
    fn rebind(&mut self, env: Env, array: Object) {
        if let Some(message) = self.recv.as_mut().or(self.send.as_mut()) {
            // SAFETY: Java's `Request` passes the array that it was made with.
            unsafe { message.rebind(env, array) };
        }
    }

    pub fn restart(&mut self, env: Env, array: Object) -> Result<()> {
        self.rebind(env, array);
        self.start()
    }

    /// The outcome, once there is one. `array` is the one that receives, if any does.
    #[inline(never)]
    pub fn advance(&mut self, env: Env, array: Object, wait: bool) -> Option<Result<Status>> {
        let request = self.request.as_mut().expect("the request is active");
        let outcome = request.advance(wait)?;
        self.request = None;
        self.rebind(env, array);
        Some(self.conclude(outcome))
    }

    #[inline(always)]
    fn conclude(&mut self, outcome: Result<Status>) -> Result<Status> {
        let outcome = match &mut self.kind {
            Kind::Other(finish) => finish.take().expect("an operation finishes once")(outcome),
            Kind::Receive(_, from) if outcome.as_ref().is_ok_and(|it| !it.cancelled) => {
                outcome.map(|it| from.received(it)).map(|it| (it, it.bytes))
            }
            _ => outcome.map(|status| (status.without_message(), 0)),
        };
        let received = outcome.as_ref().ok().map(|it| it.1);
        for message in [&mut self.send, &mut self.recv].into_iter().flatten() {
            message.deliver(received)?;
        }
        outcome.map(|it| it.0)
    }

    pub fn is_send(&self) -> bool {
        matches!(self.kind, Kind::Send(..))
    }

    pub fn is_active(&self) -> bool {
        self.request.is_some()
    }

    pub fn cancel(&mut self) -> Result<()> {
        match (&self.kind, &mut self.request) {
            (Kind::Other(_), _) => refuse!(REQUEST, "only a send or a receive can be cancelled"),
            // Open MPI never cancels a send, and MPICH does so only sometimes and unsafely.
            (Kind::Send(..), _) | (_, None) => Ok(()),
            (Kind::Receive(..), Some(request)) => request.cancel(),
        }
    }
}

impl IntoJava for Box<Pending> {
    type Raw = i64;
    const TYPE: JavaType = <i64 as IntoJava>::TYPE;
    const IGNORED: i64 = 0;

    #[inline]
    fn into_java(self, _: Env) -> Result<i64> {
        Ok(Box::into_raw(self) as i64)
    }
}

/// The result of a collective: nothing from its blocking form.
impl IntoJava for Option<Box<Pending>> {
    type Raw = i64;
    const TYPE: JavaType = <i64 as IntoJava>::TYPE;
    const IGNORED: i64 = 0;

    #[inline]
    fn into_java(self, env: Env) -> Result<i64> {
        self.map_or(Ok(0), |pending| pending.into_java(env))
    }
}
