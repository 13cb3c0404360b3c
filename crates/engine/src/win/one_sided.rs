//! Checks the origin's side of the one-sided operations, and starts them.

use super::Win;
use super::access::Action;
use super::order::is_converted;
use super::target::{Target, fitted};
use crate::buffer::blocking::in_place;
use crate::buffer::{Data, Message, Shape};
use crate::datatype::Datatype;
use crate::datatype::basic::{Basic, Category};
use crate::op::Op;
use crate::request::raw::Request;
use crate::request::{Kind, Outcome, Status, start_other};
use codes::Form;
use errors::{Result, ensure, out_of_line, refuse};
use handles::{Id, Named, Ref};
use layout::array::{Direction, Keeper};
use layout::buffer::{Access, Buffer};
use std::sync::atomic::Ordering::Relaxed;

/// One of the origin's buffers, with its count and datatype.
pub type Origin<'a> = (Buffer<'a>, Named<i64>, &'a Ref<Datatype>);

/// The arguments that describe the target.
#[derive(Clone, Copy)]
pub struct Remote<'a> {
    pub rank: i32,
    pub displacement: i64,
    pub count: i64,
    pub datatype: &'a Ref<Datatype>,
}

impl<'a> Remote<'a> {
    #[inline(always)]
    fn target(self, win: &Win, op: Option<Op>) -> Result<Target<'a>> {
        let shape = Shape::new("targetCount", self.count, self.datatype)?;
        win.target(self.rank, self.displacement, shape, op)
    }

    /// The one item of a call that takes only predefined datatypes.
    #[inline(always)]
    fn item(self) -> Result<Shape<'a>> {
        let datatype = &**self.datatype;
        ensure!(
            datatype.is_predefined,
            TYPE,
            "this call needs a predefined datatype, not {datatype}"
        );
        Shape::new("count", 1, self.datatype)
    }
}

/// A predefined operation, and the predefined type that it combines.
#[derive(Clone, Copy)]
struct Combination(Op, Basic);

impl Combination {
    #[inline]
    fn new(op: Op, target_type: &Datatype) -> Result<Self> {
        let Some(basic) = target_type.content else {
            refuse!(TYPE, "{target_type} is not made of one predefined type");
        };
        ensure!(
            op.fits(basic),
            OP,
            "op {} is not defined on {target_type}",
            op.name()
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

/// How the origin's buffers are used.
#[derive(Clone, Copy)]
struct Usage(Option<Combination>, Form);

impl Usage {
    #[inline(always)]
    fn message<'a>(
        self,
        buffer: Buffer<'a>,
        shape: Shape<'a>,
        access: Access,
    ) -> Result<Message<'a>> {
        let (mut message, label) = (Message::new(buffer, shape, access)?, buffer.label());
        handles::meter::count(shape.bytes);
        ensure!(
            self.1 != Form::Blocking || message.array().is_none(),
            BUFFER,
            "{} is a {label}, but must be direct, as from MPI.newIntBuffer; only the calls that \
             return a request take arrays and heap buffers",
            label.name
        );
        let Some(combination @ Combination(op, basic)) = self.0 else {
            return Ok(message);
        };
        combination.check_type(shape.datatype)?;
        if !matches!(op, Op::Replace | Op::NoOp) {
            message = message.into_operand(buffer)?;
        }
        Ok(if basic.category() == Category::Pair {
            message.mirrored()
        } else {
            message
        })
    }

    #[inline(always)]
    fn source<'a>(self, (buffer, count, datatype): Origin<'a>) -> Result<Message<'a>> {
        self.message(
            buffer,
            Shape::new(count.name, count.value, datatype)?,
            Access::Read,
        )
    }

    /// The one item of a call that takes only predefined datatypes.
    #[inline(always)]
    fn item<'a>(
        self,
        buffer: Buffer<'a>,
        item: Shape<'a>,
        access: Access,
        target: &Target,
    ) -> Result<Message<'a>> {
        let mut message = self.message(buffer, item, access)?;
        target.adapt(&mut message, buffer, self.0.map(|it| it.0))?;
        Ok(message)
    }

    /// The part of a buffer that receives the target's data.
    #[inline(always)]
    fn result<'a>(
        self,
        (buffer, count, datatype): Origin<'a>,
        target: &Target,
    ) -> Result<Message<'a>> {
        let room = Shape::new(count.name, count.value, datatype)?;
        let mut message = self.message(buffer, room, Access::Write)?;
        message.shape = fitted(target.shape, room, buffer.name)?.unwrap_or(room);
        target.adapt(&mut message, buffer, self.0.map(|it| it.0))?;
        Ok(message)
    }
}

