//! Natives of `mpi.Comm`, `mpi.Intracomm` and `mpi.Intercomm`.

use super::convert::IntoJava;
use super::pending::Pending;
use super::prelude::*;
use crate::raw::group::Group;

#[native(local)]
fn rank(comm: Ref<Comm>) -> Result<i32> {
    Ok(comm.rank)
}

#[native(local)]
fn size(comm: Ref<Comm>) -> Result<i32> {
    Ok(comm.size)
}

#[native(local)]
fn remote_size(comm: Ref<Comm>) -> Result<i32> {
    Ok(comm.peers)
}

#[native(local)]
fn is_inter(comm: Ref<Comm>) -> Result<bool> {
    Ok(comm.is_inter)
}

#[native(local)]
fn topology(comm: Ref<Comm>) -> Result<i32> {
    Ok(comm.topology.constant())
}

#[native(local)]
fn compare(comm1: Ref<Comm>, comm2: Ref<Comm>) -> Result<i32> {
    comm1.compare(&comm2)
}

#[native(local)]
fn name(comm: Ref<Comm>) -> Result<String> {
    comm.name()
}

#[native]
fn set_name(comm: Ref<Comm>, name: CString) -> Result<()> {
    comm.set_name(&name)
}

/// The value of a predefined key, or nothing.
#[native(local)]
fn attribute(comm: Ref<Comm>, keyval: i32) -> Result<Vec<i32>> {
    Ok(comm.attribute(keyval)?.into_iter().collect())
}

#[native(local)]
fn errhandler(comm: Ref<Comm>) -> Result<i32> {
    Ok(comm.errhandler.get())
}

#[native(local)]
fn set_errhandler(comm: Ref<Comm>, errhandler: i32) -> Result<()> {
    comm.errhandler.set(errhandler);
    Ok(())
}

#[native]
fn info(comm: Ref<Comm>) -> Result<Info> {
    comm.info()
}

#[native(collective)]
fn set_info(comm: Ref<Comm>, info: Hints) -> Result<()> {
    comm.set_info(info)
}

#[native]
fn group(comm: Ref<Comm>) -> Result<Group> {
    comm.group()
}

#[native]
fn remote_group(comm: Ref<Comm>) -> Result<Group> {
    comm.peer_group()
}

#[native(collective)]
fn dup(comm: Ref<Comm>, info: Hints) -> Result<i64> {
    comm.dup(&info)
}

/// The duplicate, and the request that makes it usable.
#[native(collective)]
fn start_dup(call: &Call, comm: Ref<Comm>) -> Result<Vec<i64>> {
    let (number, request) = comm.start_dup()?;
    let copy = Comm::table().get(number, "comm")?;
    let finish = Box::new(move |outcome: Result<Status>| {
        drop(comm);
        outcome?;
        copy.mark_ready();
        Ok((Status::EMPTY, 0))
    });
    let pending = Pending::start_with(call, (None, None), |_, _| Ok(request), finish)?;
    Ok(vec![number, pending.into_java(call.env)?])
}

#[native(collective)]
fn split(comm: Ref<Comm>, colour: i32, key: i32) -> Result<i64> {
    comm.split(colour, key)
}

#[native(collective)]
fn split_type(comm: Ref<Comm>, split_type: i32, key: i32, info: Hints) -> Result<i64> {
    comm.split_type(split_type, key, &info)
}

#[native(collective)]
fn create(comm: Ref<Comm>, group: Ref<Group>) -> Result<i64> {
    comm.create(&group)
}

#[native(collective)]
fn create_group(comm: Ref<Comm>, group: Ref<Group>, tag: i32) -> Result<i64> {
    comm.create_group(&group, tag)
}

#[native(collective)]
fn create_intercomm(
    comm: Id<Comm>,
    local_comm: Ref<Comm>,
    local_leader: i32,
    remote_leader: i32,
    tag: i32,
) -> Result<i64> {
    let bridge = || comm.get().and_then(|it| it.check_ready().map(|()| it));
    local_comm.create_intercomm(local_leader, bridge, remote_leader, tag)
}

#[native(collective)]
fn merge(comm: Ref<Comm>, high: bool) -> Result<i64> {
    comm.merge(high)
}

#[native]
fn free(comm: i64) -> Result<()> {
    Comm::table().remove(comm)
}

#[native(collective)]
fn disconnect(comm: i64) -> Result<()> {
    Comm::table().take(comm)?.disconnect()
}
