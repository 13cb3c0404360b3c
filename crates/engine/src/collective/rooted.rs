//! The collectives that move data from or to a root.

use super::movement::{Flow, Movement, Role, idle_message};
use super::plan::Caller;
use crate::buffer::{Data, Message, Side, Spacing, fits_int};
use crate::comm::Comm;
use crate::quirks::Quirk;
use crate::request::Outcome;
use crate::request::raw::{Issued, in_form};
use codes::{Form, Overload};
use errors::Result;
use errors::ensure;
use handles::Ref;
use layout::buffer::Access;
use watch::journal::Name;

#[inline(never)]
pub(super) fn bcast(
    caller: Caller,
    comm: &Ref<Comm>,
    side: Side,
    root: i32,
    form: Form,
) -> Result<Outcome> {
    let role = Role::of(comm, root)?;
    let shape = side.shape_if(role.is_root || role.has_block, 1)?;
    let (send, recv) = match (&shape, side) {
        (Some(shape), _) if role.is_root => (
            Some(Message::new(*side.buffer(), shape.borrow(), Access::Read)?),
            None,
        ),
        (Some(shape), _) => (
            None,
            Some(Message::new(
                *side.buffer(),
                shape.borrow(),
                Access::Update,
            )?),
        ),
        (None, Side::Even(_, count, _)) => (Some(idle_message(count.value)?), None),
        (None, _) => unreachable!("a broadcast has one count"),
    };
    let movement = Movement {
        comm,
        name: &const { Name::new("bcast") },
        spacing: Spacing::Even,
        flow: Flow::FromRoot(root),
    };
    // SAFETY: the communicator is live, and `Data` vouches for the memory and the lists.
    movement.run_messages(
        caller,
        [send, recv],
        false,
        form,
        #[inline(always)]
        move |comm, s, r, form| unsafe {
            let it = if s.is_none() { r } else { s };
            if form != Form::Blocking && is_unsound_when_started(comm, it) {
                return errors::out_of_line(move || start_bcast_as_scatter(comm, it, root, form));
            }
            in_form!(
                form,
                MPI_Bcast
                    | MPI_Ibcast
                    | MPI_Bcast_init(it.address, it.count, it.datatype, root, comm.raw)
            )
        },
    )
}

#[inline(always)]
fn is_unsound_when_started(comm: &Comm, data: Data) -> bool {
    match comm.is_inter {
        true => Quirk::GarblesInterIbcast.is_present(),
        false => !fits_int(data.bytes()) && Quirk::FailsLargeIbcast.is_present(),
    }
}

/// Scatters one block to every rank. MPICH has finished with the lists when the call returns.
#[cold]
#[inline(never)]
fn start_bcast_as_scatter(comm: &Comm, it: Data, root: i32, form: Form) -> Result<Issued> {
    let lists = [it.count, 0].map(|each| vec![each; comm.peers as usize]);
    let [counts, starts] = lists.each_ref().map(|list| list.as_ptr());
    let Data {
        address,
        count,
        datatype,
        ..
    } = it;
    let target = match comm.is_own_rank(root) {
        true => abi::constants::CARTWHEEL_IN_PLACE,
        false => address,
    };
    // SAFETY: each rank uses only one of the two sides, for which `Data` vouches.
    unsafe {
        in_form!(
            form,
            MPI_Scatterv
                | MPI_Iscatterv
                | MPI_Scatterv_init(
                    address, counts, starts, datatype, target, count, datatype, root, comm.raw
                )
        )
    }
}

#[inline(never)]
#[rustfmt::skip]
pub(super) fn gather(
    caller: Caller, comm: &Ref<Comm>, [send, recv]: [Side; 2], root: i32, overload: Overload,
    form: Form,
) -> Result<Outcome> {
    let (role, spacing) = (role_in(comm, root, overload)?, recv.spacing());
    let shapes = (send.shape_if(role.has_block, 1)?, recv.shape_if(role.is_root, comm.peers)?);
    let movement = Movement { comm, name: &const { Name::new("gather") }, spacing, flow: Flow::ToRoot(root) };
    let parts = [(send, &shapes.0), (recv, &shapes.1)];
    // SAFETY: the communicator is live, and `Data` vouches for the memory and the lists.
    movement.run(caller, parts, form, #[inline(always)] move |comm, s, r, form| unsafe {
        let s = s.or_in_place(comm.is_own_rank(root));
        match spacing {
            Spacing::Even => in_form!(form, MPI_Gather | MPI_Igather | MPI_Gather_init(
                s.address, s.count, s.datatype, r.address, r.count, r.datatype, root, comm.raw)),
            _ => in_form!(form, MPI_Gatherv | MPI_Igatherv | MPI_Gatherv_init(
                s.address, s.count, s.datatype,
                r.address, r.counts(), r.displacements, r.datatype, root, comm.raw)),
        }
    })
}

#[inline(never)]
#[rustfmt::skip]
pub(super) fn scatter(
    caller: Caller, comm: &Ref<Comm>, [send, recv]: [Side; 2], root: i32, overload: Overload,
    form: Form,
) -> Result<Outcome> {
    let (role, spacing) = (role_in(comm, root, overload)?, send.spacing());
    let shapes = (send.shape_if(role.is_root, comm.peers)?, recv.shape_if(role.has_block, 1)?);
    let movement = Movement { comm, name: &const { Name::new("scatter") }, spacing, flow: Flow::FromRoot(root) };
    let parts = [(send, &shapes.0), (recv, &shapes.1)];
    // SAFETY: the communicator is live, and `Data` vouches for the memory and the lists.
    movement.run(caller, parts, form, #[inline(always)] move |comm, s, r, form| unsafe {
        let r = r.or_in_place(comm.is_own_rank(root));
        match spacing {
            Spacing::Even => in_form!(form, MPI_Scatter | MPI_Iscatter | MPI_Scatter_init(
                s.address, s.count, s.datatype, r.address, r.count, r.datatype, root, comm.raw)),
            _ => in_form!(form, MPI_Scatterv | MPI_Iscatterv | MPI_Scatterv_init(
                s.address, s.counts(), s.displacements, s.datatype,
                r.address, r.count, r.datatype, root, comm.raw)),
        }
    })
}

/// A root that works in place has no separate block of its own.
#[inline(always)]
fn role_in(comm: &Comm, root: i32, overload: Overload) -> Result<Role> {
    let Role { is_root, has_block } = Role::of(comm, root)?;
    ensure!(
        overload != Overload::RootOnly || is_root || !has_block,
        ROOT,
        "the form with arrays of counts and one buffer is for the root, but root is {root}"
    );
    ensure!(
        overload != Overload::NotRoot || !is_root,
        ROOT,
        "the form with one count is for ranks other than the root"
    );
    let has_block = has_block && (!is_root || overload == Overload::TwoBuffers);
    Ok(Role { is_root, has_block })
}
