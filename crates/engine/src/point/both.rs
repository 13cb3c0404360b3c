//! A send and a receive under one request. Made of the two, it gets all that guards each.

use super::{Envelope, issue_receive, issue_send};
use crate::buffer::Message;
use crate::comm::Comm;
use crate::request::built::Operation;
use crate::request::raw::{Issued, Request};
use crate::request::{Kind, Outcome, Status, Transfer};
use codes::{Form, SendMode};
use errors::Result;
use handles::Ref;
use layout::array::Keeper;
use std::cell::{OnceCell, RefCell};

pub fn start_send_and_receive(
    keeper: &dyn Keeper,
    comm: &Ref<Comm>,
    (send, to): (Message, Envelope),
    (recv, from): (Message, Envelope),
) -> Result<Outcome> {
    let (sent, kind) = (to.posting(send), Kind::Receive(from.posting(recv)));
    let transfer = Transfer::new(comm, kind, Some(send), Some(recv));
    transfer.run(keeper, Form::Nonblocking, move |comm, out, into, form| {
        // The receive goes first, because only it can be taken back.
        let mut receive = issue_receive(comm, into, from, form)?.into_request();
        let send = issue_send(comm, out, to, (SendMode::Standard, form))
            .inspect_err(|_| drop(receive.cancel().and_then(|()| receive.wait())))?;
        sent.count_sent(&comm.context);
        Ok(Issued::Pending(Request::built(Both {
            receive: Half::new(receive),
            send: Half::new(send.into_request()),
            to,
        })))
    })
}

struct Both {
    receive: Half,
    send: Half,
    to: Envelope,
}

struct Half {
    request: RefCell<Request>,
    outcome: OnceCell<Result<Status>>,
}

impl Half {
    fn new(request: Request) -> Self {
        Self {
            request: RefCell::new(request),
            outcome: OnceCell::new(),
        }
    }

    fn advance(&self, wait: bool) -> Option<&Result<Status>> {
        self.outcome.get().or_else(|| {
            let outcome = self.request.borrow_mut().advance(wait)?;
            Some(self.outcome.get_or_init(|| outcome))
        })
    }
}

impl Operation for Both {
    fn advance(&self, wait: bool) -> Option<Result<Status>> {
        let (received, sent) = (self.receive.advance(wait), self.send.advance(wait));
        let (received, sent) = (received?.clone(), sent?.clone());
        Some(received.and_then(|status| sent.map(|_| status)))
    }

    fn cancel(&self) -> Result<()> {
        match self.receive.outcome.get() {
            Some(_) => Ok(()),
            None => self.receive.request.borrow_mut().cancel(),
        }
    }

    fn peek(&self) -> Option<Status> {
        match self.receive.outcome.get() {
            Some(outcome) => outcome.clone().ok(),
            None => self.receive.request.try_borrow().ok()?.peek(),
        }
    }

    fn is_sending(&self) -> bool {
        self.send.outcome.get().is_none()
    }

    fn last_send(&self) -> Option<(i32, i32)> {
        let Envelope { peer, tag } = self.to;
        self.receive.outcome.get().map(|_| (peer, tag))
    }
}
