//! One request: MPI's handle, all that MPI still uses, and the outcome until the program asks.

use super::copies::Copies;
use super::kind::Kind;
use super::persistent::Starts;
use super::raw::{Issued, Request, Status};
use crate::buffer::blocking::WaitingPin;
use crate::buffer::blocking::in_place;
use crate::buffer::{Data, Message, OwnedMessage, Room, Solid, Stage, must_stage};
use crate::comm::Comm;
use crate::op::user::UserOp;
use crate::overrun::{LARGE_BYTES, NoDirectCopies};
use crate::waiting::Context;
use codes::Form;
use errors::{Error, Result, ensure, seldom};
use handles::Ref;
use layout::array::{Keeper, KeptObject, Weak};
use layout::buffer::Access;
use std::ptr::null_mut;
use std::rc::Rc;

/// Makes the MPI call of a description, in one form.
pub(crate) type Issue = dyn Fn(&Comm, Data, Data, Form) -> Result<Issued>;

/// What each start of a persistent request does.
pub(super) enum Persistent {
    /// Starts MPI's own, which this call makes.
    Native(Box<Issue>),
    /// Makes this call.
    Nonblocking(Box<Issue>),
    /// Starts an `Operation`, which makes its own copies.
    Built,
}

/// What only some requests need.
#[derive(Default)]
pub(super) struct Extras {
    pub user_op: Option<Rc<UserOp>>,
    /// Runs when the operation has succeeded, and keeps alive what it captures until it is over.
    pub on_success: Option<Box<dyn FnOnce()>>,
    pub persistent: Option<Persistent>,
    pub starts: Option<Starts>,
    pub forbids_direct_copies: bool,
    /// A persistent request's memory, once a start has shown that it needs no copy. It borrows from
    /// the entry's sides.
    in_place: Option<[Data<'static>; 2]>,
    /// The program's `Request`, to tell when it has been dropped.
    pub owner: Option<Box<dyn Weak>>,
}

/// One message of a request. A slot keeps this for its next request, emptied.
struct Held {
    message: Option<OwnedMessage>,
    stage: Stage,
    room: Room<32>,
}

pub(super) struct Entry {
    pub raw: Request,
    pub kind: Kind,
    pub comm: Option<Ref<Comm>>,
    /// Its index among the collectives of its `context`, or 0.
    pub collective: u64,
    pub errors_are_fatal: bool,
    pub status: Status,
    pub failure: Option<Error>,
    pub no_direct_copies: Option<NoDirectCopies>,
    pub extras: Option<Box<Extras>>,
    /// The last batch in which MPI has looked at it among others.
    pub batch: u64,
    holds_messages: bool,
    sides: [Option<Box<Held>>; 2],
    holds_copies: bool,
    copies: Option<Box<Copies>>,
}

impl Entry {
    pub fn vacant() -> Self {
        Self {
            raw: Request::finished(),
            kind: Kind::Silent(0),
            comm: None,
            collective: 0,
            errors_are_fatal: false,
            status: Status::EMPTY,
            failure: None,
            no_direct_copies: None,
            extras: None,
            batch: 0,
            holds_messages: false,
            sides: [None, None],
            holds_copies: false,
            copies: None,
        }
    }

    #[inline(always)]
    pub fn is_persistent(&self) -> bool {
        self.extras
            .as_ref()
            .is_some_and(|it| it.persistent.is_some())
    }

    /// Whether the slot has to last for as long as the program can ask.
    #[inline(always)]
    pub fn is_watched(&self) -> bool {
        self.kind.has_status() || self.is_persistent()
    }

    /// Where it is counted.
    #[inline(always)]
    pub fn context(&self) -> Option<&Context> {
        match self.extras.as_ref().and_then(|it| it.starts.as_ref()) {
            Some(starts) => Some(&starts.context),
            None => self.comm.as_ref().map(|it| &*it.context),
        }
    }

