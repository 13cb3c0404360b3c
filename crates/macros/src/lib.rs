//! The attribute that turns a Rust function into a Java native.
