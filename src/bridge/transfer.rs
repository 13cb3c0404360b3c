//! Runs one MPI call on up to two messages, choosing for each between the original and a copy.

use super::array::{Direction, Pin};
use super::env::Env;
use super::message::Message;
use super::pinning;
use crate::error::Result;
use crate::raw::data::Data;
use crate::raw::request::Status;

/// Up to here, copying an array costs less than asking whether it may be pinned.
const COPIED_UP_TO: i64 = 8 << 10;

/// The result of a call that writes to a message.
pub trait Outcome {
    /// How many leading bytes of the message it wrote, at most.
    fn received(&self) -> i64;
}

impl Outcome for () {
    #[inline]
    fn received(&self) -> i64 {
        i64::MAX
    }
}

impl Outcome for i64 {
    #[inline]
    fn received(&self) -> i64 {
        *self
    }
}

impl Outcome for Status {
    #[inline]
    fn received(&self) -> i64 {
        self.bytes
    }
}

/// Keeps the general way out of the frame of a native that also has a quick one.
#[inline(never)]
pub fn generally<T>(call: impl FnOnce() -> T) -> T {
    call()
}

/// Runs a call that has finished with both messages when it returns.
#[inline(always)]
pub fn blocking<T: Outcome>(
    env: Env,
    mut send: Option<&mut Message>,
    mut recv: Option<&mut Message>,
    call: impl FnOnce(Data, Data) -> Result<T>,
) -> Result<T> {
    let is_large =
        |it: &Message| it.is_array() && it.shape.reach.end - it.shape.reach.start > COPIED_UP_TO;
    let any_large = send.as_deref().is_some_and(is_large) || recv.as_deref().is_some_and(is_large);
    let pins = any_large && pinning::is_allowed(env)?;
    stage(send.as_deref_mut(), recv.as_deref_mut(), pins)?;
    let waiting = pins.then(pinning::Waiting::begin);
    let outcome = with_data(send, recv.as_deref_mut(), call);
    drop(waiting);
    if let Some(recv) = recv {
        recv.deliver(outcome.as_ref().ok().map(T::received))?;
    }
    outcome
}

/// Copies what cannot be used where it is. Input that the output could overwrite is read first.
#[inline(always)]
pub fn stage(send: Option<&mut Message>, mut recv: Option<&mut Message>, pins: bool) -> Result<()> {
    let needs_copy = |it: &Message| it.is_array() && !pins || !it.is_usable_in_place();
    if let Some(recv) = recv.as_deref_mut().filter(|it| needs_copy(it)) {
        recv.stage()?;
    }
    let collides =
        |send: &Message| recv.is_some_and(|it| !it.is_staged() && it.collides_with(send));
    match send {
        Some(send) if needs_copy(send) || collides(send) => send.stage(),
        _ => Ok(()),
    }
}

/// Runs a call on the messages as `stage` left them.
#[inline(always)]
pub fn with_data<T>(
    send: Option<&mut Message>,
    recv: Option<&mut Message>,
    call: impl FnOnce(Data, Data) -> Result<T>,
) -> Result<T> {
    let (send, _send_pin) = expose(send)?;
    let (recv, _recv_pin) = expose(recv)?;
    call(send, recv)
}

#[inline(always)]
fn expose(message: Option<&mut Message>) -> Result<(Data<'_>, Option<Pin>)> {
    message.map_or(Ok((Data::none(), None)), Message::expose)
}

/// Copies the data of one message into another of the same size.
pub fn copy(mut from: Message, to: Message) -> Result<()> {
    assert_eq!(from.shape.bytes, to.shape.bytes);
    from.stage()?;
    // SAFETY: the copy holds this many bytes, packed, which is how new messages are arranged.
    unsafe { to.copy(Direction::ToJava, from.staged(), i64::MAX) }
}
