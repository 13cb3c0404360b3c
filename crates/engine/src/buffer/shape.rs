//! Where the items of a message lie.

use super::blocks::{Arrays, Blocks, fits_int, starts};
use crate::datatype::Datatype;
use crate::datatype::basic::Basic;
use errors::{Result, ensure};
use handles::Ref;
use layout::{Visit, bounded};
use std::iter::empty;
use std::ops::{ControlFlow, Deref};

/// A checked count and datatype, for one peer or for each of several. It is `Copy`, with nothing to
/// drop, so that the compiler keeps a small message's in registers.
#[derive(Clone, Copy)]
pub struct Shape<'a> {
    /// The type of every block, unless each has its own.
    pub datatype: &'a Ref<Datatype>,
    /// Listed one by one, in a v or w collective.
    pub(crate) blocks: Option<&'a Arrays>,
    size: Size,
}

#[derive(Clone, Copy)]
pub struct Size {
    /// The items in each block, unless the blocks are listed.
    pub count: i64,
    pub peers: usize,
    /// The bytes of data in all blocks.
    pub bytes: i64,
    /// The first byte touched and the one past the last, from the buffer's origin.
    pub start: i64,
    pub end: i64,
    /// Whether the data is the first `bytes` bytes, in order, and of types that MPI gets right.
    pub is_plain: bool,
    /// Whether an `int` cannot hold its number of items, or some entry of its lists.
    pub is_wide: bool,
}

impl Deref for Shape<'_> {
    type Target = Size;

    #[inline(always)]
    fn deref(&self) -> &Size {
        &self.size
    }
}

impl Size {
    #[inline(always)]
    fn plain(count: i64, peers: usize, bytes: i64) -> Self {
        Self {
            count,
            peers,
            bytes,
            start: 0,
            end: bytes,
            is_plain: true,
            is_wide: false,
        }
    }

    #[inline(always)]
    fn even(name: &str, count: i64, peers: usize, datatype: &Datatype) -> Result<Self> {
        let bytes = count
            .wrapping_mul(datatype.plain_size())
            .checked_mul(peers as i64);
        match bytes {
            Some(bytes @ 1..=0x7fff_ffff) if count as u64 <= i32::MAX as u64 => {
                Ok(Self::plain(count, peers, bytes))
            }
            _ => Self::of_layout(name, count, peers, datatype),
        }
    }

    #[inline(never)]
    fn of_layout(name: &str, count: i64, peers: usize, datatype: &Datatype) -> Result<Self> {
        ensure!(count >= 0, COUNT, "{name} {count} is negative");
        datatype.check_committed()?;
        let items = bounded(i128::from(count) * peers.max(1) as i128)?;
        let (is_wide, is_plain) = (!fits_int(items), datatype.is_plain());
        let items = count * peers as i64;
        let (bytes, reach) = (
            datatype.layout.size_of(items)?,
            datatype.layout.reach_of(0, items)?,
        );
        Ok(Self {
            count,
            peers,
            bytes,
            start: reach.start,
            end: reach.end,
            is_plain,
            is_wide,
        })
    }
}

impl<'a> Shape<'a> {
    /// `count` items, given as the argument `name`.
    #[inline(always)]
    pub fn new(name: &str, count: i64, datatype: &'a Ref<Datatype>) -> Result<Self> {
        Self::even(name, count, 1, datatype)
    }

    /// `count` items of a predefined type without gaps, if they have fewer than `limit` bytes.
    #[inline(always)]
    pub(crate) fn below(limit: i64, count: i64, datatype: &'a Ref<Datatype>) -> Option<Self> {
        let (size, is_few) = (datatype.plain_size(), (0..limit).contains(&count));
        let bytes = count.wrapping_mul(size);
        (datatype.is_predefined && size != 0 && is_few && bytes < limit).then_some(Self {
            datatype,
            blocks: None,
            size: Size::plain(count, 1, bytes),
        })
    }

    /// `count` items for each of `peers`.
    #[inline(always)]
    pub fn even(name: &str, count: i64, peers: usize, datatype: &'a Ref<Datatype>) -> Result<Self> {
        let size = Size::even(name, count, peers, datatype)?;
        Ok(Self {
            datatype,
            blocks: None,
            size,
        })
    }

    pub fn of_bytes(count: i64) -> Result<Self> {
        Self::new("count", count, Datatype::basic(Basic::Byte))
    }

