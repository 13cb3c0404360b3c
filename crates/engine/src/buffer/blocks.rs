//! The blocks of a v or w collective, in the arrays that MPI reads.

use crate::datatype::Datatype;
use abi::ffi;
use errors::{Result, ensure};
use handles::Ref;
use layout::{bounded, hull};
use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::ops::{Deref, Range};

/// Enough for both sides of a few calls in flight.
const MOST_SPARES: usize = 8;

thread_local! {
    /// Arrays that earlier calls have finished with, so that a repeated call allocates nothing.
    #[allow(clippy::vec_box)]
    static SPARES: RefCell<Vec<Box<Arrays>>> = const { RefCell::new(Vec::new()) };
}

#[derive(Default)]
pub(crate) struct Arrays {
    pub counts: Vec<i64>,
    /// In extents of the one type, or in bytes where each block has its own.
    pub displacements: Vec<i64>,
    /// Those two as MPI 3.1 takes them, unless the blocks are wide.
    pub int_counts: Vec<i32>,
    pub int_displacements: Vec<i32>,
    /// Whether an `int` cannot hold some count or displacement.
    pub is_wide: bool,
    /// In bytes.
    pub offsets: Vec<i64>,
    /// A type for each block, or none if all have the shape's own.
    pub types: Vec<Ref<Datatype>>,
    pub raw_types: Vec<ffi::MPI_Datatype>,
    pub bytes: i64,
    pub reach: Range<i64>,
    /// Whether the types are plain, and each block follows the one before from the origin on.
    pub is_plain: bool,
}

pub(crate) struct Blocks(ManuallyDrop<Box<Arrays>>);

impl Blocks {
    /// Blocks of `datatype` at displacements in its extents; or, if there are `types`, of those at
    /// displacements in bytes. All lists are equally long.
    pub fn new(
        name: &str,
        (counts, displacements): (&[i64], &[i64]),
        datatype: &Datatype,
        types: impl Iterator<Item = Result<Ref<Datatype>>>,
    ) -> Result<Self> {
        let spare = SPARES.with_borrow_mut(Vec::pop);
        let mut blocks = Self(ManuallyDrop::new(spare.unwrap_or_default()));
        let it = &mut **blocks.0;
        for own in types {
            let own = own?;
            it.raw_types.push(own.raw);
            it.types.push(own);
        }
        datatype.check_committed()?;
        (it.bytes, it.reach, it.is_plain) = (0, 0..0, datatype.plain_size() != 0);
        it.is_wide = false;
        for (peer, (&count, &displacement)) in counts.iter().zip(displacements).enumerate() {
            ensure!(count >= 0, COUNT, "{name}[{peer}] is negative: {count}");
            let own = it.types.get(peer).map(|it| &**it);
            let (at, bytes, reach) = locate(count, displacement, own, datatype)?;
            it.is_plain &= own.is_none_or(Datatype::is_plain) && (bytes == 0 || at == it.bytes);
            it.bytes = bounded((it.bytes + bytes).into())?;
            it.reach = hull(it.reach.clone(), reach);
            it.is_wide |= !fits_int(count) | !fits_int(displacement);
            it.counts.push(count);
            it.displacements.push(displacement);
            it.int_counts.push(count as i32);
            it.int_displacements.push(displacement as i32);
            it.offsets.push(at);
        }
        Ok(blocks)
    }
}

#[inline(always)]
pub(crate) fn fits_int(number: i64) -> bool {
    i32::try_from(number).is_ok()
}

/// A block's offset, its bytes, and their reach.
#[inline(always)]
fn locate(
    count: i64,
    displacement: i64,
    own: Option<&Datatype>,
    common: &Datatype,
) -> Result<(i64, i64, Range<i64>)> {
    let datatype = own.unwrap_or(common);
    datatype.check_committed()?;
    let size = datatype.plain_size();
    let at = match own {
        Some(_) => bounded(displacement.into())?,
        None => datatype.extents(displacement)?,
    };
    if size != 0 && count != 0 && fits_int(count) {
        return Ok((at, count * size, at..at + count * size));
    }
    let layout = &datatype.layout;
    Ok((at, layout.size_of(count)?, layout.reach_of(at, count)?))
}

impl Deref for Blocks {
    type Target = Arrays;

    #[inline(always)]
    fn deref(&self) -> &Arrays {
        &self.0
    }
}

impl Drop for Blocks {
    #[inline(never)]
    fn drop(&mut self) {
        // SAFETY: the field is not used again.
        let mut it = unsafe { ManuallyDrop::take(&mut self.0) };
        it.counts.clear();
        it.displacements.clear();
        it.int_counts.clear();
        it.int_displacements.clear();
        it.offsets.clear();
        it.types.clear();
        it.raw_types.clear();
        // A communicator, and a plan with it, may be freed while its thread ends.
        let _ = SPARES.try_with(|all| {
            let all = &mut *all.borrow_mut();
            all.extend((all.len() < MOST_SPARES).then_some(it));
        });
    }
}

/// Where blocks of these lengths start when each follows the one before.
pub(crate) fn starts(lengths: impl Iterator<Item = i64>) -> Vec<i64> {
    let mut next = 0_i64;
    let start = |length| {
        let start = next;
        next = next.saturating_add(length);
        start
    };
    lengths.map(start).collect()
}
