//! The native half of Cartwheel. Imports point down: `bridge`, then `raw`, then `plan`.

pub mod bridge;
pub mod error;
pub mod mesh;
pub mod plan;
pub mod raw;
