//! The collectives that combine data.

use super::key::Key;
use super::movement::{Role, idle_message, is_in_place};
use super::pattern::Family;
use super::pieces;
use super::plan::{self, Caller};
use crate::buffer::{Data, Message, OwnedShape, Shape, Side, blocking, fits_int};
use crate::comm::Comm;
use crate::comm::agreement;
use crate::datatype::Datatype;
use crate::datatype::basic::Basic;
use crate::op::user::UserOp;
use crate::op::{Op, narrow};
use crate::quirks::Quirk;
use crate::request::Outcome;
use crate::request::Transfer;
use crate::request::raw::Issued;
use crate::request::raw::in_form;
use abi::{check, ffi};
use codes::{Form, Overload, Reduction};
use errors::{Result, out_of_line};
use handles::Ref;
use handles::{Id, List, Named};
use layout::array::Keeper;
use layout::buffer::{Access, Buffer};
use std::rc::Rc;
use watch::journal::{Name, Signature};

/// Up to here MPICH's persistent `allReduce` uses none of the steps that it cannot start again.
const SHORT_BYTES: i64 = 2 << 10;

/// By `Reduction`.
static NAMES: [Name; 6] = [
    Name::new("reduce"),
    Name::new("allReduce"),
    Name::new("scan"),
    Name::new("exScan"),
    Name::new("reduceScatterBlock"),
    Name::new("reduceScatter"),
];

/// Spells out a `Signature::operation`.
pub(crate) fn operation_names([op, operand]: [u8; 2]) -> [&'static str; 2] {
    let op = op
        .checked_sub(1)
        .map(|it| Op::from_code(it.into()).map_or("a user operation", Op::name));
    let operand = operand
        .checked_sub(1)
        .and_then(|it| Basic::all().nth(it.into()))
        .map(Basic::name);
    [op, operand].map(Option::unwrap_or_default)
}

pub enum Operator {
    Predefined(Op),
    User(Rc<UserOp>),
}

impl Operator {
    /// Checks the operator against the datatype.
    #[inline(always)]
    fn raw(&self, datatype: &Datatype) -> Result<ffi::MPI_Op> {
        match self {
            Self::Predefined(op) => op
                .check_reduces(datatype)
                .and_then(|()| narrow::raw_for(*op, datatype)),
            Self::User(op) => Ok(op.raw),
        }
    }

    #[inline(always)]
    fn code(&self) -> u8 {
        match self {
            Self::Predefined(op) => *op as u8 + 1,
            Self::User(_) => u8::MAX,
        }
    }

    #[inline(always)]
    fn user(&self) -> Option<&Rc<UserOp>> {
        match self {
            Self::Predefined(_) => None,
            Self::User(op) => Some(op),
        }
    }

    #[inline(always)]
    fn arrange<'a>(&'a self, message: Message<'a>) -> Message<'a> {
        match self {
            Self::Predefined(_) => message.mirrored(),
            Self::User(op) => message.marked(&op.marked),
        }
    }

    #[inline(always)]
    fn operand<'a>(
        &'a self,
        buffer: Buffer<'a>,
        shape: Shape<'a>,
        access: Access,
    ) -> Result<Message<'a>> {
        Ok(self.arrange(Message::new(buffer, shape, access)?.into_operand(buffer)?))
    }
}

/// The arguments that say what is combined.
#[derive(Clone, Copy)]
pub struct Operands<'a> {
    pub send: &'a Buffer<'a>,
    pub recv: &'a Buffer<'a>,
    /// For all kinds but `ReduceScatter`, which has `counts`.
    pub count: i64,
    pub counts: List<'a, i64>,
    pub datatype: Id<Datatype>,
}

/// `root` is for `Reduce` alone. `op` is the operation's code, and `operator` is asked for only on a
/// rank that takes part. Returns the number of its request, or 0.
#[inline(always)]
pub fn reduce(
    keeper: &dyn Keeper,
    comm: &Ref<Comm>,
    (kind, root): (Reduction, i32),
    operands: Operands,
    (op, operator): (i32, impl FnOnce(&Datatype) -> Result<Operator>),
    (overload, form): (Overload, Form),
) -> Result<i64> {
    let count = Named {
        name: "count",
        value: operands.count,
    };
    let side = |buffer| Some(Side::Even(buffer, count, operands.datatype));
    let codes = [
        Family::Reductions as u8 + kind as u8,
        overload as u8,
        op as u8,
    ];
    let key = Key::new(
        codes,
        root,
        form,
        [side(operands.send), side(operands.recv)],
    )
    .with_list(operands.counts.value.unwrap_or(&[]));
    plan::follow_or(keeper, comm, key, move |caller| {
        work_out(
            caller,
            comm,
            (kind, root),
            operands,
            operator,
            (overload, form),
        )
    })
}

