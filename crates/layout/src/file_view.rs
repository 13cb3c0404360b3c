//! Where a view's data lies in a file. A *position* counts the bytes that the view shows.

use crate::{Layout, Runs};
use errors::{Cause, Result, ensure};
use std::ops::ControlFlow;

/// No file is this large, and a few such figures can be added without overflow.
pub const MAX_FILE_BYTES: i64 = 1 << 60;

/// A filetype repeated without end.
#[derive(Debug)]
pub struct View {
    /// The bytes in an etype.
    pub unit: i64,
    /// The file offset of the first byte shown.
    pub origin: i64,
    /// The bytes shown by one copy of the filetype, and the step to the next copy.
    pub size: i64,
    pub extent: i64,
    /// One copy's runs, counted from the origin, each with the position at which it starts.
    runs: Vec<(i64, Runs)>,
}

impl View {
    /// Every byte of the file.
    pub fn whole() -> Self {
        Self {
            unit: 1,
            origin: 0,
            size: 1,
            extent: 1,
            runs: vec![(0, Runs::single(0, 1))],
        }
    }

    pub fn new(disp: i64, unit: i64, filetype: &Layout) -> Result<Self> {
        let (size, first) = (filetype.size, filetype.reach.start);
        ensure!(
            (0..=MAX_FILE_BYTES).contains(&disp),
            ARG,
            "disp {disp} is negative or past the end of any file"
        );
        ensure!(unit > 0, TYPE, "etype is empty");
        ensure!(
            size % unit == 0,
            TYPE,
            "filetype has {size} bytes, which is no whole number of etypes of {unit} bytes"
        );
        ensure!(
            first >= 0,
            TYPE,
            "filetype has the negative displacement {first}"
        );
        let view = Self {
            unit,
            origin: disp + first,
            size,
            extent: filetype.extent,
            runs: flatten(filetype)?,
        };
        view.check_order(first)?;
        Ok(view)
    }

    /// The standard lets a read-only view overlap itself, but Open MPI does not.
    fn check_order(&self, first: i64) -> Result<()> {
        let next_copy = self
            .runs()
            .next()
            .map(|it| Runs::single(self.extent, it.len));
        let mut end = 0;
        for runs in self.runs().chain(next_copy) {
            // The first two runs of a series stand for the rest.
            for start in (0..runs.times.min(2)).map(|index| runs.at + index * runs.stride) {
                ensure!(
                    start >= end,
                    TYPE,
                    "filetype steps back to byte {}, but its pieces must ascend without overlap",
                    first + start
                );
                end = start + runs.len;
            }
            end = runs.at + (runs.times - 1) * runs.stride + runs.len;
        }
        Ok(())
    }

    pub fn runs(&self) -> impl ExactSizeIterator<Item = Runs> {
        self.runs.iter().map(|it| it.1)
    }

    /// Whether the view shows every byte from its origin on, once.
    pub fn is_solid(&self) -> bool {
        matches!(self.runs[..], [(_, runs)] if runs.times == 1 && self.size == self.extent)
    }

    /// The position of `offset` etypes, from which `bytes` bytes are to be accessed.
    pub fn position(&self, offset: i64, bytes: i64) -> Result<i64> {
        ensure!(offset >= 0, ARG, "offset {offset} is negative");
        let position = offset.saturating_mul(self.unit);
        let end = position.saturating_add(bytes);
        ensure!(
            end <= MAX_FILE_BYTES && (self.size == 0 || self.file_offset(end) <= MAX_FILE_BYTES),
            ARG,
            "offset {offset} is past the end of any file"
        );
        Ok(position)
    }

    /// The file offset of a position; the origin if the view is empty.
    pub fn file_offset(&self, position: i64) -> i64 {
        self.piece(position).0
    }

    /// As `file_offset`, and how many bytes the view shows in a row from there, at least.
    pub fn piece(&self, position: i64) -> (i64, i64) {
        if self.size == 0 || self.is_solid() {
            let shown = if self.size == 0 { 0 } else { position };
            return (self.origin.saturating_add(shown), MAX_FILE_BYTES);
        }
        let (copy, within) = (position / self.size, position % self.size);
        let (start, runs) = self.runs[self.runs.partition_point(|it| it.0 <= within) - 1];
        let (index, byte) = ((within - start) / runs.len, (within - start) % runs.len);
        let in_first_copy = self.origin + runs.at + index * runs.stride + byte;
        let at = copy.saturating_mul(self.extent);
        (at.saturating_add(in_first_copy), runs.len - byte)
    }

    /// The separate pieces in one copy of the filetype.
    pub fn pieces(&self) -> i64 {
        self.runs().map(|it| it.times).sum()
    }

    /// The first position that lies past the end of a file of this size.
    pub fn end(&self, file_size: i64) -> i64 {
        let (mut low, mut high) = (0, if self.size == 0 { 0 } else { file_size });
        while low < high {
            let middle = low.midpoint(high);
            if self.file_offset(middle) < file_size {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }
}

fn flatten(filetype: &Layout) -> Result<Vec<(i64, Runs)>> {
    let (mut all, mut position) = (Vec::new(), 0);
    let walk = filetype.visit(-filetype.reach.start, 1, &mut |runs| {
        if all.try_reserve(1).is_err() {
            return ControlFlow::Break(());
        }
        all.push((position, runs));
        position += runs.bytes();
        ControlFlow::Continue(())
    });
    match walk {
        ControlFlow::Continue(()) => Ok(all),
        ControlFlow::Break(()) => Err(Cause::OutOfMemory(2 * size_of_val(&all[..])).into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Block;
    use std::sync::Arc;

    fn filetype(blocks: &[(i64, i64)], extent: i64) -> Layout {
        let byte = Arc::new(Layout::solid(1));
        let blocks = blocks.iter().map(|&(at, len)| Block::new(at, len, &byte));
        Layout::list(blocks.collect()).unwrap().with_extent(extent)
    }

    #[test]
    fn offsets_and_ends_match_a_list_of_the_bytes() {
        let cases: [(&[(i64, i64)], i64); 4] = [
            (&[(0, 4)], 4),
            (&[(3, 2)], 7),
            (&[(1, 2), (5, 1), (6, 3)], 11),
            (&[(2, 1), (4, 3)], 5),
        ];
        for (blocks, extent) in cases {
            let view = View::new(10, 1, &filetype(blocks, extent)).unwrap();
            let copy = blocks.iter().flat_map(|&(at, len)| at..at + len);
            let copies = (0..20).flat_map(|n| copy.clone().map(move |at| 10 + n * extent + at));
            let offsets: Vec<_> = copies.collect();
            for (position, &offset) in offsets.iter().enumerate() {
                assert_eq!(view.file_offset(position as i64), offset);
            }
            for size in 0..60 {
                let end = offsets.iter().position(|&offset| offset >= size).unwrap();
                assert_eq!(view.end(size), end as i64, "{blocks:?} in {size} bytes");
            }
        }
    }

    #[test]
    fn a_huge_offset_is_refused_without_overflow() {
        let view = View::new(0, 8, &filetype(&[(0, 8)], 1 << 40)).unwrap();
        assert_eq!(view.position(1 << 19, 8).unwrap(), 1 << 22);
        for offset in [1 << 21, 1 << 50, i64::MAX] {
            assert!(view.position(offset, 8).is_err());
        }
    }
}
