//! The one neighbour exchange, under halos and index maps.
//!
//! Its user packs rows into a stage, runs a round of messages, and unpacks. Each row has a fixed
//! place, so the order in which rows are added does not depend on the order of their arrival:
//!
//! ```text
//! | rows that stay on this rank | the messages to send | the messages to receive |
//! ```

mod connect;
mod link;
mod rows;
mod stage;

pub use rows::{RowExchange, check_rows};

use crate::comm::Comm;
use crate::overrun;
use crate::point::{self, Envelope};
use crate::request::raw::{Request, Status};
use crate::waiting::{Wait, Watched};
use abi::constants::{self, ANY_TAG, CARTWHEEL_BYTE};
use abi::ffi;
use errors::{Class, Error, Result, ensure};
use handles::Ref;
use link::Link;
use stage::Stage;

/// The rows that one side exchanges with one other rank, which lists its messages in the same order.
#[derive(Clone, Copy)]
pub struct Message {
    pub peer: i32,
    pub rows: usize,
    /// The row of a field from which the message can travel with no copy.
    pub in_field: Option<usize>,
}

/// What a round of messages carries.
#[derive(Clone, Copy)]
pub struct Round {
    pub towards_owners: bool,
    pub row_bytes: usize,
    /// Sums up the call. It travels as the tag, and a receiver compares it with its own.
    pub signature: i32,
}

/// A message, with its place and its size in one round.
#[derive(Clone, Copy)]
struct Transfer {
    /// Its place among the messages of its side.
    index: usize,
    towards_owners: bool,
    peer: i32,
    bytes: i32,
    signature: i32,
    in_stage: *mut u8,
    in_field: Option<*mut u8>,
}

impl Transfer {
    fn matches(&self, status: Status) -> bool {
        (status.tag, status.bytes) == (self.signature, self.bytes.into())
    }

    /// The bytes that are to be sent, or the place for those that arrive.
    fn memory(&self) -> *mut [u8] {
        let start = self.in_field.unwrap_or(self.in_stage);
        std::ptr::slice_from_raw_parts_mut(start, self.bytes as usize)
    }

    /// Whether a receive has brought the right message, or the notice of it, which is then fetched.
    fn arrived(&self, status: Status, links: &[Vec<Option<Link>>; 2]) -> bool {
        let fetch = |link: &Link| {
            // SAFETY: the receive is over, and the memory is the round's until it ends.
            let into = unsafe { &mut *self.memory() };
            status.tag == self.signature && link.take(self.towards_owners, status.bytes, into)
        };
        let link = &links[usize::from(!self.towards_owners)][self.index];
        self.matches(status) || link.as_ref().is_some_and(fetch)
    }
}

pub struct Exchange {
    /// The messages of the owners' side, and those of the side that holds copies.
    sides: [Vec<Message>; 2],
    /// For each of these, the shared memory that it may travel through.
    links: [Vec<Option<Link>>; 2],
    local_rows: usize,
    rows: usize,
    largest_message: usize,
    /// Makes the error for a rank that is in another call.
    mismatch: fn(i32) -> Error,
    stage: Stage,
    unposted: Vec<Transfer>,
    /// Each with its peer. A receive has its transfer, which is what it must turn out to hold.
    in_flight: Vec<(Request, i32, Option<Transfer>)>,
    comm: Ref<Comm>,
    context: Watched,
    /// The index of the last round.
    round: u64,
}

impl Exchange {
    /// Waits for the neighbours to make theirs. No other point-to-point message may use `comm`.
    pub fn new(
        comm: Ref<Comm>,
        local_rows: usize,
        sides: [Vec<Message>; 2],
        mismatch: fn(i32) -> Error,
    ) -> Result<Self> {
        let mut exchange = Self::unlinked(comm, 0, local_rows, sides, mismatch);
        exchange.connect()?;
        Ok(exchange)
    }

    /// `key` tells the exchanges of one communicator apart.
    fn unlinked(
        comm: Ref<Comm>,
        key: u64,
        local_rows: usize,
        sides: [Vec<Message>; 2],
        mismatch: fn(i32) -> Error,
    ) -> Self {
        let sizes = || sides.iter().flatten().map(|it| it.rows);
        Self {
            local_rows,
            rows: local_rows + sizes().sum::<usize>(),
            largest_message: sizes().max().unwrap_or(0),
            links: sides
                .each_ref()
                .map(|side| side.iter().map(|_| None).collect()),
            sides,
            mismatch,
            stage: Stage::default(),
            unposted: Vec::new(),
            in_flight: Vec::new(),
            context: comm.context.sibling(key, "an exchange"),
            round: 0,
            comm,
        }
    }

    /// The stage. It keeps its place and its contents until wider rows are asked for.
    pub fn stage(&mut self, row_bytes: usize) -> Result<&mut [u8]> {
        ensure!(
            self.in_flight.is_empty(),
            REQUEST,
            "messages are still in flight"
        );
        let largest = self.largest_message * row_bytes;
        ensure!(
            i32::try_from(largest).is_ok(),
            COUNT,
            "a message would have {largest} bytes, more than MPI can count"
        );
        self.stage.reserve(self.rows * row_bytes)
    }

    /// Sends what has been packed. The receives are posted too, so that no neighbour has to wait
    /// for this rank's `end`.
    pub fn begin(&mut self, round: Round) -> Result<()> {
        // SAFETY: no field is involved.
        unsafe { self.post(round, None) }
    }

