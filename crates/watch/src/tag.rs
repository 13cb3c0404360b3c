//! Tags as the program knows them.

use std::sync::OnceLock;

static NEGATIVE: OnceLock<(i64, i64)> = OnceLock::new();

/// From now on MPI's tags from `first` to `last` stand for negative ones, and `last` for -1.
pub fn show_as_negative(first: i32, last: i32) {
    NEGATIVE.get_or_init(|| (first.into(), last.into()));
}

pub fn shown(tag: i32) -> i64 {
    match (NEGATIVE.get(), i64::from(tag)) {
        (Some(&(first, last)), tag) if tag >= first => tag - last - 1,
        (_, tag) => tag,
    }
}
