//! Checked MPI calls, with no JNI. Each module uses only those that are listed before it.

pub mod quirks;

mod imports;
mod system;

mod host;
mod name;
mod notice;
pub mod owner;
mod space;
pub mod unfreed;
mod waiting;

pub mod datatype;
pub mod group;
pub mod info;

pub mod comm;
pub mod op;

pub mod buffer;

mod meeting;
pub mod overrun;

pub mod request;

pub mod point;

pub mod collective;
pub mod exchange;
pub mod file;
pub mod halo;
pub mod process;
pub mod session;
pub mod win;

pub mod environment;
pub mod finish;
pub mod watcher;
