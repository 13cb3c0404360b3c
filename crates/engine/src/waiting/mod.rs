//! What every call leaves for the `watcher`, which costs it a few stores.

pub(crate) mod context;
pub(crate) mod idle;
pub(crate) mod ledger;
pub(crate) mod seat;

pub(crate) use context::{Context, Watched};
pub(crate) use seat::{Seated, Wait};
