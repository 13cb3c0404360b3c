//! How a worker finds its own rows among unsorted indices.

use super::kernels::Kernel;
use super::walk::Run;
use std::ops::Range;

/// How many positions a worker sifts at a time for its own rows.
const SIEVE: usize = 1024;

/// Runs `kernel` on just those positions whose target row belongs to the run.
///
/// # Safety
/// As for the kernel.
pub unsafe fn sift(kernel: Kernel, run: &Run, indices: &[i32]) -> bool {
    let (mut sources, mut targets) = ([0; SIEVE], [0; SIEVE]);
    indices.chunks(SIEVE).enumerate().all(|(number, chunk)| {
        let mut kept = 0;
        for (word, rows) in chunk.chunks(32).enumerate() {
            // A mask in place of a branch, since whose row comes next cannot be predicted.
            let mut mine = match <&[i32; 32]>::try_from(rows) {
                Ok(rows) => mask_of(rows, &run.target.rows),
                Err(_) => mask_of(rows, &run.target.rows),
            };
            while mine != 0 {
                let bit = mine.trailing_zeros() as usize;
                sources[kept] = (number * SIEVE + word * 32 + bit) as i32;
                targets[kept] = rows[bit];
                kept += 1;
                mine &= mine - 1;
            }
        }
        if let Some(source_rows) = run.source.indices {
            for source in &mut sources[..kept] {
                *source = source_rows[*source as usize];
            }
        }
        let mut sifted = run.clone();
        sifted.source.indices = Some(&sources[..kept]);
        sifted.target.indices = Some(&targets[..kept]);
        sifted.positions = 0..kept;
        // SAFETY: the caller's promise; the tables and their rows are unchanged.
        unsafe { kernel(&sifted) }
    })
}

/// A bit for each of up to 32 indices, set if it is among `rows`. Vectorised for a known length.
#[inline(always)]
fn mask_of(indices: &[i32], rows: &Range<usize>) -> u32 {
    let (first, count) = (rows.start as u32, rows.len().min(i32::MAX as usize) as u32);
    let is_among = |index: i32| u32::from((index as u32).wrapping_sub(first) < count);
    indices
        .iter()
        .enumerate()
        .fold(0, |mask, (bit, &index)| mask | is_among(index) << bit)
}