/// Both families write the result before they have read the input.
#[inline(always)]
fn check_apart(input: Message, name: &str, result: Message) -> Result<()> {
    ensure!(
        input.array().is_some() || input.shape.bytes == 0 || !input.collides_with(&result),
        BUFFER,
        "{name} and resultAddr overlap"
    );
    Ok(())
}

/// Java keeps direct buffers alive until the operation is complete. Arrays go through a copy,
/// which only a request can own and deliver.
#[inline(always)]
fn issue(
    keeper: &dyn Keeper,
    win: &Ref<Win>,
    (action, target): (Action, &Target),
    sides: [Option<Message>; 2],
    form: Form,
) -> Result<Outcome> {
    let [source, result] = sides;
    if form == Form::Blocking && (is_converted(source) || is_converted(result)) {
        let target = *target;
        return out_of_line(move || win.access_converted(action, &target, sides))
            .map(|()| Outcome::Over(Status::EMPTY));
    }
    let data = (
        source.map_or(Data::none(), in_place),
        result.map_or(Data::none(), in_place),
    );
    if form == Form::Blocking {
        return win
            .access(action, target, data, form)
            .map(|_| Outcome::Over(Status::EMPTY));
    }
    let target = *target;
    out_of_line(move || start(keeper, win, (action, &target), [source, result]))
}

/// The outcome of an operation that is over already.
#[inline(always)]
fn finished(keeper: &dyn Keeper, form: Form) -> Result<Outcome> {
    if form == Form::Blocking {
        return Ok(Outcome::Over(Status::EMPTY));
    }
    let start = |_: Data, _: Data| Ok(Request::finished());
    out_of_line(move || start_other(keeper, Kind::Silent(0), [None, None], start, || {}))
        .map(Outcome::Request)
}

/// Keeps a window for as long as a request is under way, and counts a result that is in a copy.
struct UnderWay(Ref<Win>, usize);

impl UnderWay {
    fn new(win: &Ref<Win>, has_copied_result: bool) -> Self {
        win.undelivered.fetch_add(has_copied_result.into(), Relaxed);
        Self(win.clone(), has_copied_result.into())
    }
}

impl Drop for UnderWay {
    fn drop(&mut self) {
        self.0.undelivered.fetch_sub(self.1, Relaxed);
    }
}

/// The form that returns a request, and takes arrays.
fn start(
    keeper: &dyn Keeper,
    win: &Ref<Win>,
    (action, target): (Action, &Target),
    sides: [Option<Message>; 2],
) -> Result<Outcome> {
    let [source, result] = sides.map(|side| side.map_or(Data::none(), in_place));
    let start = |source_copy: Data, result_copy: Data| {
        let source = if source_copy.is_none() {
            source
        } else {
            source_copy
        };
        let result = if result_copy.is_none() {
            result
        } else {
            result_copy
        };
        Ok(win
            .access(action, target, (source, result), Form::Nonblocking)?
            .into_request())
    };
    let copied = sides.map(|side| side.filter(|it| it.array().is_some() || is_converted(side)));
    let kept = UnderWay::new(win, copied[1].is_some());
    start_other(keeper, Kind::Silent(target.bytes()), copied, start, || {
        drop(kept)
    })
    .map(Outcome::Request)
}

/// A put, or with an `op` an accumulate.
#[inline(always)]
pub fn put(
    keeper: &dyn Keeper,
    win: &Ref<Win>,
    (origin, remote): (Origin, Remote),
    op: Option<Op>,
    form: Form,
) -> Result<Outcome> {
    let combination = op
        .map(|op| Combination::new(op, remote.datatype))
        .transpose()?;
    ensure!(
        op != Some(Op::NoOp),
        OP,
        "op NO_OP is only for the calls that fetch"
    );
    let mut source = Usage(combination, form).source(origin)?;
    let mut target = remote.target(win, op)?;
    target.fit(source.shape)?;
    target.adapt(&mut source, origin.0, op)?;
    if op.is_none() && win.try_copy(source, Direction::FromJava, &target)? {
        return finished(keeper, form);
    }
    let action = op.map_or(Action::Put, Action::Accumulate);
    issue(keeper, win, (action, &target), [Some(source), None], form)
}

