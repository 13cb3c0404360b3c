//! Moves several runs of a table's rows to or from places where each run lies side by side.

use crate::kernels::{self, Kernel};
use crate::walk::{Cursor, Run};
use codes::{Element, RowOperation};
use std::ptr;

/// A table of up to this size is taken to be in the cache.
const CACHED_BYTES: usize = 2 << 20;

/// The first row or place in the list, the count, the place in bytes, and the bits of a shift.
pub type Segment = [i64; 6];

pub struct SegmentTransfer<'a> {
    pub table: *mut [u8],
    /// Without a list, a segment is a range of rows, and can only be copied.
    pub list: Option<&'a [i32]>,
    /// What the places are in.
    pub other: *mut [u8],
    /// Whether the rows go from the table to the places.
    pub packs: bool,
    /// Whether the rows are positions, which are copied with the segment's shift added.
    pub shifts: bool,
    pub element: Element,
    pub row_length: usize,
    pub operation: RowOperation,
}

impl SegmentTransfer<'_> {
    /// Panics at a row or a place that is out of bounds.
    ///
    /// # Safety
    /// Both sides must be readable, and the target writable. The list and the segment's rows and
    /// place must not overlap.
    pub unsafe fn run(&self, segment: &Segment) {
        let [first, count, place] = [0, 1, 2].map(|word| segment[word] as usize);
        let stride = self.row_length * self.element.width();
        let rows = self.table.len() / stride;
        assert!(place <= self.other.len() && count <= (self.other.len() - place) / stride);
        let row_zero = self.table.cast::<u8>();
        let side_by_side = self.other.cast::<u8>().wrapping_add(place);
        let Some(list) = self.list else {
            assert!(first <= rows && count <= rows - first);
            let (from, to) = self.directed(row_zero.wrapping_add(first * stride), side_by_side);
            // SAFETY: the caller's promise, and both ranges are within bounds.
            return unsafe { ptr::copy_nonoverlapping(from, to, count * stride) };
        };
        let listed = Cursor {
            row_zero,
            rows: 0..rows,
            indices: Some(&list[first..][..count]),
        };
        let placed = Cursor {
            row_zero: side_by_side,
            rows: 0..count,
            indices: None,
        };
        let (source, target) = self.directed(listed, placed);
        let run = Run {
            source,
            target,
            positions: 0..count,
            stride,
            width: stride,
            fetches_ahead: self.table.len() > CACHED_BYTES,
        };
        let shift = [3, 4, 5].map(|word| f64::from_bits(segment[word] as u64));
        // SAFETY: the caller's promise, and each cursor's rows are within bounds.
        let is_complete = unsafe {
            match (self.shifts, self.element, self.row_length) {
                (true, Element::Double, 1) => copy_shifted::<1>(&run, shift),
                (true, Element::Double, 2) => copy_shifted::<2>(&run, shift),
                (true, Element::Double, 3) => copy_shifted::<3>(&run, shift),
                (true, ..) => unreachable!("a position is one to three doubles"),
                (false, ..) => self.kernel(&run)(&run),
            }
        };
        assert!(is_complete, "a listed row is not in the table");
    }

    fn kernel(&self, run: &Run) -> Kernel {
        kernels::select(self.element, self.operation, run)
    }

    /// The source and the target.
    fn directed<T>(&self, table: T, other: T) -> (T, T) {
        if self.packs {
            (table, other)
        } else {
            (other, table)
        }
    }
}

/// # Safety
/// The contract of `Kernel`, with rows of `AXES` doubles.
unsafe fn copy_shifted<const AXES: usize>(run: &Run, shift: [f64; 3]) -> bool {
    let bytes = size_of::<[f64; AXES]>();
    // SAFETY: the caller's promise.
    run.each_row(bytes, bytes, |to, from| unsafe {
        let position = from.cast::<[f64; AXES]>().read_unaligned();
        let shifted = std::array::from_fn(|axis| position[axis] + shift[axis]);
        to.cast::<[f64; AXES]>().write_unaligned(shifted)
    })
}
