//! The collectives. Each function describes its call once, and runs it in any form.

mod all;
mod duplicate;
mod key;
mod large;
mod movement;
mod neighbors;
mod pattern;
mod pieces;
mod plan;
mod reduction;
mod rooted;

pub use duplicate::start_dup;
pub use pattern::{Pattern, barrier, bcast, move_data};
pub(crate) use plan::Plans;
pub(crate) use reduction::operation_names;
pub use reduction::{Operands, Operator, reduce, reduce_local};
