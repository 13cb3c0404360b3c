//! Runs an MPI call that has finished with its messages when it returns.

use super::data::Data;
use super::message::{Message, must_stage};
use super::stage::{Room, Stage};
use crate::op::user;
use codes::limits::ALWAYS_COPIED;
use errors::Result;
use layout::array::{Array, Heap, Pin};
use layout::buffer::{Access, Place};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

pub(super) type StackRoom = Room<{ ALWAYS_COPIED as usize / 8 }>;

static WAITING_PINS: AtomicUsize = AtomicUsize::new(0);

/// `call` returns its result, and how many leading bytes of `recv` it wrote, at most.
#[inline(always)]
pub(crate) fn run<T>(
    send: Option<Message>,
    recv: Option<Message>,
    call: impl FnOnce(Data, Data) -> Result<(T, i64)>,
) -> Result<T> {
    let staged = must_stage(
        send,
        recv,
        #[inline(always)]
        |message, array| {
            message.shape.end - message.shape.start > ALWAYS_COPIED
                && array.may_pin
                && allows_pins(array.heap)
        },
    );
    let (mut sent, mut received) = (StackRoom::uninit(), StackRoom::uninit());
    let (mut send_stage, mut recv_stage) = (Stage::EMPTY, Stage::EMPTY);
    // SAFETY: the stages and their rooms are used for this call alone, and outlive it.
    let (mut out, mut into) = unsafe {
        (
            expose(send, staged[0].then_some((&mut send_stage, &mut sent)))?,
            expose(recv, staged[1].then_some((&mut recv_stage, &mut received)))?,
        )
    };
    // Copying calls JNI, which a pin forbids, so pinning comes last.
    let pins = (
        pin(send, staged[0], &mut out)?,
        pin(recv, staged[1], &mut into)?,
    );
    let outcome = call(out, into);
    drop(pins);
    if let Some(recv) = recv {
        // SAFETY: the stage is this message's, and the call is over.
        unsafe { recv_stage.deliver(recv, outcome.as_ref().ok().map(|it| it.1))? };
    }
    outcome.map(|it| it.0)
}

/// The copy, or else the original. That of an array has no address until it is pinned.
#[inline(always)]
unsafe fn expose<'a>(
    message: Option<Message<'a>>,
    stage: Option<(&'a mut Stage, &mut StackRoom)>,
) -> Result<Data<'a>> {
    // SAFETY: the caller vouches for the stage, and the original has been checked.
    unsafe {
        match (message, stage) {
            (None, _) => Ok(Data::none()),
            (Some(message), Some((stage, room))) => stage.fill(message, room),
            (Some(message), None) => Ok(in_place(message)),
        }
    }
}

/// The original, which has a null address unless it is direct.
#[inline(always)]
pub(crate) fn in_place(message: Message) -> Data {
    let origin = match message.place {
        Some(Place::Direct(origin)) => origin,
        _ => std::ptr::null_mut(),
    };
    // SAFETY: the reach lies within the buffer, which Java keeps alive while it is in use.
    unsafe { Data::new(origin, message.shape) }
}

#[inline(always)]
fn pin<'a>(
    message: Option<Message<'a>>,
    is_staged: bool,
    data: &mut Data,
) -> Result<Option<WaitingPin<'a>>> {
    let Some(
        message @ Message {
            place: Some(Place::Array(array)),
            ..
        },
    ) = message
    else {
        return Ok(None);
    };
    if is_staged {
        return Ok(None);
    }
    let pin = errors::out_of_line(move || WaitingPin::new(array, message.access != Access::Read))?;
    data.address = pin.0.origin.cast();
    Ok(Some(pin))
}

/// Whether an array may stay pinned while MPI waits for another rank, once Java has judged
/// the threads and the collector. A user's function would be Java code inside the pin.
#[inline(always)]
pub fn allows_pins(heap: &dyn Heap) -> bool {
    !heap.pins_are_copies() && !user::any_pending()
}

/// A pin that lasts while MPI waits, which a shutdown has to know of.
pub struct WaitingPin<'a>(pub Pin<'a>);

impl<'a> WaitingPin<'a> {
    #[inline(never)]
    pub fn new(array: Array<'a>, written: bool) -> Result<Self> {
        let pin = array.pin(written)?;
        WAITING_PINS.fetch_add(1, Relaxed);
        Ok(Self(pin))
    }

    pub fn any() -> bool {
        WAITING_PINS.load(Relaxed) != 0
    }
}

impl Drop for WaitingPin<'_> {
    fn drop(&mut self) {
        WAITING_PINS.fetch_sub(1, Relaxed);
    }
}
