//! The collectives that move data among the neighbours of a topology.

use super::large;
use super::movement::{Flow, Movement, messages};
use super::plan::Caller;
use crate::buffer::{Data, OwnedShape, Side, Spacing};
use crate::comm::Comm;
use crate::comm::{self, Topology};
use crate::datatype::Datatype;
use crate::datatype::basic::Basic;
use crate::quirks::Quirk;
use crate::request::raw::Issued;
use crate::request::raw::in_form;
use crate::request::{Outcome, has_persistent_collectives};
use abi::optional;
use codes::Form;
use errors::Result;
use handles::Handle;
use handles::Ref;
use std::sync::{Mutex, OnceLock};
use watch::journal::Name;

#[inline(never)]
#[rustfmt::skip]
pub(super) fn neighbor_all_gather(
    caller: Caller, comm: &Ref<Comm>, [send, recv]: [Side; 2], form: Form,
) -> Result<Outcome> {
    let ([sources, _], spacing) = (comm.degrees()?, recv.spacing());
    let shapes = (Some(send.shape(1)?), Some(recv.shape(sources)?));
    let movement = Movement { comm, name: &const { Name::new("neighborAllGather") }, spacing, flow: Flow::AmongNeighbors };
    let parts = [(send, &shapes.0), (recv, &shapes.1)];
    // SAFETY: the communicator is live, and `Data` vouches for the memory and the lists.
    movement.run(caller, parts, form, #[inline(always)] move |comm, s, r, form| unsafe {
        match spacing {
            Spacing::Even => in_form!(form, MPI_Neighbor_allgather | MPI_Ineighbor_allgather | MPI_Neighbor_allgather_init(
                s.address, s.count, s.datatype, r.address, r.count, r.datatype, comm.raw)),
            _ => in_form!(form, MPI_Neighbor_allgatherv | MPI_Ineighbor_allgatherv | MPI_Neighbor_allgatherv_init(
                s.address, s.count, s.datatype,
                r.address, r.counts(), r.displacements, r.datatype, comm.raw)),
        }
    })
}

#[inline(never)]
pub(super) fn neighbor_all_to_all(
    caller: Caller,
    comm: &Ref<Comm>,
    [send, recv]: [Side; 2],
    form: Form,
) -> Result<Outcome> {
    let ([sources, destinations], given) = (comm.degrees()?, recv.spacing());
    let (mut shapes, mut spacing) = ((send.shape(destinations)?, recv.shape(sources)?), given);
    // The call that MPI gets, where it has none for long counts.
    let made = |spacing, is_long: bool| match is_long && !large::has_native_calls() {
        true => Spacing::Mixed,
        false => spacing,
    };
    let mut is_long = send.has_long_counts() || recv.has_long_counts();
    if has_swapped_blocks(comm, destinations, made(given, is_long), form)? {
        if given == Spacing::Even {
            (spacing, is_long) = (Spacing::Varied, shapes.0.borrow().is_wide);
        }
        shapes = listed_in_order(comm, &shapes, (made(spacing, is_long), form))?;
    }
    let shapes = (Some(shapes.0), Some(shapes.1));
    let movement = Movement {
        comm,
        name: &const { Name::new("neighborAllToAll") },
        spacing: given,
        flow: Flow::AmongNeighbors,
    };
    let parts = [(send, &shapes.0), (recv, &shapes.1)];
    movement.run_messages(
        caller,
        messages(parts)?,
        is_long,
        form,
        #[inline(always)]
        move |comm, s, r, form| issue_all_to_all(comm, spacing, [s, r], form),
    )
}

#[inline(always)]
#[rustfmt::skip]
pub(super) fn issue_all_to_all(comm: &Comm, spacing: Spacing, [s, r]: [Data; 2], form: Form) -> Result<Issued> {
    if spacing == Spacing::Mixed && Quirk::MiscountsNeighborAllToAllw.is_present()
        && let Some(issued) = issue_padded(comm, [s, r], form)
    {
        return issued;
    }
    // SAFETY: the communicator is live, and `Data` vouches for the memory and the lists.
    unsafe {
        match spacing {
            Spacing::Even => in_form!(form, MPI_Neighbor_alltoall | MPI_Ineighbor_alltoall | MPI_Neighbor_alltoall_init(
                s.address, s.count, s.datatype, r.address, r.count, r.datatype, comm.raw)),
            Spacing::Varied => in_form!(form, MPI_Neighbor_alltoallv | MPI_Ineighbor_alltoallv | MPI_Neighbor_alltoallv_init(
                s.address, s.counts(), s.displacements, s.datatype,
                r.address, r.counts(), r.displacements, r.datatype, comm.raw)),
            Spacing::Mixed => in_form!(form, MPI_Neighbor_alltoallw | MPI_Ineighbor_alltoallw | MPI_Neighbor_alltoallw_init(
                s.address, s.counts(), s.offsets(), s.types(),
                r.address, r.counts(), r.offsets(), r.types(), comm.raw)),
        }
    }
}

