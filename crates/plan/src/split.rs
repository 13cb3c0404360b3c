//! Divides a transfer of rows among workers so that no two of them write the same element.
//!
//! Each target element is written by one worker, in the order of the indices. That is why the
//! result does not depend on the number of workers.

use std::ops::Range;

/// Less work than this is done sooner than another thread wakes.
const BYTES_PER_WORKER: usize = 512 << 10;
/// Rows with at least this much for each worker are split by columns.
const COLUMN_BYTES_PER_WORKER: usize = 4096;
const CACHE_LINE: usize = 64;
const CACHED_BYTES: usize = 8 << 20;
const SAMPLES: usize = 256;

/// The rows that a transfer writes.
#[derive(Clone, Copy)]
pub enum Targets<'a> {
    /// Rows 0, 1, 2 and so on.
    Consecutive,
    Sorted(&'a [i32]),
    Unsorted(&'a [i32]),
}

/// One worker's part: those of `positions` whose target is among `rows`, and of them `columns`.
#[derive(Clone, Debug, PartialEq)]
pub struct Share {
    pub positions: Range<usize>,
    pub rows: Range<usize>,
    /// In bytes.
    pub columns: Range<usize>,
    /// Whether `positions` include other workers' rows, to be passed over.
    pub mixed: bool,
}

/// How many of `available` workers are worth waking for `bytes` of work.
pub fn workers_for(bytes: usize, available: usize) -> usize {
    (bytes / BYTES_PER_WORKER).min(available).max(1)
}

/// The `part`th of `parts` nearly equal pieces of `0..length`.
pub fn even_piece(length: usize, parts: usize, part: usize) -> Range<usize> {
    length * part / parts..length * (part + 1) / parts
}

impl Share {
    /// All of a transfer of `count` rows into a table of `rows`.
    pub fn whole(count: usize, rows: usize, row_bytes: usize) -> Share {
        Share {
            positions: 0..count,
            rows: 0..rows,
            columns: 0..row_bytes,
            mixed: false,
        }
    }

    /// With unsorted indices every worker reads them all. That costs more than it saves if the rows
    /// are short and the table is in the cache.
    pub fn repays_sifting(&self) -> bool {
        self.columns.end >= CACHE_LINE || self.rows.end * self.columns.end > CACHED_BYTES
    }

    /// Divides a whole transfer. What is written stays disjoint whatever the indices hold.
    pub fn split(&self, targets: Targets, workers: usize) -> Vec<Share> {
        if self.columns.end >= workers * COLUMN_BYTES_PER_WORKER {
            return self.by_columns(workers);
        }
        let count = self.positions.end;
        match targets {
            Targets::Consecutive => self.by_rows(workers, |worker| count * worker / workers),
            Targets::Sorted(indices) => {
                let first_row = |worker| indices[count * worker / workers] as usize;
                let mut shares = self.by_rows(workers, first_row);
                for share in &mut shares {
                    let (first, last) = (share.rows.start, share.rows.end - 1);
                    let lower = indices.partition_point(|&row| (row as usize) < first);
                    let upper = indices.partition_point(|&row| row as usize <= last);
                    share.positions = lower..upper.max(lower);
                }
                shares
            }
            Targets::Unsorted(indices) => {
                // An odd step, so that a pattern with an even period is not sampled in phase.
                let sampled = indices.iter().step_by((count / SAMPLES) | 1);
                let mut sample: Vec<i32> = sampled.copied().collect();
                sample.sort_unstable();
                let first_row = |worker| sample[sample.len() * worker / workers] as usize;
                let mut shares = self.by_rows(workers, first_row);
                for share in &mut shares {
                    share.positions = 0..count;
                    share.mixed = true;
                }
                shares
            }
        }
    }

    fn by_columns(&self, workers: usize) -> Vec<Share> {
        let row_bytes = self.columns.end;
        let share = |worker| {
            let lines = even_piece(row_bytes.div_ceil(CACHE_LINE), workers, worker);
            Share {
                columns: lines.start * CACHE_LINE..row_bytes.min(lines.end * CACHE_LINE),
                ..self.clone()
            }
        };
        (0..workers).map(share).collect()
    }

    /// Cuts the table before each worker's first row. Positions are those of consecutive targets.
    fn by_rows(&self, workers: usize, first_row: impl Fn(usize) -> usize) -> Vec<Share> {
        let cuts = (1..workers).map(first_row).chain([self.rows.end]);
        let mut shares = Vec::with_capacity(workers);
        let mut start = 0;
        for end in cuts.map(|cut| cut.min(self.rows.end)) {
            if end > start {
                shares.push(Share {
                    positions: start..end.min(self.positions.end),
                    rows: start..end,
                    ..self.clone()
                });
                start = end;
            }
        }
        shares
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn positions(indices: &[i32], workers: usize) -> Vec<Range<usize>> {
        let shares = Share::whole(indices.len(), 10, 8).split(Targets::Sorted(indices), workers);
        shares.into_iter().map(|share| share.positions).collect()
    }

    #[test]
    fn a_run_of_one_row_goes_to_one_worker() {
        assert_eq!(positions(&[0, 1, 2, 3, 4, 5], 3), [0..2, 2..4, 4..6]);
        assert_eq!(positions(&[0, 1, 4, 4, 4, 9], 2), [0..2, 2..6]);
        assert_eq!(positions(&[7; 6], 3), [0..0, 0..6]);
    }

    #[test]
    fn few_long_rows_are_split_by_columns() {
        let shares = Share::whole(2, 1, 10_000).split(Targets::Sorted(&[0, 0]), 2);
        let columns: Vec<_> = shares.into_iter().map(|share| share.columns).collect();
        assert_eq!(columns, [0..4992, 4992..10_000]);
    }

    #[test]
    fn crowded_unsorted_rows_are_still_shared_evenly() {
        let indices: Vec<i32> = (0..10_000).map(|i| 5000 + i * 37 % 100).collect();
        let shares = Share::whole(10_000, 1_000_000, 8).split(Targets::Unsorted(&indices), 4);
        assert_eq!(shares.len(), 4);
        for share in shares {
            let is_mine = |row: &&i32| share.rows.contains(&(**row as usize));
            assert!((2000..3000).contains(&indices.iter().filter(is_mine).count()));
        }
    }

    #[test]
    fn rows_stay_disjoint_and_inside_when_the_indices_lie() {
        let indices = [9, -4, 3, i32::MAX, 1, 8, 0, 2];
        for workers in 1..12 {
            let shares = Share::whole(8, 10, 8).split(Targets::Sorted(&indices), workers);
            let rows: Vec<usize> = shares.into_iter().flat_map(|share| share.rows).collect();
            assert_eq!(rows, (0..10).collect::<Vec<_>>());
        }
    }

    #[test]
    fn small_work_wakes_nobody() {
        assert_eq!(workers_for(100_000, 64), 1);
        assert_eq!(workers_for(2 << 20, 64), 4);
        assert_eq!(workers_for(1 << 30, 2), 2);
    }
}
