//! The windows and files that a program has left open. Freeing each is collective, so all ranks have
//! to take them in one order.

use crate::comm::Comm;
use crate::file::File;
use crate::win::Win;
use errors::Result;
use handles::{Handle, Ref, lock};
use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::UNIX_EPOCH;

/// An object's place in that order: when the last of its ranks began to make it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Turn(i64);

/// An object, by its number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unfreed {
    Win(i64),
    File(i64),
}

static ALL: Mutex<BTreeSet<(Turn, Unfreed)>> = Mutex::new(BTreeSet::new());

impl Turn {
    /// Collective. The clocks need not agree, since all ranks get the same number.
    pub fn agree(comm: &Comm) -> Result<Self> {
        let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as i64;
        comm.largest([now]).map(|[latest]| Self(latest))
    }

    pub fn list(self, object: Unfreed) {
        lock(&ALL).insert((self, object));
    }

    pub fn unlist(self, object: Unfreed) {
        lock(&ALL).remove(&(self, object));
    }
}

/// Gives up this rank's locks, since another may need one before it can reach `Finalize`.
pub fn leave_epochs() {
    for &(_, object) in lock(&ALL).iter() {
        if let Unfreed::Win(number) = object {
            drop(window(number).and_then(|it| it.leave_epochs()));
        }
    }
}

pub(crate) fn has_windows() -> bool {
    lock(&ALL).iter().any(|it| matches!(it.1, Unfreed::Win(_)))
}

fn window(number: i64) -> Result<Ref<Win>> {
    Win::table().get(number, "win")
}

/// After `leave_epochs`, closes the files, and frees the windows where `MPI_Finalize` needs that.
/// It waits for their other ranks and runs no Java. No call may be in flight, and none may
/// come afterwards if there were windows.
pub fn free_all() {
    let all = std::mem::take(&mut *lock(&ALL));
    // A failure must not keep this rank from what the others wait in, so each is passed over.
    for (_, object) in all {
        drop(match object {
            Unfreed::Win(number) => window(number).and_then(|it| it.free_at_end()),
            Unfreed::File(number) => File::table()
                .get(number, "file")
                .and_then(|it| it.close(number)),
        });
    }
}
