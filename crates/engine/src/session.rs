//! Sessions, built on the one start of MPI that every library allows. MPI's own would leave the
//! watcher without a world, and not every library that has them can start a second time.

use crate::comm::{self, Comm, Errhandler};
use crate::group::Group;
use crate::owner::Owner;
use errors::{Class, Result, ensure, refuse};
use handles::{Handle, Table};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// The process sets, each with the communicator that has its members.
const PROCESS_SETS: [(&str, i64); 2] = [("mpi://WORLD", comm::WORLD), ("mpi://SELF", comm::SELF)];

static OPENED: AtomicU64 = AtomicU64::new(0);

pub struct Session {
    pub errhandler: Errhandler,
    identity: Owner,
}

impl Handle for Session {
    const NOUN: &'static str = "session";
    const CLASS: Class = Class("ERR_SESSION");

    fn table() -> &'static Table<Self> {
        static TABLE: Table<Session> = Table::new();
        &TABLE
    }

    fn errors_are_fatal(&self) -> bool {
        self.errhandler.is_fatal()
    }
}

/// Returns the number of a new session.
pub fn open() -> i64 {
    let identity = Owner::Session(OPENED.fetch_add(1, Relaxed));
    let errhandler = Errhandler::default();
    Session {
        errhandler,
        identity,
    }
    .into_number()
}

pub(crate) fn has_been_one() -> bool {
    OPENED.load(Relaxed) != 0
}

pub(crate) fn is_one_open() -> bool {
    Session::table().all().next().is_some()
}

/// Also frees what the program has left of it, since MPICH has only 2048 communicators.
pub fn close(session: i64) -> Result<()> {
    let identity = Session::table().get(session, "session")?.identity;
    Session::table().remove(session)?;
    Comm::table().remove_if(|it| it.owner == identity);
    Group::table().remove_if(|it| it.owner == identity);
    Ok(())
}

impl Session {
    pub fn set_count(&self) -> i32 {
        PROCESS_SETS.len() as i32
    }

    pub fn set_name(&self, n: i32) -> Result<&'static str> {
        let count = self.set_count();
        ensure!(
            (0..count).contains(&n),
            ARG,
            "there is no process set {n} among {count}"
        );
        Ok(PROCESS_SETS[n as usize].0)
    }

    /// The members of a process set, whose name may be in any case.
    pub fn group(&self, name: &str) -> Result<Group> {
        let Some((_, comm)) = PROCESS_SETS
            .iter()
            .find(|it| it.0.eq_ignore_ascii_case(name))
        else {
            let known = PROCESS_SETS.map(|it| it.0).join(" and ");
            refuse!(
                ARG,
                "psetName {name:?} is no process set; there are {known}"
            );
        };
        let group = Comm::table().get(*comm, "comm")?.group()?;
        Ok(group.owned_by(self.identity))
    }
}
