//! Natives for the collectives that combine data.

use super::collective::{self, LATER, Started, bystander, check_in_place};
use super::prelude::*;
use super::quick::Scratch;
use super::{callback, transfer};
use crate::raw::agreement;
use crate::raw::data::Data;
use crate::raw::op::Op;
use crate::raw::reduction::{self, Operation, Pattern};
use crate::raw::staging::{self, Block};
use crate::raw::user_op::UserOp;
use std::rc::Rc;

// What `mpi.Op` passes in place of a predefined operation's code.
const NULL: i32 = -1;
const FREED: i32 = -2;
const USER_ORDERED: i32 = -3;
const USER_COMMUTATIVE: i32 = -4;

// The values of `kind`, as in `mpi.Reductions`.
const REDUCE: i32 = 0;
const ALL_REDUCE: i32 = 1;
const SCAN: i32 = 2;
const EX_SCAN: i32 = 3;
const REDUCE_SCATTER_BLOCK: i32 = 4;

/// The operation of this code, if it is a predefined one.
#[inline]
pub fn predefined(op: i32) -> Result<Option<Op>> {
    ensure!(op != NULL, OP, "op is null");
    ensure!(op != FREED, OP, "op has been freed");
    Ok(Op::from_code(op))
}

#[inline]
fn operation(call: &Call, op: i32, combiner: Object, datatype: &Datatype) -> Result<Operation> {
    datatype.check_committed()?;
    if let Some(op) = predefined(op)? {
        return op
            .check_reduces(datatype)
            .map(|()| Operation::Predefined(op));
    }
    assert!(op == USER_ORDERED || op == USER_COMMUTATIVE);
    let function = callback::function(call.env, combiner, &datatype.layout)?;
    let user = UserOp::new(datatype, op == USER_COMMUTATIVE, function)?;
    Ok(Operation::User(Rc::new(user)))
}

#[inline(always)]
fn operand(buffer: Buffer, shape: Shape, access: Access, operation: &Operation) -> Result<Message> {
    let mut message = buffer.message(shape, access)?;
    let arithmetic = match operation {
        Operation::Predefined(op) => {
            message.mirror();
            op.is_arithmetic()
        }
        Operation::User(op) => {
            message.mark(&op.marked);
            true
        }
    };
    if message.shape.bytes != 0 {
        buffer.check_operand(&message.shape.datatypes()[0], arithmetic)?;
    }
    Ok(message)
}

/// `count` is for all kinds but a reduce-scatter with `recvcounts`, and `root` for `REDUCE`.
#[native(collective)]
fn reduce(
    call: &Call,
    comm: Ref<Comm>,
    kind: i32,
    sendbuf: Buffer,
    recvbuf: Buffer,
    count: i32,
    recvcounts: Values<i32>,
    datatype: Id<Datatype>,
    op: i32,
    combiner: Object,
    root: i32,
    form: i32,
) -> Result<Started> {
    let later = form & LATER != 0;
    let pattern = match kind {
        REDUCE => Pattern::Reduce(root),
        ALL_REDUCE => Pattern::AllReduce,
        SCAN => Pattern::Scan,
        EX_SCAN => Pattern::ExScan,
        REDUCE_SCATTER_BLOCK => Pattern::ReduceScatterBlock(count),
        _ => Pattern::ReduceScatter,
    };
    let (gives, gets, in_place) = match pattern {
        Pattern::Reduce(_) => {
            let role = comm.role(root)?;
            (
                role.has_block,
                role.is_root,
                form & collective::IN_PLACE != 0,
            )
        }
        _ => (true, true, check_in_place(&comm, form)?),
    };
    if !gives && !gets {
        return stand_by(call, &comm, pattern, count, later);
    }
    let datatype = datatype.get()?;
    let operation = operation(call, op, combiner, &datatype)?;
    let input = match pattern {
        Pattern::ReduceScatterBlock(_) => {
            Shape::even("recvcount", count, comm.size, datatype.clone())?
        }
        Pattern::ReduceScatter => {
            let counts = recvcounts.first(comm.size as usize)?;
            Shape::consecutive(recvcounts.name, counts, datatype.clone())?
        }
        _ => Shape::new("count", count, datatype.clone())?,
    };
    let checked = (agreement::is_enabled() && !later).then(|| describe(&comm, &operation, &input));
    let output = Shape::new("count", input.count_for(comm.rank as usize), datatype)?;
    // The first rank of an exclusive scan gets no result.
    let gets_nothing = pattern == Pattern::ExScan && comm.rank == 0;
    let received = if gets_nothing { 0 } else { output.bytes };
    let sides = if gives && gets && in_place && pattern.works_in_place() {
        (
            None,
            Some(operand(recvbuf, input, Access::Update, &operation)?),
        )
    } else {
        let input_buffer = if in_place { recvbuf } else { sendbuf };
        let send = gives.then(|| operand(input_buffer, input, Access::Read, &operation));
        let recv = gets.then(|| match gets_nothing {
            true => unused(output, &operation),
            false => operand(recvbuf, output, Access::Write, &operation),
        });
        (send.transpose()?, recv.transpose()?)
    };
    if let Some(details) = checked {
        agreement::check_reduction(&comm, pattern, Some(&details))?;
    }
    let start =
        |out: Data, into: Data| reduction::run(&comm, pattern, &operation, later, out, into);
    let keep = || (comm.clone(), operation.clone());
    collective::complete(call, later, sides, received, keep, start)
}

