//! The blocks of a v or w collective, in the arrays that MPI reads.

use crate::datatype::Datatype;
use abi::ffi;
use errors::{Result, ensure, refuse};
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
    pub counts: Vec<i32>,
    /// In extents of the one type, or in bytes where each block has its own.
    pub displacements: Vec<i32>,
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
        (counts, displacements): (&[i32], &[i32]),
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
        for (peer, (&count, &displacement)) in counts.iter().zip(displacements).enumerate() {
            ensure!(count >= 0, COUNT, "{name}[{peer}] is negative: {count}");
            let own = it.types.get(peer).map(|it| &**it);
            let (at, bytes, reach) = locate(count, displacement, own, datatype)?;
            it.is_plain &= own.is_none_or(Datatype::is_plain) && (bytes == 0 || at == it.bytes);
            it.bytes = bounded((it.bytes + bytes).into())?;
            it.reach = hull(it.reach.clone(), reach);
            it.counts.push(count);
            it.displacements.push(displacement);
            it.offsets.push(at);
        }
        Ok(blocks)
    }
}

/// A block's offset, its bytes, and their reach.
#[inline(always)]
fn locate(
    count: i32,
    displacement: i32,
    own: Option<&Datatype>,
    common: &Datatype,
) -> Result<(i64, i64, Range<i64>)> {
    let (datatype, count) = (own.unwrap_or(common), i64::from(count));
    datatype.check_committed()?;
    let size = datatype.plain_size();
    let at = match own {
        Some(_) => displacement.into(),
        None => datatype.extents(displacement)?,
    };
    if size != 0 && count != 0 {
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
        it.offsets.clear();
        it.types.clear();
        it.raw_types.clear();
        SPARES.with_borrow_mut(|all| all.extend((all.len() < MOST_SPARES).then_some(it)));
    }
}

/// Where blocks of these lengths start when each follows the one before.
pub(crate) fn starts(lengths: impl Iterator<Item = i64>) -> Result<Vec<i32>> {
    let mut next = 0;
    let start = |length| {
        let Ok(start) = i32::try_from(next) else {
            refuse!(
                COUNT,
                "the blocks add up to over {next}, past MPI's largest displacement"
            );
        };
        next += length;
        Ok(start)
    };
    lengths.map(start).collect()
}
