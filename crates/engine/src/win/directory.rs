//! What each rank has attached to a dynamic window. Attaching is local, so a rank publishes its list
//! in a second window, where origins read it before they trust an address.
//!
//! A list is a version, a length, and the regions in order. The version is odd during a change.

use super::memory::Mapping;
use crate::datatype::basic::Basic;
use abi::{check, ffi};
use errors::Result;
use handles::lock;
use layout::order::Order;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};

pub(super) const MOST_REGIONS: usize = 1 << 16;
const VERSION: usize = 0;
const LENGTH: usize = 1;
const FIRST_REGION: usize = 2;
const WORDS: usize = FIRST_REGION + 2 * MOST_REGIONS;
pub(super) const LIST_BYTES: i64 = 8 * WORDS as i64;

#[derive(Clone, Copy)]
pub(super) struct Region {
    pub start: i64,
    pub end: i64,
    pub order: Order,
}

/// In order, and apart.
#[derive(Default)]
pub(super) struct Regions(pub Vec<Region>);

impl Regions {
    /// How many start before this address.
    pub fn before(&self, address: i64) -> usize {
        self.0.partition_point(|it| it.start < address)
    }

    pub fn starting_at(&self, address: i64) -> Option<usize> {
        self.0.binary_search_by_key(&address, |it| it.start).ok()
    }

    pub fn holding(&self, wanted: Range<i64>) -> Option<Region> {
        let last = self.0[..self.before(wanted.start + 1)].last();
        last.copied().filter(|it| wanted.end <= it.end)
    }
}

pub(super) struct Directory {
    raw: ffi::MPI_Win,
    rank: i32,
    /// Where each rank's list is in this process, or 0 if only MPI reaches it.
    lists: Vec<i64>,
    /// The version of each list that has been read, and what it said.
    known: Mutex<BTreeMap<i32, (i64, Regions)>>,
    _memory: Option<Mapping>,
}

impl Directory {
    /// Takes over a window of `LIST_BYTES` zeroes for each rank.
    pub fn new(
        raw: ffi::MPI_Win,
        rank: i32,
        lists: Vec<i64>,
        memory: Option<Mapping>,
    ) -> Result<Self> {
        // SAFETY: the window is live, and nobody locks it in any other way.
        check(unsafe { ffi::MPI_Win_lock_all(ffi::MPI_MODE_NOCHECK as i32, raw) })?;
        Ok(Self {
            raw,
            rank,
            lists,
            known: Mutex::default(),
            _memory: memory,
        })
    }

    /// Collective. The directory must not be used again.
    pub fn free(&self) -> Result<()> {
        // SAFETY: the window is live, and locked since it was made.
        unsafe {
            check(ffi::MPI_Win_unlock_all(self.raw))?;
            check(ffi::MPI_Win_free(&mut { self.raw }))
        }
    }

    fn mapped(&self, rank: i32) -> Option<&[AtomicI64]> {
        let address = self.lists[rank as usize];
        // SAFETY: a list has this many aligned words, and lasts as long as the window.
        (address != 0).then(|| unsafe { std::slice::from_raw_parts(address as *const _, WORDS) })
    }

    /// Writes this rank's list, in which the regions before `changed` are as they were.
    pub fn publish(&self, regions: &Regions, changed: usize) -> Result<()> {
        let list = self.mapped(self.rank).expect("a rank maps its own list");
        list[VERSION].fetch_add(1, SeqCst);
        list[LENGTH].store(regions.0.len() as i64, SeqCst);
        for (region, words) in regions
            .0
            .iter()
            .zip(list[FIRST_REGION..].chunks(2))
            .skip(changed)
        {
            words[0].store(region.start, Relaxed);
            words[1].store(region.end << 2 | region.order as i64, Relaxed);
        }
        list[VERSION].fetch_add(1, SeqCst);
        // SAFETY: the window is live and locked.
        check(unsafe { ffi::MPI_Win_sync(self.raw) })
    }

    fn read(&self, rank: i32, first: usize, words: &mut [i64]) -> Result<()> {
        if let Some(list) = self.mapped(rank) {
            for (word, listed) in words.iter_mut().zip(&list[first..]) {
                *word = listed.load(SeqCst);
            }
            return Ok(());
        }
        let (into, count, long) = (
            words.as_mut_ptr().cast(),
            words.len() as i32,
            Basic::Long.raw(),
        );
        // SAFETY: the window is live and locked, and both sides have these words until the flush.
        unsafe {
            check(ffi::MPI_Get(
                into,
                count,
                long,
                rank,
                (8 * first) as _,
                count,
                long,
                self.raw,
            ))?;
            check(ffi::MPI_Win_flush(rank, self.raw))
        }
    }

    fn word(&self, rank: i32, index: usize) -> Result<i64> {
        let mut word = [0];
        self.read(rank, index, &mut word).map(|()| word[0])
    }

    /// Looks at what another rank has attached now.
    pub fn inspect<T>(&self, rank: i32, look: impl FnOnce(&Regions) -> T) -> Result<T> {
        let mut known = lock(&self.known);
        let (version, regions) = known.entry(rank).or_default();
        let mut current = self.word(rank, VERSION)?;
        while current != *version {
            let length = self.word(rank, LENGTH)? as usize;
            let mut words = vec![0; 2 * length.min(MOST_REGIONS)];
            self.read(rank, FIRST_REGION, &mut words)?;
            let before = std::mem::replace(&mut current, self.word(rank, VERSION)?);
            if before == current && current % 2 == 0 {
                let region = |it: &[i64]| Region {
                    start: it[0],
                    end: it[1] >> 2,
                    order: Order::from_bits(it[1]),
                };
                (*version, regions.0) = (current, words.chunks(2).map(region).collect());
            } else {
                std::thread::yield_now();
            }
        }
        Ok(look(regions))
    }
}
