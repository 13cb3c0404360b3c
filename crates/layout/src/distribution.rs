//! The layout of a part of an array of several axes: a subarray, or one rank's share.

use crate::{Block, Layout, bounded};
use errors::Result;
use std::sync::Arc;

/// The indices taken from one axis: `len` from `first`, again every `period`, as far as `size`.
#[derive(Clone, Copy, Debug)]
pub struct Selection {
    size: i64,
    first: i64,
    len: i64,
    period: i64,
}

impl Selection {
    pub fn range(size: i32, first: i32, len: i32) -> Self {
        Self {
            size: size.into(),
            first: first.into(),
            len: len.into(),
            period: size.into(),
        }
    }

    /// What process `index` of `processes` gets when blocks of `len` are dealt in turn.
    pub fn dealt(size: i32, len: i32, index: i32, processes: i32) -> Self {
        let len = i64::from(len.min(size));
        Self {
            size: size.into(),
            first: (len * i64::from(index)).min(size.into()),
            len,
            period: len * i64::from(processes),
        }
    }

    fn layout(self, item: &Arc<Layout>) -> Result<Layout> {
        let bytes = |items: i64| bounded(i128::from(items) * i128::from(item.extent));
        let whole = (self.size - self.first - self.len + self.period) / self.period;
        let last = (self.first + whole * self.period).min(self.size);
        let block = Block::new(bytes(self.first)?, self.len, item);
        let repeated = Arc::new(Layout::repeat(whole, bytes(self.period)?, block)?);
        let remainder = Block::new(bytes(last)?, self.size - last, item);
        let layout = Layout::list(vec![Block::new(0, 1, &repeated), remainder])?;
        Ok(layout.with_extent(bytes(self.size)?))
    }
}

/// The layout of a selection from each of one or more axes, the fastest axis first.
pub fn select(axes: &[Selection], item: &Arc<Layout>) -> Result<Layout> {
    let mut layout = axes[0].layout(item)?;
    for axis in &axes[1..] {
        layout = axis.layout(&Arc::new(layout))?;
    }
    Ok(layout)
}