    /// Waits for every message, whatever happens to the others.
    pub fn end(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        let truncated = |it: &Error| constants::class_of(it) == constants::value(Class::TRUNCATE.0);
        for (mut request, peer, expected) in self.in_flight.drain(..) {
            let _seated = Wait::Round(&self.context, self.round, peer).begin();
            let checked = match (request.wait(), expected) {
                (Ok(status), Some(it)) if !it.arrived(status, &self.links) => {
                    Err((self.mismatch)(it.peer))
                }
                (Err(error), Some(it)) if truncated(&error) => Err((self.mismatch)(it.peer)),
                (waited, _) => waited.map(drop),
            };
            outcome = outcome.and(checked);
        }
        outcome.inspect_err(|_| self.stage.clear_spill())
    }

    /// A whole round, in which the messages that have a place in the field skip the stage.
    pub fn run_in_place(&mut self, round: Round, field: &mut [u8]) -> Result<()> {
        let fits = |it: &Message| {
            it.in_field
                .is_none_or(|first| (first + it.rows) * round.row_bytes <= field.len())
        };
        assert!(self.sides.iter().flatten().all(fits));
        // SAFETY: the messages lie within the field, which is borrowed until they are done.
        unsafe { self.post(round, Some(field.as_mut_ptr()))? };
        self.end()
    }

    /// Whether MPI is done with the stage. It does not wait, and drops the messages' outcomes.
    fn is_idle(&mut self) -> bool {
        self.in_flight
            .retain_mut(|(request, ..)| request.advance(false).is_none());
        self.in_flight.is_empty()
    }

    /// Starts every send and every receive. After an error none is left in flight.
    ///
    /// # Safety
    /// A `field` must hold the messages that have a place in it, and be left to MPI until `end`.
    unsafe fn post(&mut self, round: Round, field: Option<*mut u8>) -> Result<()> {
        let stage = self.stage(round.row_bytes)?.as_mut_ptr();
        self.round = self.context.journal.with(|it| it.count());
        let mut next = self.local_rows * round.row_bytes;
        let mut place = |(index, message): (usize, &Message)| {
            let (in_stage, bytes) = (stage.wrapping_add(next), message.rows * round.row_bytes);
            next += bytes;
            handles::meter::count(bytes as i64);
            let in_field = field.zip(message.in_field);
            Transfer {
                index,
                towards_owners: round.towards_owners,
                peer: message.peer,
                bytes: bytes as i32,
                signature: round.signature,
                in_stage,
                in_field: in_field.map(|(field, row)| field.wrapping_add(row * round.row_bytes)),
            }
        };
        let (from, comm) = (usize::from(round.towards_owners), self.comm.raw);
        let mut outgoing = self.sides[from].iter().enumerate().map(&mut place);
        let sent = outgoing.try_for_each(|it| {
            let (at, link) = (it.memory(), self.links[from][it.index].as_ref());
            // SAFETY: the message lies within the stage or the field, and nothing is writing to it.
            let notice = link.and_then(|link| link.put(it.towards_owners, unsafe { &*at }));
            let (bytes, peer, tag) = (notice.unwrap_or(it.bytes), it.peer, it.signature);
            // SAFETY: the message lies within the stage or the field, which outlive it.
            let request = Request::start(|request| unsafe {
                ffi::MPI_Isend(at.cast(), bytes, CARTWHEEL_BYTE, peer, tag, comm, request)
            })?;
            self.in_flight.push((request, peer, None));
            Ok(())
        });
        self.unposted.clear();
        self.unposted
            .extend(self.sides[1 - from].iter().enumerate().map(place));
        sent.and_then(|()| self.post_receives()).inspect_err(|_| {
            for (request, ..) in &mut self.in_flight {
                drop(request.cancel());
            }
            drop(self.end());
        })
    }

    /// A receive that has to wait for its message holds up only the later ones from the same rank.
    fn post_receives(&mut self) -> Result<()> {
        self.post_ready_receives()?;
        while let Some(&Transfer { peer, .. }) = self.unposted.first() {
            let context = self.context.share();
            let _seated = Wait::Round(&context, self.round, peer).begin();
            while self.unposted.first().is_some_and(|it| it.peer == peer) {
                self.post_ready_receives()?;
            }
        }
        Ok(())
    }

    fn post_ready_receives(&mut self) -> Result<()> {
        let mut waiting = 0;
        for index in 0..self.unposted.len() {
            let transfer = self.unposted[index];
            let earlier = &self.unposted[..waiting];
            if earlier.iter().any(|it| it.peer == transfer.peer) || !self.receive(transfer)? {
                self.unposted[waiting] = transfer;
                waiting += 1;
            }
        }
        self.unposted.truncate(waiting);
        Ok(())
    }

    /// Posts a receive, unless it is too early. Where MPI writes an oversized message whole, the
    /// field gets a message only after a probe has shown it to be the right one.
    fn receive(&mut self, transfer: Transfer) -> Result<bool> {
        let (peer, bytes, mut in_field) = (transfer.peer, transfer.bytes, transfer.in_field);
        if in_field.is_some() && overrun::is_possible() {
            let from = Envelope::from(&self.comm, peer, ANY_TAG)?;
            match point::look_for(&self.comm, from, false)? {
                Some(status) => in_field = in_field.filter(|_| transfer.matches(status)),
                None => return Ok(false),
            }
        }
        let post = |at: *mut u8, count, datatype| {
            let comm = self.comm.raw;
            // SAFETY: the message lies within the stage or the field, which outlive it.
            Request::start(|it| unsafe {
                ffi::MPI_Irecv(at.cast(), count, datatype, peer, ANY_TAG, comm, it)
            })
        };
        let request = match in_field {
            Some(at) => post(at, bytes, CARTWHEEL_BYTE)?,
            None => self.stage.receive(transfer.in_stage, bytes, post)?,
        };
        self.in_flight.push((request, peer, Some(transfer)));
        Ok(true)
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        drop(self.end());
    }
}
