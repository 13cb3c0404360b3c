//! Gives a new communicator a context that all of its ranks know by the same number.

use super::{Comm, WORLD};
use crate::datatype::basic::Basic;
use crate::group::Group;
use crate::waiting::Watched;
use crate::waiting::context::Members;
use abi::constants::UNDEFINED;
use abi::{ffi, handle, output};
use errors::Result;
use handles::Handle;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use watch::mix;

static ALL_ARE_OURS: AtomicBool = AtomicBool::new(false);

/// From now on the ranks of a communicator may make calls that the program has not asked for.
pub(crate) fn note_that_all_are_ours() {
    ALL_ARE_OURS.store(true, Relaxed);
}

impl Comm {
    /// `lineage` is the key of the collective that made it, or 0 if its members had no common one.
    pub(crate) fn identify(&mut self, lineage: u64, name: String) -> Result<()> {
        let world = Self::table().get(WORLD, "COMM_WORLD")?;
        let whole = world.group()?;
        let in_world = |group: Group| match group.raw == whole.raw {
            true => Ok(Vec::from_iter(0..world.size)),
            false => group.translate(&Vec::from_iter(0..group.size()?), &whole),
        };
        let peers = in_world(self.peer_group()?)?;
        let own_group = if self.is_inter {
            in_world(self.group()?)?
        } else {
            Vec::new()
        };
        let all = || peers.iter().chain(&own_group).copied();
        let Some(first) = all().min().filter(|_| all().all(|it| it != UNDEFINED)) else {
            return Ok(());
        };
        let id = match lineage {
            1.. if !self.is_inter => mix(lineage, first as u64) | 1,
            _ if ALL_ARE_OURS.load(Relaxed) => self.agree_on_id(world.rank)?,
            _ => 0,
        };
        let (count, is_first) = (all().count() as u32, first == world.rank);
        let peers = peers
            .iter()
            .copied()
            .ne(0..self.peers)
            .then(|| peers.into());
        self.context = Watched::new(
            id,
            Some(Members {
                peers,
                count,
                is_first,
            }),
            name,
        );
        Ok(())
    }

    fn agree_on_id(&self, world_rank: i32) -> Result<u64> {
        static PROPOSALS: AtomicU64 = AtomicU64::new(0);
        let mut id = mix(PROPOSALS.fetch_add(1, Relaxed), world_rank as u64) as i64;
        // On an intercommunicator a rank hears the other group, and its own only as an echo.
        for _ in 0..=usize::from(self.is_inter) {
            let (own, long, max) = (
                (&raw const id).cast(),
                Basic::Long.raw(),
                handle!(RSMPI_MAX),
            );
            // SAFETY: the communicator is live, and both sides are one such value.
            id = id.max(unsafe {
                output::<i64>(|it| ffi::MPI_Allreduce(own, it.cast(), 1, long, max, self.raw))?
            });
        }
        Ok(id as u64 | 1)
    }
}
