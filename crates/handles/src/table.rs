//! The objects that Java knows by number. A stale number is an error, and an object that is freed
//! during another thread's call lives until that call ends.

use crate::lock;
use codes::handle::JAVA_NULL;
use errors::{Class, Error, Result, refused};
use std::cell::UnsafeCell;
use std::ops::Deref;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicI64, AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};

// A slot's state: its generation, two flags, and two counts of users.
const USER: u64 = 1;
const USERS: u64 = (1 << 26) - 1;
const QUERY: u64 = 1 << 26;
const QUERIES: u64 = ((1 << 14) - 1) * QUERY;
const LISTED: u64 = 1 << 40;
const PERMANENT: u64 = 1 << 41;
const GENERATION: u64 = 1 << 42;
const GENERATIONS: u64 = !(GENERATION - 1);

/// It leads to no slot.
const UNLISTED: i64 = 0;

const FIRST_SEGMENT: usize = 32;

/// A kind of object that lives in a table. Dropping it frees what MPI holds.
pub trait Handle: Sized + 'static {
    /// What the kind is called in messages.
    const NOUN: &'static str;
    const CLASS: Class;

    fn table() -> &'static Table<Self>;

    /// Lists the object until it is removed, and returns its number.
    fn into_number(self) -> i64 {
        Self::table().insert(self)
    }

    /// Whether an error in a call on this object ends the job.
    fn errors_are_fatal(&self) -> bool {
        false
    }

    /// Refuses an object that exists but may not be used yet.
    fn check_ready(&self) -> Result<()> {
        Ok(())
    }
}

struct Slot<T> {
    state: AtomicU64,
    /// The value's number while it is listed, for callers that need not be counted; else `UNLISTED`.
    number: AtomicI64,
    index: AtomicUsize,
    value: UnsafeCell<Option<T>>,
}

impl<T> Slot<T> {
    const fn vacant() -> Self {
        Self {
            state: AtomicU64::new(0),
            number: AtomicI64::new(UNLISTED),
            index: AtomicUsize::new(0),
            value: UnsafeCell::new(None),
        }
    }
}

pub struct Table<T> {
    /// The first segment, which is all that most programs use, is found without a search.
    first: [Slot<T>; FIRST_SEGMENT],
    /// Each is twice as long as the one before, so slots never move.
    segments: [OnceLock<Box<[Slot<T>]>>; 26],
    /// The vacant slots, and the number of slots ever used.
    vacancies: Mutex<(Vec<usize>, usize)>,
}

// SAFETY: a value is written only while its slot has no users. Values are MPI handles, which any
// thread may use, and fields that synchronise themselves.
unsafe impl<T: Handle> Sync for Table<T> {}

impl<T: Handle> Default for Table<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Handle> Table<T> {
    pub const fn new() -> Self {
        Self {
            first: [const { Slot::vacant() }; FIRST_SEGMENT],
            segments: [const { OnceLock::new() }; 26],
            vacancies: Mutex::new((Vec::new(), 0)),
        }
    }

    /// Lists a value until it is removed, and returns its number.
    pub fn insert(&'static self, value: T) -> i64 {
        self.occupy(value, LISTED | USER).1
    }

    /// Lists a predefined value for good. The first ones get the numbers 1, 2, 3 and so on.
    pub fn predefine(&'static self, value: T) -> i64 {
        self.occupy(value, LISTED | PERMANENT).1
    }

    /// Holds a value that Java never sees, for as long as it has users.
    pub fn adopt(&'static self, value: T) -> Ref<T> {
        let slot = self.occupy(value, USER).0;
        Ref { slot, unit: USER }
    }

