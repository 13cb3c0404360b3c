//! A few words with MPICH's launcher, over the socket on which MPICH itself speaks PMI-1 to it.

use super::number;
use std::io::{BufRead, BufReader, Write};
use std::mem::ManuallyDrop;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::net::UnixStream;

const KEY: &str = "cartwheel-last-rank";

struct Launcher(ManuallyDrop<UnixStream>);

impl Launcher {
    /// Use it only outside MPI's calls.
    fn find() -> Option<Self> {
        let speaks_other_version = number("MPIR_CVAR_PMI_VERSION").is_some_and(|it| it != 1);
        let socket = number("MPI_LOCALNRANKS")
            .and(number("PMI_FD"))
            .filter(|_| !speaks_other_version)?;
        // SAFETY: the descriptor is never closed through this, and a wrong one only makes calls fail.
        Some(Self(ManuallyDrop::new(unsafe {
            UnixStream::from_raw_fd(socket as i32)
        })))
    }

    fn of_several_hosts() -> Option<Self> {
        Self::find().filter(|_| has_several_hosts())
    }

    /// The value of `field` in the reply, which is one line.
    fn ask(&self, command: &str, field: &str) -> Option<String> {
        let mut reply = String::new();
        (&*self.0)
            .write_all(format!("cmd={command}\n").as_bytes())
            .ok()?;
        BufReader::new(&*self.0).read_line(&mut reply).ok()?;
        let mut fields = reply.split_whitespace().filter_map(|it| it.split_once('='));
        fields.find(|it| it.0 == field).map(|it| it.1.to_owned())
    }

    fn store(&self) -> Option<String> {
        self.ask("get_my_kvsname", "kvsname")
    }
}

pub(crate) fn has_several_hosts() -> bool {
    number("MPI_LOCALNRANKS") < number("PMI_SIZE")
}

/// The process that has started this host's ranks.
pub(super) fn proxy() -> Option<i32> {
    crate::system::peer_of(Launcher::find()?.0.as_raw_fd())
}

/// The last rank tells the others which of the job's programs it is.
pub(super) fn sign_in() -> Option<()> {
    let launcher = Launcher::of_several_hosts()?;
    (number("PMI_RANK")? + 1 == number("PMI_SIZE")?).then_some(())?;
    launcher.ask("init pmi_version=1 pmi_subversion=1", "rc")?;
    let (store, program) = (launcher.store()?, launcher.ask("get_appnum", "appnum")?);
    launcher
        .ask(
            &format!("put kvsname={store} key={KEY} value={program}"),
            "rc",
        )
        .map(drop)
}

/// Whether all ranks of a job on several hosts run the same command, and that is Cartwheel's.
pub(super) fn is_one_program() -> Option<bool> {
    let launcher = Launcher::of_several_hosts()?;
    let program = launcher.ask(
        &format!("get kvsname={} key={KEY}", launcher.store()?),
        "value",
    );
    Some(program.as_deref() == Some("0"))
}

/// Waits for all ranks, with no progress in MPI.
pub(crate) fn barrier() {
    Launcher::find().and_then(|it| it.ask("barrier_in", "cmd"));
}
