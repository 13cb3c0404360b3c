//! Where the items of a message lie.

use super::datatype::Datatype;
use super::table::Ref;
use crate::error::{Result, ensure, refuse};
use crate::plan::layout::{Visit, bounded, hull};
use mpi::ffi;
use std::ops::{ControlFlow, Range};

/// A checked count and datatype, for one peer or for each of several.
pub struct Shape {
    blocks: Blocks,
    /// The bytes of data in all blocks.
    pub bytes: i64,
    /// The bytes touched, from the buffer's origin.
    pub reach: Range<i64>,
}

enum Blocks {
    /// `peers` blocks of `count` items, one after the other.
    Even {
        count: i32,
        peers: i32,
        datatype: Ref<Datatype>,
    },
    Varied(Box<Varied>),
}

/// The blocks of a v or w collective, in the arrays that MPI reads.
#[derive(Default)]
pub(super) struct Varied {
    pub counts: Vec<i32>,
    /// In extents of the one type, or in bytes where each block has its own.
    pub displacements: Vec<i32>,
    /// In bytes.
    pub offsets: Vec<i64>,
    pub raw_types: Vec<ffi::MPI_Datatype>,
    types: Vec<Ref<Datatype>>,
    in_bytes: bool,
}

impl Shape {
    /// `count` items, given as the argument `name`.
    #[inline]
    pub fn new(name: &str, count: i32, datatype: Ref<Datatype>) -> Result<Self> {
        Self::even(name, count, 1, datatype)
    }

    /// `count` items for each of `peers`.
    #[inline]
    pub fn even(name: &str, count: i32, peers: i32, datatype: Ref<Datatype>) -> Result<Self> {
        ensure!(count >= 0, COUNT, "{name} {count} is negative");
        datatype.check_committed()?;
        let items = i64::from(count) * i64::from(peers);
        Ok(Self {
            bytes: datatype.layout.size_of(items)?,
            reach: datatype.layout.reach_of(0, items)?,
            blocks: Blocks::Even {
                count,
                peers,
                datatype,
            },
        })
    }

    /// Blocks of one type, at displacements in its extents. The vectors are equally long.
    pub fn varied(
        name: &str,
        counts: Vec<i32>,
        displacements: Vec<i32>,
        datatype: Ref<Datatype>,
    ) -> Result<Self> {
        datatype.check_committed()?;
        let types = vec![datatype; counts.len().max(1)];
        Self::of_blocks(name, counts, displacements, types, false)
    }

    /// Blocks of their own types, at displacements in bytes. The vectors are equally long.
    pub fn mixed(
        name: &str,
        counts: Vec<i32>,
        displacements: Vec<i32>,
        types: Vec<Ref<Datatype>>,
    ) -> Result<Self> {
        Self::of_blocks(name, counts, displacements, types, true)
    }

    /// Blocks of one type, one after the other.
    pub fn consecutive(name: &str, counts: Vec<i32>, datatype: Ref<Datatype>) -> Result<Self> {
        let displacements = starts(counts.iter().map(|&count| count.max(0).into()))?;
        Self::varied(name, counts, displacements, datatype)
    }

    fn of_blocks(
        name: &str,
        counts: Vec<i32>,
        displacements: Vec<i32>,
        types: Vec<Ref<Datatype>>,
        in_bytes: bool,
    ) -> Result<Self> {
        let (mut bytes, mut reach, mut offsets) = (0, 0..0, Vec::with_capacity(counts.len()));
        for (peer, &count) in counts.iter().enumerate() {
            ensure!(count >= 0, COUNT, "{name}[{peer}] is negative: {count}");
            let datatype = &types[peer];
            datatype.check_committed()?;
            let at = match in_bytes {
                true => displacements[peer].into(),
                false => datatype.extents(displacements[peer])?,
            };
            bytes = bounded((bytes + datatype.layout.size_of(count.into())?).into())?;
            reach = hull(reach, datatype.layout.reach_of(at, count.into())?);
            offsets.push(at);
        }
        let blocks = Blocks::Varied(Box::new(Varied {
            counts,
            displacements,
            offsets,
            raw_types: types.iter().map(|it| it.raw).collect(),
            types,
            in_bytes,
        }));
        Ok(Self {
            blocks,
            bytes,
            reach,
        })
    }

    /// The same blocks with the gaps squeezed out, or `None` if they have none.
    #[inline]
    pub fn packed(&self) -> Result<Option<Self>> {
        match &self.blocks {
            Blocks::Even { datatype, .. } if datatype.is_plain() => Ok(None),
            _ => self.retyped(Datatype::packed).map(Some),
        }
    }

