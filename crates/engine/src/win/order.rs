//! One-sided operations between buffers in different byte orders. Only the origin can convert.

use super::access::Action;
use super::target::Target;
use super::{Order, Win};
use crate::buffer::{Data, Message, Reversal, Room, Stage, blocking};
use crate::op::Op;
use codes::Form;
use errors::{Result, ensure};
use layout::buffer::Buffer;

#[inline(always)]
pub(super) fn is_converted(message: Option<Message>) -> bool {
    message.is_some_and(|it| it.reversal != Reversal::None)
}

impl Target<'_> {
    /// Has one of the origin's messages converted to the order of the target's memory.
    #[inline(always)]
    pub(super) fn adapt(
        &self,
        message: &mut Message,
        buffer: Buffer,
        op: Option<Op>,
    ) -> Result<()> {
        if self.order == Order::Native || message.shape.bytes == 0 {
            return Ok(());
        }
        let has_byte_order = message.shape.datatype.has_byte_order();
        let holds_swapped = self.order == Order::SwappedView || buffer.has_other_order();
        ensure!(
            !(holds_swapped && has_byte_order && op.is_some_and(Op::is_arithmetic)),
            BUFFER,
            "the window of rank {} is a buffer in the other byte order, in which MPI cannot compute; \
             give it ByteOrder.nativeOrder()",
            self.addressed.unwrap_or_default()
        );
        message.reversal = match holds_swapped && has_byte_order && !buffer.has_other_order() {
            true => Reversal::Values,
            false => Reversal::None,
        };
        Ok(())
    }
}

impl Win {
    /// An operation without a request, on copies. It is complete on this rank when it returns.
    #[cold]
    pub(super) fn access_converted(
        &self,
        action: Action,
        target: &Target,
        [source, result]: [Option<Message>; 2],
    ) -> Result<()> {
        let action = match action {
            Action::FetchAndOp(op) => Action::GetAccumulate(op),
            other => other,
        };
        blocking::run(source, result, |source, result| {
            let issued = self.access(action, target, (source, result), Form::Nonblocking)?;
            issued.into_request().wait().map(|_| ((), target.bytes()))
        })
    }

    /// As `access_converted`. MPI has no request for this one, so only a flush can complete it.
    #[cold]
    pub(super) fn swap_converted(
        &self,
        target: &Target,
        [source, expected, result]: [Message; 3],
    ) -> Result<()> {
        ensure!(
            target.rank.is_none_or(|rank| self.has_locked(rank)),
            BUFFER,
            "the buffers and the target's window differ in byte order, which this call allows only \
             under a lock; use ByteOrder.nativeOrder()"
        );
        let (mut stage, mut room) = (Stage::EMPTY, Room::<1>::uninit());
        // SAFETY: the stage serves this one message, and outlives the operation.
        let expected: Data = unsafe { stage.fill(expected, &mut room)? };
        blocking::run(Some(source), Some(result), |source, result| {
            self.access(
                Action::CompareAndSwap(expected),
                target,
                (source, result),
                Form::Blocking,
            )?;
            target.rank.map_or(Ok(()), |rank| self.flush(rank, true))?;
            Ok(((), target.bytes()))
        })
    }
}
