//! The only importer of `jni`: the machinery that every native shares, and the natives by topic.

mod array;
mod buffer;
mod callback;
mod convert;
mod copy;
mod entry;
mod env;
mod message;
mod pending;
mod pinning;
mod posted;
mod quick;
pub mod registry;
mod transfer;
mod values;

mod cart;
mod collective;
mod comm;
mod datatype;
mod environment;
mod file;
mod graph;
mod group;
mod halo;
mod info;
mod memory;
mod pack;
mod partition;
mod point;
mod process;
mod reduction;
mod request;
mod rows;
mod status;
mod win;
mod win_access;
mod win_view;

/// What nearly every file of natives needs.
mod prelude {
    pub(super) use super::buffer::Buffer;
    pub(super) use super::convert::{Id, Object};
    pub(super) use super::entry::Call;
    pub(super) use super::message::{Access, Message};
    pub(super) use super::values::Values;
    pub(super) use crate::error::{Result, ensure, refuse};
    pub(super) use crate::raw::comm::Comm;
    pub(super) use crate::raw::datatype::Datatype;
    pub(super) use crate::raw::info::{Hints, Info};
    pub(super) use crate::raw::request::Status;
    pub(super) use crate::raw::shape::Shape;
    pub(super) use crate::raw::table::{Handle, Ref};
    pub(super) use cartwheel_macros::native;
    pub(super) use std::ffi::CString;
}
