//! Carries partitioned messages on the watchers' communicator, where no other receive can take them.
//!
//! A receive offers its sender a range of tags, and says into which pieces it cuts the message. The
//! sender sends each piece once the partitions in it are ready. So the ends may have different
//! partitions, and no piece is ever too long for its receive.

use super::Envelope;
use super::partitioned::{Carrier, Partitions};
use crate::buffer::blocking::in_place;
use crate::buffer::{Data, Message, Shape};
use crate::comm::{self, Comm};
use crate::request::Probed;
use crate::request::raw::Request;
use crate::waiting::Watched;
use crate::waiting::context::Members;
use abi::constants::{ANY_SOURCE, ANY_TAG};
use abi::{ffi, output};
use errors::{Class, Error, Result, failed, refuse};
use handles::lock;
use layout::buffer::Access;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, Weak};
use watch::snapshot::Need;

/// The watchers' letters have tag 0.
const OFFER_TAG: i32 = 1;
/// More partitions than this share their pieces.
const MOST_PIECES: i32 = 256;

#[derive(Clone, Copy)]
struct Channel {
    raw: ffi::MPI_Comm,
    /// In the world, like all ranks here.
    rank: u32,
}

// SAFETY: MPI lets any thread use a handle.
unsafe impl Send for Channel {}
// SAFETY: as above.
unsafe impl Sync for Channel {}

static CHANNEL: OnceLock<Channel> = OnceLock::new();

/// The other end. Sends and receives of one route match in the order in which they are made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Route {
    context: u64,
    peer: u32,
    tag: i32,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Offer {
    context: u64,
    /// Tells this pair of a send and a receive from all others.
    id: u64,
    bytes: i64,
    piece_bytes: i64,
    tag: i32,
    first_tag: i32,
}

impl Offer {
    /// An empty message has one too, so that its receive waits for its send.
    fn pieces(self) -> usize {
        ((self.bytes - 1) / self.piece_bytes.max(1)).max(0) as usize + 1
    }

    fn piece(self, index: usize) -> Range<i64> {
        let start = index as i64 * self.piece_bytes;
        start..self.bytes.min(start + self.piece_bytes)
    }

    /// Where both ends count their rounds for the watcher.
    fn rounds(self, route: Route, is_first: bool) -> Watched {
        let members = Members {
            peers: None,
            count: 2,
            is_first,
        };
        let members = Some(members).filter(|_| route.peer != channel().rank);
        Watched::new(self.id, members, "a partitioned message".into())
    }
}

/// The ends that have not met yet.
struct Desk {
    offers: BTreeMap<Route, VecDeque<Offer>>,
    /// One that has been freed still takes its offer.
    senders: BTreeMap<Route, VecDeque<Weak<Sending>>>,
    offering: Vec<(Request, Box<Offer>)>,
    /// Ranges of tags are given out in turn, so that none is used again soon.
    last_first_tag: i32,
    first_tags: BTreeSet<i32>,
    receivers: u64,
}

// SAFETY: MPI lets any thread use a handle.
unsafe impl Send for Desk {}

static DESK: Mutex<Desk> = Mutex::new(Desk {
    offers: BTreeMap::new(),
    senders: BTreeMap::new(),
    offering: Vec::new(),
    last_first_tag: 0,
    first_tags: BTreeSet::new(),
    receivers: 0,
});

/// `raw` is a duplicate of the world, all of whose ranks are Cartwheel's.
pub(crate) fn open(raw: ffi::MPI_Comm) {
    // SAFETY: the communicator is live, and the output is an integer.
    if let Ok(rank) = unsafe { output(|it| ffi::MPI_Comm_rank(raw, it)) } {
        CHANNEL.get_or_init(|| Channel {
            raw,
            rank: rank as u32,
        });
    }
}

/// Whether all ranks of a communicator are known to be Cartwheel's. They give the same answer.
pub(crate) fn reaches_all_of(comm: &Comm) -> bool {
    CHANNEL.get().is_some() && comm.context.members.is_some()
}

fn channel() -> Channel {
    *CHANNEL.get().expect("there is a route")
}

pub(super) fn route(comm: &Comm, other: Envelope) -> Option<Route> {
    let peer = comm
        .context
        .world_rank(other.peer)
        .filter(|_| reaches_all_of(comm))?;
    Some(Route {
        context: comm.context.id,
        peer,
        tag: other.tag,
    })
}

