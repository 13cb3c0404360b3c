//! Runs the messages of a halo plan. A field is plain bytes here.

mod copy;

use crate::buffer::pool::{self, Block};
use crate::comm::Comm;
use crate::point::{self, Envelope};
use crate::request::raw::Request;
use abi::constants::{self, ANY_TAG, CARTWHEEL_BYTE};
use abi::ffi;
use codes::Element;
use copy::{copy_within, pack, unpack};
use errors::{Cause, Class, Result, ensure, failed};
use handles::lock;
use handles::{Handle, Ref, Table};
use plan::halo::{Combine, HaloPlan, Message, Side, Slot};
use std::sync::Mutex;

/// What a round of messages is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    /// An exchange that ends in the call that starts it, so cells that wrap around are not staged.
    Exchange,
    /// An exchange of the cells as they were when it began.
    Snapshot,
    Accumulate(Combine),
}

pub struct Halo {
    pub plan: HaloPlan,
    traffic: Mutex<Traffic>,
    comm: Ref<Comm>,
}

impl Handle for Halo {
    const NOUN: &'static str = "halo";
    const CLASS: Class = Class::COMM;

    #[inline]
    fn table() -> &'static Table<Self> {
        static TABLE: Table<Halo> = Table::new();
        &TABLE
    }
}

/// Memory for the messages of one side.
#[derive(Default)]
struct Stage(Option<Block>, usize);

impl Stage {
    fn reserve(&mut self, bytes: usize) -> Result<()> {
        if bytes > self.1 {
            let block = Block::take(bytes, pool::receives_are_guarded())?;
            // SAFETY: the block has at least this many bytes.
            unsafe { block.address().write_bytes(0, bytes) };
            *self = Self(Some(block), bytes);
        }
        Ok(())
    }

    fn bytes(&mut self) -> &mut [u8] {
        match &self.0 {
            // SAFETY: these bytes were zeroed, and `Traffic` asks only while MPI is idle.
            Some(block) => unsafe { std::slice::from_raw_parts_mut(block.address(), self.1) },
            None => &mut [],
        }
    }
}

/// What a receive must turn out to hold.
struct Expected {
    peer: i32,
    tag: i32,
    bytes: i32,
}

#[derive(Default)]
struct Traffic {
    outgoing: Stage,
    incoming: Stage,
    /// Apart from `incoming`, so that a wrong message cannot spoil the program's boundary values.
    rims: Stage,
    in_flight: Vec<(Request, Option<Expected>)>,
}

impl Traffic {
    /// The outgoing and the incoming messages, with room for `total` bytes an element.
    fn stages(&mut self, (from, to): (&Side, &Side), total: usize) -> Result<[&mut [u8]; 2]> {
        ensure!(
            self.in_flight.is_empty(),
            REQUEST,
            "messages are still in flight"
        );
        self.outgoing.reserve(from.elements * total)?;
        self.incoming.reserve(to.elements * total)?;
        Ok([self.outgoing.bytes(), self.incoming.bytes()])
    }

    /// Waits for every message, whatever happens to the others.
    fn finish(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        for (mut request, expected) in self.in_flight.drain(..) {
            let checked = match (request.wait(), expected) {
                (Ok(got), Some(it)) if (got.tag, got.bytes) != (it.tag, it.bytes.into()) => {
                    mismatch(it.peer)
                }
                (Err(error), Some(it)) if is_truncation(&error) => mismatch(it.peer),
                (waited, _) => waited.map(drop),
            };
            outcome = outcome.and(checked);
        }
        outcome
    }
}

impl Drop for Traffic {
    fn drop(&mut self) {
        drop(self.finish());
    }
}

fn is_truncation(fault: &Cause) -> bool {
    constants::class_of(fault) == constants::value(Class::TRUNCATE.0)
}

#[cold]
fn mismatch(peer: i32) -> Result<()> {
    let cause = format!(
        "rank {peer} is in another call on this halo, or gave another number or type of fields"
    );
    Err(failed(Class::TYPE, cause))
}

impl Halo {
    pub fn new(comm: Ref<Comm>, plan: HaloPlan) -> Self {
        Self {
            plan,
            traffic: Mutex::default(),
            comm,
        }
    }

    /// The side that is sent, and the side that is received.
    fn sides(&self, flow: Flow) -> (&Side, &Side) {
        match flow {
            Flow::Accumulate(_) => (&self.plan.ghosts, &self.plan.owned),
            _ => (&self.plan.owned, &self.plan.ghosts),
        }
    }

    pub fn pack(&self, flow: Flow, field: &mut [u8], slot: Slot) -> Result<()> {
        let (sides, traffic) = (self.sides(flow), &mut *lock(&self.traffic));
        let [outgoing, _] = traffic.stages(sides, slot.total)?;
        pack(&sides.0.slabs, field, outgoing, slot);
        pack(&sides.0.packed, field, outgoing, slot);
        if flow == Flow::Exchange {
            copy_within(&self.plan.wraps, field, slot.width);
        } else {
            pack(&sides.0.wrapped, field, outgoing, slot);
        }
        Ok(())
    }

