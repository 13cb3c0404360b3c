//! Copying many short runs of bytes.

/// Where the first run is, and the step to the next.
pub type Strided = (*mut u8, i64);

/// Copies `times` runs of `len` bytes.
///
/// # Safety
/// Every run must be valid on both sides, and the two sides must not overlap.
pub unsafe fn copy(from: Strided, to: Strided, len: i64, times: i64) {
    // SAFETY: passed on from the caller. A constant length turns each copy into a move or two.
    unsafe {
        match len {
            1 => runs(from, to, 1, times),
            2 => runs(from, to, 2, times),
            4 => runs(from, to, 4, times),
            8 => runs(from, to, 8, times),
            16 => runs(from, to, 16, times),
            _ => runs(from, to, len as usize, times),
        }
    }
}

#[inline(always)]
unsafe fn runs(from: Strided, to: Strided, len: usize, times: i64) {
    let run = |(first, step): Strided, index: i64| first.wrapping_offset((index * step) as isize);
    for index in 0..times {
        // SAFETY: passed on from the caller.
        unsafe { std::ptr::copy_nonoverlapping(run(from, index), run(to, index), len) };
    }
}
