//! Splits the ranks of a host by the hardware that they are bound to. Linux is asked, not MPI, so
//! that the resources have the same names on every library.

use crate::comm::Comm;
use crate::info::{ENV, Hints, Info};
use abi::constants::UNDEFINED;
use codes::handle::NULL;
use errors::{Result, refuse};
use handles::{Handle, Id};
use std::ffi::CStr;
use std::fs;
use std::path::PathBuf;

const KEY: &CStr = c"mpi_hw_resource_type";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Resource {
    Host,
    Package,
    NumaNode,
    Cache(u8),
    Core,
    Thread,
}

/// From the largest to the smallest, under the names that hwloc gives them.
const RESOURCES: [(Resource, &CStr); 8] = [
    (Resource::Host, c"mpi_shared_memory"),
    (Resource::Package, c"Package"),
    (Resource::NumaNode, c"NUMANode"),
    (Resource::Cache(3), c"L3Cache"),
    (Resource::Cache(2), c"L2Cache"),
    (Resource::Cache(1), c"L1Cache"),
    (Resource::Core, c"Core"),
    (Resource::Thread, c"PU"),
];

/// What the libraries also call them.
const ALIASES: [(Resource, &CStr); 4] = [
    (Resource::Host, c"Machine"),
    (Resource::Host, c"host"),
    (Resource::Package, c"socket"),
    (Resource::Thread, c"hwthread"),
];

impl Resource {
    pub fn named_in(hints: &Hints) -> Result<Self> {
        let value = hints.get(KEY)?.unwrap_or_default();
        let name = value.trim().trim_start_matches("hwloc://").as_bytes();
        let mut known = RESOURCES.iter().chain(&ALIASES);
        if let Some(found) = known.find(|it| it.1.to_bytes().eq_ignore_ascii_case(name)) {
            return Ok(found.0);
        }
        let names = RESOURCES.map(|it| it.1.to_string_lossy()).join(", ");
        refuse!(
            INFO_VALUE,
            "info has {value:?} for the key {KEY:?}, which is none of {names}"
        )
    }

    pub fn name_in(self, info: Id<Info>) -> Result<()> {
        match RESOURCES
            .iter()
            .find(|it| it.0 == self && info.number != ENV)
        {
            Some((_, name)) => info.get()?.set(KEY, name),
            None => Ok(()),
        }
    }

    /// Takes the number of a communicator of one host, and returns that of this rank's part.
    pub fn split(self, host: i64, key: i32) -> Result<i64> {
        match self {
            Self::Host => Ok(host),
            _ => Comm::table()
                .take(host)?
                .split(self.own().unwrap_or(UNDEFINED), key),
        }
    }

    /// A number for the one instance to which this process is bound, if there is one.
    fn own(self) -> Option<i32> {
        let mut instances = own_processors().into_iter().map(|it| self.of(it));
        let first = instances.next()??;
        instances.all(|it| it == Some(first)).then_some(first)
    }

    fn of(self, processor: i32) -> Option<i32> {
        let folder = PathBuf::from(format!("/sys/devices/system/cpu/cpu{processor}"));
        let entries = |folder| fs::read_dir(folder).into_iter().flatten().flatten();
        // A list of the processors that share an instance starts with the least.
        let first_number = |file: PathBuf| {
            let text = fs::read_to_string(file).ok()?;
            text.split(|it: char| !it.is_ascii_digit())
                .next()?
                .parse()
                .ok()
        };
        match self {
            Self::Host => Some(0),
            Self::Package => first_number(folder.join("topology/core_siblings_list")),
            Self::NumaNode => entries(folder)
                .find_map(|it| it.file_name().to_str()?.strip_prefix("node")?.parse().ok()),
            Self::Cache(level) => entries(folder.join("cache"))
                .find(|it| first_number(it.path().join("level")) == Some(level.into()))
                .and_then(|it| first_number(it.path().join("shared_cpu_list"))),
            Self::Core => first_number(folder.join("topology/thread_siblings_list")),
            Self::Thread => Some(processor),
        }
    }
}

fn own_processors() -> Vec<i32> {
    // SAFETY: zeros are an empty set, whose size is passed, and no index is beyond it.
    unsafe {
        let mut set: libc::cpu_set_t = std::mem::zeroed();
        libc::sched_getaffinity(libc::getpid(), size_of_val(&set), &mut set);
        let all = 0..size_of_val(&set) as i32 * 8;
        all.filter(|&it| libc::CPU_ISSET(it as usize, &set))
            .collect()
    }
}

/// As `Resource::split`, by the largest resource that holds some ranks of `whole`, but not all.
pub(super) fn split_further(whole: &Comm, host: i64, key: i32) -> Result<(i64, Option<Resource>)> {
    let ranks = Comm::table().get(host, "comm")?;
    let mut found = (ranks.size < whole.size).then_some(Resource::Host);
    for (resource, _) in RESOURCES {
        if found.is_none() {
            let instances = ranks.each(resource.own().unwrap_or(UNDEFINED).into())?;
            found = instances
                .iter()
                .any(|&it| it != instances[0])
                .then_some(resource);
        }
    }
    drop(ranks);
    match found {
        Some(resource) => Ok((resource.split(host, key)?, found)),
        None => Comm::table().remove(host).map(|()| (NULL, None)),
    }
}
