//! Operations in flight. Java knows each by a number, which leads to a slot of the one table.

mod complete;
mod entry;
pub(crate) mod raw;
mod sweep;
mod table;
mod take_back;
mod transfer;

pub use complete::{Asked, Report, cancel, complete, free, start_all, state};
pub(crate) use entry::{Kind, Posting};
pub use raw::Status;
pub use sweep::{has_unsent_messages, sweep};
pub(crate) use take_back::Probed;
pub use transfer::Outcome;
pub(crate) use transfer::{Transfer, start_other};
