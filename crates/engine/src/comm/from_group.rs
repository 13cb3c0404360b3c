//! Communicators that are made from groups alone. Their real parent is one of the whole job.

use super::{Comm, TAG_UB, WORLD};
use crate::group::Group;
use crate::info::Hints;
use crate::owner::{self, Owner};
use crate::waiting::Wait;
use abi::constants::{CARTWHEEL_BYTE, UNDEFINED};
use abi::{check, ffi, handle};
use codes::handle::NULL;
use errors::{Result, ensure};
use handles::{Handle, Ref};
use std::ffi::CStr;
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use watch::ledger::Content;

static PRIVATE_PARENT: OnceLock<Ref<Comm>> = OnceLock::new();

/// Takes a private duplicate of the world, on which no message has a tag above 0. It stays the
/// caller's to free.
pub(crate) fn adopt_private_parent(raw: ffi::MPI_Comm) -> Result<()> {
    let mut parent = Comm::new(raw)?;
    let world = Comm::table().get(WORLD, "COMM_WORLD")?;
    parent.context = world.context.sibling(0, "the way to a new communicator");
    PRIVATE_PARENT.get_or_init(|| Comm::table().adopt(parent));
    Ok(())
}

/// The world is second best: Open MPI's constructor sends messages that the program could receive.
fn parent() -> Result<Ref<Comm>> {
    let world = || Comm::table().get(WORLD, "COMM_WORLD");
    PRIVATE_PARENT.get().cloned().map_or_else(world, Ok)
}

fn tag_for(key: &impl std::hash::Hash) -> i32 {
    1 + (watch::digest(key) % TAG_UB.load(Relaxed) as u64) as i32
}

/// The rank in the world of each member.
fn members(group: &Group, name: &str) -> Result<Vec<i32>> {
    if group.owner == Owner::World {
        owner::check_world()?;
    }
    let ranks = group.translate(&Vec::from_iter(0..group.size()?), &parent()?.group()?)?;
    ensure!(
        !ranks.contains(&UNDEFINED),
        UNSUPPORTED_OPERATION,
        "{name} has members of a spawned or connected job; merge with it and call createGroup"
    );
    Ok(ranks)
}

impl Comm {
    /// Collective over the group. A caller that is no member gets the null handle.
    pub fn from_group(group: &Group, stringtag: &CStr) -> Result<i64> {
        let (members, rank, parent) = (members(group, "group")?, group.rank()?, parent()?);
        if rank == UNDEFINED {
            return Ok(NULL);
        }
        let tag = tag_for(&(stringtag, &members));
        if PRIVATE_PARENT.get().is_some() {
            parent.await_all(&members, rank as usize, tag)?;
        }
        let _seated = Wait::Unknown.begin();
        let lineage = parent.lineage_of_group(&members, tag);
        // SAFETY: the communicator and the group are live.
        parent.child("createFromGroup", lineage, group.owner, |it| unsafe {
            ffi::MPI_Comm_create_group(parent.raw, group.raw, tag, it)
        })
    }

    /// The parent and the tag for `MPI_Comm_create_group`, once all members of a part of this
    /// communicator have come. They are the private ones if the members are all of this job.
    pub(super) fn gather(&self, group: &Group, tag: i32) -> Result<(ffi::MPI_Comm, i32)> {
        let (Some(parent), Ok(members)) = (PRIVATE_PARENT.get(), members(group, "group")) else {
            return Ok((self.raw, tag));
        };
        let shared_id = self.context.members.as_ref().map(|_| self.context.id);
        let tag = tag_for(&(shared_id, tag, &members));
        parent.await_all(&members, group.rank()? as usize, tag)?;
        Ok((parent.raw, tag))
    }

    /// Collective over both groups. `remote` and `remote_leader` count on the leader only.
    pub fn from_groups(
        (local, leader): (&Group, i32),
        (remote, remote_leader): (impl FnOnce() -> Result<Ref<Group>>, i32),
        stringtag: &CStr,
    ) -> Result<i64> {
        let (ours, rank) = (members(local, "localGroup")?, local.rank()?);
        if rank == UNDEFINED {
            return Ok(NULL);
        }
        let own_leader = member(&ours, leader, "localLeader")?;
        let mut leaders = None;
        if rank == leader {
            let theirs = members(&*remote()?, "remoteGroup")?;
            let other_leader = member(&theirs, remote_leader, "remoteLeader")?;
            let ours = std::collections::HashSet::<&i32>::from_iter(&ours);
            ensure!(
                !theirs.iter().any(|it| ours.contains(it)),
                GROUP,
                "localGroup and remoteGroup have a member in common"
            );
            leaders = Some([own_leader.min(other_leader), own_leader.max(other_leader)]);
        }
        let private = |group: &Group| {
            let made = Self::table().take(Self::from_group(group, stringtag)?)?;
            Result::Ok(Self::table().adopt(made))
        };
        let side = private(local)?;
        let pair = |it: [i32; 2]| parent()?.group()?.select(it.into_iter(), true);
        let bridge = leaders
            .map(|it| private(&pair(it)?.owned_by(Owner::Nobody)))
            .transpose()?;
        let (bridge, peer) = bridge
            .as_ref()
            .map_or((side.raw, 0), |it| (it.raw, 1 - it.rank));
        // SAFETY: both communicators are live.
        side.construct("createFromGroups", |it| unsafe {
            ffi::MPI_Intercomm_create(side.raw, leader, bridge, peer, 0, it)
        })
    }

    /// Gives a communicator that has just been made what its constructor was passed.
    pub fn configure(number: i64, info: Hints, errhandler: i32) -> Result<i64> {
        if number != NULL {
            let comm = Self::table().get(number, "comm")?;
            comm.errhandler.set(errhandler);
            if info.raw() != Hints::NONE.raw() {
                comm.set_info(info)?;
            }
        }
        Ok(number)
    }

    /// A barrier of some ranks, in messages. The watcher cannot see into MPI's constructor, but here
    /// it finds a member that stays away, or that has given another group or string.
    fn await_all(&self, members: &[i32], own: usize, tag: i32) -> Result<()> {
        let (count, nothing, byte) = (members.len(), (Content::BYTES, 0), CARTWHEEL_BYTE);
        for step in (0..).map(|it| 1 << it).take_while(|&it| it < count) {
            let [to, from] = [step, count - step].map(|it| members[(own + it) % count]);
            self.context.count_sent((to, tag), nothing);
            let seated = Wait::Message(&self.context, from, tag).begin();
            let (none, no_status) = (null_mut(), handle!(RSMPI_STATUS_IGNORE));
            // SAFETY: the communicator is live, and both messages are empty.
            check(unsafe {
                ffi::MPI_Sendrecv(
                    none, 0, byte, to, tag, none, 0, byte, from, tag, self.raw, no_status,
                )
            })?;
            drop(seated);
            self.context.count_received((from, tag), nothing);
        }
        Ok(())
    }
}

fn member(members: &[i32], rank: i32, name: &str) -> Result<i32> {
    let size = members.len();
    ensure!(
        (0..size as i32).contains(&rank),
        RANK,
        "{name} {rank} is not a rank of its group of {size}"
    );
    Ok(members[rank as usize])
}
