//! Messages that are given, and taken, a partition at a time. Here are the checks and the copies;
//! a `Carrier` moves the bytes.

use super::{Envelope, channel};
use crate::buffer::blocking::in_place;
use crate::buffer::pool::Block;
use crate::buffer::{Message, Shape, copy, must_stage};
use crate::comm::Comm;
use crate::datatype::Datatype;
use crate::info::Hints;
use crate::request::built::Operation;
use crate::request::raw::{Request, of_mpi_4};
use crate::request::{Kind, RequestState, Status, prepare_built, with_built};
use abi::constants::{CARTWHEEL_BYTE, PROC_NULL};
use abi::{check, output};
use errors::{Result, ensure, filled, refuse};
use handles::Ref;
use layout::array::{Direction, Keeper};
use layout::buffer::{Access, Buffer};
use std::cell::{Cell, RefCell};
use watch::snapshot::Need;

/// The bytes of a whole message, in a row.
#[derive(Clone, Copy)]
pub(super) struct Partitions {
    pub start: *mut u8,
    pub count: usize,
    pub bytes_in_each: i64,
}

impl Partitions {
    pub fn bytes(self) -> i64 {
        self.count as i64 * self.bytes_in_each
    }
}

/// One end of a message. By default there is no other, as with `PROC_NULL`.
pub(super) trait Carrier {
    fn start(&self) -> Result<()> {
        Ok(())
    }

    /// Told once for each partition of a send. `is_last` leaves none that is not ready.
    fn mark_ready(&self, _partition: usize, _is_last: bool) -> Result<()> {
        Ok(())
    }

    fn has_arrived(&self, _partition: usize) -> Result<bool> {
        Ok(true)
    }

    /// The outcome, once all that it has been given has gone or come.
    fn test(&self) -> Option<Result<()>> {
        Some(Ok(()))
    }

    /// For a wait on a send that is not all ready. MPI has to run all the same.
    fn make_progress(&self) {}

    fn cancel(&self) {}

    fn is_sending(&self) -> bool {
        false
    }

    /// What a wait needs, once all partitions of a send are ready.
    fn need(&self) -> Option<Need> {
        None
    }
}

struct Nobody;

impl Carrier for Nobody {}

/// MPI's own partitioned request.
struct Native(RefCell<Request>);

impl Native {
    fn new(comm: &Comm, other: Envelope, it: Partitions, is_send: bool) -> Result<Self> {
        let (Some(send), Some(receive)) = (
            abi::optional::MPI_Psend_init(),
            abi::optional::MPI_Precv_init(),
        ) else {
            refuse!(
                UNSUPPORTED_OPERATION,
                "this MPI lacks the partitioned messages of MPI 4.0, and Cartwheel builds them only \
                 within one job of its own ranks, with the setting watch on"
            );
        };
        let (start, count, bytes) = (it.start.cast(), it.count as i32, it.bytes_in_each);
        let (Envelope { peer, tag }, byte, info) = (other, CARTWHEEL_BYTE, Hints::NONE.raw());
        // SAFETY: the communicator is live, and the bytes stay for as long as the request does.
        let request = Request::start(|it| unsafe {
            match is_send {
                true => send(start, count, bytes, byte, peer, tag, comm.raw, info, it),
                false => receive(start, count, bytes, byte, peer, tag, comm.raw, info, it),
            }
        })?;
        Ok(Self(RefCell::new(request)))
    }
}

impl Carrier for Native {
    fn start(&self) -> Result<()> {
        self.0.borrow_mut().restart()
    }

    fn mark_ready(&self, partition: usize, _is_last: bool) -> Result<()> {
        // SAFETY: the request is an active send, whose partition is not ready yet.
        check(unsafe { of_mpi_4!(MPI_Pready)?(partition as i32, self.0.borrow().0) })
    }

    fn has_arrived(&self, partition: usize) -> Result<bool> {
        let (ask, request) = (of_mpi_4!(MPI_Parrived)?, self.0.borrow().0);
        // SAFETY: the request is a receive that has this partition, and the output is an integer.
        Ok(unsafe { output(|it| ask(request, partition as i32, it))? } != 0)
    }

