//! Natives for communicators.

use crate::prelude::*;
use engine::group::Group;

#[native(local, brief)]
fn rank(comm: Live<Comm>) -> Result<i32> {
    Ok(comm.rank)
}

#[native(local, brief)]
fn size(comm: Live<Comm>) -> Result<i32> {
    Ok(comm.size)
}

#[native(local)]
fn remote_size(comm: Live<Comm>) -> Result<i32> {
    Ok(comm.peers)
}

#[native(local)]
fn is_inter(comm: Live<Comm>) -> Result<bool> {
    Ok(comm.is_inter)
}

#[native(local)]
fn topology(comm: Live<Comm>) -> Result<i32> {
    Ok(comm.topology.constant())
}

#[native(local)]
fn compare(comm1: Live<Comm>, comm2: Live<Comm>) -> Result<i32> {
    comm1.compare(&comm2)
}

#[native(local)]
fn name(comm: Live<Comm>) -> Result<String> {
    comm.name()
}

#[native]
fn set_name(comm: Live<Comm>, name: CString) -> Result<()> {
    comm.set_name(&name)
}

/// The value of a predefined key, or nothing.
#[native(local)]
fn attribute(comm: Live<Comm>, keyval: i32) -> Result<Vec<i32>> {
    Ok(comm.attribute(keyval)?.into_iter().collect())
}

#[native(local)]
fn errhandler(comm: Live<Comm>) -> Result<i32> {
    Ok(comm.errhandler.get())
}

#[native(local)]
fn set_errhandler(comm: Live<Comm>, errhandler: i32) -> Result<()> {
    comm.errhandler.set(errhandler);
    Ok(())
}

#[native]
fn info(comm: Live<Comm>) -> Result<i64> {
    comm.info().map(Handle::into_number)
}

#[native(collective)]
fn set_info(comm: Live<Comm>, info: Id<Info>) -> Result<()> {
    comm.set_info(Hints::of(info)?)
}

#[native]
fn group(comm: Live<Comm>) -> Result<i64> {
    comm.group().map(Handle::into_number)
}

#[native]
fn remote_group(comm: Live<Comm>) -> Result<i64> {
    comm.peer_group().map(Handle::into_number)
}

#[native(collective)]
fn dup(comm: Live<Comm>, info: Id<Info>) -> Result<i64> {
    comm.dup(&Hints::of(info)?)
}

/// Returns the request. The mailbox's result is the duplicate.
#[native(collective)]
fn start_dup(call: &Call, mailbox: Mailbox, comm: Live<Comm>, info: Id<Info>) -> Result<Started> {
    let [duplicate, request] = engine::collective::start_dup(call, &comm, Hints::of(info)?)?;
    mailbox.set_result(duplicate);
    Ok(Started(request))
}

#[native(collective)]
fn split(comm: Live<Comm>, colour: i32, key: i32) -> Result<i64> {
    comm.split(colour, key)
}

#[native(collective)]
fn split_type(comm: Live<Comm>, split_type: i32, key: i32, info: Id<Info>) -> Result<i64> {
    comm.split_type(split_type, key, info)
}

#[native(collective)]
fn create(comm: Live<Comm>, group: Live<Group>) -> Result<i64> {
    comm.create(&group)
}

#[native(collective)]
fn create_group(comm: Live<Comm>, group: Live<Group>, tag: i32) -> Result<i64> {
    comm.create_group(&group, tag)
}

#[native(collective)]
fn create_intercomm(
    comm: Id<Comm>,
    local_comm: Live<Comm>,
    local_leader: i32,
    remote_leader: i32,
    tag: i32,
) -> Result<i64> {
    let bridge = || comm.get().and_then(|it| it.check_ready().map(|()| it));
    local_comm.create_intercomm(local_leader, bridge, remote_leader, tag)
}

#[native(collective)]
fn merge(comm: Live<Comm>, high: bool) -> Result<i64> {
    comm.merge(high)
}

#[native]
fn free(comm: i64) -> Result<()> {
    Comm::table().remove(comm)
}

#[native(collective)]
fn disconnect(call: &Call, comm: i64) -> Result<()> {
    engine::request::sweep(call);
    Comm::table().take(comm)?.disconnect()
}