/// A need that only this rank could meet.
pub(super) fn own_turn(comm: &Comm) -> Option<Need> {
    reaches_all_of(comm).then(|| Need::Round {
        context: comm.context.id,
        index: u64::MAX,
        peer: channel().rank,
    })
}

/// Gives waiting senders their offers. The watcher does so too, since a program that has marked its
/// partitions before the offer came may next wait for anything.
pub(crate) fn push() {
    if let (Ok(mut desk), Some(_)) = (DESK.try_lock(), CHANNEL.get())
        && !desk.senders.is_empty()
    {
        desk.collect_offers();
    }
}

/// Discards what nobody has asked for, at the end of the job.
pub(crate) fn close() {
    let (desk, Ok(byte)) = (&mut *lock(&DESK), Shape::of_bytes(1)) else {
        return;
    };
    desk.senders.clear();
    desk.collect_offers();
    desk.offering.retain_mut(|it| it.0.advance(false).is_none());
    while let Some(probed) = find(ANY_TAG) {
        drop(probed.receive(in_place(Message::placeholder(byte, Access::Write))));
    }
}

fn find(tag: i32) -> Option<Probed> {
    let any = Envelope {
        peer: ANY_SOURCE,
        tag,
    };
    Probed::find(CHANNEL.get()?.raw, any.anything(), false).ok()?
}

fn pop<T>(queues: &mut BTreeMap<Route, VecDeque<T>>, route: Route) -> Option<T> {
    let first = queues.get_mut(&route)?.pop_front();
    if queues[&route].is_empty() {
        queues.remove(&route);
    }
    first
}

/// Starts to send, or to receive, these bytes from `start`.
///
/// # Safety
/// They must stay valid until the request is over.
unsafe fn post(
    start: *mut u8,
    bytes: Range<i64>,
    (peer, tag): (u32, i32),
    is_send: bool,
) -> Result<Request> {
    // SAFETY: passed on from the caller.
    unsafe {
        let shape = Shape::of_bytes(bytes.end - bytes.start)?;
        let mut data = Data::new(layout::offset(start, bytes.start), shape);
        let (_block, peer, comm) = (data.narrow()?, peer as i32, channel().raw);
        let Data {
            address,
            count,
            datatype,
            ..
        } = data;
        Request::start(|it| match is_send {
            true => ffi::MPI_Isend(address, count, datatype, peer, tag, comm, it),
            false => ffi::MPI_Irecv(address, count, datatype, peer, tag, comm, it),
        })
    }
}

impl Desk {
    fn collect_offers(&mut self) {
        while let Some(probed) = find(OFFER_TAG) {
            let (mut offer, peer) = (Offer::default(), probed.status.source as u32);
            let received = Shape::of_bytes(size_of::<Offer>() as i64).and_then(|shape| {
                // SAFETY: an offer is that many bytes, any of which make one.
                probed.receive(unsafe { Data::new((&raw mut offer).cast(), shape) })
            });
            let route = Route {
                context: offer.context,
                peer,
                tag: offer.tag,
            };
            match received.map(|_| pop(&mut self.senders, route)) {
                Ok(Some(sender)) => sender.upgrade().into_iter().for_each(|it| it.accept(offer)),
                Ok(None) => self.offers.entry(route).or_default().push_back(offer),
                Err(_) => return,
            }
        }
    }

    fn take_tags(&mut self) -> Result<i32> {
        for _ in 0..=self.first_tags.len() {
            let next = self.last_first_tag.checked_add(2 * MOST_PIECES);
            let has_room = next.is_some_and(|it| comm::check_tag(it).is_ok());
            self.last_first_tag = MOST_PIECES + if has_room { self.last_first_tag } else { 0 };
            if self.first_tags.insert(self.last_first_tag) {
                return Ok(self.last_first_tag);
            }
        }
        let count = self.first_tags.len();
        refuse!(
            OTHER,
            "this MPI has no tags for more than {count} partitioned receives; free some"
        )
    }
}

pub(super) struct Sender(Arc<Sending>);

/// Shared with the desk, where any thread may bring it its offer.
struct Sending {
    route: Route,
    partitions: Partitions,
    rounds: OnceLock<Watched>,
    has_sends: AtomicBool,
    round: Mutex<Round>,
}