    /// The same counts of other types, which have no gaps, with each block after the one before.
    pub(crate) fn retyped(
        self,
        new: impl Fn(&'a Ref<Datatype>) -> Result<&'a Ref<Datatype>>,
    ) -> Result<OwnedShape> {
        match self.blocks {
            None => OwnedShape::even("count", self.count, self.peers, new(self.datatype)?.clone()),
            Some(it) if it.types.is_empty() => {
                OwnedShape::consecutive("counts", &it.counts, new(self.datatype)?.clone())
            }
            Some(it) => {
                let starts = starts((0..self.peers).map(|peer| self.bytes_for(peer)));
                let types = it.types.iter().map(|it| new(it).cloned());
                OwnedShape::mixed("counts", (&it.counts, &starts), types)
            }
        }
    }

    /// The same blocks, listed one by one, in the order of these indices.
    pub(crate) fn reordered(self, order: &[usize]) -> Result<OwnedShape> {
        let Some(it) = self.blocks else {
            let counts = vec![self.count; self.peers];
            let listed = OwnedShape::consecutive("count", &counts, self.datatype.clone())?;
            return listed.borrow().reordered(order);
        };
        let pick = |values: &[i64]| Vec::from_iter(order.iter().map(|&index| values[index]));
        let types = order
            .iter()
            .filter_map(|&index| it.types.get(index).cloned().map(Ok));
        let lists = (&pick(&it.counts)[..], &pick(&it.displacements)[..]);
        OwnedShape::listed("counts", lists, self.datatype.clone(), types)
    }

    pub(crate) fn to_owned(self) -> Result<OwnedShape> {
        let datatype = self.datatype.clone();
        let Some(it) = self.blocks else {
            return Ok(OwnedShape {
                datatype,
                blocks: None,
                size: self.size,
            });
        };
        let types = it.types.iter().cloned().map(Ok);
        OwnedShape::listed("counts", (&it.counts, &it.displacements), datatype, types)
    }

    /// Every datatype of which there is data, once or more.
    pub(crate) fn types_in_use(self) -> impl Iterator<Item = &'a Ref<Datatype>> {
        let own = self.blocks.map_or(&[][..], |it| &it.types);
        let used = own
            .iter()
            .enumerate()
            .filter(move |it| self.bytes_for(it.0) != 0);
        used.map(|it| it.1)
            .chain(own.is_empty().then_some(self.datatype))
    }

    /// The count of the block for one peer. A lone even block serves every peer.
    #[inline(always)]
    pub fn count_for(self, peer: usize) -> i64 {
        self.blocks.map_or(self.count, |it| it.counts[peer])
    }

    #[inline(always)]
    pub(crate) fn type_for(self, peer: usize) -> &'a Ref<Datatype> {
        self.blocks
            .and_then(|it| it.types.get(peer))
            .unwrap_or(self.datatype)
    }

    #[inline(always)]
    pub fn bytes_for(self, peer: usize) -> i64 {
        self.count_for(peer) * self.type_for(peer).layout.size
    }

    /// Whether it, or a copy of it, may be wide.
    #[inline(always)]
    pub(crate) fn is_large(self) -> bool {
        self.is_wide || !fits_int(self.bytes)
    }

    /// Whether the data is all of its reach, in order.
    #[inline(always)]
    pub fn is_solid(self) -> bool {
        let items = self.count * self.peers as i64;
        self.is_plain || self.blocks.is_none() && self.datatype.layout.is_solid(items)
    }

    /// Visits the runs of data in message order.
    pub fn visit(self, visit: Visit) -> ControlFlow<()> {
        let Some(it) = self.blocks else {
            return self
                .datatype
                .layout
                .visit(0, self.count * self.peers as i64, visit);
        };
        (0..self.peers).try_for_each(|peer| {
            self.type_for(peer)
                .layout
                .visit(it.offsets[peer], it.counts[peer], visit)
        })
    }
}

impl std::fmt::Display for Shape<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (count, datatype) = (self.count, &**self.datatype);
        match (self.blocks, self.peers) {
            (Some(_), _) => out.write_str("the data at these counts and displacements"),
            (None, 1) => write!(out, "count {count} of {datatype}"),
            (None, peers) => write!(out, "count {count} of {datatype} for each of {peers} ranks"),
        }
    }
}

/// A shape that keeps its datatypes and lists alive.
pub struct OwnedShape {
    datatype: Ref<Datatype>,
    blocks: Option<Blocks>,
    size: Size,
}

/// Counts and displacements, equally many.
type Lists<'a> = (&'a [i64], &'a [i64]);

impl OwnedShape {
    #[inline(always)]
    pub fn borrow(&self) -> Shape<'_> {
        Shape {
            datatype: &self.datatype,
            blocks: self.blocks.as_deref(),
            size: self.size,
        }
    }

    #[inline(always)]
    pub fn even(name: &str, count: i64, peers: usize, datatype: Ref<Datatype>) -> Result<Self> {
        let size = Size::even(name, count, peers, &datatype)?;
        Ok(Self {
            datatype,
            blocks: None,
            size,
        })
    }

    /// Blocks of one type, at displacements in its extents.
    #[inline(always)]
    pub fn varied(name: &str, lists: Lists, datatype: Ref<Datatype>) -> Result<Self> {
        Self::listed(name, lists, datatype, empty())
    }

    /// Blocks of their own types, at displacements in bytes.
    #[inline(always)]
    pub fn mixed(
        name: &str,
        lists: Lists,
        types: impl Iterator<Item = Result<Ref<Datatype>>>,
    ) -> Result<Self> {
        Self::listed(name, lists, Datatype::basic(Basic::Byte).clone(), types)
    }

    /// Blocks of one type, one after the other.
    pub fn consecutive(name: &str, counts: &[i64], datatype: Ref<Datatype>) -> Result<Self> {
        let displacements = starts(counts.iter().map(|&count| count.max(0)));
        Self::varied(name, (counts, &displacements), datatype)
    }

    #[inline(always)]
    fn listed(
        name: &str,
        lists: Lists,
        datatype: Ref<Datatype>,
        types: impl Iterator<Item = Result<Ref<Datatype>>>,
    ) -> Result<Self> {
        let blocks = Blocks::new(name, lists, &datatype, types)?;
        let size = Size {
            count: 0,
            peers: lists.0.len(),
            bytes: blocks.bytes,
            start: blocks.reach.start,
            end: blocks.reach.end,
            is_plain: blocks.is_plain,
            is_wide: blocks.is_wide,
        };
        Ok(Self {
            datatype,
            blocks: Some(blocks),
            size,
        })
    }
}
