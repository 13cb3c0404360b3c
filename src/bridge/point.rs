//! Natives for point-to-point messages.

use super::convert::IntoJava;
use super::pending::{Kind, Pending};
use super::posted::Posted;
use super::prelude::*;
use super::quick::{Quick, Scratch};
use super::transfer;
use crate::raw::constants::PROC_NULL;
use crate::raw::point::{self, Envelope, Matched, Mode};
use crate::raw::table::NULL_HANDLE;

#[native]
fn send(
    call: &Call,
    comm: Ref<Comm>,
    buf: Buffer,
    count: i32,
    datatype: Ref<Datatype>,
    dest: i32,
    tag: i32,
    mode: i32,
) -> Result<()> {
    if let Some(quick) = buf.quick(count, &datatype, Access::Read) {
        let (to, mut scratch) = (Envelope::to(&comm, dest, tag)?, Scratch::uninit());
        return point::send(
            &comm,
            quick.expose(Access::Read, &mut scratch),
            to,
            Mode::from_code(mode),
        );
    }
    transfer::generally(move || {
        let mut message = buf.to_send("count", count, datatype)?;
        let to = Envelope::to(&comm, dest, tag)?;
        transfer::blocking(call.env, Some(&mut message), None, |data, _| {
            point::send(&comm, data, to, Mode::from_code(mode))
        })
    })
}

#[native]
fn recv(
    call: &Call,
    comm: Ref<Comm>,
    buf: Buffer,
    count: i32,
    datatype: Ref<Datatype>,
    source: i32,
    tag: i32,
) -> Result<Status> {
    if let Some(quick) = buf.quick(count, &datatype, Access::Write) {
        let (from, mut scratch) = (Envelope::from(&comm, source, tag)?, Scratch::uninit());
        let status = point::receive(&comm, quick.expose(Access::Write, &mut scratch), from)?;
        quick.deliver(&mut scratch, status.bytes);
        return Ok(status);
    }
    transfer::generally(move || {
        let mut message = buf.to_receive("count", count, datatype)?;
        let from = Envelope::from(&comm, source, tag)?;
        transfer::blocking(call.env, None, Some(&mut message), |_, data| {
            point::receive(&comm, data, from)
        })
    })
}

#[native]
fn send_recv(
    call: &Call,
    comm: Ref<Comm>,
    sendbuf: Buffer,
    sendcount: i32,
    sendtype: Ref<Datatype>,
    dest: i32,
    sendtag: i32,
    recvbuf: Buffer,
    recvcount: i32,
    recvtype: Ref<Datatype>,
    source: i32,
    recvtag: i32,
) -> Result<Status> {
    if let Some(send) = sendbuf.quick(sendcount, &sendtype, Access::Read)
        && let Some(recv) = recvbuf.quick(recvcount, &recvtype, Access::Write)
        && send.is_apart_from(recv)
    {
        let (to, from) = (
            Envelope::to(&comm, dest, sendtag)?,
            Envelope::from(&comm, source, recvtag)?,
        );
        let (mut sent, mut received) = (Scratch::uninit(), Scratch::uninit());
        let (out, into) = (
            send.expose(Access::Read, &mut sent),
            recv.expose(Access::Write, &mut received),
        );
        let status = point::exchange(&comm, out, to, into, from)?;
        recv.deliver(&mut received, status.bytes);
        return Ok(status);
    }
    transfer::generally(move || {
        let mut send = sendbuf.to_send("sendcount", sendcount, sendtype)?;
        let mut recv = recvbuf.to_receive("recvcount", recvcount, recvtype)?;
        let to = Envelope::to(&comm, dest, sendtag)?;
        let from = Envelope::from(&comm, source, recvtag)?;
        transfer::blocking(call.env, Some(&mut send), Some(&mut recv), |out, into| {
            point::exchange(&comm, out, to, into, from)
        })
    })
}

