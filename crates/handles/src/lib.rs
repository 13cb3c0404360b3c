//! The objects that Java knows by number, and the gate that admits calls. No MPI and no JVM.

mod argument;
pub mod gate;
pub mod meter;
mod table;

pub use argument::{Id, List, Live, Named};
pub use table::{Handle, Ref, Table, missing};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex whose data stays valid through a panic.
#[inline]
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
