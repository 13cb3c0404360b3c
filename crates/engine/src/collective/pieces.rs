//! A large reduction as many smaller ones. A derived type would not do, since the predefined
//! operations take none. And MPI then needs scratch memory for one piece, not for a second copy.

use super::reduction::issue;
use crate::buffer::{Data, Shape, fits_int};
use crate::comm::Comm;
use crate::point::channel;
use crate::request::built::Several;
use crate::request::raw::Issued;
use abi::ffi;
use codes::{Form, Reduction};
use errors::{Result, ensure};

/// In items, since a rank that stands by between groups knows no datatype.
const PIECE: i64 = 1 << 23;

/// The first item and the count of each.
pub(super) fn of(count: i64) -> impl Iterator<Item = (i64, i32)> {
    let firsts = (0..count).step_by(PIECE as usize);
    firsts.map(move |first| (first, (count - first).min(PIECE) as i32))
}

/// Whether a call goes in pieces. All ranks give the same answer.
#[inline(always)]
pub(super) fn are_needed(comm: &Comm, kind: Reduction, input: Shape, form: Form) -> Result<bool> {
    if !input.is_large() {
        return Ok(false);
    }
    let (is_wide, bytes, item) = (input.is_wide, input.bytes, input.datatype);
    errors::out_of_line(move || {
        if !scatters(kind) {
            // To save memory where it is not a must, but a rank in C would make the one call.
            let may = form == Form::Blocking && !comm.is_inter && channel::reaches_all_of(comm);
            return Ok(is_wide || may);
        }
        let is_wide = is_wide || !fits_int(bytes / item.layout.size);
        ensure!(
            !(is_wide && comm.is_inter),
            UNSUPPORTED_OPERATION,
            "between groups, a scatter of more items than an int counts needs MPI 4.0's \
             MPI_Reduce_scatter_c, which Cartwheel does not call"
        );
        Ok(is_wide)
    })
}

pub(super) fn scatters(kind: Reduction) -> bool {
    matches!(
        kind,
        Reduction::ReduceScatter | Reduction::ReduceScatterBlock
    )
}

/// A scatter is a reduction to each rank in turn, and cannot be in place.
pub(super) fn issue_all(
    comm: &Comm,
    (kind, root): (Reduction, i32),
    op: ffi::MPI_Op,
    [send, recv]: [Data; 2],
    form: Form,
) -> Result<Issued> {
    let input = send.shape.or(recv.shape).expect("the rank takes part");
    let (mut calls, mut block_start) = (Vec::new(), 0);
    for block in 0..input.peers {
        let count = input.count_for(block);
        let (call, recv) = match scatters(kind) {
            true if comm.rank == block as i32 => ((Reduction::Reduce, comm.rank), recv),
            true => ((Reduction::Reduce, block as i32), Data::none()),
            false => ((kind, root), recv),
        };
        let sides = |(first, count)| {
            [
                send.piece(block_start + first, count),
                recv.piece(first, count),
            ]
        };
        calls.extend(of(count).map(|piece| (call, sides(piece))));
        block_start += count;
    }
    together(
        calls
            .into_iter()
            .map(|(call, sides)| issue(comm, call, op, sides, form)),
        form,
    )
}

/// Makes the calls in order, and returns one request for all if they have any.
pub(super) fn together(calls: impl Iterator<Item = Result<Issued>>, form: Form) -> Result<Issued> {
    let (mut requests, mut outcome) = (Vec::new(), Ok(()));
    for call in calls {
        match call {
            Ok(Issued::Pending(request)) => requests.push(request),
            Ok(Issued::Over(_)) => {}
            Err(error) => {
                outcome = Err(error);
                break;
            }
        }
    }
    let mut all = Several::request(requests, form == Form::Persistent, ());
    match outcome {
        Ok(()) if form == Form::Blocking => Ok(Issued::finished(form)),
        Ok(()) => Ok(Issued::Pending(all)),
        // The pieces that have started still use the memory.
        Err(error) => all.wait().and(Err(error)),
    }
}