    /// The same counts of other types, which have no gaps, with each block after the one before.
    pub fn retyped(&self, new: impl Fn(&Ref<Datatype>) -> Result<Ref<Datatype>>) -> Result<Self> {
        match &self.blocks {
            Blocks::Even {
                count,
                peers,
                datatype,
            } => Self::even("count", *count, *peers, new(datatype)?),
            Blocks::Varied(it) if it.in_bytes => {
                let starts = starts((0..self.peers()).map(|peer| self.bytes_for(peer)))?;
                let types = it.types.iter().map(new).collect::<Result<_>>()?;
                Self::mixed("counts", it.counts.clone(), starts, types)
            }
            Blocks::Varied(it) => {
                Self::consecutive("counts", it.counts.clone(), new(&it.types[0])?)
            }
        }
    }

    /// The same blocks, listed one by one, in the order of these indices.
    pub fn reordered(&self, order: &[usize]) -> Result<Self> {
        let varied = match &self.blocks {
            Blocks::Varied(varied) => varied,
            Blocks::Even {
                count, datatype, ..
            } => {
                let counts = vec![*count; self.peers()];
                return Self::consecutive("count", counts, datatype.clone())?.reordered(order);
            }
        };
        let pick = |values: &[i32]| order.iter().map(|&index| values[index]).collect();
        let types = order.iter().map(|&it| varied.types[it].clone()).collect();
        let (counts, displacements) = (pick(&varied.counts), pick(&varied.displacements));
        Self::of_blocks("counts", counts, displacements, types, varied.in_bytes)
    }

    /// Every datatype in use, once or more.
    #[inline]
    pub fn datatypes(&self) -> &[Ref<Datatype>] {
        match &self.blocks {
            Blocks::Even { datatype, .. } => std::slice::from_ref(datatype),
            Blocks::Varied(varied) => &varied.types,
        }
    }

    /// The count of each block, if all have the same one by construction.
    #[inline]
    pub fn even_count(&self) -> Option<i32> {
        match &self.blocks {
            Blocks::Even { count, .. } => Some(*count),
            Blocks::Varied(_) => None,
        }
    }

    pub(super) fn arrays(&self) -> Option<&Varied> {
        match &self.blocks {
            Blocks::Varied(varied) => Some(varied),
            Blocks::Even { .. } => None,
        }
    }

    pub fn peers(&self) -> usize {
        match &self.blocks {
            Blocks::Even { peers, .. } => *peers as usize,
            Blocks::Varied(varied) => varied.counts.len(),
        }
    }

    /// The count of the block for one peer. A lone even block serves every peer.
    #[inline]
    pub fn count_for(&self, peer: usize) -> i32 {
        match &self.blocks {
            Blocks::Even { count, .. } => *count,
            Blocks::Varied(varied) => varied.counts[peer],
        }
    }

    pub fn bytes_for(&self, peer: usize) -> i64 {
        let types = self.datatypes();
        i64::from(self.count_for(peer)) * types[peer.min(types.len() - 1)].layout.size
    }

    /// Whether the data is all of `reach`, in order.
    #[inline]
    pub fn is_solid(&self) -> bool {
        matches!(&self.blocks, Blocks::Even { count, peers, datatype }
            if datatype.layout.is_solid(i64::from(*count) * i64::from(*peers)))
    }

    /// Visits the runs of data in message order.
    pub fn visit(&self, visit: Visit) -> ControlFlow<()> {
        match &self.blocks {
            Blocks::Even {
                count,
                peers,
                datatype,
            } => {
                let items = i64::from(*count) * i64::from(*peers);
                datatype.layout.visit(0, items, visit)
            }
            Blocks::Varied(it) => (0..it.counts.len()).try_for_each(|peer| {
                let layout = &it.types[peer].layout;
                layout.visit(it.offsets[peer], it.counts[peer].into(), visit)
            }),
        }
    }
}

impl std::fmt::Display for Shape {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Blocks::Even {
            count,
            peers,
            datatype,
        } = &self.blocks
        else {
            return out.write_str("the data at these counts and displacements");
        };
        write!(out, "count {count} of {}", **datatype)?;
        match peers {
            1 => Ok(()),
            _ => write!(out, " for each of {peers} ranks"),
        }
    }
}

/// Where blocks of these lengths start when each follows the one before.
fn starts(lengths: impl Iterator<Item = i64>) -> Result<Vec<i32>> {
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
