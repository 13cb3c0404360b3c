//! The one way from a buffer to MPI. A `Shape` is counts and datatypes; checked against a buffer it
//! makes a `Message`; and that is used in place, pinned or staged, which gives MPI its `Data`.
//! Most small messages need none of those choices, and are a `Solid` instead.

pub mod blocking;
mod blocks;
mod data;
mod message;
pub mod pack;
pub mod pool;
mod shape;
mod side;
pub(crate) mod solid;
mod stage;

pub(crate) use blocks::fits_int;
pub use data::Data;
pub use message::Message;
pub(crate) use message::{OwnedMessage, Reversal, must_stage};
pub use shape::{OwnedShape, Shape};
pub use side::{Counts, Side, Spacing};
pub(crate) use solid::Solid;
pub(crate) use stage::{Room, Stage, copy};
