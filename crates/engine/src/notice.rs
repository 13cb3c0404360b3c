//! What the native library tells the user when it has no call to throw from.

use std::io::Write;

/// In one write, so that the lines of several ranks do not mix.
pub(crate) fn print(text: &str) {
    drop(std::io::stderr().write_all(format!("{text}\n").as_bytes()));
}