    fn occupy(&'static self, value: T, state: u64) -> (&'static Slot<T>, i64) {
        let index = {
            let (vacant, used) = &mut *lock(&self.vacancies);
            vacant.pop().unwrap_or_else(|| {
                *used += 1;
                *used - 1
            })
        };
        let (segment, within) = locate(index);
        let slot = self.first.get(index).unwrap_or_else(|| {
            let slots = || {
                (0..FIRST_SEGMENT << segment)
                    .map(|_| Slot::vacant())
                    .collect()
            };
            &self.segments[segment].get_or_init(slots)[within]
        });
        slot.index.store(index, Relaxed);
        // SAFETY: a vacant slot is unlisted and has no users.
        unsafe { *slot.value.get() = Some(value) };
        let generation = slot.state.fetch_or(state, Release) & GENERATIONS;
        let number = (generation | (index as u64 + 1)) as i64;
        if state & LISTED != 0 {
            slot.number.store(number, Release);
        }
        (slot, number)
    }

    /// The value of this number, given as the argument `name`.
    #[inline(always)]
    pub fn get(&'static self, id: i64, name: &str) -> Result<Ref<T>> {
        self.hold(id, name, USER)
    }

    /// As `get`, for a local query. It may overlap another thread's call, so it must never be the
    /// one to free the value: `remove` waits for it instead.
    #[inline(always)]
    pub fn get_for_query(&'static self, id: i64, name: &str) -> Result<Ref<T>> {
        self.hold(id, name, QUERY)
    }

    /// As `get`, without the two atomic operations that count a user.
    ///
    /// # Safety
    /// The number must not be removed until the result is dropped.
    #[inline(always)]
    pub(crate) unsafe fn get_uncounted(&'static self, id: i64, name: &str) -> Result<Ref<T>> {
        match self.slot(id) {
            Some(slot) if slot.number.load(Acquire) == id => Ok(Ref { slot, unit: 0 }),
            _ => Err(missing::<T>(id, name)),
        }
    }

    #[inline(always)]
    fn hold(&'static self, id: i64, name: &str, unit: u64) -> Result<Ref<T>> {
        let Some(slot) = self.slot(id) else {
            return Err(missing::<T>(id, name));
        };
        if slot.state.load(Acquire) == LISTED | PERMANENT | id as u64 & GENERATIONS {
            return Ok(Ref { slot, unit: 0 });
        }
        let enter = |state| lists(state, id).then_some(state + unit);
        match slot.state.fetch_update(Acquire, Relaxed, enter) {
            Ok(_) => Ok(Ref { slot, unit }),
            Err(_) => Err(missing::<T>(id, name)),
        }
    }

