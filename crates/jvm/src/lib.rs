//! What every native needs from the JVM. The only importer of `jni`, and it knows no MPI.

pub mod arenas;
mod call;
mod convert;
pub mod declarations;
mod entry;
mod env;
mod heap;
mod mailbox;
pub mod profile;
mod registry;
mod signature;
mod values;

pub use call::{Call, Moment};
pub use convert::{Counts, FromJava, IntoJava, Object, Started};
pub use entry::run;
pub use env::{Env, Global, found};
pub use heap::adopt_kept_array;
pub use inventory::submit;
pub use jni::sys;
pub use macros::native;
pub use mailbox::Mailbox;
pub use registry::{Native, on_load, register};
pub use signature::{JavaType, Role};
pub use values::Values;

/// A buffer that a call only reads, from an offset. A request that the call returns keeps it.
pub type Source<'a> = layout::buffer::Buffer<'a>;
/// As `Source`, for the one buffer that a call may write.
pub type Target<'a> = layout::buffer::Buffer<'a>;
/// A buffer without an offset, which no request keeps.
pub type WholeBuffer<'a> = layout::buffer::Buffer<'a>;