    pub fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// The memory for MPI. Whatever MPI needs beyond the buffer itself stays in this entry.
    #[inline(always)]
    pub fn expose<'a>(
        &'a mut self,
        send: Option<Message<'a>>,
        recv: Option<Message<'a>>,
        keeper: &'a dyn Keeper,
    ) -> Result<[Data<'a>; 2]> {
        let staged = must_stage(send, recv, |_, _| false);
        let [out, into] = &mut self.sides;
        let holds = &mut self.holds_messages;
        macro_rules! expose {
            ($side:ident, $message:ident, $is_staged:expr) => {
                match $message {
                    None => Data::none(),
                    Some(it) if !$is_staged && stands_alone(it) => in_place(it),
                    Some(it) => {
                        *holds = true;
                        hold($side, it)?.expose(it, $is_staged, keeper)?
                    }
                }
            };
        }
        Ok([
            expose!(out, send, staged[0]),
            expose!(into, recv, staged[1]),
        ])
    }

    /// As `expose`, for the side that is sent (0) or received (1).
    #[inline(always)]
    pub fn expose_solid(&mut self, side: usize, data: Solid) -> Result<*mut u8> {
        match data.array {
            None => Ok(data.address),
            Some(array) => self.copies().expose(side, data, array),
        }
    }

    #[inline(always)]
    pub fn copies(&mut self) -> &mut Copies {
        self.holds_copies = true;
        self.copies.get_or_insert_with(Copies::empty)
    }

