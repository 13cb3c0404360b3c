//! The first library that the jar loads. It links no MPI, so it can prepare the process, find
//! the libmpi that belongs to the launcher, and open it for the real library to bind to.
//!
//! The search is here and not in Java because paths stay bytes: a JVM in the POSIX locale, which
//! is usual on compute nodes, cannot name a file outside ASCII.

mod ancestors;
mod bridge;
mod choice;
mod family;
mod launcher;
mod library;
mod search;
mod signals;

use std::collections::HashMap;
use std::ffi::OsString;

/// A snapshot of the process's environment variables.
type Environment = HashMap<String, OsString>;

fn environment() -> Environment {
    std::env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value)))
        .collect()
}

#[cfg(test)]
fn environment_of(variables: &[(&str, &str)]) -> Environment {
    variables
        .iter()
        .map(|&(name, value)| (name.into(), value.into()))
        .collect()
}