/// Starts a send, or prepares a persistent one.
#[native]
fn post_send(
    comm: Ref<Comm>,
    buf: Buffer,
    count: i32,
    datatype: Ref<Datatype>,
    dest: i32,
    tag: i32,
    mode: i32,
    persistent: bool,
) -> Result<Posted> {
    if !persistent
        && let Some(data) = buf
            .quick(count, &datatype, Access::Read)
            .and_then(Quick::direct)
    {
        let to = Envelope::to(&comm, dest, tag)?;
        let request = point::start_send(&comm, data, to, Mode::from_code(mode))?;
        return Ok(Posted::bare(request, false, comm.errors_are_fatal()));
    }
    transfer::generally(move || {
        let message = buf.to_send("count", count, datatype)?;
        let to = Envelope::to(&comm, dest, tag)?;
        post(
            message,
            Kind::Send(comm, to, Mode::from_code(mode)),
            persistent,
        )
    })
}

/// Starts a receive, or prepares a persistent one.
#[native]
fn post_recv(
    comm: Ref<Comm>,
    buf: Buffer,
    count: i32,
    datatype: Ref<Datatype>,
    source: i32,
    tag: i32,
    persistent: bool,
) -> Result<Posted> {
    if !persistent
        && source != PROC_NULL
        && let Some(data) = buf
            .quick(count, &datatype, Access::Write)
            .and_then(Quick::direct)
    {
        let request = point::start_receive(&comm, data, Envelope::from(&comm, source, tag)?)?;
        return Ok(Posted::bare(request, true, comm.errors_are_fatal()));
    }
    transfer::generally(move || {
        let message = buf.to_receive("count", count, datatype)?;
        let from = Envelope::from(&comm, source, tag)?;
        post(message, Kind::Receive(comm, from), persistent)
    })
}

#[inline(always)]
fn post(message: Message, kind: Kind, persistent: bool) -> Result<Posted> {
    let mut pending = Pending::prepare(message, kind, persistent);
    if !persistent {
        pending.start()?;
    }
    Ok(Posted::Full(pending))
}

#[native]
fn probe(comm: Ref<Comm>, source: i32, tag: i32, wait: bool) -> Result<Option<Status>> {
    point::probe(&comm, Envelope::from(&comm, source, tag)?, wait)
}

/// The number of the matched message, or the null handle, and then its status.
#[native]
fn match_message(
    call: &Call,
    comm: Ref<Comm>,
    source: i32,
    tag: i32,
    wait: bool,
) -> Result<Vec<i64>> {
    let from = Envelope::from(&comm, source, tag)?;
    let matched = Matched::probe(comm, from, wait)?;
    let status = matched.as_ref().map(|it| it.status).into_java(call.env)?;
    let number = matched.map_or(NULL_HANDLE, |it| Matched::table().insert(it));
    Ok(vec![number, status])
}

#[native]
fn receive_matched(
    call: &Call,
    message: Id<Matched>,
    buf: Buffer,
    count: i32,
    datatype: Ref<Datatype>,
) -> Result<Status> {
    let matched = message.get()?;
    call.note_fatal(matched.errors_are_fatal());
    let mut recv = buf.to_receive("count", count, datatype)?;
    transfer::blocking(call.env, None, Some(&mut recv), |_, data| {
        let mut request = matched.start_receive(data)?;
        Matched::table().remove(message.number)?;
        request.wait().map(|_| matched.status)
    })
}

#[native]
fn post_matched(
    call: &Call,
    message: Id<Matched>,
    buf: Buffer,
    count: i32,
    datatype: Ref<Datatype>,
) -> Result<Box<Pending>> {
    let matched = message.get()?;
    call.note_fatal(matched.errors_are_fatal());
    let recv = buf.to_receive("count", count, datatype)?;
    let kept = matched.clone();
    let pending = Pending::start_with(
        call,
        (None, Some(recv)),
        |_, data| matched.start_receive(data),
        Box::new(move |outcome| outcome.map(|_| (kept.status, kept.status.bytes))),
    )?;
    // Only the thread whose receive started gets here, so the number is still listed.
    drop(Matched::table().remove(message.number));
    Ok(pending)
}

#[native]
fn attach_buffer(bytes: i32) -> Result<()> {
    point::attach_buffer(bytes)
}

#[native]
fn detach_buffer() -> Result<()> {
    point::detach_buffer()
}
