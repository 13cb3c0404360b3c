//! Open MPI's direct copies write an oversized message whole, past the count of its receive.
//!
//! A receive protects itself, from any sender: see `protect`. That cannot serve a collective, in
//! which MPI also receives into buffers of its own. So this process sends nothing by direct copy
//! while a collective is in flight, unless a `meeting` shows that its ranks agree on the sizes.

mod protect;
mod switch;

pub(crate) use protect::{item_of_bytes, protect};
pub(crate) use switch::NoDirectCopies;
pub use switch::is_possible;

use crate::buffer::pool;
use crate::quirks::Quirk;

/// From this many bytes on, a direct copy is worth looking at a message before receiving it.
pub(crate) const LARGE_BYTES: i64 = 24 << 10;

pub(crate) fn before_init() {
    if Quirk::OverrunsReceive.is_present() {
        switch::before_init();
    }
}

/// `foreign_ranks` tells whether the job has ranks of other programs.
pub(crate) fn after_init(foreign_ranks: bool) {
    if Quirk::OverrunsReceive.is_present() {
        switch::find();
    }
    if foreign_ranks {
        expect_foreign_ranks();
    }
}

/// Ranks that are not Cartwheel's use direct copies in collectives too. From now on a collective
/// receives into a guarded block.
pub(crate) fn expect_foreign_ranks() {
    if is_possible() {
        pool::guard_collectives();
    }
}
