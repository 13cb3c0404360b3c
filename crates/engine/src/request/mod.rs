//! Operations in flight. Java knows each by a number, which leads to a slot of the one table.

pub(crate) mod built;
mod complete;
mod control;
mod copies;
mod deliveries;
mod entry;
mod kind;
mod lookout;
mod pending;
mod persistent;
pub(crate) mod raw;
mod solid;
mod starting;
mod sweep;
mod table;
mod take_back;
mod transfer;

pub(crate) use complete::pause;
pub use complete::{Asked, Report, complete, is_started, state};
pub use control::{cancel, free, start_all};
pub use deliveries::deliver_arrived;
pub(crate) use entry::Issue;
pub(crate) use kind::{Kind, Posting};
pub use lookout::{look_out, nudge};
pub(crate) use pending::{Pending, each_pending, has_receives, wind_up};
pub(crate) use persistent::{has_persistent_collectives, prepare_built, with_built};
pub use raw::Status;
pub(crate) use starting::{note_collective, start_other};
pub use sweep::sweep;
pub(crate) use table::RequestState;
pub(crate) use take_back::Probed;
pub use transfer::Outcome;
pub(crate) use transfer::Transfer;
