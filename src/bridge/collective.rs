//! Natives for the collectives that move data. Each serves the blocking and the nonblocking form.

use super::pending::{Pending, keeping};
use super::prelude::*;
use super::transfer;
use crate::raw::agreement;
use crate::raw::basic::Basic;
use crate::raw::collective::{Blocks, Movement, Pattern, Role};
use crate::raw::data::Data;
use crate::raw::request::Request;
use crate::raw::table::NULL_HANDLE;

// The bits of `form`, as in `mpi.Forms`.
pub const LATER: i32 = 1;
pub const IN_PLACE: i32 = 2;
const NEIGHBORS: i32 = 4;
const ROOT_ONLY: i32 = 8;
const NOT_ROOT: i32 = 16;

pub type Started = Option<Box<Pending>>;
pub type Sides = (Option<Message>, Option<Message>);

/// Runs `start`, which gives a request only if `later`. `keep` lives until the call is over.
/// Of the receive buffer, the first `received` bytes are delivered.
#[inline(always)]
pub fn complete<K: 'static>(
    call: &Call,
    later: bool,
    (mut send, mut recv): Sides,
    received: i64,
    keep: impl FnOnce() -> K,
    start: impl FnOnce(Data, Data) -> Result<Option<Request>>,
) -> Result<Started> {
    if !later {
        let run = |out: Data, into: Data| start(out, into).map(|_| received);
        return transfer::blocking(call.env, send.as_mut(), recv.as_mut(), run).map(|_| None);
    }
    let start = |out: Data, into: Data| Ok(start(out, into)?.expect("the call is nonblocking"));
    let finish = keeping(keep(), received);
    Pending::start_with(call, (send, recv), start, finish).map(Some)
}

/// What a rank that takes no part passes on an intercommunicator. Open MPI skips a call of count
/// 0, so it must have a count if the others do.
pub fn bystander(count: i32) -> Result<Message> {
    let shape = Shape::new("count", count.clamp(0, 1), Datatype::basic(Basic::Byte)?)?;
    Ok(Message::placeholder(shape, Access::Read))
}

pub fn check_in_place(comm: &Comm, form: i32) -> Result<bool> {
    let in_place = form & IN_PLACE != 0;
    ensure!(
        !(in_place && comm.is_inter),
        ARG,
        "the form with one buffer works in place, which an intercommunicator cannot"
    );
    Ok(in_place)
}

fn movement(pattern: Pattern, blocks: Blocks, form: i32) -> Movement {
    Movement {
        pattern,
        blocks,
        later: form & LATER != 0,
    }
}

/// A buffer, and where its blocks lie, if this rank uses it.
type Side = Option<(Buffer, Shape)>;

fn side(used: bool, buffer: Buffer, shape: impl FnOnce() -> Result<Shape>) -> Result<Side> {
    Ok(if used { Some((buffer, shape()?)) } else { None })
}

fn run(
    call: &Call,
    comm: &Ref<Comm>,
    movement: Movement,
    send: Side,
    recv: Side,
) -> Result<Started> {
    // MPI does not say how much arrived, so a copy has to start from what the buffer holds.
    let send = send.map(|(buffer, shape)| buffer.message(shape, Access::Read));
    let recv = recv.map(|(buffer, shape)| buffer.message(shape, Access::Update));
    run_messages(call, comm, movement, (send.transpose()?, recv.transpose()?))
}

fn run_messages(
    call: &Call,
    comm: &Ref<Comm>,
    movement: Movement,
    sides: Sides,
) -> Result<Started> {
    let [send, recv] = [&sides.0, &sides.1].map(|side| side.as_ref().map(|it| &it.shape));
    if agreement::is_enabled() && !movement.later {
        agreement::check_movement(comm, &movement, send, recv)?;
    }
    if let (Some(send), Some(recv)) = (send, recv) {
        movement.check_own_block(comm, send, recv)?;
    }
    let start = |out: Data, into: Data| movement.run(comm, out, into);
    complete(
        call,
        movement.later,
        sides,
        i64::MAX,
        || comm.clone(),
        start,
    )
}

