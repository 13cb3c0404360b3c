//! Items of `size` bytes, each followed by a byte that says whether it is spoiled.

/// Spreads the `count` packed items at the start of `bytes`, and marks them as sound.
pub fn mark(bytes: &mut [u8], size: usize, count: usize) {
    for item in (0..count).rev() {
        bytes.copy_within(item * size..(item + 1) * size, item * (size + 1));
        bytes[item * (size + 1) + size] = 0;
    }
}

/// Packs the marked items of `bytes` at its start.
pub fn unmark(bytes: &mut [u8], size: usize) {
    for item in 0..bytes.len() / (size + 1) {
        let start = item * (size + 1);
        bytes.copy_within(start..start + size, item * size);
    }
}

pub fn any_spoiled(bytes: &[u8], size: usize) -> bool {
    bytes.chunks_exact(size + 1).any(|item| item[size] != 0)
}

pub fn spoil(bytes: &mut [u8], size: usize) {
    for item in bytes.chunks_exact_mut(size + 1) {
        item[size] = 1;
    }
}
