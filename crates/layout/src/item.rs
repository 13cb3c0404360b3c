//! Which bytes a datatype touches, and in what order.

use errors::{Result, ensure};
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

/// No size or offset exceeds this, so a few of them can be added without overflow.
const MAX_BYTES: i128 = 1 << 60;

/// Both MPIs and this file walk nested types recursively, on a Java thread's stack.
const MAX_DEPTH: u32 = 128;

/// One item of a datatype. All figures are bytes from the item's origin.
#[derive(Debug)]
pub struct Layout {
    pub size: i64,
    /// The step from one item to the next.
    pub extent: i64,
    /// From the first byte touched to past the last.
    pub reach: Range<i64>,
    depth: u32,
    pieces: Pieces,
}

#[derive(Debug)]
enum Pieces {
    /// All of `reach`, in order.
    Solid,
    Repeat {
        times: i64,
        stride: i64,
        block: Block,
    },
    List(Vec<Block>),
}

/// `count` consecutive items, from byte `at`.
#[derive(Clone, Debug)]
pub struct Block {
    pub at: i64,
    pub count: i64,
    pub item: Arc<Layout>,
}

/// `times` runs of `len` bytes each, `stride` bytes apart, from byte `at`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Runs {
    pub at: i64,
    pub len: i64,
    pub times: i64,
    pub stride: i64,
}

impl Runs {
    pub fn single(at: i64, len: i64) -> Self {
        Self {
            at,
            len,
            times: 1,
            stride: len,
        }
    }

    /// The runs that hold the first `bytes` bytes: whole ones, then a part of one.
    pub fn prefix(self, bytes: i64) -> [Self; 2] {
        let times = bytes / self.len;
        let part = Self::single(self.at + times * self.stride, bytes % self.len);
        [Self { times, ..self }, part]
    }

    pub fn bytes(self) -> i64 {
        self.len * self.times
    }
}

pub type Visit<'a> = &'a mut dyn FnMut(Runs) -> ControlFlow<()>;

/// Narrows a byte figure that was computed without overflow.
#[inline]
pub fn bounded(bytes: i128) -> Result<i64> {
    ensure!(
        bytes.abs() <= MAX_BYTES,
        COUNT,
        "the data would span {bytes} bytes, more than any memory"
    );
    Ok(bytes as i64)
}

/// The bytes reached by `times` copies of `reach` that lie `stride` apart, the first at `at`.
#[inline]
fn repeated(reach: &Range<i64>, at: i64, times: i64, stride: i64) -> Result<Range<i64>> {
    if times == 0 || reach.is_empty() {
        return Ok(0..0);
    }
    let last = bounded(i128::from(times - 1) * i128::from(stride))?;
    let start = bounded((at + reach.start + last.min(0)).into())?;
    Ok(start..bounded((at + reach.end + last.max(0)).into())?)
}

/// The smallest range that holds both.
pub fn hull(a: Range<i64>, b: Range<i64>) -> Range<i64> {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b,
        (_, true) => a,
        _ => a.start.min(b.start)..a.end.max(b.end),
    }
}

/// Composed layouts start with an extent equal to their reach; see [`Layout::with_extent`].
impl Layout {
    pub fn solid(bytes: i64) -> Self {
        Self {
            size: bytes,
            extent: bytes,
            reach: 0..bytes,
            depth: 0,
            pieces: Pieces::Solid,
        }
    }

    pub fn repeat(times: i64, stride: i64, block: Block) -> Result<Self> {
        let size = bounded(i128::from(times) * i128::from(block.size()?))?;
        let reach = repeated(&block.reach()?, 0, times, stride)?;
        let solid = block.is_solid() && (times == 1 || stride == block.size()?);
        let depth = block.item.depth;
        let pieces = Pieces::Repeat {
            times,
            stride,
            block,
        };
        Self::composed(
            size,
            reach,
            depth,
            if solid { Pieces::Solid } else { pieces },
        )
    }

