//! Natives of `mpi.grid.Halo`.

use super::message::Store;
use super::pinning;
use super::prelude::*;
use crate::plan::halo::{Combine, HaloPlan, Route, Slot};
use crate::raw::halo::{Flow, Halo};

/// In the order of `mpi.grid.Exchanger.Flow`.
const FLOWS: [Flow; 5] = [
    Flow::Exchange,
    Flow::Snapshot,
    Flow::Accumulate(Combine::Sum),
    Flow::Accumulate(Combine::Min),
    Flow::Accumulate(Combine::Max),
];

/// Runs `work` on the bytes of a field. An array is pinned meanwhile, so no JNI call may be made.
#[inline]
fn with_bytes(
    halo: &Halo,
    field: Buffer,
    work: impl FnOnce(&mut [u8]) -> Result<()>,
) -> Result<()> {
    field.check(Access::Update)?;
    let (bytes, length) = (field.bytes() as usize, halo.plan.length);
    ensure!(
        bytes == length * field.element().width(),
        BUFFER,
        "field is a {field}, but needs {length} elements"
    );
    let (start, _pin) = match field.store() {
        Store::Array(array, offset) => {
            let pin = array.pin(true)?;
            (pin.start.wrapping_add(offset as usize), Some(pin))
        }
        Store::Direct(start) => (start, None),
        Store::Nowhere => unreachable!("a checked buffer has memory"),
    };
    // SAFETY: these are the buffer's own bytes, which Java keeps alive for the call.
    work(unsafe { std::slice::from_raw_parts_mut(start, bytes) })
}

fn slot(field: Buffer, before: i32, total: i32) -> Slot {
    Slot {
        width: field.element().width(),
        before: before as usize,
        total: total as usize,
    }
}

/// `sizes` and `widths` end with the values of a cell. Each route is the rank sent to, the rank
/// received from (negative for none), and a step for each of the grid's axes.
#[native]
fn create(comm: Ref<Comm>, sizes: Vec<i32>, widths: Vec<i32>, routes: Vec<i32>) -> Result<Halo> {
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
    Ok(Halo::new(comm, plan))
}

/// A whole exchange of one field.
#[native]
fn exchange(call: &Call, halo: Ref<Halo>, field: Buffer, tag: i32) -> Result<()> {
    let (element, flow) = (field.element(), Flow::Exchange);
    let slot = Slot::alone(element.width());
    if halo.plan.has_slabs() && (field.is_direct() || pinning::is_allowed(call.env)?) {
        let _waiting = (!field.is_direct()).then(pinning::Waiting::begin);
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
fn pack(halo: Ref<Halo>, flow: i32, field: Buffer, before: i32, total: i32) -> Result<()> {
    let (flow, slot) = (FLOWS[flow as usize], slot(field, before, total));
    with_bytes(&halo, field, |it| halo.pack(flow, it, slot))
}

#[native]
fn start(halo: Ref<Halo>, flow: i32, total: i32, tag: i32) -> Result<()> {
    halo.start(FLOWS[flow as usize], total as usize, tag)
}

#[native]
fn finish(halo: Ref<Halo>) -> Result<()> {
    halo.finish()
}

#[native]
fn unpack(halo: Ref<Halo>, flow: i32, field: Buffer, before: i32, total: i32) -> Result<()> {
    let (flow, slot) = (FLOWS[flow as usize], slot(field, before, total));
    with_bytes(&halo, field, |it| {
        halo.unpack(flow, it, field.element(), slot)
    })
}

/// Waits for messages that are still in flight.
#[native]
fn free(halo: i64) -> Result<()> {
    Halo::table().remove(halo)
}
