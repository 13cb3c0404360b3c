//! Natives for the collectives that move data. Each serves every form.

use crate::prelude::*;
use codes::{Overload, Peers};
use engine::buffer::Side;
use engine::collective::{self, Pattern};

#[native(collective, brief)]
fn barrier(call: &Call, comm: Live<Comm>, form: Form) -> Result<Started> {
    collective::barrier(call, &comm, form).map(Started)
}

#[native(collective, brief)]
fn bcast(
    call: &Call,
    comm: Live<Comm>,
    buf: Target,
    count: Count,
    datatype: Id<Datatype>,
    root: i32,
    form: Form,
) -> Result<Started> {
    collective::bcast(call, &comm, Side::Even(&buf, count, datatype), root, form).map(Started)
}

#[native(collective, brief)]
fn gather(
    call: &Call,
    comm: Live<Comm>,
    sendbuf: Source,
    sendcount: Count,
    sendtype: Id<Datatype>,
    recvbuf: Target,
    recvcount: Count,
    recvtype: Id<Datatype>,
    root: i32,
    overload: Overload,
    form: Form,
) -> Result<Started> {
    let sides = [
        Side::Even(&sendbuf, sendcount, sendtype),
        Side::Even(&recvbuf, recvcount, recvtype),
    ];
    collective::move_data(call, &comm, Pattern::Gather(root, overload), sides, form).map(Started)
}

#[native(collective, brief)]
fn gatherv(
    call: &Call,
    comm: Live<Comm>,
    sendbuf: Source,
    sendcount: Count,
    sendtype: Id<Datatype>,
    recvbuf: Target,
    recvcount: Counts,
    displs: Counts,
    recvtype: Id<Datatype>,
    root: i32,
    overload: Overload,
    form: Form,
) -> Result<Started> {
    let sides = [
        Side::Even(&sendbuf, sendcount, sendtype),
        Side::Varied(&recvbuf, recvcount, displs, recvtype),
    ];
    collective::move_data(call, &comm, Pattern::Gather(root, overload), sides, form).map(Started)
}

#[native(collective, brief)]
fn scatter(
    call: &Call,
    comm: Live<Comm>,
    sendbuf: Source,
    sendcount: Count,
    sendtype: Id<Datatype>,
    recvbuf: Target,
    recvcount: Count,
    recvtype: Id<Datatype>,
    root: i32,
    overload: Overload,
    form: Form,
) -> Result<Started> {
    let sides = [
        Side::Even(&sendbuf, sendcount, sendtype),
        Side::Even(&recvbuf, recvcount, recvtype),
    ];
    collective::move_data(call, &comm, Pattern::Scatter(root, overload), sides, form).map(Started)
}

#[native(collective, brief)]
fn scatterv(
    call: &Call,
    comm: Live<Comm>,
    sendbuf: Source,
    sendcount: Counts,
    displs: Counts,
    sendtype: Id<Datatype>,
    recvbuf: Target,
    recvcount: Count,
    recvtype: Id<Datatype>,
    root: i32,
    overload: Overload,
    form: Form,
) -> Result<Started> {
    let sides = [
        Side::Varied(&sendbuf, sendcount, displs, sendtype),
        Side::Even(&recvbuf, recvcount, recvtype),
    ];
    collective::move_data(call, &comm, Pattern::Scatter(root, overload), sides, form).map(Started)
}

#[native(collective, brief)]
fn all_gather(
    call: &Call,
    comm: Live<Comm>,
    sendbuf: Source,
    sendcount: Count,
    sendtype: Id<Datatype>,
    recvbuf: Target,
    recvcount: Count,
    recvtype: Id<Datatype>,
    peers: Peers,
    overload: Overload,
    form: Form,
) -> Result<Started> {
    let sides = [
        Side::Even(&sendbuf, sendcount, sendtype),
        Side::Even(&recvbuf, recvcount, recvtype),
    ];
    collective::move_data(
        call,
        &comm,
        Pattern::AllGather(peers, overload),
        sides,
        form,
    )
    .map(Started)
}

#[native(collective, brief)]
fn all_gatherv(
    call: &Call,
    comm: Live<Comm>,
    sendbuf: Source,
    sendcount: Count,
    sendtype: Id<Datatype>,
    recvbuf: Target,
    recvcount: Counts,
    displs: Counts,
    recvtype: Id<Datatype>,
    peers: Peers,
    overload: Overload,
    form: Form,
) -> Result<Started> {
    let sides = [
        Side::Even(&sendbuf, sendcount, sendtype),
        Side::Varied(&recvbuf, recvcount, displs, recvtype),
    ];
    collective::move_data(
        call,
        &comm,
        Pattern::AllGather(peers, overload),
        sides,
        form,
    )
    .map(Started)
}

#[native(collective, brief)]
fn all_to_all(
    call: &Call,
    comm: Live<Comm>,
    sendbuf: Source,
    sendcount: Count,
    sendtype: Id<Datatype>,
    recvbuf: Target,
    recvcount: Count,
    recvtype: Id<Datatype>,
    peers: Peers,
    form: Form,
) -> Result<Started> {
    let sides = [
        Side::Even(&sendbuf, sendcount, sendtype),
        Side::Even(&recvbuf, recvcount, recvtype),
    ];
    collective::move_data(call, &comm, Pattern::AllToAll(peers), sides, form).map(Started)
}

#[native(collective, brief)]
fn all_to_allv(
    call: &Call,
    comm: Live<Comm>,
    sendbuf: Source,
    sendcount: Counts,
    sdispls: Counts,
    sendtype: Id<Datatype>,
    recvbuf: Target,
    recvcount: Counts,
    rdispls: Counts,
    recvtype: Id<Datatype>,
    peers: Peers,
    form: Form,
) -> Result<Started> {
    let sides = [
        Side::Varied(&sendbuf, sendcount, sdispls, sendtype),
        Side::Varied(&recvbuf, recvcount, rdispls, recvtype),
    ];
    collective::move_data(call, &comm, Pattern::AllToAll(peers), sides, form).map(Started)
}

#[native(collective, brief)]
fn all_to_allw(
    call: &Call,
    comm: Live<Comm>,
    send_buf: Source,
    send_count: Counts,
    s_displs: Counts,
    send_types: List<i64>,
    recv_buf: Target,
    recv_count: Counts,
    r_displs: Counts,
    recv_types: List<i64>,
    peers: Peers,
    form: Form,
) -> Result<Started> {
    let sides = [
        Side::Mixed(&send_buf, send_count, s_displs, send_types),
        Side::Mixed(&recv_buf, recv_count, r_displs, recv_types),
    ];
    collective::move_data(call, &comm, Pattern::AllToAll(peers), sides, form).map(Started)
}
