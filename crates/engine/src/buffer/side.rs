//! The arguments that describe one side of a collective, before any is checked.

use super::shape::OwnedShape;
use crate::datatype::Datatype;
use crate::datatype::basic::Basic;
use errors::Result;
use handles::{Handle, Id, List, Named, Ref};
use layout::buffer::Buffer;

/// The plain, v and w forms of a collective.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    Even,
    Varied,
    Mixed,
}

/// Counts or displacements, and whether the program has given them as `long`s.
pub type Counts<'a> = (List<'a, i64>, bool);

#[derive(Clone, Copy)]
pub enum Side<'a> {
    /// The count of each block.
    Even(&'a Buffer<'a>, Named<i64>, Id<Datatype>),
    /// Counts, and displacements in extents.
    Varied(&'a Buffer<'a>, Counts<'a>, Counts<'a>, Id<Datatype>),
    /// Counts, displacements in bytes, and the numbers of datatypes.
    Mixed(&'a Buffer<'a>, Counts<'a>, Counts<'a>, List<'a, i64>),
}

impl<'a> Side<'a> {
    #[inline(always)]
    pub(crate) fn buffer(self) -> &'a Buffer<'a> {
        match self {
            Self::Even(buffer, ..) | Self::Varied(buffer, ..) | Self::Mixed(buffer, ..) => buffer,
        }
    }

    #[inline(always)]
    pub(crate) fn spacing(self) -> Spacing {
        match self {
            Self::Even(..) => Spacing::Even,
            Self::Varied(..) => Spacing::Varied,
            Self::Mixed(..) => Spacing::Mixed,
        }
    }

    /// Whether this is a side of a v collective, in an overload for large counts.
    #[inline(always)]
    pub(crate) fn has_long_counts(self) -> bool {
        matches!(self, Self::Varied(_, (_, true), ..))
    }

    /// Checks the arguments for this many blocks.
    #[inline(always)]
    pub(crate) fn shape(self, blocks: i32) -> Result<OwnedShape> {
        let blocks = blocks as usize;
        match self {
            Self::Even(_, count, datatype) => {
                OwnedShape::even(count.name, count.value, blocks, datatype.get()?)
            }
            Self::Varied(_, (counts, _), (displacements, _), datatype) => {
                let lists = (counts.first(blocks)?, displacements.first(blocks)?);
                OwnedShape::varied(counts.name, lists, datatype.get()?)
            }
            Self::Mixed(_, (counts, _), (displacements, _), types) => {
                let (name, counts) = (counts.name, counts.first(blocks)?);
                let live = |(at, &number)| block_type(types.name, at, number, counts[at]);
                let types = types.first(blocks)?.iter().enumerate().map(live);
                OwnedShape::mixed(name, (counts, displacements.first(blocks)?), types)
            }
        }
    }

    /// As `shape`, if this rank uses the side at all.
    #[inline(always)]
    pub(crate) fn shape_if(self, is_used: bool, blocks: i32) -> Result<Option<OwnedShape>> {
        Ok(if is_used {
            Some(self.shape(blocks)?)
        } else {
            None
        })
    }
}

/// An empty block may have the null type.
#[inline]
fn block_type(name: &str, at: usize, number: i64, count: i64) -> Result<Ref<Datatype>> {
    if number == codes::handle::NULL && count == 0 {
        return Ok(Datatype::basic(Basic::Byte).clone());
    }
    let get = |name: &str| Datatype::table().get(number, name);
    get(name).or_else(|_| get(&format!("{name}[{at}]")))
}
