//! The collectives. Each function describes its call once, and runs it in any form.

mod all;
mod duplicate;
mod large;
mod movement;
mod neighbors;
mod pieces;
mod reduction;
mod rooted;

pub use all::{all_gather, all_to_all, barrier};
pub use duplicate::start_dup;
pub use neighbors::{neighbor_all_gather, neighbor_all_to_all};
pub(crate) use reduction::operation_names;
pub use reduction::{Operands, Operator, reduce, reduce_local};
pub use rooted::{bcast, gather, scatter};
