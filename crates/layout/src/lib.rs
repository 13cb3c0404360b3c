//! Datatype bounds, packing and buffer checks, with no MPI and no JVM.

pub mod array;
pub mod buffer;
pub mod distribution;
pub mod file_view;
mod item;
pub mod marked;
pub mod order;
pub mod strided;

pub use item::{Block, Layout, Runs, Visit, bounded, hull};

#[inline(always)]
pub fn offset(pointer: *mut u8, bytes: i64) -> *mut u8 {
    pointer.wrapping_offset(bytes as isize)
}
