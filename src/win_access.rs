//! Natives for the one-sided operations.

use crate::prelude::*;
use crate::reduction::predefined;
use engine::op::Op;
use engine::win::one_sided::{self, Remote};
use engine::win::{Win, try_alike};
use layout::array::Direction;

#[inline(always)]
fn window_op(op: i32) -> Result<Op> {
    match predefined(op)? {
        Some(op) => Ok(op),
        None => refuse!(OP, "op is a user's operation, which a window cannot apply"),
    }
}

#[inline(always)]
fn remote(rank: i32, displacement: i64, count: i64, datatype: &Live<Datatype>) -> Remote<'_> {
    Remote {
        rank,
        displacement,
        count,
        datatype,
    }
}

/// A put, or with `accumulates` an accumulate by `op`.
#[native(brief)]
fn put(
    call: &Call,
    win: Live<Win>,
    origin: Source,
    org_count: Count,
    org_type: Live<Datatype>,
    target_rank: i32,
    target_disp: i64,
    target_count: i64,
    target_type: Live<Datatype>,
    accumulates: bool,
    op: i32,
    form: Form,
) -> Result<Started> {
    let op = if accumulates {
        Some(window_op(op)?)
    } else {
        None
    };
    let remote = remote(target_rank, target_disp, target_count, &target_type);
    let (win, origin, org_type) = (&*win, &origin, &*org_type);
    let own = (origin, org_count.value, org_type);
    if form == Form::Blocking && try_alike(win, own, remote, (Direction::FromJava, op))? {
        return Ok(Started(0));
    }
    apart(move || {
        one_sided::put(
            call,
            win,
            ((*origin, org_count, org_type), remote),
            op,
            form,
        )
        .map(started)
    })
}

#[native(brief)]
fn get(
    call: &Call,
    win: Live<Win>,
    origin: Target,
    org_count: Count,
    org_type: Live<Datatype>,
    target_rank: i32,
    target_disp: i64,
    target_count: i64,
    target_type: Live<Datatype>,
    form: Form,
) -> Result<Started> {
    let remote = remote(target_rank, target_disp, target_count, &target_type);
    let (win, origin, org_type) = (&*win, &origin, &*org_type);
    let own = (origin, org_count.value, org_type);
    if form == Form::Blocking && try_alike(win, own, remote, (Direction::ToJava, None))? {
        return Ok(Started(0));
    }
    apart(move || {
        one_sided::get(call, win, ((*origin, org_count, org_type), remote), form).map(started)
    })
}

#[native]
fn get_accumulate(
    call: &Call,
    win: Live<Win>,
    origin: Source,
    org_count: Count,
    org_type: Id<Datatype>,
    result_addr: Target,
    result_count: Count,
    result_type: Live<Datatype>,
    target_rank: i32,
    target_disp: i64,
    target_count: i64,
    target_type: Live<Datatype>,
    op: i32,
    form: Form,
) -> Result<Started> {
    let (origin, result) = (
        (origin, org_count, org_type),
        (result_addr, result_count, &*result_type),
    );
    let remote = remote(target_rank, target_disp, target_count, &target_type);
    one_sided::get_accumulate(call, &win, origin, (result, remote), (window_op(op)?, form))
        .map(started)
}

#[native]
fn fetch_and_op(
    call: &Call,
    win: Live<Win>,
    origin: WholeBuffer,
    result_addr: WholeBuffer,
    data_type: Live<Datatype>,
    target_rank: i32,
    target_disp: i64,
    op: i32,
) -> Result<()> {
    let remote = remote(target_rank, target_disp, 1, &data_type);
    one_sided::fetch_and_op(call, &win, [origin, result_addr], remote, window_op(op)?)
}

#[native]
fn compare_and_swap(
    win: Live<Win>,
    origin: WholeBuffer,
    compare_addr: WholeBuffer,
    result_addr: WholeBuffer,
    target_type: Live<Datatype>,
    target_rank: i32,
    target_disp: i64,
) -> Result<()> {
    let remote = remote(target_rank, target_disp, 1, &target_type);
    one_sided::compare_and_swap(&win, [origin, compare_addr, result_addr], remote)
}
