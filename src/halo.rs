//! Natives for halos.

use crate::prelude::*;
use codes::HaloFlow;
use engine::buffer::blocking::{WaitingPin, allows_pins};
use engine::halo::{Flow, Halo};
use layout::buffer::Place;
use layout::order::reverse_each;
use plan::halo::{Combine, HaloPlan, Route, Slot};

fn flow(code: HaloFlow) -> Flow {
    match code {
        HaloFlow::Exchange => Flow::Exchange,
        HaloFlow::BegunExchange => Flow::Snapshot,
        HaloFlow::Sum => Flow::Accumulate(Combine::Sum),
        HaloFlow::Min => Flow::Accumulate(Combine::Min),
        HaloFlow::Max => Flow::Accumulate(Combine::Max),
    }
}

/// Runs `work` on the bytes of a field. An array is pinned meanwhile, so no JNI call may be made.
#[inline]
fn with_bytes(
    halo: &Halo,
    field: WholeBuffer,
    work: impl FnOnce(&mut [u8]) -> Result<()>,
) -> Result<()> {
    field.check(Access::Update)?;
    let (bytes, length) = (field.bytes() as usize, halo.plan.length);
    ensure!(
        bytes == length * field.element().width(),
        BUFFER,
        "field is a {field}, but needs {length} elements"
    );
    let (start, _pin) = field.place().hold(true)?;
    // SAFETY: these are the buffer's own bytes, which Java keeps alive for the call.
    work(unsafe { std::slice::from_raw_parts_mut(start, bytes) })
}

/// As `with_bytes`, in native order if the flow computes. An exchange only moves bytes, between
/// fields of one order.
fn with_values(
    halo: &Halo,
    flow: Flow,
    field: WholeBuffer,
    work: impl FnOnce(&mut [u8]) -> Result<()>,
) -> Result<()> {
    if !(field.is_swapped() && matches!(flow, Flow::Accumulate(_))) {
        return with_bytes(halo, field, work);
    }
    with_bytes(halo, field, |bytes| {
        reverse_each(bytes, field.element().width());
        let outcome = work(bytes);
        reverse_each(bytes, field.element().width());
        outcome
    })
}

fn slot(field: WholeBuffer, before: i32, total: i32) -> Slot {
    Slot {
        width: field.element().width(),
        before: before as usize,
        total: total as usize,
    }
}

/// `sizes` and `widths` end with the values of a cell. Each route is the rank sent to, the rank
/// received from (negative for none), and a step for each of the grid's axes.
#[native]
fn create(comm: Live<Comm>, sizes: Vec<i32>, widths: Vec<i32>, routes: Vec<i32>) -> Result<i64> {
    let unsigned = |values: &[i32]| values.iter().map(|&it| it as usize).collect::<Vec<_>>();
    let rank = |rank: i32| (rank >= 0).then_some(rank);
    let routes: Vec<Route> = routes
        .chunks(sizes.len() + 1)
        .map(|it| Route {
            to: rank(it[0]),
            from: rank(it[1]),
            steps: it[2..].to_vec(),
        })
        .collect();
    let plan = HaloPlan::new(comm.rank, &unsigned(&sizes), &unsigned(&widths), &routes);
    Ok(Halo::new(comm.clone(), plan)?.into_number())
}

/// A whole exchange of one field.
#[native]
fn exchange(
    call: &Call,
    halo: Live<Halo>,
    field: WholeBuffer,
    may_pin: bool,
    tag: i32,
) -> Result<()> {
    let (element, flow) = (field.element(), Flow::Exchange);
    let slot = Slot::alone(element.width());
    if halo.plan.has_slabs() && (field.is_direct() || may_pin && allows_pins(call)) {
        field.check(Access::Update)?;
        let _waiting = match field.place() {
            Place::Array(array) => Some(WaitingPin::new(array, true)?),
            Place::Direct(_) => None,
        };
        return with_bytes(&halo, field, |it| {
            halo.exchange_in_place(it, slot.width, tag)
        });
    }
    with_bytes(&halo, field, |it| halo.pack(flow, it, slot))?;
    halo.start(flow, slot.total, tag)?;
    halo.finish()?;
    with_bytes(&halo, field, |it| halo.unpack(flow, it, element, slot))
}

/// `before` and `total` are the bytes of one element of the earlier fields, and of all.
#[native]
fn pack(
    halo: Live<Halo>,
    kind: HaloFlow,
    field: WholeBuffer,
    before: i32,
    total: i32,
) -> Result<()> {
    let (flow, slot) = (flow(kind), slot(field, before, total));
    with_values(&halo, flow, field, |it| halo.pack(flow, it, slot))
}

#[native]
fn start(halo: Live<Halo>, kind: HaloFlow, total: i32, tag: i32) -> Result<()> {
    halo.start(flow(kind), total as usize, tag)
}

#[native]
fn finish(halo: Live<Halo>) -> Result<()> {
    halo.finish()
}

#[native]
fn unpack(
    halo: Live<Halo>,
    kind: HaloFlow,
    field: WholeBuffer,
    before: i32,
    total: i32,
) -> Result<()> {
    let (flow, slot) = (flow(kind), slot(field, before, total));
    with_values(&halo, flow, field, |it| {
        halo.unpack(flow, it, field.element(), slot)
    })
}

/// Waits for messages that are still in flight.
#[native]
fn free(halo: i64) -> Result<()> {
    Halo::table().remove(halo)
}