#[inline(always)]
pub fn get(
    keeper: &dyn Keeper,
    win: &Ref<Win>,
    (origin, remote): (Origin, Remote),
    form: Form,
) -> Result<Outcome> {
    let target = remote.target(win, None)?;
    let result = Usage(None, form).result(origin, &target)?;
    if win.try_copy(result, Direction::ToJava, &target)? {
        return finished(keeper, form);
    }
    issue(
        keeper,
        win,
        (Action::Get, &target),
        [None, Some(result)],
        form,
    )
}

/// `NO_OP` ignores the origin, so its datatype need not be live.
#[inline(always)]
pub fn get_accumulate(
    keeper: &dyn Keeper,
    win: &Ref<Win>,
    (buffer, count, datatype): (Buffer, Named<i64>, Id<Datatype>),
    (result, remote): (Origin, Remote),
    (op, form): (Op, Form),
) -> Result<Outcome> {
    let usage = Usage(Some(Combination::new(op, remote.datatype)?), form);
    let target = remote.target(win, Some(op))?;
    let result = usage.result(result, &target)?;
    let datatype = (op != Op::NoOp).then(|| datatype.get()).transpose()?;
    let mut source = datatype
        .as_ref()
        .map(|it| usage.source((buffer, count, it)))
        .transpose()?;
    if let Some(source) = &mut source {
        ensure!(
            fitted(source.shape, target.shape, "the target")?.is_none(),
            COUNT,
            "the data is {}, but all of the target's {} is to be combined",
            source.shape,
            target.shape
        );
        check_apart(*source, "origin", result)?;
        target.adapt(source, buffer, Some(op))?;
    }
    issue(
        keeper,
        win,
        (Action::GetAccumulate(op), &target),
        [source, Some(result)],
        form,
    )
}

#[inline(always)]
pub fn fetch_and_op(
    keeper: &dyn Keeper,
    win: &Ref<Win>,
    [origin, result]: [Buffer; 2],
    remote: Remote,
    op: Op,
) -> Result<()> {
    let usage = Usage(Some(Combination::new(op, remote.datatype)?), Form::Blocking);
    let (item, target) = (remote.item()?, remote.target(win, Some(op))?);
    let (mut source, result) = (None, usage.item(result, item, Access::Write, &target)?);
    if op != Op::NoOp {
        let input = usage.item(origin, item, Access::Read, &target)?;
        check_apart(input, "origin", result)?;
        source = Some(input);
    }
    issue(
        keeper,
        win,
        (Action::FetchAndOp(op), &target),
        [source, Some(result)],
        Form::Blocking,
    )
    .map(drop)
}

#[inline(always)]
pub fn compare_and_swap(
    win: &Win,
    [origin, compare, result]: [Buffer; 3],
    remote: Remote,
) -> Result<()> {
    let (item, datatype) = (remote.item()?, &**remote.datatype);
    ensure!(
        datatype.content.map(Basic::category) == Some(Category::Integer),
        TYPE,
        "only integers can be compared and swapped, not {datatype}"
    );
    let (usage, target) = (Usage(None, Form::Blocking), remote.target(win, None)?);
    let source = usage.item(origin, item, Access::Read, &target)?;
    let expected = usage.item(compare, item, Access::Read, &target)?;
    let result = usage.item(result, item, Access::Write, &target)?;
    check_apart(source, "origin", result)?;
    check_apart(expected, "compareAddr", result)?;
    let messages = [source, expected, result];
    if messages.iter().any(|&it| is_converted(Some(it))) {
        return out_of_line(move || win.swap_converted(&target, messages));
    }
    let (action, data) = (
        Action::CompareAndSwap(in_place(expected)),
        (in_place(source), in_place(result)),
    );
    win.access(action, &target, data, Form::Blocking).map(drop)
}
