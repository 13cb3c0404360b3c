//! Natives for starting processes and connecting jobs.

use crate::prelude::*;
use engine::process::{self, Program};

#[native]
fn parent() -> Result<i64> {
    process::parent()
}

/// Whether this rank is the root, whose arguments are the ones that count.
#[native(local)]
fn is_root(comm: Live<Comm>, root: i32) -> Result<bool> {
    comm.check_root(root).map(|()| comm.rank == root)
}

/// `argv` holds the arguments of all commands, `lengths` of them for each.
#[native(collective)]
fn spawn(
    comm: Live<Comm>,
    commands: Vec<CString>,
    argv: Vec<CString>,
    lengths: Vec<i32>,
    maxprocs: Values<i32>,
    info: Values<i64>,
    root: i32,
) -> Result<i64> {
    comm.check_root(root)?;
    ensure!(
        comm.rank != root || !commands.is_empty(),
        ARG,
        "commands is empty"
    );
    let (maxprocs, infos) = (maxprocs.first(commands.len())?, info.first(commands.len())?);
    let (mut argv, mut programs) = (argv.into_iter(), Vec::new());
    for (at, command) in commands.into_iter().enumerate() {
        let (processes, info) = (maxprocs[at], infos[at]);
        ensure!(!command.is_empty(), ARG, "the command is empty");
        ensure!(processes >= 1, ARG, "maxprocs is {processes}, below 1");
        programs.push(Program {
            command,
            arguments: argv.by_ref().take(lengths[at] as usize).collect(),
            processes,
            info: Hints::of(Id::new(info, "info"))?,
        });
    }
    comm.spawn(&programs, root)
}

#[native(collective)]
fn join(comm: Live<Comm>, accept: bool, port: CString, info: Id<Info>, root: i32) -> Result<i64> {
    comm.check_root(root)?;
    comm.join(accept, &port, &Hints::of(info)?, root)
}

#[native]
fn open_port(info: Id<Info>) -> Result<String> {
    process::open_port(&Hints::of(info)?)
}

#[native]
fn close_port(name: CString) -> Result<()> {
    process::close_port(&name)
}

#[native]
fn announce(publish: bool, service: CString, info: Id<Info>, port: CString) -> Result<()> {
    process::announce(publish, &service, &Hints::of(info)?, &port)
}

#[native]
fn lookup_name(service: CString, info: Id<Info>) -> Result<String> {
    process::lookup_name(&service, &Hints::of(info)?)
}
