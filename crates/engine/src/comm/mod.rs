//! Communicators.

pub mod agreement;
mod cart;
mod consensus;
mod construct;
mod from_group;
mod graph;
mod identity;
mod topology;

pub(crate) use from_group::adopt_private_parent;
pub(crate) use identity::note_that_all_are_ours;
pub use topology::{Edges, Topology};

use crate::group::Group;
use crate::info::{Hints, Info};
use crate::name::Name;
use crate::owner::{self, Owner};
use crate::waiting::context::Members;
use crate::waiting::{Wait, Watched};
use abi::{check, constants, ffi, handle, output};
use codes::Handler;
use errors::{Class, Result, ensure};
use handles::{Handle, Table};
use std::ffi::{CStr, c_int};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed};
use std::sync::atomic::{AtomicBool, AtomicI32};

pub const WORLD: i64 = 1;
pub const SELF: i64 = 2;
/// The id of the world's context.
pub(crate) const WORLD_ID: u64 = 1;

static TAG_UB: AtomicI32 = AtomicI32::new(0);

/// The error handler that the program has set, as the code of a `Handler`.
///
/// MPI's own always returns. Cartwheel ends the job where the program asked for that, so that
/// our checks count too and the Java stack is printed.
#[derive(Default)]
pub struct Errhandler(AtomicI32);

impl Errhandler {
    #[inline(always)]
    pub fn get(&self) -> i32 {
        self.0.load(Relaxed)
    }

    pub fn set(&self, code: i32) {
        self.0.store(code, Relaxed);
    }

    #[inline(always)]
    pub fn is_fatal(&self) -> bool {
        self.get() != Handler::Return as i32
    }
}

pub struct Comm {
    pub(crate) raw: ffi::MPI_Comm,
    pub rank: i32,
    pub size: i32,
    /// The number of ranks that can be addressed: the remote group's, on an intercommunicator.
    pub peers: i32,
    pub is_inter: bool,
    pub topology: Topology,
    pub errhandler: Errhandler,
    pub(crate) owner: Owner,
    name: Name,
    /// False until the request of a nonblocking duplicate completes.
    ready: AtomicBool,
    pub(crate) context: Watched,
    /// The sources and the destinations of its topology, once a collective has needed them.
    pub(crate) known_neighbors: OnceLock<[Vec<i32>; 2]>,
    pub(crate) plans: crate::collective::Plans,
}

impl Handle for Comm {
    const NOUN: &'static str = "communicator";
    const CLASS: Class = Class::COMM;

    #[inline(always)]
    fn table() -> &'static Table<Self> {
        static TABLE: Table<Comm> = Table::new();
        &TABLE
    }

    #[inline(always)]
    fn errors_are_fatal(&self) -> bool {
        self.errhandler.is_fatal()
    }

    #[inline(always)]
    fn check_ready(&self) -> Result<()> {
        if !owner::world_runs() && self.owner == Owner::World {
            return errors::out_of_line(owner::check_world);
        }
        ensure!(
            self.is_made(),
            COMM,
            "the communicator comes from iDup; wait for its getRequest() first"
        );
        Ok(())
    }
}

pub(crate) fn predefine() -> Result<()> {
    let mut world = Comm::new(handle!(RSMPI_COMM_WORLD))?;
    world.owner = Owner::World;
    let members = Members {
        peers: None,
        count: world.size as u32,
        is_first: world.rank == 0,
    };
    world.context = Watched::new(WORLD_ID, Some(members), "COMM_WORLD".into());
    let largest_tag = world.attribute(constants::value("TAG_UB"))?;
    TAG_UB.store(largest_tag.unwrap_or(32767), Relaxed);
    assert_eq!(Comm::table().predefine(world), WORLD);
    let mut own = Comm::new(handle!(RSMPI_COMM_SELF))?;
    own.owner = Owner::World;
    own.identify(SELF as u64, "COMM_SELF".into())?;
    assert_eq!(Comm::table().predefine(own), SELF);
    Ok(())
}

#[inline(always)]
pub fn check_tag(tag: i32) -> Result<()> {
    let largest = TAG_UB.load(Relaxed);
    ensure!(
        (0..=largest).contains(&tag),
        TAG,
        "tag {tag} is not in the range 0 to {largest}"
    );
    Ok(())
}