    /// Keeps the messages of a persistent request.
    pub fn keep(&mut self, messages: [Option<Message>; 2]) -> Result<()> {
        self.holds_messages = true;
        for (side, message) in self.sides.iter_mut().zip(messages) {
            message.map(|it| hold(side, it)).transpose()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn is_in_place(&self) -> bool {
        self.extras.as_ref().is_some_and(|it| it.in_place.is_some())
    }

    /// Starts a persistent request.
    #[inline(always)]
    pub fn restart(&mut self, keeper: &dyn Keeper, slot: u32) -> Result<()> {
        let extras = self.extras.as_deref_mut().expect("it is persistent");
        let exposed;
        let [out, into] = match &extras.in_place {
            Some(known) => known,
            None if matches!(extras.persistent, Some(Persistent::Built)) => {
                return self.raw.restart();
            }
            None => {
                exposed = Held::expose_both(&mut self.sides, extras, keeper, slot)?;
                &exposed
            }
        };
        let comm = self.comm.as_ref().expect("it has a communicator");
        let off = extras.forbids_direct_copies.then(NoDirectCopies::new);
        match &extras.persistent {
            Some(Persistent::Nonblocking(issue)) => {
                self.raw = issue(comm, *out, *into, Form::Nonblocking)?.into_request();
            }
            // A request that fails is freed, and made anew here, which one rank cannot do for all.
            Some(Persistent::Native(issue)) if self.raw.is_null() => {
                ensure!(
                    extras.starts.is_none(),
                    REQUEST,
                    "the collective has failed before; free it, and make another on all ranks"
                );
                self.raw = issue(comm, *out, *into, Form::Persistent)?.into_request();
                self.raw.restart()?;
            }
            _ => self.raw.restart()?,
        }
        if off.is_some() {
            self.no_direct_copies = off;
        }
        if let Some(starts) = &extras.starts {
            self.collective = starts.log();
        }
        Ok(())
    }

    /// The memory of a receive that MPI has given back. If `may_pin`, that of a staged array is the
    /// array itself, and `receive` then has to be over when it returns.
    pub fn with_target<T>(
        &mut self,
        (keeper, slot): (&dyn Keeper, u32),
        may_pin: bool,
        receive: impl FnOnce(Data) -> Result<T>,
    ) -> Result<T> {
        let Some(Held {
            message: Some(owned),
            stage,
            ..
        }) = self.sides[1].as_deref_mut()
        else {
            unreachable!("a large receive is held");
        };
        if let Some(which) = owned.kept_array().filter(|_| may_pin) {
            let kept = KeptObject::new(keeper, slot, which);
            // SAFETY: Java keeps the message's own array there.
            let message = unsafe { owned.borrow(keeper, kept.object) };
            if let Some(array) = message.array().filter(|_| message.shape.is_plain) {
                let (pin, mut data) = (WaitingPin::new(array, true)?, in_place(message));
                (*stage, data.address) = (Stage::EMPTY, pin.0.origin.cast());
                return receive(data);
            }
        }
        let is_staged = stage.is_filled();
        receive(Held::expose_again(
            &mut self.sides[1],
            is_staged,
            keeper,
            slot,
        )?)
    }

    /// Whether the receive goes to an array, by way of a copy.
    pub fn has_array_target(&self) -> bool {
        let message = self.sides[1].as_ref().and_then(|it| it.message.as_ref());
        message.is_some_and(|it| it.kept_array().is_some())
    }

    /// Whether MPI receives into a copy.
    #[inline(always)]
    pub fn awaits_delivery(&self) -> bool {
        let is_staged = |it: &Held| it.stage.is_filled();
        self.holds_messages && self.sides[1].as_deref().is_some_and(is_staged)
            || self.holds_copies && self.copies.as_deref().is_some_and(Copies::has_target)
    }

    /// Records the outcome, and returns the bytes to deliver if there are any.
    #[inline(always)]
    pub fn record(&mut self, outcome: Result<Status>) -> Option<i64> {
        let context = self.comm.as_ref().map(|it| &*it.context);
        match self.kind.conclude(context, outcome) {
            Ok((status, received)) => {
                self.status = status;
                Some(received)
            }
            Err(error) => {
                self.log_failure();
                self.failure = Some(error);
                None
            }
        }
    }

    #[cold]
    fn log_failure(&self) {
        let own = self.context().filter(|_| self.collective != 0);
        own.inspect(|it| it.fail(Some(self.collective)));
        let starts = self.extras.as_ref().and_then(|it| it.starts.as_ref());
        if let (Some(starts), Some(comm)) = (starts, &self.comm) {
            comm.context.fail(Some(starts.made_by));
        }
    }

    /// Runs `work` on the one message of a persistent request.
    pub fn with_message<T>(
        &self,
        keeper: &dyn Keeper,
        slot: u32,
        work: impl FnOnce(Message) -> T,
    ) -> T {
        let mut held = self.sides.iter().flatten().flat_map(|it| &it.message);
        let owned = held.next().expect("it keeps a message");
        let array = owned
            .kept_array()
            .map(|which| KeptObject::new(keeper, slot, which));
        // SAFETY: Java keeps the message's own array there.
        work(unsafe { owned.borrow(keeper, array.as_ref().map_or(null_mut(), |it| it.object)) })
    }

    /// Delivers the data and records the outcome, once MPI has finished.
    #[inline(always)]
    pub fn conclude(&mut self, outcome: Result<Status>, keeper: &dyn Keeper, slot: u32) {
        if seldom(self.no_direct_copies.is_some()) {
            self.no_direct_copies = None;
        }
        let received = self.record(outcome);
        if self.holds_copies
            && let (Some(copies), Some(received)) = (&self.copies, received)
        {
            copies.deliver(received, keeper, slot);
        }
        if seldom(self.holds_messages || self.extras.is_some()) && !self.is_in_place() {
            self.deliver(received, keeper, slot);
        }
    }

    #[inline(never)]
    fn deliver(&mut self, received: Option<i64>, keeper: &dyn Keeper, slot: u32) {
        for held in self.sides.iter().flatten() {
            if let Err(error) = held.deliver(received, keeper, slot) {
                self.failure = Some(error);
            }
        }
        let persistent = self.extras.as_ref().and_then(|it| it.persistent.as_ref());
        if let (Some(Persistent::Built), Some(operation), Some(1..)) =
            (persistent, self.raw.operation(), received)
        {
            let delivered = self.with_message(keeper, slot, |it| operation.deliver(it));
            self.failure = delivered.err();
        }
        let Some(extras) = &mut self.extras else {
            return;
        };
        if let Some(thrown) = extras.user_op.as_ref().and_then(|it| it.take_failure()) {
            self.failure = Some(thrown);
        }
        if let Some(on_success) = extras.on_success.take().filter(|_| received.is_some()) {
            on_success();
        }
    }

    /// Lets go of all but the outcome. MPI must have finished, and the request not be persistent.
    pub fn release(&mut self) {
        self.comm = None;
        self.release_copies();
        if std::mem::take(&mut self.holds_messages) {
            for held in self.sides.iter_mut().flatten() {
                (held.message, held.stage) = (None, Stage::EMPTY);
            }
        }
        if let Some(extras) = &mut self.extras {
            extras.user_op = None;
        }
    }

    #[inline(always)]
    pub fn release_copies(&mut self) {
        if self.holds_copies
            && let Some(copies) = &mut self.copies
        {
            self.holds_copies = false;
            copies.clear();
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.release_copies();
        if seldom(self.holds_messages || self.extras.is_some() || self.failure.is_some()) {
            self.clear_all();
        }
        if let Some(comm) = self.comm.take() {
            drop(comm);
        }
    }

    #[inline(never)]
    fn clear_all(&mut self) {
        if self.is_persistent() {
            self.raw.release();
        }
        self.release();
        (self.extras, self.failure) = (None, None);
    }
}

/// Whether nothing of a message but its buffer is needed later. A large receive may be taken back.
#[inline(always)]
fn stands_alone(message: Message) -> bool {
    let shape = message.shape;
    shape.blocks.is_none() && shape.datatype.is_predefined && shape.bytes < LARGE_BYTES
}

#[inline(always)]
fn hold<'a>(side: &'a mut Option<Box<Held>>, message: Message) -> Result<&'a mut Held> {
    let held = side.get_or_insert_with(Held::empty);
    held.message = Some(OwnedMessage::new(message)?);
    Ok(held)
}

impl Held {
    #[cold]
    fn empty() -> Box<Self> {
        Box::new(Self {
            message: None,
            stage: Stage::EMPTY,
            room: Room::uninit(),
        })
    }