    pub fn list(mut blocks: Vec<Block>) -> Result<Self> {
        let depth = blocks.iter().map(|block| block.item.depth).max();
        blocks.retain(|block| block.count > 0 && block.item.size > 0);
        let (mut size, mut reach, mut solid) = (0, 0..0, true);
        for block in &blocks {
            let next = block.reach()?;
            solid &= block.is_solid() && (size == 0 || next.start == reach.end);
            size = bounded((size + block.size()?).into())?;
            reach = hull(reach, next);
        }
        let pieces = if solid {
            Pieces::Solid
        } else {
            Pieces::List(blocks)
        };
        Self::composed(size, reach, depth.unwrap_or(0), pieces)
    }

    fn composed(size: i64, reach: Range<i64>, inner_depth: u32, pieces: Pieces) -> Result<Self> {
        ensure!(
            inner_depth < MAX_DEPTH,
            TYPE,
            "datatypes nest at most {MAX_DEPTH} deep"
        );
        Ok(Self {
            size,
            extent: reach.end - reach.start,
            reach,
            depth: inner_depth + 1,
            pieces,
        })
    }

    pub fn with_extent(self, extent: i64) -> Self {
        Self { extent, ..self }
    }

    /// Whether `count` items form one run.
    #[inline]
    pub fn is_solid(&self, count: i64) -> bool {
        matches!(self.pieces, Pieces::Solid) && (self.extent == self.size || count <= 1)
    }

    /// The bytes in `count` items.
    #[inline]
    pub fn size_of(&self, count: i64) -> Result<i64> {
        bounded(i128::from(count) * i128::from(self.size))
    }

    /// The bytes reached by `count` items from byte `at`.
    #[inline]
    pub fn reach_of(&self, at: i64, count: i64) -> Result<Range<i64>> {
        repeated(&self.reach, at, count, self.extent)
    }

    /// Visits the runs of `count` items from byte `at`, in message order.
    pub fn visit(&self, at: i64, count: i64, visit: Visit) -> ControlFlow<()> {
        if count == 0 || self.size == 0 {
            return ControlFlow::Continue(());
        }
        let mut origins = (0..count).map(|index| at + index * self.extent);
        match &self.pieces {
            Pieces::Solid if self.is_solid(count) => {
                visit(Runs::single(at + self.reach.start, self.size * count))
            }
            Pieces::Solid => visit(Runs {
                at: at + self.reach.start,
                len: self.size,
                times: count,
                stride: self.extent,
            }),
            Pieces::Repeat {
                times,
                stride,
                block,
            } => origins.try_for_each(|at| block.visit_repeated(at, *times, *stride, visit)),
            Pieces::List(blocks) => origins
                .try_for_each(|at| blocks.iter().try_for_each(|block| block.visit(at, visit))),
        }
    }
}

impl Block {
    pub fn new(at: i64, count: i64, item: &Arc<Layout>) -> Self {
        let item = Arc::clone(item);
        Self { at, count, item }
    }

    fn size(&self) -> Result<i64> {
        self.item.size_of(self.count)
    }

    fn reach(&self) -> Result<Range<i64>> {
        self.item.reach_of(self.at, self.count)
    }

    fn is_solid(&self) -> bool {
        self.item.is_solid(self.count)
    }

    fn visit(&self, origin: i64, visit: Visit) -> ControlFlow<()> {
        self.item.visit(origin + self.at, self.count, visit)
    }

    fn visit_repeated(
        &self,
        origin: i64,
        times: i64,
        stride: i64,
        visit: Visit,
    ) -> ControlFlow<()> {
        if !self.is_solid() {
            return (0..times).try_for_each(|index| self.visit(origin + index * stride, visit));
        }
        visit(Runs {
            at: origin + self.at + self.item.reach.start,
            len: self.item.size * self.count,
            times,
            stride,
        })
    }
}