/// The w call with wide counts, if the library has it, and lists with an entry for every rank.
/// MPICH checks that many entries, however few the neighbours are, and widens too few receive
/// counts where more ranks send than are sent to. It has finished with the lists when it returns.
#[inline(never)]
fn issue_padded(comm: &Comm, [s, r]: [Data; 2], form: Form) -> Option<Result<Issued>> {
    optional::MPI_Neighbor_alltoallw_c()?;
    let lists = [s, r].map(|data| {
        let blocks = data
            .shape
            .and_then(|it| it.blocks)
            .expect("a w collective lists its blocks");
        let mut counts = blocks.counts.clone();
        let (mut types, len) = (
            blocks.raw_types.clone(),
            counts.len().max(comm.size as usize),
        );
        counts.resize(len, 0);
        types.resize(len, Basic::Byte.raw());
        (counts, types)
    });
    let [(sc, st), (rc, rt)] = lists.each_ref().map(|it| (it.0.as_ptr(), it.1.as_ptr()));
    let (sa, so, ra, ro) = (s.address, s.long_lists().1, r.address, r.long_lists().1);
    // SAFETY: the communicator is live, and `Data` vouches for the memory and the lists.
    Some(unsafe {
        in_form!(form, optional MPI_Neighbor_alltoallw_c | MPI_Ineighbor_alltoallw_c
            | MPI_Neighbor_alltoallw_init_c(sa, sc, so, st, ra, rc, ro, rt, comm.raw))
    })
}

/// Whether both neighbours on the axis of this block are the same process.
#[inline(always)]
fn is_doubled(comm: &Comm, block: usize) -> bool {
    let Topology::Cart(cart) = &comm.topology else {
        return false;
    };
    cart.axes[block / 2].is_periodic && cart.axes[block / 2].length <= 2
}

/// Whether this MPI would deliver the two blocks of a doubled neighbour the wrong way round.
#[inline]
fn has_swapped_blocks(comm: &Comm, blocks: i32, spacing: Spacing, form: Form) -> Result<bool> {
    Ok(Quirk::SwapsPeriodicNeighbors.is_present()
        && (0..blocks as usize).any(|block| is_doubled(comm, block))
        && swaps(spacing, form)?)
}

/// Lists the blocks, with those for a doubled neighbour swapped if `spacing` would swap them back.
#[inline(never)]
fn listed_in_order(
    comm: &Comm,
    (send, recv): &(OwnedShape, OwnedShape),
    (spacing, form): (Spacing, Form),
) -> Result<(OwnedShape, OwnedShape)> {
    let (swaps, straight) = (
        swaps(spacing, form)?,
        Vec::from_iter(0..send.borrow().peers),
    );
    let crossed = straight
        .iter()
        .map(|&it| it ^ usize::from(swaps && is_doubled(comm, it)));
    Ok((
        send.borrow().reordered(&Vec::from_iter(crossed))?,
        recv.borrow().reordered(&straight)?,
    ))
}

/// Releases differ in which forms they get wrong, so each is tried once, on a ring of this process.
fn swaps(spacing: Spacing, form: Form) -> Result<bool> {
    static KNOWN: [[OnceLock<bool>; 3]; 3] = [const { [const { OnceLock::new() }; 3] }; 3];
    let form = match form {
        Form::Persistent if !has_persistent_collectives() => Form::Nonblocking,
        _ => form,
    };
    let known = &KNOWN[spacing as usize][form as usize];
    if let Some(&swaps) = known.get() {
        return Ok(swaps);
    }
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = handles::lock(&ONE_AT_A_TIME);
    let alone = Comm::table().get(comm::SELF, "COMM_SELF")?;
    let ring = Comm::table().take(alone.create_cart(&[1], &[true], false)?)?;
    let byte = || Datatype::basic(Basic::Byte).clone();
    let shape = match spacing {
        Spacing::Even => OwnedShape::even("count", 1, 2, byte())?,
        Spacing::Varied => OwnedShape::consecutive("counts", &[1, 1], byte())?,
        Spacing::Mixed => OwnedShape::mixed(
            "counts",
            (&[1, 1], &[0, 1]),
            [byte(), byte()].map(Ok).into_iter(),
        )?,
    };
    let (mut sent, mut received) = ([1, 2], [0, 0]);
    // SAFETY: both arrays have the shape's two bytes, and outlive the wait below.
    let data =
        [&mut sent, &mut received].map(|it| unsafe { Data::new(it.as_mut_ptr(), shape.borrow()) });
    if let Issued::Pending(mut request) = issue_all_to_all(&ring, spacing, data, form)? {
        if form == Form::Persistent {
            request.restart()?;
        }
        request.wait()?;
        request.release();
    }
    Ok(*known.get_or_init(|| received == sent))
}