    /// Sends what has been packed. The tag says what it is, and the receiver compares it.
    pub fn start(&self, flow: Flow, total: usize, tag: i32) -> Result<()> {
        // SAFETY: no field is involved.
        unsafe { self.post(&mut lock(&self.traffic), flow, total, tag, None) }
    }

    pub fn finish(&self) -> Result<()> {
        lock(&self.traffic).finish()
    }

    pub fn unpack(&self, flow: Flow, field: &mut [u8], element: Element, slot: Slot) -> Result<()> {
        let (sides, traffic) = (self.sides(flow), &mut *lock(&self.traffic));
        let [outgoing, incoming] = traffic.stages(sides, slot.total)?;
        let to = sides.1;
        let arrived = [
            (&to.wrapped, &*outgoing),
            (&to.slabs, incoming),
            (&to.packed, incoming),
        ];
        for &(sweeps, wire) in &arrived[usize::from(flow == Flow::Exchange)..] {
            match flow {
                Flow::Accumulate(combine) => combine.apply(sweeps, element, field, wire, slot),
                _ => unpack(sweeps, field, wire, slot),
            }
        }
        Ok(())
    }

    /// A whole exchange of one field, whose slabs MPI reads and writes where they lie.
    pub fn exchange_in_place(&self, field: &mut [u8], width: usize, tag: i32) -> Result<()> {
        assert_eq!(field.len(), self.plan.length * width);
        let (slot, traffic) = (Slot::alone(width), &mut *lock(&self.traffic));
        let sides @ (owned, ghosts) = self.sides(Flow::Exchange);
        let [outgoing, _] = traffic.stages(sides, width)?;
        pack(&owned.packed, field, outgoing, slot);
        copy_within(&self.plan.wraps, field, width);
        traffic.rims.reserve(ghosts.elements * width)?;
        pack(&ghosts.rims, field, traffic.rims.bytes(), slot);
        // SAFETY: the field has the plan's length, and is not touched until all messages are done.
        unsafe {
            self.post(
                traffic,
                Flow::Exchange,
                width,
                tag,
                Some(field.as_mut_ptr()),
            )?
        };
        let outcome = traffic.finish();
        unpack(&ghosts.rims, field, traffic.rims.bytes(), slot);
        let [_, incoming] = traffic.stages(sides, width)?;
        outcome.map(|()| unpack(&ghosts.packed, field, incoming, slot))
    }

    /// Starts every send and every receive. After an error none is left in flight.
    ///
    /// # Safety
    /// A `field` must have `total` bytes for each element of the plan, and be left to MPI until the
    /// traffic has finished.
    unsafe fn post(
        &self,
        traffic: &mut Traffic,
        flow: Flow,
        total: usize,
        tag: i32,
        field: Option<*mut u8>,
    ) -> Result<()> {
        let sides @ (from, to) = self.sides(flow);
        let largest = self.plan.largest_message * total;
        ensure!(
            i32::try_from(largest).is_ok(),
            COUNT,
            "a message would have {largest} bytes, more than MPI can count"
        );
        let [outgoing, incoming] = traffic.stages(sides, total)?.map(<[u8]>::as_mut_ptr);
        let locate = |message: &Message, stage: *mut u8, field: Option<*mut u8>| {
            let in_place = field.zip(message.in_field);
            let (base, first) = in_place.unwrap_or((stage, message.elements.start));
            base.wrapping_add(first * total).cast()
        };
        let bytes = |message: &Message| (message.elements.len() * total) as i32;
        let (comm, in_flight) = (self.comm.raw, &mut traffic.in_flight);
        let mut post_all = || {
            for message in &from.messages {
                let (at, peer) = (locate(message, outgoing, field), message.peer);
                // SAFETY: the message lies within its stage or the field, which outlive it.
                let request = Request::start(|it| unsafe {
                    ffi::MPI_Isend(at, bytes(message), CARTWHEEL_BYTE, peer, tag, comm, it)
                })?;
                in_flight.push((request, None));
            }
            for message in &to.messages {
                let (peer, bytes) = (message.peer, bytes(message));
                let in_place = field.is_some()
                    && message.in_field.is_some()
                    && self.cannot_overrun(peer, bytes)?;
                let at = locate(message, incoming, field.filter(|_| in_place));
                // SAFETY: as for a send. Where MPI may write too much, the stage is guarded.
                let request = Request::start(|it| unsafe {
                    ffi::MPI_Irecv(at, bytes, CARTWHEEL_BYTE, peer, ANY_TAG, comm, it)
                })?;
                in_flight.push((request, Some(Expected { peer, tag, bytes })));
            }
            Ok(())
        };
        post_all().inspect_err(|_| {
            for (request, _) in &mut traffic.in_flight {
                drop(request.cancel());
            }
            drop(traffic.finish());
        })
    }

    /// With its direct copies on, Open MPI writes an oversized message whole, so look at it first.
    fn cannot_overrun(&self, peer: i32, bytes: i32) -> Result<bool> {
        if !pool::receives_are_guarded() {
            return Ok(true);
        }
        let next = point::probe(&self.comm, Envelope::from(&self.comm, peer, ANY_TAG)?, true)?;
        Ok(next.is_some_and(|it| it.bytes <= bytes.into()))
    }
}
