//! Which epochs are open on a window. Each family misses some calls at the wrong moment, or hangs
//! in them, so they are tracked here.

use errors::{Result, ensure, refuse};
use std::collections::BTreeMap;

pub const CHANGING: &str = "another thread is opening or closing an epoch on this window";

/// What lets this rank reach others, apart from single locks.
#[derive(Default, PartialEq, Eq)]
pub enum Access {
    #[default]
    None,
    /// After a fence. It opens an epoch only if an operation follows.
    Fenced,
    Fence,
    /// The sorted ranks given to `start`.
    Started(Vec<i32>),
    LockAll,
    Changing,
}

/// The state of a lock, or of the epoch that `post` opens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Open,
    Changing,
}

/// How many epochs of one kind this rank has opened with each other rank.
#[derive(Default)]
pub struct Tally(BTreeMap<i32, i32>);

impl Tally {
    pub fn count(&mut self, ranks: &[i32]) {
        for &rank in ranks {
            self.0.insert(rank, self.with(rank).wrapping_add(1));
        }
    }

    pub fn with(&self, rank: i32) -> i32 {
        self.0.get(&rank).copied().unwrap_or(0)
    }
}

#[derive(Default)]
pub struct Epochs {
    pub posts: Tally,
    pub starts: Tally,
    pub access: Access,
    pub locks: BTreeMap<i32, Phase>,
    pub exposure: Option<Phase>,
    /// The target of each call in flight that relies on an epoch; `None` for all targets.
    pub calls: Vec<Option<i32>>,
}

impl Epochs {
    pub fn check_no_access(&self) -> Result<()> {
        let cause = match self.access {
            Access::None | Access::Fenced => return Ok(()),
            Access::Fence => "operations since the last fence are pending; call fence first",
            Access::Started(_) => "the epoch of start is open; call complete first",
            Access::LockAll => "the epoch of lockAll is open; call unlockAll first",
            Access::Changing => CHANGING,
        };
        refuse!(RMA_SYNC, "{cause}")
    }

    pub fn check_no_locks(&self) -> Result<()> {
        match self.locks.first_key_value() {
            Some((rank, Phase::Open)) => {
                refuse!(RMA_SYNC, "rank {rank} is locked; call unlock first")
            }
            Some(_) => refuse!(RMA_SYNC, "{CHANGING}"),
            None => Ok(()),
        }
    }

    pub fn check_not_exposed(&self) -> Result<()> {
        ensure!(
            self.exposure.is_none(),
            RMA_SYNC,
            "the epoch of post is open; call waitFor first"
        );
        Ok(())
    }

    /// Whether this rank holds a lock on the target, or on any if there is none.
    #[inline(always)]
    pub fn is_locked(&self, target: Option<i32>) -> bool {
        self.access == Access::LockAll
            || match target {
                Some(rank) => self.locks.get(&rank) == Some(&Phase::Open),
                None => self.locks.values().any(|&it| it == Phase::Open),
            }
    }

    #[inline(always)]
    pub fn check_locked(&self, target: Option<i32>) -> Result<()> {
        match target {
            _ if self.is_locked(target) => Ok(()),
            Some(rank) => refuse!(
                RMA_SYNC,
                "rank {rank} is not locked, and this call needs lock or lockAll first"
            ),
            None => refuse!(
                RMA_SYNC,
                "no rank is locked, and this call needs lock or lockAll first"
            ),
        }
    }

    #[inline(always)]
    pub fn admit_operation(&mut self, rank: i32) -> Result<()> {
        match &self.access {
            Access::Fenced | Access::Fence => self.access = Access::Fence,
            Access::Started(ranks) => ensure!(
                ranks.binary_search(&rank).is_ok(),
                RMA_SYNC,
                "rank {rank} is not in the group given to start"
            ),
            _ => ensure!(
                self.is_locked(Some(rank)),
                RMA_SYNC,
                "no epoch is open on rank {rank}; call fence, start, lock or lockAll first"
            ),
        }
        Ok(())
    }
}
