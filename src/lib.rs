//! The JNI entries of Cartwheel, in a file for each chapter of the standard. Each converts its
//! arguments and calls the engine.

mod buffer;
mod cart;
mod collective;
mod combiner;
mod comm;
mod datatype;
mod environment;
mod exchange;
mod file;
mod graph;
mod group;
mod halo;
mod info;
mod inspector;
mod point;
mod prelude;
mod process;
mod profile;
mod reduction;
mod registry;
mod request;
mod session;
mod win;
mod win_access;
mod win_view;