#[inline(always)]
fn work_out(
    caller: Caller,
    comm: &Ref<Comm>,
    (kind, root): (Reduction, i32),
    operands: Operands,
    operator: impl FnOnce(&Datatype) -> Result<Operator>,
    (overload, form): (Overload, Form),
) -> Result<Outcome> {
    let (role, in_place) = match kind {
        Reduction::Reduce => (Role::of(comm, root)?, overload == Overload::InPlace),
        _ => (
            Role {
                is_root: true,
                has_block: true,
            },
            is_in_place(comm, overload)?,
        ),
    };
    let (gives, gets, count) = (role.has_block, role.is_root, operands.count);
    if !gives && !gets {
        return stand_by(caller.keeper, comm, root, count, form);
    }
    let datatype = operands.datatype.get()?;
    datatype.check_committed()?;
    let operator = operator(&datatype)?;
    let op = operator.raw(&datatype)?;
    let (listed, size) = (kind == Reduction::ReduceScatter, comm.size as usize);
    let listed = match listed {
        true => Some(list_blocks(operands.counts, size, &datatype)?),
        false => None,
    };
    let input = match &listed {
        Some(listed) => listed.borrow(),
        None if kind == Reduction::ReduceScatterBlock => {
            Shape::even("recvcount", count, size, &datatype)?
        }
        None => Shape::new("count", count, &datatype)?,
    };
    let output = match kind {
        Reduction::ReduceScatter | Reduction::ReduceScatterBlock => {
            Shape::new("count", input.count_for(comm.rank as usize), &datatype)?
        }
        _ => input,
    };
    // The first rank of an exclusive scan gets no result.
    let gets_nothing = kind == Reduction::ExScan && comm.rank == 0;
    let (mut send, mut recv) = (None, None);
    let in_pieces = pieces::are_needed(comm, kind, input, form)?;
    if gives
        && gets
        && in_place
        && works_in_place(kind, root)
        && !(in_pieces && pieces::scatters(kind))
    {
        recv = Some(operator.operand(*operands.recv, input, Access::Update)?);
    } else {
        if gives {
            let buffer = if in_place {
                operands.recv
            } else {
                operands.send
            };
            send = Some(operator.operand(*buffer, input, Access::Read)?);
        }
        if gets_nothing {
            recv = Some(operator.arrange(Message::discarded(output)));
        } else if gets {
            recv = Some(operator.operand(*operands.recv, output, Access::Write)?);
        }
    }
    if agreement::is_enabled() && form == Form::Blocking {
        let operator = &operator;
        out_of_line(move || check_agreement(comm, (kind, root), Some((operator, input))))?;
    }
    let received = if gets_nothing { 0 } else { output.bytes };
    let signature = signature(comm, (kind, root), &operator, input, form);
    let mut transfer = Transfer::collective(comm, &signature, (received, false), send, recv);
    transfer.user_op = operator.user();
    transfer.has_persistent_form =
        kind == Reduction::AllReduce && !comm.is_inter && input.bytes <= SHORT_BYTES;
    if in_pieces {
        return out_of_line(move || {
            transfer.run(caller.keeper, form, move |comm, send, recv, form| {
                pieces::issue_all(comm, (kind, root), op, [send, recv], form)
            })
        });
    }
    caller.run(
        transfer,
        form,
        #[inline(always)]
        move |comm, send, recv, form| issue(comm, (kind, root), op, [send, recv], form),
    )
}

/// Between groups, some ranks of a `reduce` have no operation, and the blocks of a scatter differ.
#[inline(always)]
fn signature(
    comm: &Comm,
    (kind, root): (Reduction, i32),
    operator: &Operator,
    input: Shape,
    form: Form,
) -> Signature {
    let mut it = Signature::new(&NAMES[kind as usize], form);
    if comm.is_inter && kind == Reduction::Reduce {
        return it;
    }
    it.operation = [
        operator.code(),
        input.datatype.content.map_or(0, |it| it as u8 + 1),
    ];
    (it.bytes, it.largest) = (input.bytes, input.bytes);
    if comm.is_inter {
        return it;
    }
    if kind == Reduction::Reduce {
        it.root = root;
    }
    it.synchronises = input.bytes != 0 && (kind == Reduction::AllReduce || it.root == comm.rank);
    // MPI cuts the data by items and by blocks, so those must be the same on all ranks too.
    let cuts = input
        .blocks
        .map_or(input.count as u64, |it| watch::digest(&it.counts));
    it.balance = cuts.wrapping_mul(if comm.rank == 0 {
        1 - i64::from(comm.size)
    } else {
        1
    } as u64);
    it
}

#[inline(never)]
fn list_blocks(counts: List<i64>, ranks: usize, datatype: &Ref<Datatype>) -> Result<OwnedShape> {
    OwnedShape::consecutive(counts.name, counts.first(ranks)?, datatype.clone())
}

/// Whether MPI may be given one buffer.
#[inline(always)]
fn works_in_place(kind: Reduction, root: i32) -> bool {
    !matches!(
        (kind, root),
        (Reduction::Reduce, 1..) | (Reduction::ReduceScatter, _)
    ) || !Quirk::CrashesReducingInPlace.is_present()
}

