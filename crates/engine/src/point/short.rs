//! Short messages of a predefined type. Their time is all overhead, so they skip every choice that only
//! others need. A call whose buffer is at fault is not `Short`, and is refused on the general way.

use super::{Envelope, NEVER_WAITS, issue_both, issue_receive, issue_send, must_poll};
use crate::buffer::{Data, Shape, Solid, solid};
use crate::comm::Comm;
use crate::datatype::Datatype;
use crate::overrun::LARGE_BYTES;
use crate::request::{self, Kind, Outcome, Posting, Status, Transfer};
use codes::{Element, Form, SendMode};
use errors::Result;
use handles::Ref;
use layout::array::Keeper;
use layout::buffer::{Access, Buffer};
use watch::ledger::Content;

#[derive(Clone, Copy)]
pub struct Short<'a> {
    comm: &'a Ref<Comm>,
    data: Solid<'a>,
    shape: Shape<'a>,
    content: Content,
}

impl<'a> Short<'a> {
    #[inline(always)]
    pub fn of(
        comm: &'a Ref<Comm>,
        (buffer, count, datatype): (&'a Buffer<'a>, i64, &'a Ref<Datatype>),
        access: Access,
        form: Form,
    ) -> Option<Self> {
        let shape = Shape::below(LARGE_BYTES, count, datatype)?;
        let (element, order) = (datatype.base, buffer.order());
        let is_as_stored = buffer.element() == element && !buffer.has_other_order()
            || buffer.element() == Element::Byte;
        if !is_as_stored || form == Form::Persistent || must_poll(comm) {
            return None;
        }
        Some(Self {
            comm,
            data: Solid::of(buffer, shape.bytes, access)?,
            shape,
            content: Content { element, order },
        })
    }

    #[inline(always)]
    fn posting(self, envelope: Envelope) -> Posting {
        Posting {
            content: self.content,
            bytes: self.shape.bytes,
            ..envelope.anything()
        }
    }

    /// # Safety
    /// The address must be the one at which the data has been exposed.
    #[inline(always)]
    unsafe fn at(self, address: *mut u8) -> Data<'a> {
        // SAFETY: the data has the shape's bytes, and stays there until MPI has finished.
        unsafe { Data::new(address, self.shape) }
    }

    /// In any mode but the buffered one.
    #[inline(always)]
    pub fn send(
        self,
        keeper: &dyn Keeper,
        to: Envelope,
        (mode, form): (SendMode, Form),
    ) -> Result<Outcome> {
        Transfer::new(self.comm, Kind::Send(self.posting(to)), None, None).run_solid(
            keeper,
            form,
            [self.data, Solid::NONE],
            || None,
            // SAFETY: the first address is that of the data to send.
            #[inline(always)]
            |[out, _], form| issue_send(self.comm, unsafe { self.at(out) }, to, (mode, form)),
        )
    }

    #[inline(always)]
    pub fn receive(self, keeper: &dyn Keeper, from: Envelope, form: Form) -> Result<Outcome> {
        Transfer::new(self.comm, Kind::Receive(self.posting(from)), None, None).run_solid(
            keeper,
            form,
            [Solid::NONE, self.data],
            || None,
            // SAFETY: the second address is that of the data to receive.
            #[inline(always)]
            |[_, into], form| issue_receive(self.comm, unsafe { self.at(into) }, from, form),
        )
    }

    /// Whether one MPI call may send this and receive that.
    #[inline(always)]
    pub fn goes_with(self, recv: Self) -> bool {
        self.shape.bytes <= NEVER_WAITS && !self.data.collides_with(recv.data)
    }

    /// For two that go with each other.
    #[inline(always)]
    pub fn send_and_receive(
        keeper: &dyn Keeper,
        (send, to): (Self, Envelope),
        (recv, from): (Self, Envelope),
    ) -> Result<Status> {
        let context = &*send.comm.context;
        let status = solid::run(
            [send.data, recv.data],
            #[inline(always)]
            |[out, into]| {
                send.posting(to).count_sent(context);
                // SAFETY: the addresses are in the order of the sides.
                let (out, into) = unsafe { (send.at(out), recv.at(into)) };
                let outcome = issue_both(send.comm, (out, to), (into, from));
                Kind::Receive(recv.posting(from)).conclude(Some(context), outcome)
            },
        )?;
        request::deliver_arrived(keeper, false);
        Ok(status)
    }
}
