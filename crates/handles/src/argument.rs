//! Arguments of a call, with the names that its error messages give them.

use crate::table::{Handle, Ref};
use errors::{Result, refuse};
use std::marker::PhantomData;
use std::ops::Deref;

#[derive(Clone, Copy)]
pub struct Named<T> {
    pub name: &'static str,
    pub value: T,
}

/// An array that is read only if this rank needs it, and so may be null.
pub type List<'a, T> = Named<Option<&'a [T]>>;

impl<'a, T> List<'a, T> {
    /// The first `count` entries. With none needed, the array may be null.
    #[inline(always)]
    pub fn first(self, count: usize) -> Result<&'a [T]> {
        let name = self.name;
        match self.value {
            _ if count == 0 => Ok(&[]),
            None => refuse!(ARG, "{name} is null"),
            Some(all) if all.len() >= count => Ok(&all[..count]),
            Some(all) => refuse!(
                ARG,
                "{name} has {} entries, but {count} are needed",
                all.len()
            ),
        }
    }
}

/// A live object, for the length of one call. To keep it longer, clone the `Ref`.
pub struct Live<T: Handle>(Ref<T>);

impl<T: Handle> Live<T> {
    /// `is_query` tells whether the call is a local one; see `Table::get_for_query`.
    #[inline(always)]
    pub fn counted(number: i64, name: &str, is_query: bool) -> Result<Self> {
        match is_query {
            true => T::table().get_for_query(number, name).map(Self),
            false => T::table().get(number, name).map(Self),
        }
    }

    /// # Safety
    /// No object may be freed, by any thread, until the result is dropped.
    #[inline(always)]
    pub unsafe fn uncounted(number: i64, name: &str) -> Result<Self> {
        // SAFETY: passed on from the caller.
        unsafe { T::table().get_uncounted(number, name).map(Self) }
    }
}

impl<T: Handle> Deref for Live<T> {
    type Target = Ref<T>;

    #[inline(always)]
    fn deref(&self) -> &Ref<T> {
        &self.0
    }
}

/// The number of an object that has to be live only if this rank turns out to need it.
pub struct Id<T> {
    pub number: i64,
    pub name: &'static str,
    kind: PhantomData<T>,
}

impl<T: Handle> Id<T> {
    #[inline(always)]
    pub fn new(number: i64, name: &'static str) -> Self {
        let kind = PhantomData;
        Self { number, name, kind }
    }

    #[inline(always)]
    pub fn get(self) -> Result<Ref<T>> {
        T::table().get(self.number, self.name)
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}
