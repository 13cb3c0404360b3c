//! Packs and unpacks the messages of a halo plan. A field is plain bytes here.

mod copy;

use crate::comm::Comm;
use crate::exchange::{Exchange, Message, Round};
use codes::Element;
use copy::{copy_within, pack, unpack};
use errors::{Class, Error, Result, failed, filled};
use handles::{Handle, Ref, Table, lock};
use plan::halo::{Combine, HaloPlan, Side, Slot};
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
    exchange: Mutex<Exchange>,
    /// Apart from the stage, so that a wrong message cannot spoil the program's boundary values.
    rims: Mutex<Vec<u8>>,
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

fn mismatch(peer: i32) -> Error {
    let cause = format!(
        "rank {peer} is in another call on this halo, or gave another number or type of fields"
    );
    failed(Class::TYPE, cause)
}

impl Halo {
    pub fn new(comm: Ref<Comm>, plan: HaloPlan) -> Result<Self> {
        let message = |it: &plan::halo::Message| Message {
            peer: it.peer,
            rows: it.elements.len(),
            in_field: it.in_field,
        };
        let sides = [&plan.owned, &plan.ghosts].map(|it| it.messages.iter().map(message).collect());
        let exchange = Exchange::new(comm, plan.owned.wrapped_elements, sides, mismatch)?;
        Ok(Self {
            plan,
            exchange: Mutex::new(exchange),
            rims: Mutex::default(),
        })
    }

    /// The side that is sent, and the side that is received.
    fn sides(&self, flow: Flow) -> (&Side, &Side) {
        match flow {
            Flow::Accumulate(_) => (&self.plan.ghosts, &self.plan.owned),
            _ => (&self.plan.owned, &self.plan.ghosts),
        }
    }

    pub fn pack(&self, flow: Flow, field: &mut [u8], slot: Slot) -> Result<()> {
        let (from, exchange) = (self.sides(flow).0, &mut *lock(&self.exchange));
        let stage = exchange.stage(slot.total)?;
        pack(&from.slabs, field, stage, slot);
        pack(&from.packed, field, stage, slot);
        if flow == Flow::Exchange {
            copy_within(&self.plan.wraps, field, slot.width);
        } else {
            pack(&from.wrapped, field, stage, slot);
        }
        Ok(())
    }

    /// Sends what has been packed, which has `row_bytes` for each element of the plan.
    pub fn start(&self, flow: Flow, row_bytes: usize, signature: i32) -> Result<()> {
        lock(&self.exchange).begin(Round {
            towards_owners: matches!(flow, Flow::Accumulate(_)),
            row_bytes,
            signature,
        })
    }

    pub fn finish(&self) -> Result<()> {
        lock(&self.exchange).end()
    }

    pub fn unpack(&self, flow: Flow, field: &mut [u8], element: Element, slot: Slot) -> Result<()> {
        let ((from, to), exchange) = (self.sides(flow), &mut *lock(&self.exchange));
        let stage = &*exchange.stage(slot.total)?;
        let received = received(stage, from, slot);
        let arrived = [
            (&to.wrapped, stage),
            (&to.slabs, received),
            (&to.packed, received),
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
    pub fn exchange_in_place(&self, field: &mut [u8], width: usize, signature: i32) -> Result<()> {
        let (slot, (owned, ghosts)) = (Slot::alone(width), self.sides(Flow::Exchange));
        let (exchange, rims) = (&mut *lock(&self.exchange), &mut *lock(&self.rims));
        if rims.len() < ghosts.elements * width {
            *rims = filled(0, ghosts.elements * width)?;
        }
        pack(&owned.packed, field, exchange.stage(width)?, slot);
        copy_within(&self.plan.wraps, field, width);
        pack(&ghosts.rims, field, rims, slot);
        let round = Round {
            towards_owners: false,
            row_bytes: width,
            signature,
        };
        let outcome = exchange.run_in_place(round, field);
        unpack(&ghosts.rims, field, rims, slot);
        outcome?;
        let received = received(exchange.stage(width)?, owned, slot);
        unpack(&ghosts.packed, field, received, slot);
        Ok(())
    }
}

/// The stage as the receiving side counts it, which is without the messages that were sent.
fn received<'a>(stage: &'a [u8], sent: &Side, slot: Slot) -> &'a [u8] {
    &stage[(sent.elements - sent.wrapped_elements) * slot.total..]
}
