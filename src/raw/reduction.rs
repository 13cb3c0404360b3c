//! The collectives that combine data.

use super::check;
use super::comm::Comm;
use super::data::Data;
use super::narrow_ops;
use super::op::Op;
use super::request::{Request, now_or_later};
use super::user_op::UserOp;
use crate::error::Result;
use mpi::ffi;
use std::rc::Rc;

/// Who gets which result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// The number is the root.
    Reduce(i32),
    AllReduce,
    Scan,
    ExScan,
    /// The number is the count that each rank gets.
    ReduceScatterBlock(i32),
    ReduceScatter,
}

impl Pattern {
    /// Whether MPI may be given one buffer. With long vectors, MPICH 4.0 crashes at a root other
    /// than 0, and aborts where a rank's block overlaps the start of the buffer.
    #[inline]
    pub fn works_in_place(self) -> bool {
        cfg!(openmpi) || !matches!(self, Self::Reduce(1..) | Self::ReduceScatter)
    }
}

/// An operation that has been checked against its datatype.
#[derive(Clone)]
pub enum Operation {
    Predefined(Op),
    User(Rc<UserOp>),
}

impl Operation {
    #[inline]
    fn raw(&self, data: Data) -> Result<ffi::MPI_Op> {
        match self {
            Self::Predefined(op) => narrow_ops::sound(*op, data.datatype()),
            Self::User(op) => Ok(op.raw),
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Predefined(op) => op.name(),
            Self::User(_) => "a user operation",
        }
    }
}

/// Starts or runs a reduction. A rank that gives no `send` on an intracommunicator is in place.
///
/// For `ReduceScatter` the input is in blocks, one for each rank of the local group.
#[inline(always)]
#[rustfmt::skip]
pub fn run(
    comm: &Comm, pattern: Pattern, operation: &Operation, later: bool, send: Data, recv: Data,
) -> Result<Option<Request>> {
    let input = if send.is_none() { recv } else { send };
    let (mut s, r) = (send.or_in_place(!comm.is_inter).address, recv.address);
    if s.is_null() {
        // On an intercommunicator MPICH wants an address even from the root, which sends nothing.
        s = std::ptr::dangling_mut::<u64>().cast();
    }
    let (n, t, op, c) = (input.count(), input.datatype(), operation.raw(input)?, comm.raw);
    // SAFETY: the communicator and the operation are live, and `Data` vouches for the memory.
    unsafe {
        match pattern {
            Pattern::Reduce(root) =>
                now_or_later!(later, MPI_Reduce | MPI_Ireduce(s, r, n, t, op, root, c)),
            Pattern::AllReduce =>
                now_or_later!(later, MPI_Allreduce | MPI_Iallreduce(s, r, n, t, op, c)),
            Pattern::Scan => now_or_later!(later, MPI_Scan | MPI_Iscan(s, r, n, t, op, c)),
            Pattern::ExScan => now_or_later!(later, MPI_Exscan | MPI_Iexscan(s, r, n, t, op, c)),
            Pattern::ReduceScatterBlock(n) => now_or_later!(later,
                MPI_Reduce_scatter_block | MPI_Ireduce_scatter_block(s, r, n, t, op, c)),
            Pattern::ReduceScatter => now_or_later!(later,
                MPI_Reduce_scatter | MPI_Ireduce_scatter(s, r, input.array(|it| &it.counts), t, op, c)),
        }
    }
}

/// Combines `input` into `result`, which have the same shape.
pub fn local(operation: &Operation, input: Data, result: Data) -> Result<()> {
    let (count, datatype, op) = (result.count(), result.datatype(), operation.raw(result)?);
    // SAFETY: the operation is live, and `Data` vouches for the memory.
    check(unsafe { ffi::MPI_Reduce_local(input.address, result.address, count, datatype, op) })
}
