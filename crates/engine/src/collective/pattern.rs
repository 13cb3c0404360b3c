//! The way into the collectives that move data: by a plan if there is one, and else by their checks.
//! Each returns the number of its request, or 0.

use super::key::Key;
use super::plan::{self, Caller};
use super::{all, neighbors, rooted};
use crate::buffer::Side;
use crate::comm::Comm;
use crate::request::Outcome;
use codes::{Form, Overload, Peers};
use errors::Result;
use handles::Ref;
use layout::array::Keeper;

/// The first code of a `Key`.
#[derive(Clone, Copy)]
pub(super) enum Family {
    Barrier,
    Bcast,
    Gather,
    Scatter,
    AllGather,
    AllToAll,
    /// The kinds of reduction count on from here.
    Reductions,
}

/// A collective with a side to send and a side to receive.
#[derive(Clone, Copy)]
pub enum Pattern {
    /// To this root.
    Gather(i32, Overload),
    /// From this root.
    Scatter(i32, Overload),
    AllGather(Peers, Overload),
    AllToAll(Peers),
}

#[inline(always)]
pub fn barrier(keeper: &dyn Keeper, comm: &Ref<Comm>, form: Form) -> Result<i64> {
    let key = Key::new([Family::Barrier as u8, 0, 0], 0, form, [None, None]);
    plan::follow_or(keeper, comm, key, move |it| all::barrier(it, comm, form))
}

#[inline(always)]
pub fn bcast(
    keeper: &dyn Keeper,
    comm: &Ref<Comm>,
    side: Side,
    root: i32,
    form: Form,
) -> Result<i64> {
    let key = Key::new([Family::Bcast as u8, 0, 0], root, form, [None, Some(side)]);
    plan::follow_or(keeper, comm, key, move |it| {
        rooted::bcast(it, comm, side, root, form)
    })
}

#[inline(always)]
pub fn move_data(
    keeper: &dyn Keeper,
    comm: &Ref<Comm>,
    pattern: Pattern,
    [send, recv]: [Side; 2],
    form: Form,
) -> Result<i64> {
    let (codes, root) = match pattern {
        Pattern::Gather(root, overload) => ([Family::Gather as u8, overload as u8, 0], root),
        Pattern::Scatter(root, overload) => ([Family::Scatter as u8, overload as u8, 0], root),
        Pattern::AllGather(peers, overload) => {
            ([Family::AllGather as u8, overload as u8, peers as u8], 0)
        }
        Pattern::AllToAll(peers) => ([Family::AllToAll as u8, 0, peers as u8], 0),
    };
    let key = Key::new(codes, root, form, [Some(send), Some(recv)]);
    plan::follow_or(keeper, comm, key, move |caller| {
        work_out(caller, comm, pattern, [send, recv], form)
    })
}

#[inline(never)]
fn work_out(
    caller: Caller,
    comm: &Ref<Comm>,
    pattern: Pattern,
    sides: [Side; 2],
    form: Form,
) -> Result<Outcome> {
    match pattern {
        Pattern::Gather(root, overload) => {
            rooted::gather(caller, comm, sides, root, overload, form)
        }
        Pattern::Scatter(root, overload) => {
            rooted::scatter(caller, comm, sides, root, overload, form)
        }
        Pattern::AllGather(Peers::All, overload) => {
            all::all_gather(caller, comm, sides, overload, form)
        }
        Pattern::AllGather(Peers::Neighbors, _) => {
            neighbors::neighbor_all_gather(caller, comm, sides, form)
        }
        Pattern::AllToAll(Peers::All) => all::all_to_all(caller, comm, sides, form),
        Pattern::AllToAll(Peers::Neighbors) => {
            neighbors::neighbor_all_to_all(caller, comm, sides, form)
        }
    }
}
