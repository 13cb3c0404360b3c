//! Natives of `mpi.grid.Particles`. The lists of rows are its own, and the program never sees them.

use super::held::{Held, HeldArray};
use crate::positions::{Planes, Region};
use crate::segments::SegmentTransfer;
use codes::RowOperation;
use errors::Result;
use jvm::{WholeBuffer, native};
use layout::buffer::Access::{Read, Write};

/// Runs a method of the region with these bounds, whose number gives that of the axes.
macro_rules! in_region {
    ($bounds:expr, $($call:tt)*) => {
        match $bounds.len() / 2 {
            1 => Region::<1>::new($bounds).$($call)*,
            2 => Region::<2>::new($bounds).$($call)*,
            _ => Region::<3>::new($bounds).$($call)*,
        }
    };
}

/// Lists those of `count` positions that are outside a box, and returns how many they are.
#[native(anytime)]
fn list_outside(
    positions: WholeBuffer,
    count: i32,
    bounds: WholeBuffer,
    rows: WholeBuffer,
) -> Result<i32> {
    let positions = HeldArray::new(&positions, Read)?;
    let bounds = HeldArray::<f64>::new(&bounds, Read)?;
    let mut rows = HeldArray::new(&rows, Write)?;
    // SAFETY: only the calling thread has the list.
    let rows = unsafe { rows.as_mut_slice() };
    let (positions, count) = (positions.as_slice(), count as usize);
    Ok(in_region!(bounds.as_slice(), list_outside(positions, count, rows)) as i32)
}

/// The first of `count` listed rows that is outside a box, or -1.
#[native(anytime)]
fn first_outside(
    positions: WholeBuffer,
    bounds: WholeBuffer,
    rows: WholeBuffer,
    count: i32,
) -> Result<i32> {
    let positions = HeldArray::new(&positions, Read)?;
    let bounds = HeldArray::<f64>::new(&bounds, Read)?;
    let rows = HeldArray::new(&rows, Read)?;
    let (positions, rows) = (positions.as_slice(), &rows.as_slice()[..count as usize]);
    Ok(in_region!(bounds.as_slice(), first_outside(positions, rows)).unwrap_or(-1))
}

/// Sifts `count` rows from `rows[start]` into two lists from `rows[end]`, which lies behind them.
/// Returns the length of the first in the high half, and that of the second in the low.
#[native(anytime)]
fn list_beyond_planes(
    positions: WholeBuffer,
    axes: i32,
    axis: i32,
    lower: f64,
    upper: f64,
    rows: WholeBuffer,
    start: i32,
    count: i32,
    end: i32,
) -> Result<i64> {
    let positions = HeldArray::new(&positions, Read)?;
    let mut rows = HeldArray::new(&rows, Write)?;
    // SAFETY: only the calling thread has the list.
    let (earlier, lists) = unsafe { rows.as_mut_slice() }.split_at_mut(end as usize);
    let planes = Planes {
        axes: axes as usize,
        axis: axis as usize,
        lower,
        upper,
    };
    let sifted = &earlier[start as usize..][..count as usize];
    let [below, above] = planes.list_beyond(positions.as_slice(), sifted, lists);
    Ok((below as i64) << 32 | above as i64)
}

/// Moves segments between a table and `other`, or if that is null an exchange's stage, which Java
/// keeps alive and MPI is not using.
#[native(anytime)]
fn transfer_segments(
    table: WholeBuffer,
    rows: WholeBuffer,
    row_length: i32,
    segments: WholeBuffer,
    segment_count: i32,
    other: WholeBuffer,
    stage: i64,
    stage_bytes: i64,
    packs: bool,
    shifts: bool,
    operation: RowOperation,
) -> Result<()> {
    let held_table = Held::new(&table, if packs { Read } else { Write })?;
    let held_other = match other.bytes() {
        0 => Held::at(stage, stage_bytes as usize),
        _ => Held::new(&other, if packs { Write } else { Read })?,
    };
    let rows = HeldArray::new(&rows, Read)?;
    let segments = HeldArray::new(&segments, Read)?;
    let transfer = SegmentTransfer {
        table: held_table.memory,
        list: Some(rows.as_slice()).filter(|it| !it.is_empty()),
        other: held_other.memory,
        packs,
        shifts,
        element: table.element(),
        row_length: row_length as usize,
        operation,
    };
    for segment in &segments.as_slice().as_chunks().0[..segment_count as usize] {
        // SAFETY: both sides are held. Within one array, particles and their ghosts lie apart.
        unsafe { transfer.run(segment) };
    }
    Ok(())
}
