//! Takes and updates rows by index: checks a transfer, divides it, and runs the kernels.

use super::kernels;
use super::sieve::sift;
use super::walk::{Cursor, Run};
use super::workers;
use codes::{Element, RowOperation as Operation};
use errors::{Result, ensure, refuse, reserved};
use plan::split::{Share, Targets, even_piece, workers_for};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Memory that holds rows, and which of them take part: `indices`, or else 0, 1, 2 and so on.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub memory: *mut [u8],
    pub indices: Option<&'a [i32]>,
}

/// For each position in turn, combines a row of `source` into a row of `target`. At least one of
/// them has indices.
#[derive(Clone, Copy)]
pub struct Transfer<'a> {
    pub source: Table<'a>,
    pub target: Table<'a>,
    pub count: usize,
    pub element: Element,
    pub row_length: usize,
    pub operation: Operation,
    /// The caller has checked the indices and sorted the target's, which saves a pass over them.
    /// A false claim gives a wrong result, but touches no memory outside the tables.
    pub planned: bool,
    /// The most threads to use, the caller's included.
    pub workers: usize,
}

// SAFETY: workers only read the source, and write disjoint shares of the target.
unsafe impl Sync for Transfer<'_> {}

fn overlap<A, B>(a: *const [A], b: *const [B]) -> bool {
    a.addr() < b.addr() + b.len() * size_of::<B>() && b.addr() < a.addr() + a.len() * size_of::<A>()
}

fn try_copy<T: Clone>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = reserved(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

impl Transfer<'_> {
    /// Runs the transfer. A bad index is found before anything is written, and inputs that
    /// overlap the target are read first.
    ///
    /// # Safety
    /// The source's memory must be readable and the target's writable until this returns.
    pub unsafe fn run(&self) -> Result<()> {
        if self.count == 0 || self.row_length == 0 {
            return Ok(());
        }
        let mut apart = *self;
        self.trim(&mut apart.source, "source")?;
        self.trim(&mut apart.target, "target")?;
        let written = apart.target.memory;
        let mut source_copy;
        if overlap(apart.source.memory, written) {
            // SAFETY: the caller's promise.
            source_copy = try_copy(unsafe { &*apart.source.memory })?;
            apart.source.memory = source_copy.as_mut_slice();
        }
        let mut index_copies = [Vec::new(), Vec::new()];
        let lists = [&mut apart.source.indices, &mut apart.target.indices];
        for (list, copy) in lists.into_iter().zip(&mut index_copies) {
            if let Some(indices) = list.filter(|&indices| overlap(indices, written)) {
                *copy = try_copy(indices)?;
                *list = Some(copy);
            }
        }
        let workers = workers_for(self.count.saturating_mul(self.row_bytes()), self.workers);
        // SAFETY: the caller's promise, and nothing overlaps the target any more.
        unsafe { apart.run_on(workers) }
    }

    fn row_bytes(&self) -> usize {
        self.row_length * self.element.width()
    }

    fn rows_in(&self, table: &Table) -> usize {
        table.memory.len() / self.row_bytes()
    }

    /// Narrows a table to what `count` positions can reach.
    fn trim(&self, table: &mut Table, name: &'static str) -> Result<()> {
        let rows = table.indices.map_or(self.rows_in(table), <[i32]>::len);
        let (count, row_length) = (self.count, self.row_length);
        ensure!(
            rows >= count,
            BUFFER,
            "there are {count} indices, but {name} has {rows} rows of {row_length}"
        );
        match table.indices {
            Some(indices) => table.indices = Some(&indices[..self.count]),
            None => {
                let bytes = self.count * self.row_bytes();
                table.memory = std::ptr::slice_from_raw_parts_mut(table.memory.cast(), bytes);
            }
        }
        Ok(())
    }

    /// # Safety
    /// As for `run`, and no input may overlap the target.
    unsafe fn run_on(&self, workers: usize) -> Result<()> {
        self.survey(&self.source, "source")?;
        let sorted = self.survey(&self.target, "target")?;
        let whole = Share::whole(self.count, self.rows_in(&self.target), self.row_bytes());
        let complete = if workers == 1 || !(sorted || whole.repays_sifting()) {
            // SAFETY: the caller's promise, and there is no other worker.
            unsafe { self.run_share(&whole) }
        } else {
            let targets = match self.target.indices {
                None => Targets::Consecutive,
                Some(indices) if sorted => Targets::Sorted(indices),
                Some(indices) => Targets::Unsorted(indices),
            };
            let shares = whole.split(targets, workers);
            let complete = AtomicBool::new(true);
            workers::run(self.workers, shares.len(), &|worker| {
                // SAFETY: the caller's promise, and the shares are disjoint.
                complete.fetch_and(unsafe { self.run_share(&shares[worker]) }, Relaxed);
            });
            complete.into_inner()
        };
        ensure!(
            complete,
            BUFFER,
            "the indices changed during the call, and only some rows were moved"
        );
        Ok(())
    }

    /// Checks that a table has the rows that its indices name, and tells if those are sorted.
    fn survey(&self, table: &Table, name: &'static str) -> Result<bool> {
        let Some(indices) = table.indices.filter(|_| !self.planned) else {
            return Ok(true);
        };
        let rows = self.rows_in(table);
        let (inside, sorted) = (AtomicBool::new(true), AtomicBool::new(true));
        let pieces = workers_for(size_of_val(indices), self.workers);
        workers::run(self.workers, pieces, &|piece| {
            let Range { start, end } = even_piece(indices.len(), pieces, piece);
            let (largest, ascending) = kernels::scan(&indices[start.saturating_sub(1)..end]);
            inside.fetch_and((largest as i32 as usize) < rows, Relaxed);
            sorted.fetch_and(ascending, Relaxed);
        });
        if inside.into_inner() {
            return Ok(sorted.into_inner());
        }
        let mut numbered = indices.iter().copied().enumerate();
        match numbered.find(|&(_, index)| index as usize >= rows) {
            Some((position, index)) => refuse!(
                ARG,
                "indices[{position}] is {index}, but {name} has {rows} rows of {}",
                self.row_length
            ),
            None => refuse!(BUFFER, "the indices changed during the call"),
        }
    }

    /// # Safety
    /// As for `run_on`, and no other worker may have any of this share.
    unsafe fn run_share(&self, share: &Share) -> bool {
        let first_column =
            |table: &Table| table.memory.cast::<u8>().wrapping_add(share.columns.start);
        let run = Run {
            source: Cursor {
                row_zero: first_column(&self.source),
                rows: 0..self.rows_in(&self.source),
                indices: self.source.indices,
            },
            target: Cursor {
                row_zero: first_column(&self.target),
                rows: share.rows.clone(),
                indices: self.target.indices,
            },
            positions: share.positions.clone(),
            stride: self.row_bytes(),
            width: share.columns.len(),
            fetches_ahead: true,
        };
        let kernel = kernels::select(self.element, self.operation, &run);
        // SAFETY: the caller's promise; each cursor's rows lie within its table.
        unsafe {
            match run.target.indices {
                Some(indices) if share.mixed => sift(kernel, &run, indices),
                _ => kernel(&run),
            }
        }
    }
}

#[cfg(test)]
mod tests;