fn varied(
    counts: &Values<i32>,
    displs: &Values<i32>,
    peers: i32,
    datatype: &Id<Datatype>,
) -> Result<Shape> {
    let peers = peers as usize;
    Shape::varied(
        counts.name,
        counts.first(peers)?,
        displs.first(peers)?,
        datatype.get()?,
    )
}

fn mixed(
    counts: &Values<i32>,
    displs: &Values<i32>,
    peers: i32,
    types: &Values<i64>,
) -> Result<Shape> {
    let (name, peers) = (counts.name, peers as usize);
    let counts = counts.first(peers)?;
    let live = |(peer, id)| match id {
        NULL_HANDLE if counts[peer] == 0 => Datatype::basic(Basic::Byte),
        _ => (Datatype::table().get(id, ""))
            .or_else(|_| Datatype::table().get(id, &format!("{}[{peer}]", types.name))),
    };
    let types = types.first(peers)?.into_iter().enumerate().map(live);
    let types = types.collect::<Result<_>>()?;
    Shape::mixed(name, counts, displs.first(peers)?, types)
}

/// The role of this rank. A root that works in place has no separate block of its own.
fn role(comm: &Comm, root: i32, form: i32) -> Result<Role> {
    let Role { is_root, has_block } = comm.role(root)?;
    ensure!(
        form & ROOT_ONLY == 0 || is_root || !has_block,
        ROOT,
        "the form with arrays of counts and one buffer is for the root, but root is {root}"
    );
    ensure!(
        form & NOT_ROOT == 0 || !is_root,
        ROOT,
        "the form with one count is for ranks other than the root"
    );
    let has_block = has_block && !(is_root && form & IN_PLACE != 0);
    Ok(Role { is_root, has_block })
}

/// The pattern, and how many blocks this rank receives and sends.
fn reach(comm: &Comm, form: i32, all: Pattern, neighbors: Pattern) -> Result<(Pattern, [i32; 2])> {
    Ok(match form & NEIGHBORS {
        0 => (all, [comm.peers; 2]),
        _ => (neighbors, comm.degrees()?),
    })
}

fn exchange_all(
    call: &Call,
    comm: &Ref<Comm>,
    (blocks, form): (Blocks, i32),
    (sendbuf, send): (Buffer, impl FnOnce(i32) -> Result<Shape>),
    (recvbuf, recv): (Buffer, impl FnOnce(i32) -> Result<Shape>),
) -> Result<Started> {
    let (pattern, [ins, outs]) = reach(comm, form, Pattern::AllToAll, Pattern::NeighborAllToAll)?;
    let mut movement = movement(pattern, blocks, form);
    let (mut send, mut recv) = (send(outs)?, recv(ins)?);
    if pattern == Pattern::NeighborAllToAll {
        (send, recv) = comm.untangle(send, recv, &mut movement)?;
    }
    run(
        call,
        comm,
        movement,
        Some((sendbuf, send)),
        Some((recvbuf, recv)),
    )
}

#[native(collective)]
fn barrier(call: &Call, comm: Ref<Comm>, form: i32) -> Result<Started> {
    let movement = movement(Pattern::Barrier, Blocks::Even, form);
    run_messages(call, &comm, movement, (None, None))
}

