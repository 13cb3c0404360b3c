//! The loop around a kernel: finds each position's two rows, and refuses a row out of bounds.

use std::ops::Range;

/// How many rows ahead to ask for memory.
const LOOKAHEAD: usize = 24;

/// Rows `stride` bytes apart, of which `rows` may be touched, and the order to touch them in.
#[derive(Clone)]
pub struct Cursor<'a> {
    pub row_zero: *mut u8,
    pub rows: Range<usize>,
    /// The row for each position. Without them, it is the position itself.
    pub indices: Option<&'a [i32]>,
}

#[derive(Clone)]
pub struct Run<'a> {
    pub source: Cursor<'a>,
    pub target: Cursor<'a>,
    pub positions: Range<usize>,
    pub stride: usize,
    /// The bytes to move of each row: a whole number of elements.
    pub width: usize,
}

impl Run<'_> {
    /// Visits the target and source row of each position, in order. `stride` and `width` are the
    /// run's own, passed again so that a kernel can make them constants.
    #[inline(always)]
    pub fn each_row(
        &self,
        stride: usize,
        width: usize,
        visit: impl Fn(*mut u8, *const u8),
    ) -> bool {
        let (target, source) = (&self.target, &self.source);
        match (target.indices, source.indices) {
            (Some(_), None) => self.walk::<true, false>(stride, width, visit),
            (None, Some(_)) => self.walk::<false, true>(stride, width, visit),
            (Some(_), Some(_)) => self.walk::<true, true>(stride, width, visit),
            (None, None) => unreachable!("a transfer has indices on at least one side"),
        }
    }

    #[inline(always)]
    fn walk<const TO_INDEXED: bool, const FROM_INDEXED: bool>(
        &self,
        stride: usize,
        width: usize,
        visit: impl Fn(*mut u8, *const u8),
    ) -> bool {
        let (Some(target), Some(source)) = (
            Side::<TO_INDEXED>::new(&self.target, &self.positions, stride, width),
            Side::<FROM_INDEXED>::new(&self.source, &self.positions, stride, width),
        ) else {
            return false;
        };
        let Range {
            start: mut position,
            end,
        } = self.positions;
        let locate = |position: usize, ahead: usize| {
            // SAFETY: the loop keeps `position + ahead` among the positions of the two sides.
            unsafe { target.row(position, ahead).zip(source.row(position, ahead)) }
        };
        while position < end {
            // Twice round: first the rows that have others to fetch ahead, then the last few.
            let ahead = if end - position > LOOKAHEAD {
                LOOKAHEAD
            } else {
                0
            };
            while position < end - ahead {
                let Some((to, from)) = locate(position, ahead) else {
                    return false;
                };
                visit(to, from);
                position += 1;
            }
        }
        true
    }
}

/// A cursor that is known to reach all of a run's positions, in a form that stays in registers.
struct Side<const INDEXED: bool> {
    row_zero: *mut u8,
    first: usize,
    count: usize,
    indices: *const i32,
    stride: usize,
    width: usize,
}

impl<const INDEXED: bool> Side<INDEXED> {
    #[inline(always)]
    fn new(cursor: &Cursor, positions: &Range<usize>, stride: usize, width: usize) -> Option<Self> {
        let indices = cursor.indices.unwrap_or_default();
        let reach = if INDEXED {
            0..indices.len()
        } else {
            cursor.rows.clone()
        };
        (reach.start <= positions.start && positions.end <= reach.end).then_some(Side {
            row_zero: cursor.row_zero,
            first: cursor.rows.start,
            count: cursor.rows.len(),
            indices: indices.as_ptr(),
            stride,
            width,
        })
    }

    /// The row at a position, if it is one of the cursor's. Starts to fetch a later one.
    ///
    /// # Safety
    /// `position` and `position + ahead` must be among the positions given to `new`.
    #[inline(always)]
    unsafe fn row(&self, position: usize, ahead: usize) -> Option<*mut u8> {
        let address = |row: usize| self.row_zero.wrapping_add(row.wrapping_mul(self.stride));
        if !INDEXED {
            return Some(address(position));
        }
        // SAFETY: the caller's promise. The read is volatile because another Java thread could
        // change the index, and a second read would escape the check.
        let (row, later) = unsafe {
            let index = self.indices.add(position);
            (
                index.read_volatile() as usize,
                index.add(ahead).read() as usize,
            )
        };
        prefetch(address(later));
        if self.width > 16 {
            prefetch(address(later).wrapping_add(self.width.min(65) - 1));
        }
        (row.wrapping_sub(self.first) < self.count).then(|| address(row))
    }
}

#[inline(always)]
fn prefetch(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch accepts any address, and every x86-64 has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
