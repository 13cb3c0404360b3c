//! Natives for point-to-point messages, and for packing.

use crate::prelude::*;
use codes::SendMode;
use engine::buffer::pack;
use engine::point::{self, Envelope, Matched, Short, partitioned};

#[native(brief)]
fn send(
    call: &Call,
    comm: Live<Comm>,
    buf: Source,
    count: Count,
    datatype: Live<Datatype>,
    dest: i32,
    tag: i32,
    mode: SendMode,
    form: Form,
) -> Result<Started> {
    let (comm, buf, datatype) = (&*comm, &buf, &datatype);
    if mode != SendMode::Buffered
        && let Some(short) = Short::of(comm, (buf, count.value, datatype), Access::Read, form)
    {
        let to = Envelope::to(comm, dest, tag)?;
        return short.send(call, to, (mode, form)).map(started);
    }
    apart(move || {
        let message = message(*buf, count, datatype, Access::Read)?;
        let to = Envelope::to(comm, dest, tag)?;
        point::send(call, comm, message, to, (mode, form)).map(started)
    })
}

#[native(brief)]
fn recv(
    call: &Call,
    mailbox: Mailbox,
    comm: Live<Comm>,
    buf: Target,
    count: Count,
    datatype: Live<Datatype>,
    source: i32,
    tag: i32,
    form: Form,
) -> Result<Started> {
    let (comm, buf, datatype) = (&*comm, &buf, &datatype);
    if let Some(short) = Short::of(comm, (buf, count.value, datatype), Access::Write, form) {
        let from = Envelope::from(comm, source, tag)?;
        return Ok(reported(mailbox, short.receive(call, from, form)?));
    }
    apart(move || {
        let message = message(*buf, count, datatype, Access::Write)?;
        let from = Envelope::from(comm, source, tag)?;
        let outcome = point::receive(call, comm, message, from, form)?;
        Ok(reported(mailbox, outcome))
    })
}

#[native(brief)]
fn send_recv(
    call: &Call,
    mailbox: Mailbox,
    comm: Live<Comm>,
    sendbuf: Source,
    sendcount: Count,
    sendtype: Live<Datatype>,
    dest: i32,
    sendtag: i32,
    recvbuf: Target,
    recvcount: Count,
    recvtype: Live<Datatype>,
    source: i32,
    recvtag: i32,
) -> Result<()> {
    let (comm, sendtype, recvtype) = (&*comm, &sendtype, &recvtype);
    let (sendbuf, recvbuf) = (&sendbuf, &recvbuf);
    let (out, into) = (
        (sendbuf, sendcount.value, &**sendtype),
        (recvbuf, recvcount.value, &**recvtype),
    );
    let status = if let Some(send) = Short::of(comm, out, Access::Read, Form::Blocking)
        && let Some(recv) = Short::of(comm, into, Access::Write, Form::Blocking)
        && send.goes_with(recv)
    {
        let send = (send, Envelope::to(comm, dest, sendtag)?);
        let recv = (recv, Envelope::from(comm, source, recvtag)?);
        Short::send_and_receive(call, send, recv)?
    } else {
        apart(move || {
            let send = message(*sendbuf, sendcount, sendtype, Access::Read)?;
            let recv = message(*recvbuf, recvcount, recvtype, Access::Write)?;
            let send = (send, Envelope::to(comm, dest, sendtag)?);
            let recv = (recv, Envelope::from(comm, source, recvtag)?);
            point::send_and_receive(call, comm, send, recv)
        })?
    };
    mailbox.set_status(words(status));
    Ok(())
}

#[native]
fn start_send_recv(
    call: &Call,
    comm: Live<Comm>,
    sendbuf: Source,
    sendcount: Count,
    sendtype: Live<Datatype>,
    dest: i32,
    sendtag: i32,
    recvbuf: Target,
    recvcount: Count,
    recvtype: Live<Datatype>,
    source: i32,
    recvtag: i32,
) -> Result<Started> {
    let send = message(sendbuf, sendcount, &sendtype, Access::Read)?;
    let recv = message(recvbuf, recvcount, &recvtype, Access::Write)?;
    let send = (send, Envelope::to(&comm, dest, sendtag)?);
    let recv = (recv, Envelope::from(&comm, source, recvtag)?);
    point::start_send_and_receive(call, &comm, send, recv).map(started)
}

#[native]
fn prepare_partitioned(
    call: &Call,
    comm: Live<Comm>,
    buf: Target,
    partitions: i32,
    count: i64,
    datatype: Live<Datatype>,
    peer: i32,
    tag: i32,
    is_send: bool,
) -> Result<Started> {
    let access = if is_send { Access::Read } else { Access::Write };
    let items = (partitions, count, &*datatype);
    partitioned::prepare(call, &comm, (buf, access), items, (peer, tag)).map(Started)
}