#[native(collective)]
fn bcast(
    call: &Call,
    comm: Ref<Comm>,
    buf: Buffer,
    count: i32,
    datatype: Id<Datatype>,
    root: i32,
    form: i32,
) -> Result<Started> {
    let movement = movement(Pattern::Bcast(root), Blocks::Even, form);
    let Role { is_root, has_block } = comm.role(root)?;
    if !is_root && !has_block {
        return run_messages(call, &comm, movement, (Some(bystander(count)?), None));
    }
    let shape = Shape::new("count", count, datatype.get()?)?;
    if !cfg!(openmpi) && comm.is_inter && movement.later && !is_root && buf.is_direct() {
        // Here MPICH 4.0 loses a long message whose type has gaps, so it gets a packed copy.
        let mut recv = buf.message(shape, Access::Update)?;
        if !recv.shape.is_solid() {
            recv.stage()?;
        }
        return run_messages(call, &comm, movement, (None, Some(recv)));
    }
    let side = Some((buf, shape));
    let (send, recv) = if is_root { (side, None) } else { (None, side) };
    run(call, &comm, movement, send, recv)
}

#[native(collective)]
fn gather(
    call: &Call,
    comm: Ref<Comm>,
    sendbuf: Buffer,
    sendcount: i32,
    sendtype: Id<Datatype>,
    recvbuf: Buffer,
    recvcount: i32,
    recvtype: Id<Datatype>,
    root: i32,
    form: i32,
) -> Result<Started> {
    let role = role(&comm, root, form)?;
    let send = side(role.has_block, sendbuf, || {
        Shape::new("sendcount", sendcount, sendtype.get()?)
    })?;
    let recv = side(role.is_root, recvbuf, || {
        Shape::even("recvcount", recvcount, comm.peers, recvtype.get()?)
    })?;
    run(
        call,
        &comm,
        movement(Pattern::Gather(root), Blocks::Even, form),
        send,
        recv,
    )
}

#[native(collective)]
fn gatherv(
    call: &Call,
    comm: Ref<Comm>,
    sendbuf: Buffer,
    sendcount: i32,
    sendtype: Id<Datatype>,
    recvbuf: Buffer,
    recvcount: Values<i32>,
    displs: Values<i32>,
    recvtype: Id<Datatype>,
    root: i32,
    form: i32,
) -> Result<Started> {
    let role = role(&comm, root, form)?;
    let send = side(role.has_block, sendbuf, || {
        Shape::new("sendcount", sendcount, sendtype.get()?)
    })?;
    let recv = side(role.is_root, recvbuf, || {
        varied(&recvcount, &displs, comm.peers, &recvtype)
    })?;
    run(
        call,
        &comm,
        movement(Pattern::Gather(root), Blocks::Varied, form),
        send,
        recv,
    )
}

#[native(collective)]
fn scatter(
    call: &Call,
    comm: Ref<Comm>,
    sendbuf: Buffer,
    sendcount: i32,
    sendtype: Id<Datatype>,
    recvbuf: Buffer,
    recvcount: i32,
    recvtype: Id<Datatype>,
    root: i32,
    form: i32,
) -> Result<Started> {
    let role = role(&comm, root, form)?;
    let send = side(role.is_root, sendbuf, || {
        Shape::even("sendcount", sendcount, comm.peers, sendtype.get()?)
    })?;
    let recv = side(role.has_block, recvbuf, || {
        Shape::new("recvcount", recvcount, recvtype.get()?)
    })?;
    run(
        call,
        &comm,
        movement(Pattern::Scatter(root), Blocks::Even, form),
        send,
        recv,
    )
}

#[native(collective)]
fn scatterv(
    call: &Call,
    comm: Ref<Comm>,
    sendbuf: Buffer,
    sendcount: Values<i32>,
    displs: Values<i32>,
    sendtype: Id<Datatype>,
    recvbuf: Buffer,
    recvcount: i32,
    recvtype: Id<Datatype>,
    root: i32,
    form: i32,
) -> Result<Started> {
    let role = role(&comm, root, form)?;
    let send = side(role.is_root, sendbuf, || {
        varied(&sendcount, &displs, comm.peers, &sendtype)
    })?;
    let recv = side(role.has_block, recvbuf, || {
        Shape::new("recvcount", recvcount, recvtype.get()?)
    })?;
    run(
        call,
        &comm,
        movement(Pattern::Scatter(root), Blocks::Varied, form),
        send,
        recv,
    )
}

