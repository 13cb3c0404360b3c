//! The inner loops: what one thread does to a row, for each type, operation and width.

use super::walk::Run;
use codes::{Element, RowOperation as Operation};
use plan::number::Number;
use std::ptr;

/// Moves a run's rows, and stops with `false` at an index outside its cursor's rows.
///
/// # Safety
/// `width` bytes of each row of the source must be readable, and of the target writable. No other
/// worker may touch those target bytes, and they must not overlap the source or the indices.
pub type Kernel = unsafe fn(&Run) -> bool;

/// The kernel for a run.
pub fn select(element: Element, operation: Operation, run: &Run) -> Kernel {
    // Kernels of a fixed width take whole rows.
    let width = if run.width == run.stride {
        run.width
    } else {
        0
    };
    match (operation, element) {
        (Operation::Replace, _) => match width {
            1 => copy_fixed::<1>,
            2 => copy_fixed::<2>,
            4 => copy_fixed::<4>,
            8 => copy_fixed::<8>,
            12 => copy_fixed::<12>,
            16 => copy_fixed::<16>,
            24 => copy_fixed::<24>,
            32 => copy_fixed::<32>,
            64 => copy_fixed::<64>,
            _ => copy_any,
        },
        (_, Element::Byte | Element::Boolean) => select_for::<i8>(operation, width),
        (_, Element::Short) => select_for::<i16>(operation, width),
        (_, Element::Char) => select_for::<u16>(operation, width),
        (_, Element::Int) => select_for::<i32>(operation, width),
        (_, Element::Long) => select_for::<i64>(operation, width),
        (_, Element::Float) => select_for::<f32>(operation, width),
        (_, Element::Double) => select_for::<f64>(operation, width),
    }
}

const SUM: u8 = 0;
const MIN: u8 = 1;
const MAX: u8 = 2;

fn select_for<T: Number>(operation: Operation, width: usize) -> Kernel {
    match operation {
        Operation::Min => select_width::<T, MIN>(width),
        Operation::Max => select_width::<T, MAX>(width),
        _ => select_width::<T, SUM>(width),
    }
}

fn select_width<T: Number, const OP: u8>(width: usize) -> Kernel {
    match width / size_of::<T>() {
        1 => return combine_fixed::<T, OP, 1>,
        // Vectors in the plane and in space.
        2 if const { size_of::<T>() >= 4 } => return combine_fixed::<T, OP, 2>,
        3 if const { size_of::<T>() >= 4 } => return combine_fixed::<T, OP, 3>,
        _ => {}
    }
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        return combine_avx2::<T, OP>;
    }
    combine_any::<T, OP>
}

unsafe fn copy_fixed<const BYTES: usize>(run: &Run) -> bool {
    // SAFETY: the contract of `Kernel`, with rows of `BYTES`.
    run.each_row(BYTES, BYTES, |to, from| unsafe {
        ptr::copy_nonoverlapping(from, to, BYTES)
    })
}

unsafe fn copy_any(run: &Run) -> bool {
    let width = run.width;
    // SAFETY: the contract of `Kernel`.
    run.each_row(run.stride, width, |to, from| unsafe {
        ptr::copy_nonoverlapping(from, to, width)
    })
}

unsafe fn combine_fixed<T: Number, const OP: u8, const N: usize>(run: &Run) -> bool {
    let bytes = size_of::<[T; N]>();
    // SAFETY: the contract of `Kernel`, with rows of `N` elements.
    run.each_row(bytes, bytes, |to, from| unsafe {
        combine::<T, OP, N>(to.cast(), from.cast())
    })
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
unsafe fn combine_avx2<T: Number, const OP: u8>(run: &Run) -> bool {
    // SAFETY: the same contract.
    unsafe { combine_any::<T, OP>(run) }
}

#[inline(always)]
unsafe fn combine_any<T: Number, const OP: u8>(run: &Run) -> bool {
    let length = run.width / size_of::<T>();
    run.each_row(
        run.stride,
        run.width,
        #[inline(always)]
        |to, from| {
            let (to, from) = (to.cast::<T>(), from.cast::<T>());
            let mut done = 0;
            // Blocks of fixed sizes become vectors with no set-up, which short rows cannot afford.
            macro_rules! blocks_of {
                ($repeat:tt $size:literal) => {
                    $repeat length - done >= $size {
                        // SAFETY: the contract of `Kernel`; the block lies within `length`.
                        unsafe { combine::<T, OP, $size>(to.add(done), from.add(done)) };
                        done += $size;
                    }
                };
            }
            if size_of::<T>() < 4 {
                blocks_of!(while 32);
            }
            blocks_of!(while 8);
            blocks_of!(if 4);
            blocks_of!(if 2);
            blocks_of!(if 1);
            debug_assert_eq!(done, length);
        },
    )
}

/// # Safety
/// `N` elements must be readable at `from` and writable at `to`. They need not be aligned.
#[inline(always)]
unsafe fn combine<T: Number, const OP: u8, const N: usize>(to: *mut T, from: *const T) {
    let (to, from) = (to.cast::<[T; N]>(), from.cast::<[T; N]>());
    // SAFETY: the caller's promise.
    let (mut kept, new) = unsafe { (to.read_unaligned(), from.read_unaligned()) };
    for lane in 0..N {
        kept[lane] = match OP {
            MIN => kept[lane].least(new[lane]),
            MAX => kept[lane].greatest(new[lane]),
            _ => kept[lane].sum(new[lane]),
        };
    }
    // SAFETY: the caller's promise.
    unsafe { to.write_unaligned(kept) };
}

/// The largest of some indices, taken as unsigned, and whether they never descend.
pub fn scan(indices: &[i32]) -> (u32, bool) {
    #[inline(always)]
    fn portable(indices: &[i32]) -> (u32, bool) {
        let Some((&first, later)) = indices.split_first() else {
            return (0, true);
        };
        let (mut largest, mut descents) = (first as u32, 0);
        for (&before, &index) in indices.iter().zip(later) {
            largest = largest.max(index as u32);
            descents |= index.wrapping_sub(before);
        }
        (largest, descents >= 0)
    }

    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn avx2(indices: &[i32]) -> (u32, bool) {
            portable(indices)
        }
        // SAFETY: the processor has AVX2.
        return unsafe { avx2(indices) };
    }
    portable(indices)
}