/// Runs a blocking `allReduce` that needs no `Message`, or returns false having done nothing.
#[native(collective)]
fn all_reduce_quickly(
    comm: Ref<Comm>,
    sendbuf: Buffer,
    recvbuf: Buffer,
    in_place: bool,
    count: i32,
    datatype: Ref<Datatype>,
    op: i32,
) -> Result<bool> {
    let Some(op) = Op::from_code(op).filter(|op| op.reduces(&datatype)) else {
        return Ok(false);
    };
    let Some(recv) = recvbuf.quick(count, &datatype, Access::Update) else {
        return Ok(false);
    };
    let (mut sent, mut received) = (Scratch::uninit(), Scratch::uninit());
    let (out, into) = match sendbuf.quick(count, &datatype, Access::Read) {
        _ if comm.is_inter || agreement::is_enabled() => return Ok(false),
        _ if in_place => (Data::none(), recv.expose(Access::Update, &mut received)),
        Some(send) if send.is_apart_from(recv) => (
            send.expose(Access::Read, &mut sent),
            recv.expose(Access::Write, &mut received),
        ),
        _ => return Ok(false),
    };
    reduction::run(
        &comm,
        Pattern::AllReduce,
        &Operation::Predefined(op),
        false,
        out,
        into,
    )?;
    recv.deliver(&mut received, i64::MAX);
    Ok(true)
}

/// An `allReduce` of one number, given and returned as its bits, which spares JNI two arrays. Java
/// calls it only on an intracommunicator, with a predefined `op` and the check of collectives off.
#[native(collective)]
fn all_reduce_one(
    comm: Ref<Comm>,
    bits: i64,
    in_place: bool,
    datatype: Ref<Datatype>,
    op: i32,
) -> Result<i64> {
    const ROOM: usize = size_of::<i64>();
    let op = predefined(op)?.expect("the operation is predefined");
    op.check_reduces(&datatype)?;
    let spare = ROOM
        .checked_sub(datatype.layout.size as usize)
        .expect("the item is a number");
    let low_bytes = if cfg!(target_endian = "big") {
        spare
    } else {
        0
    };
    let guarded = staging::receives_are_guarded().then(|| Block::take(ROOM, true));
    let (guarded, mut input, mut on_stack) = (guarded.transpose()?, bits, 0);
    let result = guarded
        .as_ref()
        .map_or(&raw mut on_stack, |it| it.address().cast());
    // SAFETY: both are aligned room for an `i64`, of which the item is the low bytes.
    unsafe {
        result.write(bits);
        let item = |at: *mut i64| Data::plain(at.cast::<u8>().add(low_bytes), 1, &datatype);
        let out = if in_place {
            Data::none()
        } else {
            item(&raw mut input)
        };
        let operation = Operation::Predefined(op);
        reduction::run(
            &comm,
            Pattern::AllReduce,
            &operation,
            false,
            out,
            item(result),
        )?;
        Ok(result.read())
    }
}

/// Room for a result that nobody will see.
#[cold]
fn unused(shape: Shape, operation: &Operation) -> Result<Message> {
    let mut message = Message::scratch(shape);
    match operation {
        Operation::Predefined(_) => message.mirror(),
        Operation::User(op) => message.mark(&op.marked),
    }
    Ok(message)
}

#[cold]
fn stand_by(
    call: &Call,
    comm: &Ref<Comm>,
    pattern: Pattern,
    count: i32,
    later: bool,
) -> Result<Started> {
    if agreement::is_enabled() && !later {
        agreement::check_reduction(comm, pattern, None)?;
    }
    let any = Operation::Predefined(Op::Sum);
    let start = |out: Data, into: Data| reduction::run(comm, pattern, &any, later, out, into);
    let sides = (Some(bystander(count)?), None);
    collective::complete(call, later, sides, 0, || comm.clone(), start)
}

/// What all ranks of a reduction must have in common.
#[cold]
fn describe(comm: &Comm, operation: &Operation, input: &Shape) -> String {
    let (op, datatype, bytes) = (operation.name(), &*input.datatypes()[0], input.bytes);
    let mut text = format!("{op} on {bytes} bytes of {datatype}");
    if input.even_count().is_none() && !comm.is_inter {
        let counts = Vec::from_iter((0..input.peers()).map(|peer| input.count_for(peer)));
        text += &format!(" in blocks of {counts:?}");
    }
    text
}

#[native]
fn reduce_local(
    call: &Call,
    in_buf: Buffer,
    in_out_buf: Buffer,
    count: i32,
    datatype: Ref<Datatype>,
    op: i32,
    combiner: Object,
) -> Result<()> {
    let operation = operation(call, op, combiner, &datatype)?;
    let shape = || Shape::new("count", count, datatype.clone());
    let mut input = operand(in_buf, shape()?, Access::Read, &operation)?;
    let mut result = operand(in_out_buf, shape()?, Access::Update, &operation)?;
    transfer::blocking(
        call.env,
        Some(&mut input),
        Some(&mut result),
        |input, result| reduction::local(&operation, input, result),
    )
}

#[native(anytime)]
fn op_code(name: String) -> i32 {
    Op::code(&name).expect("Java names only predefined operations")
}