impl Comm {
    pub(crate) fn new(raw: ffi::MPI_Comm) -> Result<Self> {
        let errors_return = handle!(RSMPI_ERRORS_RETURN);
        // SAFETY: the communicator is live, and all outputs are integers.
        unsafe {
            check(ffi::MPI_Comm_set_errhandler(raw, errors_return))?;
            let rank = output(|it| ffi::MPI_Comm_rank(raw, it))?;
            let size = output(|it| ffi::MPI_Comm_size(raw, it))?;
            let is_inter = output(|it| ffi::MPI_Comm_test_inter(raw, it))? != 0;
            let peers = match is_inter {
                true => output(|it| ffi::MPI_Comm_remote_size(raw, it))?,
                false => size,
            };
            Ok(Self {
                raw,
                rank,
                size,
                peers,
                is_inter,
                topology: Topology::of(raw, rank)?,
                errhandler: Errhandler::default(),
                owner: Owner::Nobody,
                name: Name::default(),
                ready: AtomicBool::new(true),
                context: Watched::unknown(),
                known_neighbors: OnceLock::new(),
                plans: Default::default(),
            })
        }
    }

    #[inline(always)]
    pub(crate) fn is_made(&self) -> bool {
        self.ready.load(Acquire)
    }

    /// Whether this rank of the group that can be addressed is the caller itself.
    #[inline(always)]
    pub fn is_own_rank(&self, rank: i32) -> bool {
        rank == self.rank && !self.is_inter
    }

    #[inline(always)]
    pub fn check_peer(&self, name: &str, rank: i32) -> Result<()> {
        let peers = self.peers;
        ensure!(
            (0..peers).contains(&rank),
            RANK,
            "{name} {rank} is not a rank of this communicator of {peers}"
        );
        Ok(())
    }

    #[inline(always)]
    pub fn check_root(&self, root: i32) -> Result<()> {
        let peers = self.peers;
        ensure!(
            (0..peers).contains(&root),
            ROOT,
            "root {root} is not a rank of this communicator of {peers}"
        );
        Ok(())
    }

    pub fn check_intra(&self, name: &str) -> Result<()> {
        ensure!(!self.is_inter, COMM, "{name} is an intercommunicator");
        Ok(())
    }

    pub fn compare(&self, other: &Self) -> Result<i32> {
        // SAFETY: both communicators are live, and the output is an integer.
        unsafe { output(|it| ffi::MPI_Comm_compare(self.raw, other.raw, it)) }
    }

    pub fn group(&self) -> Result<Group> {
        // SAFETY: the communicator is live.
        Group::new(|it| unsafe { ffi::MPI_Comm_group(self.raw, it) })
            .map(|it| it.owned_by(self.owner))
    }

    /// The group of the ranks that can be addressed.
    pub fn peer_group(&self) -> Result<Group> {
        if !self.is_inter {
            return self.group();
        }
        // SAFETY: the communicator is live.
        Group::new(|it| unsafe { ffi::MPI_Comm_remote_group(self.raw, it) })
            .map(|it| it.owned_by(self.owner))
    }

    pub fn name(&self) -> Result<String> {
        // SAFETY: the communicator is live.
        unsafe { self.name.get(self.raw, ffi::MPI_Comm_get_name) }
    }

    pub fn set_name(&self, name: &CStr) -> Result<()> {
        // SAFETY: the communicator is live.
        unsafe { self.name.set(self.raw, ffi::MPI_Comm_set_name, name) }
    }

    pub fn info(&self) -> Result<Info> {
        // SAFETY: the communicator is live.
        Info::new(|it| unsafe { ffi::MPI_Comm_get_info(self.raw, it) })
    }

    pub fn set_info(&self, info: Hints) -> Result<()> {
        let info = info.or_empty()?;
        // SAFETY: the communicator and the info are live.
        check(unsafe { ffi::MPI_Comm_set_info(self.raw, info.raw()) })
    }

    /// The value of one of MPI's predefined keys.
    pub fn attribute(&self, key: i32) -> Result<Option<i32>> {
        let mut value: *const c_int = std::ptr::null();
        let slot = (&raw mut value).cast();
        // SAFETY: the communicator is live, and a predefined key's value points to an integer.
        unsafe {
            let found = output(|it| ffi::MPI_Comm_get_attr(self.raw, key, slot, it))?;
            Ok(value.as_ref().copied().filter(|_| found != 0))
        }
    }

    pub fn disconnect(mut self) -> Result<()> {
        let mut raw = std::mem::replace(&mut self.raw, handle!(RSMPI_COMM_NULL));
        let _seated = Wait::Unknown.begin();
        // SAFETY: the communicator is live, and this was its last owner.
        check(unsafe { ffi::MPI_Comm_disconnect(&mut raw) })
    }
}

impl Drop for Comm {
    fn drop(&mut self) {
        if self.raw != handle!(RSMPI_COMM_NULL) {
            // SAFETY: predefined communicators are never dropped, and nothing uses this one.
            unsafe { ffi::MPI_Comm_free(&mut self.raw) };
        }
    }
}