    #[inline(always)]
    fn slot(&'static self, id: i64) -> Option<&'static Slot<T>> {
        let index = (id as u32).wrapping_sub(1) as usize;
        if let Some(slot) = self.first.get(index) {
            return Some(slot);
        }
        errors::seldom(true);
        let (segment, within) = locate(index);
        self.segments.get(segment)?.get()?.get(within)
    }

    /// Retires a number. The value is dropped when its last user has finished.
    pub fn remove(&'static self, id: i64) -> Result<()> {
        self.unlist(id, USERS).map(drop)
    }

    /// The present number of each slot that has been used, listed or not.
    fn numbers(&'static self) -> impl Iterator<Item = i64> {
        let used = lock(&self.vacancies).1 as i64;
        (1..=used)
            .filter_map(|it| Some((self.slot(it)?.state.load(Acquire) & GENERATIONS) as i64 | it))
    }

    /// The values that are listed.
    pub fn all(&'static self) -> impl Iterator<Item = Ref<T>> {
        self.numbers().filter_map(|it| self.get(it, T::NOUN).ok())
    }

    /// Retires every number that is not predefined.
    pub fn clear(&'static self) {
        self.numbers().for_each(|it| drop(self.remove(it)));
    }

    /// Retires the numbers of some values.
    pub fn remove_if(&'static self, is_chosen: impl Fn(&T) -> bool) {
        let chosen = |&id: &i64| {
            self.get_for_query(id, T::NOUN)
                .is_ok_and(|it| is_chosen(&it))
        };
        self.numbers()
            .filter(chosen)
            .for_each(|it| drop(self.remove(it)));
    }

    /// Retires a number and hands over its value, unless a call or a request still uses it.
    pub fn take(&'static self, id: i64) -> Result<T> {
        let last = std::mem::ManuallyDrop::new(self.unlist(id, USER)?);
        Ok(self.vacate(last.slot))
    }

    /// Returns the table's own reference, if the value has at most this many users.
    fn unlist(&'static self, id: i64, most_users: u64) -> Result<Ref<T>> {
        let noun = T::NOUN;
        let slot = self.slot(id).ok_or_else(|| missing::<T>(id, noun))?;
        let unlist = |state| {
            let free = state & PERMANENT == 0 && state & USERS <= most_users;
            (lists(state, id) && free).then_some(state & !LISTED)
        };
        if let Err(state) = slot.state.fetch_update(AcqRel, Relaxed, unlist) {
            return Err(if !lists(state, id) {
                missing::<T>(id, noun)
            } else if state & PERMANENT != 0 {
                refused(
                    T::CLASS,
                    format_args!("a predefined {noun} cannot be freed"),
                )
            } else {
                let cause = "is still in use by a request or by another thread's call";
                refused(Class::PENDING, format_args!("the {noun} {cause}"))
            });
        }
        slot.number.store(UNLISTED, Release);
        while slot.state.load(Acquire) & QUERIES != 0 {
            std::thread::yield_now();
        }
        Ok(Ref { slot, unit: USER })
    }

    fn vacate(&self, slot: &Slot<T>) -> T {
        // SAFETY: the slot is unlisted, and the caller was its last user.
        let value = unsafe { (*slot.value.get()).take() };
        let generation = slot.state.load(Relaxed) & GENERATIONS;
        let next = generation.wrapping_add(GENERATION);
        slot.state.store(next, Release);
        lock(&self.vacancies).0.push(slot.index.load(Relaxed));
        value.expect("a slot in use holds a value")
    }
}

#[inline(always)]
fn lists(state: u64, id: i64) -> bool {
    state & (GENERATIONS | LISTED) == id as u64 & GENERATIONS | LISTED
}

#[inline(always)]
fn locate(index: usize) -> (usize, usize) {
    let segment = (index / FIRST_SEGMENT + 1).ilog2() as usize;
    (segment, index + FIRST_SEGMENT - (FIRST_SEGMENT << segment))
}

#[cold]
#[inline(never)]
pub fn missing<T: Handle>(id: i64, name: &str) -> Error {
    let noun = T::NOUN;
    if id == JAVA_NULL {
        refused(T::CLASS, format_args!("{name} is null"))
    } else if noun.starts_with(name) {
        refused(
            T::CLASS,
            format_args!("the {noun} is null or has been freed"),
        )
    } else {
        let cause = format_args!("{name} is a null {noun}, or one that has been freed");
        refused(T::CLASS, cause)
    }
}

/// Keeps a value alive.
pub struct Ref<T: Handle> {
    slot: &'static Slot<T>,
    /// What this reference has added to the slot's state.
    unit: u64,
}

// SAFETY: as for `Table`.
unsafe impl<T: Handle> Send for Ref<T> {}
// SAFETY: as for `Table`.
unsafe impl<T: Handle> Sync for Ref<T> {}

impl<T: Handle> Deref for Ref<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: a slot keeps its value while it has a user.
        unsafe { (*self.slot.value.get()).as_ref().unwrap_unchecked() }
    }
}

impl<T: Handle> Clone for Ref<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        let unit = match self.unit {
            0 if self.slot.state.load(Relaxed) & PERMANENT != 0 => return Self { ..*self },
            0 => USER,
            unit => unit,
        };
        self.slot.state.fetch_add(unit, Relaxed);
        Self { unit, ..*self }
    }
}

impl<T: Handle> Drop for Ref<T> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.unit != 0 {
            let before = self.slot.state.fetch_sub(self.unit, AcqRel);
            if self.unit == USER && before & USERS == USER {
                destroy(self.slot);
            }
        }
    }
}

#[cold]
#[inline(never)]
fn destroy<T: Handle>(slot: &Slot<T>) {
    drop(T::table().vacate(slot));
}
