//! Natives for the one-sided operations.

use super::pending::{Pending, keeping};
use super::prelude::*;
use super::reduction::predefined;
use crate::raw::basic::{Basic, Category};
use crate::raw::data::Data;
use crate::raw::op::Op;
use crate::raw::win::Win;
use crate::raw::win::access::Action;
use crate::raw::win::target::{Target, datatype, fitted};

/// Nothing, from the forms that return no request.
type Started = Option<Box<Pending>>;

/// A predefined operation, and the predefined type that it combines.
#[derive(Clone, Copy)]
struct Combination(Op, Basic);

impl Combination {
    #[inline]
    fn new(op: i32, target_type: &Datatype) -> Result<Self> {
        let Some(op) = predefined(op)? else {
            refuse!(OP, "op is a user's operation, which a window cannot apply");
        };
        let Some(basic) = target_type.content else {
            refuse!(TYPE, "{target_type} is not made of one predefined type");
        };
        let name = op.name();
        ensure!(
            op.fits(basic),
            OP,
            "op {name} is not defined on {target_type}"
        );
        let combination = Self(op, basic);
        combination.check_type(target_type).map(|()| combination)
    }

    #[inline]
    fn check_type(self, datatype: &Datatype) -> Result<()> {
        ensure!(
            datatype.content == Some(self.1),
            TYPE,
            "{datatype} cannot be combined with the target's {}",
            self.1.name()
        );
        ensure!(
            datatype.is_trusted || self.1.category() != Category::Pair,
            TYPE,
            "{datatype} has bounds or an extent with which MPI cannot combine pairs"
        );
        Ok(())
    }
}

/// One of the origin's buffers.
#[inline(always)]
fn side(
    buffer: Buffer,
    shape: Shape,
    access: Access,
    combination: Option<Combination>,
    later: bool,
) -> Result<Message> {
    let mut message = buffer.message(shape, access)?;
    ensure!(
        later || !message.is_array(),
        BUFFER,
        "{} is a {buffer}, but must be direct, as from MPI.newIntBuffer; only the calls that return \
         a request take arrays and heap buffers",
        buffer.name
    );
    if let Some(combination @ Combination(op, basic)) = combination {
        combination.check_type(datatype(&message.shape))?;
        if message.shape.bytes > 0 && !matches!(op, Op::Replace | Op::NoOp) {
            buffer.check_operand(datatype(&message.shape), op.is_arithmetic())?;
        }
        if basic.category() == Category::Pair {
            message.mirror();
        }
    }
    Ok(message)
}

/// The side that receives the target's data.
#[inline(always)]
fn receiver(
    buffer: Buffer,
    room: Shape,
    target: &Target,
    combination: Option<Combination>,
    later: bool,
) -> Result<Message> {
    let whole = side(buffer, room, Access::Write, combination, later)?;
    match fitted(target.shape(), &whole.shape, buffer.name)? {
        Some(part) => side(buffer, part, Access::Write, combination, later),
        None => Ok(whole),
    }
}

/// Both families write the result before they have read the input.
#[inline]
fn check_apart(input: &Message, name: &str, result: &Message) -> Result<()> {
    ensure!(
        input.is_array() || input.shape.bytes == 0 || !input.collides_with(result),
        BUFFER,
        "{name} and resultAddr overlap"
    );
    Ok(())
}

#[inline(always)]
fn in_place(message: &mut Option<Message>) -> Result<Data<'_>> {
    let data = message.as_mut().map(Message::expose).transpose()?;
    Ok(data.map_or(Data::none(), |it| it.0))
}

/// Java keeps direct buffers alive until the operation is complete. Arrays go through a copy,
/// which only a request can own and deliver.
#[inline(always)]
fn issue(
    call: &Call,
    win: Ref<Win>,
    action: Action,
    target: &Target,
    (mut source, mut result): (Option<Message>, Option<Message>),
    later: bool,
) -> Result<Started> {
    if !later {
        let data = (in_place(&mut source)?, in_place(&mut result)?);
        return win.access(action, target, data, false).map(|_| None);
    }
    let arrays = (
        source.take_if(|it| it.is_array()),
        result.take_if(|it| it.is_array()),
    );
    let (source, result) = (in_place(&mut source)?, in_place(&mut result)?);
    let start = |source_copy: Data, result_copy: Data| {
        let source = source_copy.shape().map_or(source, |_| source_copy);
        let result = result_copy.shape().map_or(result, |_| result_copy);
        let request = win.access(action, target, (source, result), true)?;
        Ok(request.expect("a request was asked for"))
    };
    let finish = keeping(win.clone(), target.bytes());
    Pending::start_with(call, arrays, start, finish).map(Some)
}

