//! Natives for the collectives that combine data.

use crate::combiner;
use crate::prelude::*;
use codes::{Overload, Reduction, op_code};
use engine::collective::{self, Operands, Operator};
use engine::op::Op;
use engine::op::user::UserOp;
use std::rc::Rc;

/// The operation of this code, if it is a predefined one.
#[inline(always)]
pub fn predefined(op: i32) -> Result<Option<Op>> {
    ensure!(op != op_code::JAVA_NULL, OP, "op is null");
    ensure!(op != op_code::FREED, OP, "op has been freed");
    Ok(Op::from_code(op))
}

#[inline(always)]
fn operator(call: &Call, op: i32, combiner: Object, datatype: &Datatype) -> Result<Operator> {
    if let Some(op) = predefined(op)? {
        return Ok(Operator::Predefined(op));
    }
    let function = combiner::function(call.env, combiner, &datatype.layout)?;
    let user = UserOp::new(datatype, op == op_code::USER_COMMUTATIVE, function)?;
    Ok(Operator::User(Rc::new(user)))
}

#[native(collective, brief)]
fn reduce(
    call: &Call,
    comm: Live<Comm>,
    kind: Reduction,
    sendbuf: Source,
    recvbuf: Target,
    count: Count,
    recvcounts: Counts,
    datatype: Id<Datatype>,
    op: i32,
    combiner: Object,
    root: i32,
    overload: Overload,
    form: Form,
) -> Result<Started> {
    let operands = Operands {
        send: &sendbuf,
        recv: &recvbuf,
        count: count.value,
        counts: recvcounts.0,
        datatype,
    };
    let operator = (op, move |datatype: &Datatype| {
        operator(call, op, combiner, datatype)
    });
    collective::reduce(
        call,
        &comm,
        (kind, root),
        operands,
        operator,
        (overload, form),
    )
    .map(Started)
}

#[native]
fn reduce_local(
    call: &Call,
    in_buf: Source,
    in_out_buf: Target,
    count: Count,
    datatype: Live<Datatype>,
    op: i32,
    combiner: Object,
) -> Result<()> {
    datatype.check_committed()?;
    let operator = operator(call, op, combiner, &datatype)?;
    collective::reduce_local([in_buf, in_out_buf], count.value, &datatype, &operator)
}

#[native(anytime)]
fn op_code(name: String) -> i32 {
    Op::code(&name).expect("Java names only predefined operations")
}
