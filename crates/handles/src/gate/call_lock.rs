//! A lock that costs nothing where the gate already admits one call at a time.

use crate::lock;
use std::cell::UnsafeCell;
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard};

pub struct CallLock<T> {
    mutex: Mutex<()>,
    value: UnsafeCell<T>,
}

// SAFETY: the mutex, or else the gate, gives one thread at a time the value.
unsafe impl<T: Send> Sync for CallLock<T> {}

pub struct CallGuard<'a, T> {
    value: &'a UnsafeCell<T>,
    _held: Option<MutexGuard<'a, ()>>,
}

impl<T> CallLock<T> {
    /// # Safety
    /// It may be locked only in an exclusive call or while the gate is not open, and not by a
    /// thread that holds it already.
    pub const unsafe fn new(value: T) -> Self {
        Self {
            mutex: Mutex::new(()),
            value: UnsafeCell::new(value),
        }
    }

    /// As `lock`, with the mutex out of line.
    #[inline(always)]
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        if super::calls_may_overlap() {
            return errors::out_of_line(move || work(&mut self.lock()));
        }
        // SAFETY: the gate admits one call at a time, and that does not hold the lock yet.
        work(unsafe { &mut *self.value.get() })
    }

    #[inline(always)]
    pub fn lock(&self) -> CallGuard<'_, T> {
        CallGuard {
            value: &self.value,
            _held: super::calls_may_overlap().then(|| lock(&self.mutex)),
        }
    }
}

impl<T> Deref for CallGuard<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: this is the only guard.
        unsafe { &*self.value.get() }
    }
}

impl<T> DerefMut for CallGuard<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: this is the only guard.
        unsafe { &mut *self.value.get() }
    }
}