/// A put, or with `accumulates` an accumulate by `op`.
#[native]
fn put(
    call: &Call,
    win: Ref<Win>,
    origin: Buffer,
    org_count: i32,
    org_type: Ref<Datatype>,
    target_rank: i32,
    target_disp: i64,
    target_count: i32,
    target_type: Ref<Datatype>,
    accumulates: bool,
    op: i32,
    later: bool,
) -> Result<Started> {
    let combination = accumulates.then(|| Combination::new(op, &target_type));
    let combination = combination.transpose()?;
    let op = combination.map(|it| it.0);
    ensure!(
        op != Some(Op::NoOp),
        OP,
        "op NO_OP is only for the calls that fetch"
    );
    let data = Shape::new("orgCount", org_count, org_type)?;
    let source = side(origin, data, Access::Read, combination, later)?;
    let there = Shape::new("targetCount", target_count, target_type)?;
    let mut target = win.target(target_rank, target_disp, there, op)?;
    target.fit(&source.shape)?;
    let action = op.map_or(Action::Put, Action::Accumulate);
    issue(call, win, action, &target, (Some(source), None), later)
}

#[native]
fn get(
    call: &Call,
    win: Ref<Win>,
    origin: Buffer,
    org_count: i32,
    org_type: Ref<Datatype>,
    target_rank: i32,
    target_disp: i64,
    target_count: i32,
    target_type: Ref<Datatype>,
    later: bool,
) -> Result<Started> {
    let there = Shape::new("targetCount", target_count, target_type)?;
    let target = win.target(target_rank, target_disp, there, None)?;
    let room = Shape::new("orgCount", org_count, org_type)?;
    let result = receiver(origin, room, &target, None, later)?;
    issue(call, win, Action::Get, &target, (None, Some(result)), later)
}

#[native]
fn get_accumulate(
    call: &Call,
    win: Ref<Win>,
    origin: Buffer,
    org_count: i32,
    org_type: Id<Datatype>,
    result_addr: Buffer,
    result_count: i32,
    result_type: Ref<Datatype>,
    target_rank: i32,
    target_disp: i64,
    target_count: i32,
    target_type: Ref<Datatype>,
    op: i32,
    later: bool,
) -> Result<Started> {
    let combination = Combination::new(op, &target_type)?;
    let (op, combination) = (combination.0, Some(combination));
    let there = Shape::new("targetCount", target_count, target_type)?;
    let target = win.target(target_rank, target_disp, there, Some(op))?;
    let room = Shape::new("resultCount", result_count, result_type)?;
    let result = receiver(result_addr, room, &target, combination, later)?;
    let mut source = None;
    if op != Op::NoOp {
        let data = Shape::new("orgCount", org_count, org_type.get()?)?;
        let data = source.insert(side(origin, data, Access::Read, combination, later)?);
        ensure!(
            fitted(&data.shape, target.shape(), "the target")?.is_none(),
            COUNT,
            "the data is {}, but all of the target's {} is to be combined",
            data.shape,
            target.shape()
        );
        check_apart(data, "origin", &result)?;
    }
    let action = Action::GetAccumulate(op);
    issue(call, win, action, &target, (source, Some(result)), later)
}

#[inline]
fn one(datatype: &Ref<Datatype>) -> Result<Shape> {
    ensure!(
        datatype.is_predefined,
        TYPE,
        "this call needs a predefined datatype, not {}",
        **datatype
    );
    Shape::new("count", 1, datatype.clone())
}

#[native]
fn fetch_and_op(
    call: &Call,
    win: Ref<Win>,
    origin: Buffer,
    result_addr: Buffer,
    data_type: Ref<Datatype>,
    target_rank: i32,
    target_disp: i64,
    op: i32,
) -> Result<()> {
    let combination = Combination::new(op, &data_type)?;
    let op = combination.0;
    let operand = |buffer, access| side(buffer, one(&data_type)?, access, Some(combination), false);
    let target = win.target(target_rank, target_disp, one(&data_type)?, Some(op))?;
    let result = operand(result_addr, Access::Write)?;
    let mut source = None;
    if op != Op::NoOp {
        let input = source.insert(operand(origin, Access::Read)?);
        check_apart(input, "origin", &result)?;
    }
    let action = Action::FetchAndOp(op);
    issue(call, win, action, &target, (source, Some(result)), false).map(drop)
}

#[native]
fn compare_and_swap(
    call: &Call,
    win: Ref<Win>,
    origin: Buffer,
    compare_addr: Buffer,
    result_addr: Buffer,
    target_type: Ref<Datatype>,
    target_rank: i32,
    target_disp: i64,
) -> Result<()> {
    let there = one(&target_type)?;
    ensure!(
        target_type.content.map(Basic::category) == Some(Category::Integer),
        TYPE,
        "only integers can be compared and swapped, not {}",
        *target_type
    );
    let operand = |buffer, access| side(buffer, one(&target_type)?, access, None, false);
    let target = win.target(target_rank, target_disp, there, None)?;
    let source = operand(origin, Access::Read)?;
    let mut expected = operand(compare_addr, Access::Read)?;
    let result = operand(result_addr, Access::Write)?;
    check_apart(&source, "origin", &result)?;
    check_apart(&expected, "compareAddr", &result)?;
    let action = Action::CompareAndSwap(expected.expose()?.0);
    let sides = (Some(source), Some(result));
    issue(call, win, action, &target, sides, false).map(drop)
}
