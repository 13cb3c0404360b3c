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
    /// Whether to ask for rows early, which costs more than it saves if they are in the cache.
    pub fetches_ahead: bool,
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
        let Range { start, end } = self.positions;
        let fetched = match self.fetches_ahead {
            true => end.saturating_sub(LOOKAHEAD).max(start),
            false => start,
        };
        // SAFETY: the loops keep to the positions of the two sides.
        let locate = |position: usize| unsafe { target.row(position).zip(source.row(position)) };
        for position in start..fetched {
            // SAFETY: the later position is below `end`.
            unsafe {
                target.fetch(position + LOOKAHEAD);
                source.fetch(position + LOOKAHEAD);
            }
            let Some((to, from)) = locate(position) else {
                return false;
            };
            visit(to, from);
        }
        for position in fetched..end {
            let Some((to, from)) = locate(position) else {
                return false;
            };
            visit(to, from);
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

    #[inline(always)]
    fn address(&self, row: usize) -> *mut u8 {
        self.row_zero.wrapping_add(row.wrapping_mul(self.stride))
    }

    /// The row at a position, if it is one of the cursor's.
    ///
    /// # Safety
    /// `position` must be among the positions given to `new`.
    #[inline(always)]
    unsafe fn row(&self, position: usize) -> Option<*mut u8> {
        if !INDEXED {
            return Some(self.address(position));
        }
        // SAFETY: the caller's promise. The read is volatile because another Java thread could
        // change the index, and a second read would escape the check.
        let row = unsafe { self.indices.add(position).read_volatile() } as usize;
        (row.wrapping_sub(self.first) < self.count).then(|| self.address(row))
    }

    /// Starts to fetch the row at a position.
    ///
    /// # Safety
    /// As for `row`.
    #[inline(always)]
    unsafe fn fetch(&self, position: usize) {
        if INDEXED {
            // SAFETY: the caller's promise.
            let row = self.address(unsafe { self.indices.add(position).read() } as usize);
            prefetch(row);
            if self.width > 16 {
                prefetch(row.wrapping_add(self.width.min(65) - 1));
            }
        }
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