// SAFETY: the bytes belong to no thread, and MPI lets any thread use a handle.
unsafe impl Send for Sending {}
// SAFETY: all that changes is behind a lock or atomic.
unsafe impl Sync for Sending {}

#[derive(Default)]
struct Round {
    offer: Option<Offer>,
    /// The partitions that were ready before the offer came.
    early: Vec<usize>,
    are_all_ready: bool,
    /// How many bytes of each piece are ready.
    ready: Vec<i64>,
    sends: Vec<Request>,
    failure: Option<Error>,
}

impl Sender {
    pub fn new(route: Route, partitions: Partitions) -> Self {
        let sending = Arc::new(Sending {
            route,
            partitions,
            rounds: OnceLock::new(),
            has_sends: AtomicBool::new(false),
            round: Mutex::default(),
        });
        let desk = &mut *lock(&DESK);
        match pop(&mut desk.offers, route) {
            Some(offer) => sending.accept(offer),
            None => desk
                .senders
                .entry(route)
                .or_default()
                .push_back(Arc::downgrade(&sending)),
        }
        Self(sending)
    }
}

impl Sending {
    fn accept(&self, offer: Offer) {
        let round = &mut *lock(&self.round);
        self.rounds.get_or_init(|| offer.rounds(self.route, true));
        (round.offer, round.ready) = (Some(offer), vec![0; offer.pieces()]);
        for partition in std::mem::take(&mut round.early) {
            self.send_pieces_of(round, offer, partition);
        }
        if round.are_all_ready {
            self.end_round(round, offer);
        }
    }

    fn send_pieces_of(&self, round: &mut Round, offer: Offer, partition: usize) {
        let length = self.partitions.bytes_in_each;
        if length == 0 || offer.bytes != self.partitions.bytes() {
            return;
        }
        let (start, end) = (partition as i64 * length, (partition as i64 + 1) * length);
        for index in (start / offer.piece_bytes) as usize..=((end - 1) / offer.piece_bytes) as usize
        {
            let piece = offer.piece(index);
            round.ready[index] += end.min(piece.end) - start.max(piece.start);
            if round.ready[index] == piece.end - piece.start {
                self.send(round, offer.first_tag + index as i32, piece);
            }
        }
    }

    /// If the sizes differ, empty pieces tell the receiver so.
    fn end_round(&self, round: &mut Round, offer: Offer) {
        self.rounds
            .get()
            .inspect(|it| _ = it.journal.with(|it| it.count()));
        let (sent, expected) = (self.partitions.bytes(), offer.bytes);
        if sent == 0 || sent != expected {
            (0..offer.pieces() as i32).for_each(|it| self.send(round, offer.first_tag + it, 0..0));
        }
        if sent != expected {
            let cause =
                format!("the partitions have {sent} bytes, but those of their receive {expected}");
            round.failure = Some(failed(Class::COUNT, cause));
        }
    }

    fn send(&self, round: &mut Round, tag: i32, bytes: Range<i64>) {
        // SAFETY: the request keeps the partitions until `test` has seen all sends end.
        match unsafe { post(self.partitions.start, bytes, (self.route.peer, tag), true) } {
            Ok(request) => round.sends.push(request),
            Err(error) => round.failure = Some(error),
        }
        self.has_sends.store(true, Relaxed);
    }
}

impl Carrier for Sender {
    fn start(&self) -> Result<()> {
        let round = &mut *lock(&self.0.round);
        round.are_all_ready = false;
        round.ready.fill(0);
        Ok(())
    }

    fn mark_ready(&self, partition: usize, is_last: bool) -> Result<()> {
        push();
        let round = &mut *lock(&self.0.round);
        round.are_all_ready = is_last;
        let Some(offer) = round.offer else {
            round.early.push(partition);
            return Ok(());
        };
        self.0.send_pieces_of(round, offer, partition);
        if is_last {
            self.0.end_round(round, offer);
        }
        Ok(())
    }

    fn test(&self) -> Option<Result<()>> {
        push();
        let round = &mut *lock(&self.0.round);
        round.offer?;
        while let Some(last) = round.sends.last_mut() {
            let failure = last.advance(false)?.err();
            round.failure = round.failure.take().or(failure);
            round.sends.pop();
        }
        self.0.has_sends.store(false, Relaxed);
        Some(round.failure.take().map_or(Ok(()), Err))
    }