/// Spares the start of one request the mailbox.
#[native(brief)]
fn start_one(call: &Call, request: i64) -> Result<()> {
    engine::request::start_all(call, &[request], false)
}

/// Both ends of the range are in it.
#[native]
fn ready_range(call: &Call, request: i64, low: i32, high: i32) -> Result<()> {
    ensure!(low <= high, ARG, "low {low} is above high {high}");
    partitioned::mark_ready(call, request, low..=high)
}

#[native]
fn ready_list(call: &Call, request: i64, partitions: Vec<i32>) -> Result<()> {
    partitioned::mark_ready(call, request, partitions.iter().copied())
}

#[native]
fn has_arrived(call: &Call, request: i64, partition: i32) -> Result<bool> {
    partitioned::has_arrived(call, request, partition)
}

/// Tells whether there is a message, whose status is then in the mailbox.
#[native(brief)]
fn probe(
    call: &Call,
    mailbox: Mailbox,
    comm: Live<Comm>,
    source: i32,
    tag: i32,
    wait: bool,
) -> Result<bool> {
    let found = point::probe(call, &comm, Envelope::from(&comm, source, tag)?, wait)?;
    Ok(found
        .map(|status| mailbox.set_status(words(status)))
        .is_some())
}

/// As `probe`, but returns the number of the matched message, or the null handle.
#[native]
fn match_message(
    mailbox: Mailbox,
    comm: Live<Comm>,
    source: i32,
    tag: i32,
    wait: bool,
) -> Result<i64> {
    let matched = Matched::probe(&comm, Envelope::from(&comm, source, tag)?, wait)?;
    let matched = matched.inspect(|it| mailbox.set_status(words(it.status)));
    Ok(matched.map_or(codes::handle::NULL, Matched::into_number))
}

#[native]
fn receive_matched(
    call: &Call,
    mailbox: Mailbox,
    message: Id<Matched>,
    buf: Target,
    count: Count,
    datatype: Live<Datatype>,
    form: Form,
) -> Result<Started> {
    let matched = message.get()?;
    call.note_fatal(matched.errors_are_fatal());
    let recv = crate::prelude::message(buf, count, &datatype, Access::Write)?;
    Ok(reported(
        mailbox,
        Matched::receive(call, (message, matched), recv, form)?,
    ))
}

#[native]
fn attach_buffer(bytes: i64) -> Result<()> {
    point::attach_buffer(None, bytes)
}

#[native]
fn detach_buffer() -> Result<()> {
    point::detach_buffer(None)
}

#[native]
fn flush_buffer(call: &Call, form: Form) -> Result<Started> {
    point::flush_buffer(call, None, form).map(started)
}

#[native]
fn attach_own_buffer(comm: Live<Comm>, bytes: i64) -> Result<()> {
    point::attach_buffer(Some(&comm), bytes)
}

#[native]
fn detach_own_buffer(comm: Live<Comm>) -> Result<()> {
    point::detach_buffer(Some(&comm))
}

#[native]
fn flush_own_buffer(call: &Call, comm: Live<Comm>, form: Form) -> Result<Started> {
    point::flush_buffer(call, Some(&comm), form).map(started)
}

#[native]
fn push_buffered_sends() -> Result<()> {
    point::push_in_background(true);
    Ok(())
}

/// The offset of `outbuf` is the position.
#[native]
fn pack(
    _comm: Live<Comm>,
    inbuf: Source,
    incount: Count,
    datatype: Live<Datatype>,
    outbuf: Target,
) -> Result<i32> {
    pack::pack(message(inbuf, incount, &datatype, Access::Read)?, outbuf)
}

/// The offset of `inbuf` is the position.
#[native]
fn unpack(
    _comm: Live<Comm>,
    inbuf: Source,
    outbuf: Target,
    outcount: Count,
    datatype: Live<Datatype>,
) -> Result<i32> {
    pack::unpack(inbuf, message(outbuf, outcount, &datatype, Access::Write)?)
}

#[native(local)]
fn pack_size(_comm: Live<Comm>, incount: i64, datatype: Live<Datatype>) -> Result<i32> {
    let shape = Shape::new("incount", incount, &datatype)?;
    match shape.bytes.try_into() {
        Ok(bytes) => Ok(bytes),
        Err(_) => refuse!(
            COUNT,
            "{shape} is {} bytes, more than a byte[] holds",
            shape.bytes
        ),
    }
}