/// A rank that gives nothing to send on an intracommunicator is in place.
#[inline(always)]
#[rustfmt::skip]
pub(super) fn issue(
    comm: &Comm, (kind, root): (Reduction, i32), op: ffi::MPI_Op, [send, recv]: [Data; 2], form: Form,
) -> Result<Issued> {
    let input = if send.is_none() { recv } else { send };
    let (mut s, r) = (send.or_in_place(!comm.is_inter).address, recv.address);
    if s.is_null() {
        // On an intercommunicator MPICH wants an address even from the root, which sends nothing.
        s = std::ptr::dangling_mut::<u64>().cast();
    }
    let (n, t, c) = (input.count, input.datatype, comm.raw);
    // SAFETY: the communicator and the operation are live, and `Data` vouches for the memory.
    unsafe {
        match kind {
            Reduction::Reduce => in_form!(form, MPI_Reduce | MPI_Ireduce | MPI_Reduce_init(s, r, n, t, op, root, c)),
            Reduction::AllReduce => in_form!(form, MPI_Allreduce | MPI_Iallreduce | MPI_Allreduce_init(s, r, n, t, op, c)),
            Reduction::Scan => in_form!(form, MPI_Scan | MPI_Iscan | MPI_Scan_init(s, r, n, t, op, c)),
            Reduction::ExScan => in_form!(form, MPI_Exscan | MPI_Iexscan | MPI_Exscan_init(s, r, n, t, op, c)),
            Reduction::ReduceScatterBlock => in_form!(form,
                MPI_Reduce_scatter_block | MPI_Ireduce_scatter_block | MPI_Reduce_scatter_block_init(s, r, n, t, op, c)),
            Reduction::ReduceScatter => in_form!(form,
                MPI_Reduce_scatter | MPI_Ireduce_scatter | MPI_Reduce_scatter_init(s, r, input.counts(), t, op, c)),
        }
    }
}

/// A `reduce` between groups, on a rank that neither gives nor gets.
#[cold]
#[inline(never)]
fn stand_by(
    keeper: &dyn Keeper,
    comm: &Ref<Comm>,
    root: i32,
    count: i64,
    form: Form,
) -> Result<Outcome> {
    let call = (Reduction::Reduce, root);
    if agreement::is_enabled() && form == Form::Blocking {
        check_agreement(comm, call, None)?;
    }
    let signature = Signature::new(&NAMES[Reduction::Reduce as usize], form);
    let transfer = Transfer::collective(
        comm,
        &signature,
        (0, false),
        Some(idle_message(count)?),
        None,
    );
    transfer.run(keeper, form, move |comm, send, recv, form| {
        let idle = || issue(comm, call, Op::Sum.raw(), [send, recv], form);
        match count < 0 || fits_int(count) {
            true => idle(),
            false => pieces::together(pieces::of(count).map(|_| idle()), form),
        }
    })
}

/// Checks the call and the root, and then the operator and the input of the ranks that take part.
#[cold]
#[inline(never)]
fn check_agreement(
    comm: &Comm,
    (kind, root): (Reduction, i32),
    part: Option<(&Operator, Shape)>,
) -> Result<()> {
    let call = NAMES[kind as usize].text();
    match kind {
        Reduction::Reduce => agreement::check_rooted(comm, call, root)?,
        _ => agreement::check_call(comm, call)?,
    }
    let describe = |(operator, input): (&Operator, Shape)| {
        let [op, _] = operation_names([operator.code(), 0]);
        let text = format!(
            "{call} with {op} on {} bytes of {}",
            input.bytes, **input.datatype
        );
        match input.blocks.filter(|_| !comm.is_inter) {
            Some(blocks) => format!("{text} in blocks of {:?}", blocks.counts),
            None => text,
        }
    };
    agreement::check_call(comm, &part.map(describe).unwrap_or_default())
}

/// Combines `input` into `result`.
pub fn reduce_local(
    [input, result]: [Buffer; 2],
    count: i64,
    datatype: &Ref<Datatype>,
    operator: &Operator,
) -> Result<()> {
    let (op, shape) = (
        operator.raw(datatype)?,
        Shape::new("count", count, datatype)?,
    );
    let input = operator.operand(input, shape, Access::Read)?;
    let result = operator.operand(result, shape, Access::Update)?;
    let outcome = blocking::run(Some(input), Some(result), |input, it| {
        for (first, count) in pieces::of(count) {
            let (input, it) = (input.piece(first, count), it.piece(first, count));
            // SAFETY: the operation is live, and `Data` vouches for the memory.
            check(unsafe {
                ffi::MPI_Reduce_local(input.address, it.address, count, it.datatype, op)
            })?;
        }
        Ok(((), i64::MAX))
    });
    operator
        .user()
        .and_then(|it| it.take_failure())
        .map_or(outcome, Err)
}