    /// It cannot be over yet.
    fn make_progress(&self) {
        self.test();
    }

    fn test(&self) -> Option<Result<()>> {
        Some(self.0.borrow_mut().advance(false)?.map(drop))
    }
}

impl Drop for Native {
    fn drop(&mut self) {
        self.0.get_mut().release();
    }
}

struct Partitioned {
    carrier: Box<dyn Carrier>,
    partitions: Partitions,
    /// The items in each.
    items: i64,
    /// Where the partitions are, unless they are in the buffer itself.
    copy: Option<Block>,
    is_send: bool,
    other: Envelope,
    /// Which have been marked ready, or delivered, since the start.
    is_done: Vec<Cell<bool>>,
    left: Cell<usize>,
    /// What a wait needs that only this rank could give, if the watcher knows the communicator.
    own_turn: Option<Need>,
}

/// Makes a send, if `access` is to read, or else a receive. `count` is for each partition.
pub fn prepare(
    keeper: &dyn Keeper,
    comm: &Ref<Comm>,
    (buffer, access): (Buffer, Access),
    (partitions, count, datatype): (i32, i64, &Ref<Datatype>),
    (peer, tag): (i32, i32),
) -> Result<i64> {
    let is_send = access == Access::Read;
    ensure!(
        partitions > 0,
        COUNT,
        "partitions {partitions} is not positive"
    );
    let bytes_in_each = Shape::new("count", count, datatype)?.bytes;
    let whole = Shape::new("count", count.saturating_mul(partitions.into()), datatype)?;
    let message = Message::new(buffer, whole, access)?.without_gaps();
    // A partitioned receive takes no wildcards.
    if peer != PROC_NULL {
        comm.check_peer(if is_send { "dest" } else { "source" }, peer)?;
    }
    let other = Envelope::to(comm, peer, tag)?;
    let is_copied = must_stage(Some(message), None, |_, _| false)[0];
    let copy = is_copied
        .then(|| Block::take(whole.bytes as usize, false))
        .transpose()?;
    let original = layout::offset(in_place(message).address.cast(), whole.start);
    let partitions = Partitions {
        start: copy.as_ref().map_or(original, Block::address),
        count: partitions as usize,
        bytes_in_each,
    };
    let is_done = filled(Cell::new(false), partitions.count)?;
    let carrier: Box<dyn Carrier> = match channel::route(comm, other) {
        _ if peer == PROC_NULL => Box::new(Nobody),
        Some(route) if is_send => Box::new(channel::Sender::new(route, partitions)),
        Some(route) => Box::new(channel::Receiver::new(route, partitions)?),
        None => Box::new(Native::new(comm, other, partitions, is_send)?),
    };
    let status = match peer {
        PROC_NULL => Status {
            source: peer,
            ..Status::EMPTY
        },
        source => Status {
            source,
            tag,
            bytes: whole.bytes,
            ..Status::EMPTY
        },
    };
    let description = match is_send {
        true => (Kind::Silent(0), [Some(message), None]),
        false => (Kind::Known(status), [None, Some(message)]),
    };
    let operation = Partitioned {
        carrier,
        partitions,
        items: count,
        copy,
        is_send,
        other,
        is_done,
        left: Cell::new(0),
        own_turn: channel::own_turn(comm),
    };
    prepare_built(keeper, comm, description, operation)
}

/// Lets partitions of a send go. If one of them cannot, none does.
pub fn mark_ready(
    keeper: &dyn Keeper,
    request: i64,
    chosen: impl Iterator<Item = i32> + Clone,
) -> Result<()> {
    with_partitioned(keeper, request, true, |it, message, state| {
        ensure!(
            state != RequestState::Idle,
            REQUEST,
            "the request is not active; start it first"
        );
        for (before, partition) in chosen.clone().enumerate() {
            let marked = it.index(partition).and_then(|index| {
                ensure!(
                    !it.is_done[index].replace(true),
                    ARG,
                    "partition {partition} is ready already"
                );
                Ok(())
            });
            if marked.is_err() {
                chosen
                    .take(before)
                    .for_each(|earlier| it.is_done[earlier as usize].set(false));
                return marked;
            }
        }
        chosen.into_iter().try_for_each(|partition| {
            it.transfer(message, partition as usize, Direction::FromJava)?;
            it.left.set(it.left.get() - 1);
            it.carrier
                .mark_ready(partition as usize, it.left.get() == 0)
        })
    })
}