    fn make_progress(&self) {
        lock(&DESK).collect_offers();
    }

    fn is_sending(&self) -> bool {
        self.0.has_sends.load(Relaxed)
    }

    fn need(&self) -> Option<Need> {
        same_round(self.0.rounds.get()?, self.0.route)
    }
}

/// The other end, in the round that this one has counted last.
fn same_round(rounds: &Watched, route: Route) -> Option<Need> {
    rounds.members.as_ref().map(|_| Need::Round {
        context: rounds.id,
        index: rounds.journal.with(|it| it.standing().count),
        peer: route.peer,
    })
}

pub(super) struct Receiver {
    route: Route,
    partitions: Partitions,
    offer: Offer,
    rounds: Watched,
    pieces: RefCell<Vec<Piece>>,
}

enum Piece {
    Coming(Request),
    Over(Result<()>),
}

impl Receiver {
    pub fn new(route: Route, partitions: Partitions) -> Result<Self> {
        let desk = &mut *lock(&DESK);
        desk.offering.retain_mut(|it| it.0.advance(false).is_none());
        desk.receivers += 1;
        let in_each_piece = partitions.count.div_ceil(MOST_PIECES as usize) as i64;
        let mut offer = Box::new(Offer {
            context: route.context,
            id: watch::digest(&("partitions", channel().rank, desk.receivers)) | 1,
            bytes: partitions.bytes(),
            piece_bytes: in_each_piece * partitions.bytes_in_each,
            tag: route.tag,
            first_tag: desk.take_tags()?,
        });
        let (start, bytes) = ((&raw mut *offer).cast(), 0..size_of::<Offer>() as i64);
        // SAFETY: the desk keeps the offer until it has gone.
        let request = unsafe { post(start, bytes, (route.peer, OFFER_TAG), true)? };
        let receiver = Self {
            route,
            partitions,
            offer: *offer,
            rounds: offer.rounds(route, false),
            pieces: RefCell::default(),
        };
        desk.offering.push((request, offer));
        Ok(receiver)
    }

    fn test_piece(&self, index: usize) -> Option<Result<()>> {
        let piece = &mut self.pieces.borrow_mut()[index];
        let outcome = match piece {
            Piece::Over(outcome) => return Some(outcome.clone()),
            Piece::Coming(request) => request.advance(false)?,
        };
        let (room, bytes) = (self.offer.piece(index), self.offer.bytes);
        let outcome = outcome.and_then(|status| match status.bytes == room.end - room.start {
            true => Ok(()),
            false => {
                let cause =
                    format!("the partitions have {bytes} bytes, but those of their send do not");
                Err(failed(Class::COUNT, cause))
            }
        });
        *piece = Piece::Over(outcome.clone());
        Some(outcome)
    }
}

impl Carrier for Receiver {
    fn start(&self) -> Result<()> {
        self.rounds.journal.with(|it| it.count());
        let receive = |index| {
            let from = (self.route.peer, self.offer.first_tag + index as i32);
            // SAFETY: the request keeps the partitions until `test` has seen all receives end.
            unsafe { post(self.partitions.start, self.offer.piece(index), from, false) }
                .map_or_else(|error| Piece::Over(Err(error)), Piece::Coming)
        };
        self.pieces
            .replace((0..self.offer.pieces()).map(receive).collect());
        Ok(())
    }

    fn has_arrived(&self, partition: usize) -> Result<bool> {
        push();
        let start = partition as i64 * self.partitions.bytes_in_each;
        let index = start / self.offer.piece_bytes.max(1);
        Ok(self.test_piece(index as usize).transpose()?.is_some())
    }

    fn test(&self) -> Option<Result<()>> {
        push();
        let mut pieces = 0..self.offer.pieces();
        pieces.try_fold(Ok(()), |earlier: Result<()>, index| {
            Some(earlier.and(self.test_piece(index)?))
        })
    }

    fn cancel(&self) {
        for piece in &mut *self.pieces.borrow_mut() {
            if let Piece::Coming(request) = piece {
                *piece = Piece::Over(request.cancel().and_then(|()| request.wait().map(drop)));
            }
        }
    }

    fn need(&self) -> Option<Need> {
        same_round(&self.rounds, self.route)
    }
}

impl Drop for Receiver {
    fn drop(&mut self) {
        lock(&DESK).first_tags.remove(&self.offer.first_tag);
    }
}