    /// `given` is the message as the current call has it.
    #[inline(always)]
    fn expose<'a>(
        &'a mut self,
        given: Message<'a>,
        is_staged: bool,
        keeper: &'a dyn Keeper,
    ) -> Result<Data<'a>> {
        let owned = self.message.as_ref().expect("the message is held");
        // SAFETY: the place is the current call's, and the box keeps the room still.
        unsafe {
            let mut message = owned.borrow(keeper, null_mut());
            message.place = given.place;
            match is_staged {
                true => self.stage.fill(message, &mut self.room),
                false => Ok(in_place(message)),
            }
        }
    }

    /// The memory for a start of a persistent request.
    #[inline(never)]
    fn expose_both<'a>(
        sides: &'a mut [Option<Box<Self>>; 2],
        extras: &mut Extras,
        keeper: &'a dyn Keeper,
        slot: u32,
    ) -> Result<[Data<'a>; 2]> {
        // SAFETY: these are only compared, not copied.
        let [send, recv] = sides.each_ref().map(|side| unsafe {
            Some(side.as_ref()?.message.as_ref()?.borrow(keeper, null_mut()))
        });
        let staged = must_stage(send, recv, |_, _| false);
        let [out, into] = sides;
        let data = [
            Self::expose_again(out, staged[0], keeper, slot)?,
            Self::expose_again(into, staged[1], keeper, slot)?,
        ];
        if staged == [false; 2] && extras.user_op.is_none() {
            // SAFETY: the data borrows only from the boxed messages, which stay as they are until
            // the entry is cleared, and its extras with it.
            extras.in_place = Some(unsafe { std::mem::transmute::<[Data; 2], [Data; 2]>(data) });
        }
        Ok(data)
    }

    #[inline(always)]
    fn expose_again<'a>(
        side: &'a mut Option<Box<Self>>,
        is_staged: bool,
        keeper: &'a dyn Keeper,
        slot: u32,
    ) -> Result<Data<'a>> {
        let Some(Self {
            message: Some(owned),
            stage,
            room,
        }) = side.as_deref_mut()
        else {
            return Ok(Data::none());
        };
        let kept = owned.kept_array().filter(|_| owned.access != Access::Write);
        let array = kept.map(|which| KeptObject::new(keeper, slot, which));
        // SAFETY: Java keeps the message's own array there, MPI is idle, and the box does not move.
        unsafe {
            let message = owned.borrow(keeper, array.as_ref().map_or(null_mut(), |it| it.object));
            match is_staged {
                true => stage.fill(message, room),
                false => Ok(in_place(message)),
            }
        }
    }

    #[inline(always)]
    fn deliver(&self, received: Option<i64>, keeper: &dyn Keeper, slot: u32) -> Result<()> {
        let is_written = |it: &&OwnedMessage| it.access != Access::Read && self.stage.is_filled();
        let Some(owned) = self.message.as_ref().filter(is_written) else {
            return Ok(());
        };
        let array = owned
            .kept_array()
            .map(|which| KeptObject::new(keeper, slot, which));
        // SAFETY: Java keeps the message's own array there, and MPI has finished.
        unsafe {
            let message = owned.borrow(keeper, array.as_ref().map_or(null_mut(), |it| it.object));
            self.stage.deliver(message, received)
        }
    }
}