/// Tells whether a partition of a receive is in its buffer.
pub fn has_arrived(keeper: &dyn Keeper, request: i64, partition: i32) -> Result<bool> {
    with_partitioned(keeper, request, false, |it, message, state| {
        let index = it.index(partition)?;
        if state != RequestState::Active || it.is_done[index].get() {
            return Ok(true);
        }
        if it.carrier.has_arrived(index)? {
            it.transfer(message, index, Direction::ToJava)?;
            it.is_done[index].set(true);
        }
        Ok(it.is_done[index].get())
    })
}

fn with_partitioned<T>(
    keeper: &dyn Keeper,
    request: i64,
    is_send: bool,
    work: impl FnOnce(&Partitioned, Message, RequestState) -> Result<T>,
) -> Result<T> {
    let if_fitting = |it: &Partitioned, message: Message, state| {
        (it.is_send == is_send)
            .then(|| work(it, message, state))
            .transpose()
    };
    let maker = if is_send { "pSendInit" } else { "pRecvInit" };
    match with_built(keeper, request, if_fitting)?.flatten() {
        Some(result) => Ok(result),
        None => refuse!(REQUEST, "the request is not from {maker}"),
    }
}

impl Partitioned {
    fn index(&self, partition: i32) -> Result<usize> {
        let count = self.partitions.count;
        ensure!(
            (partition as usize) < count,
            ARG,
            "there is no partition {partition} among {count}"
        );
        Ok(partition as usize)
    }

    /// Copies one partition between the buffer and the copy, if there is one.
    fn transfer(&self, message: Message, index: usize, direction: Direction) -> Result<()> {
        let bytes = self.partitions.bytes_in_each;
        if self.copy.is_none() || self.other.peer == PROC_NULL {
            return Ok(());
        }
        let place = layout::offset(self.partitions.start, index as i64 * bytes);
        // SAFETY: the copy has each partition's packed bytes there, and MPI is not using these.
        unsafe {
            copy(
                message.part(index as i64, self.items)?,
                direction,
                place,
                bytes,
            )
        }
    }
}

impl Operation for Partitioned {
    fn advance(&self, _wait: bool) -> Option<Result<Status>> {
        if self.is_send && self.left.get() > 0 {
            self.carrier.make_progress();
            return None;
        }
        Some(self.carrier.test()?.map(|()| Status::EMPTY))
    }

    fn is_persistent(&self) -> bool {
        true
    }

    fn restart(&self) -> Result<()> {
        self.is_done.iter().for_each(|it| it.set(false));
        self.left.set(self.partitions.count);
        self.carrier.start()
    }

    /// The program may have changed the partitions that it has been told of.
    fn deliver(&self, recv: Message) -> Result<()> {
        let mut others = (0..self.partitions.count).filter(|&it| !self.is_done[it].get());
        others.try_for_each(|index| self.transfer(recv, index, Direction::ToJava))
    }

    fn cancel(&self) -> Result<()> {
        self.carrier.cancel();
        Ok(())
    }

    /// It can take no ordinary message.
    fn peek(&self) -> Option<Status> {
        Some(Status::EMPTY)
    }

    fn is_sending(&self) -> bool {
        self.carrier.is_sending()
    }

    fn need(&self) -> Option<(Need, String)> {
        let Envelope { peer, tag } = self.other;
        let unready = self.is_done.iter().position(|it| !it.get());
        let (need, arguments) = match unready.filter(|_| self.is_send) {
            Some(index) => (
                self.own_turn,
                format!("partition {index}, which is not ready,"),
            ),
            None => (self.carrier.need(), "partitions".into()),
        };
        let way = if self.is_send { "to" } else { "from" };
        Some((
            need.unwrap_or(Need::Unknown),
            format!("{arguments} {way} {peer}, tag {tag}"),
        ))
    }
}