#[native(collective)]
fn all_gather(
    call: &Call,
    comm: Ref<Comm>,
    sendbuf: Buffer,
    sendcount: i32,
    sendtype: Id<Datatype>,
    recvbuf: Buffer,
    recvcount: i32,
    recvtype: Id<Datatype>,
    form: i32,
) -> Result<Started> {
    let (pattern, [ins, _]) = reach(&comm, form, Pattern::AllGather, Pattern::NeighborAllGather)?;
    let sends = !check_in_place(&comm, form)?;
    let send = side(sends, sendbuf, || {
        Shape::new("sendcount", sendcount, sendtype.get()?)
    })?;
    let recv = Shape::even("recvcount", recvcount, ins, recvtype.get()?)?;
    run(
        call,
        &comm,
        movement(pattern, Blocks::Even, form),
        send,
        Some((recvbuf, recv)),
    )
}

#[native(collective)]
fn all_gatherv(
    call: &Call,
    comm: Ref<Comm>,
    sendbuf: Buffer,
    sendcount: i32,
    sendtype: Id<Datatype>,
    recvbuf: Buffer,
    recvcount: Values<i32>,
    displs: Values<i32>,
    recvtype: Id<Datatype>,
    form: i32,
) -> Result<Started> {
    let (pattern, [ins, _]) = reach(&comm, form, Pattern::AllGather, Pattern::NeighborAllGather)?;
    let sends = !check_in_place(&comm, form)?;
    let send = side(sends, sendbuf, || {
        Shape::new("sendcount", sendcount, sendtype.get()?)
    })?;
    let recv = varied(&recvcount, &displs, ins, &recvtype)?;
    run(
        call,
        &comm,
        movement(pattern, Blocks::Varied, form),
        send,
        Some((recvbuf, recv)),
    )
}

#[native(collective)]
fn all_to_all(
    call: &Call,
    comm: Ref<Comm>,
    sendbuf: Buffer,
    sendcount: i32,
    sendtype: Ref<Datatype>,
    recvbuf: Buffer,
    recvcount: i32,
    recvtype: Ref<Datatype>,
    form: i32,
) -> Result<Started> {
    let send = |peers| Shape::even("sendcount", sendcount, peers, sendtype);
    let recv = |peers| Shape::even("recvcount", recvcount, peers, recvtype);
    exchange_all(
        call,
        &comm,
        (Blocks::Even, form),
        (sendbuf, send),
        (recvbuf, recv),
    )
}

#[native(collective)]
fn all_to_allv(
    call: &Call,
    comm: Ref<Comm>,
    sendbuf: Buffer,
    sendcount: Values<i32>,
    sdispls: Values<i32>,
    sendtype: Id<Datatype>,
    recvbuf: Buffer,
    recvcount: Values<i32>,
    rdispls: Values<i32>,
    recvtype: Id<Datatype>,
    form: i32,
) -> Result<Started> {
    let send = |peers| varied(&sendcount, &sdispls, peers, &sendtype);
    let recv = |peers| varied(&recvcount, &rdispls, peers, &recvtype);
    exchange_all(
        call,
        &comm,
        (Blocks::Varied, form),
        (sendbuf, send),
        (recvbuf, recv),
    )
}

#[native(collective)]
fn all_to_allw(
    call: &Call,
    comm: Ref<Comm>,
    send_buf: Buffer,
    send_count: Values<i32>,
    s_displs: Values<i32>,
    send_types: Values<i64>,
    recv_buf: Buffer,
    recv_count: Values<i32>,
    r_displs: Values<i32>,
    recv_types: Values<i64>,
    form: i32,
) -> Result<Started> {
    let send = |peers| mixed(&send_count, &s_displs, peers, &send_types);
    let recv = |peers| mixed(&recv_count, &r_displs, peers, &recv_types);
    exchange_all(
        call,
        &comm,
        (Blocks::Mixed, form),
        (send_buf, send),
        (recv_buf, recv),
    )
}
