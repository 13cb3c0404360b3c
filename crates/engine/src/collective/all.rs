//! The collectives that move data among all ranks.

use super::movement::{Flow, Movement, is_in_place};
use super::plan::Caller;
use crate::buffer::{Data, Side, Spacing};
use crate::comm::Comm;
use crate::request::Outcome;
use crate::request::raw::{Issued, in_form};
use codes::{Form, Overload};
use errors::Result;
use handles::Ref;
use watch::journal::Name;

#[inline(never)]
pub(super) fn barrier(caller: Caller, comm: &Ref<Comm>, form: Form) -> Result<Outcome> {
    let movement = Movement {
        comm,
        name: &const { Name::new("barrier") },
        spacing: Spacing::Even,
        flow: Flow::AmongAll,
    };
    // SAFETY: the communicator is live.
    movement.run_messages(
        caller,
        [None, None],
        false,
        form,
        |comm, _, _, form| unsafe {
            in_form!(
                form,
                MPI_Barrier | MPI_Ibarrier | MPI_Barrier_init(comm.raw)
            )
        },
    )
}

#[inline(never)]
#[rustfmt::skip]
pub(super) fn all_gather(
    caller: Caller, comm: &Ref<Comm>, [send, recv]: [Side; 2], overload: Overload, form: Form,
) -> Result<Outcome> {
    let (in_place, spacing) = (is_in_place(comm, overload)?, recv.spacing());
    let shapes = (send.shape_if(!in_place, 1)?, Some(recv.shape(comm.peers)?));
    let movement = Movement { comm, name: &const { Name::new("allGather") }, spacing, flow: Flow::AmongAll };
    let parts = [(send, &shapes.0), (recv, &shapes.1)];
    // SAFETY: the communicator is live, and `Data` vouches for the memory and the lists.
    movement.run(caller, parts, form, #[inline(always)] move |comm, s, r, form| unsafe {
        let s = s.or_in_place(true);
        match spacing {
            Spacing::Even => in_form!(form, MPI_Allgather | MPI_Iallgather | MPI_Allgather_init(
                s.address, s.count, s.datatype, r.address, r.count, r.datatype, comm.raw)),
            _ => in_form!(form, MPI_Allgatherv | MPI_Iallgatherv | MPI_Allgatherv_init(
                s.address, s.count, s.datatype,
                r.address, r.counts(), r.displacements, r.datatype, comm.raw)),
        }
    })
}

#[inline(never)]
#[rustfmt::skip]
pub(super) fn all_to_all(
    caller: Caller, comm: &Ref<Comm>, [send, recv]: [Side; 2], form: Form,
) -> Result<Outcome> {
    let spacing = recv.spacing();
    let shapes = (Some(send.shape(comm.peers)?), Some(recv.shape(comm.peers)?));
    let movement = Movement { comm, name: &const { Name::new("allToAll") }, spacing, flow: Flow::AmongAll };
    let parts = [(send, &shapes.0), (recv, &shapes.1)];
    movement.run(caller, parts, form, #[inline(always)] move |comm, s, r, form| {
        issue_all_to_all(comm, spacing, [s, r], form)
    })
}

#[inline(always)]
#[rustfmt::skip]
pub(super) fn issue_all_to_all(
    comm: &Comm, spacing: Spacing, [s, r]: [Data; 2], form: Form,
) -> Result<Issued> {
    // SAFETY: the communicator is live, and `Data` vouches for the memory and the lists.
    unsafe {
        match spacing {
            Spacing::Even => in_form!(form, MPI_Alltoall | MPI_Ialltoall | MPI_Alltoall_init(
                s.address, s.count, s.datatype, r.address, r.count, r.datatype, comm.raw)),
            Spacing::Varied => in_form!(form, MPI_Alltoallv | MPI_Ialltoallv | MPI_Alltoallv_init(
                s.address, s.counts(), s.displacements, s.datatype,
                r.address, r.counts(), r.displacements, r.datatype, comm.raw)),
            Spacing::Mixed => in_form!(form, MPI_Alltoallw | MPI_Ialltoallw | MPI_Alltoallw_init(
                s.address, s.counts(), s.displacements, s.types(),
                r.address, r.counts(), r.displacements, r.types(), comm.raw)),
        }
    }
}
