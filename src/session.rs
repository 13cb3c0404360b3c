//! Natives for sessions, and for the communicators that need no other.

use crate::prelude::*;
use engine::group::Group;
use engine::session::{self, Session};

/// Returns the thread level that a new session has.
#[native(anytime)]
fn admit(required: i32) -> Result<i32> {
    engine::environment::admit_session(required)
}

#[native(anytime)]
fn open() -> i64 {
    session::open()
}

#[native]
fn close(session: i64) -> Result<()> {
    session::close(session)
}

#[native(local)]
fn errhandler(session: Live<Session>) -> Result<i32> {
    Ok(session.errhandler.get())
}

#[native(local)]
fn set_errhandler(session: Live<Session>, errhandler: i32) -> Result<()> {
    session.errhandler.set(errhandler);
    Ok(())
}

#[native(local)]
fn set_count(session: Live<Session>) -> Result<i32> {
    Ok(session.set_count())
}

#[native(local)]
fn set_name(session: Live<Session>, n: i32) -> Result<String> {
    session.set_name(n).map(String::from)
}

#[native]
fn group(session: Live<Session>, pset_name: String) -> Result<i64> {
    session.group(&pset_name).map(Handle::into_number)
}

#[native(collective)]
fn create_from_group(
    group: Live<Group>,
    stringtag: CString,
    info: Id<Info>,
    errhandler: i32,
) -> Result<i64> {
    let info = Hints::of(info)?;
    Comm::configure(Comm::from_group(&group, &stringtag)?, info, errhandler)
}

#[native(collective)]
fn create_from_groups(
    local_group: Live<Group>,
    local_leader: i32,
    remote_group: i64,
    remote_leader: i32,
    stringtag: CString,
    info: Id<Info>,
    errhandler: i32,
) -> Result<i64> {
    let (info, remote) = (
        Hints::of(info)?,
        (
            || Group::table().get(remote_group, "remoteGroup"),
            remote_leader,
        ),
    );
    let made = Comm::from_groups((&local_group, local_leader), remote, &stringtag)?;
    Comm::configure(made, info, errhandler)
}
