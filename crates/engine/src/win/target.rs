//! The target of a one-sided operation, which the origin checks since MPI does not.

use super::{Flavor, Win};
use crate::buffer::Shape;
use crate::datatype::Datatype;
use crate::op::Op;
use codes::Element;
use errors::{Result, ensure};
use handles::lock;
use layout::bounded;

/// No memory of a JVM lies below this address.
const LOWEST_ADDRESS: i64 = 1 << 16;

/// Items that lie within a rank's window, as far as can be known.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    /// Nothing if no data is to move.
    pub(super) rank: Option<i32>,
    /// In bytes from the window's start.
    pub(super) at: i64,
    pub(super) shape: Shape<'a>,
    /// The rank as given, whose epoch must be open even then.
    pub(super) addressed: Option<i32>,
}

impl Target<'_> {
    /// The bytes that will move.
    pub fn bytes(&self) -> i64 {
        self.rank.map_or(0, |_| self.shape.bytes)
    }

    /// Leaves out the items that a shorter source does not reach.
    #[inline(always)]
    pub fn fit(&mut self, source: Shape) -> Result<()> {
        if let Some(shorter) = fitted(source, self.shape, "the target")? {
            self.rank = self.rank.filter(|_| shorter.bytes > 0);
            self.shape = shorter;
        }
        Ok(())
    }
}

/// The part of `room` that the source fills, unless that is all of it. As in a receive, there may
/// be more room than data.
#[inline(always)]
pub(super) fn fitted<'a>(source: Shape, room: Shape<'a>, name: &str) -> Result<Option<Shape<'a>>> {
    let (from, to) = (&**source.datatype, &**room.datatype);
    ensure!(
        from.base == to.base,
        TYPE,
        "the data is {from}, but {name} has {to}; origin and target need the same base type"
    );
    let (bytes, holds) = (source.bytes, room.bytes);
    if bytes == holds {
        return Ok(None);
    }
    ensure!(
        bytes < holds,
        TRUNCATE,
        "the data is {source} ({bytes} bytes), but {name} has room for {room} ({holds} bytes)"
    );
    ensure!(
        bytes % to.layout.size == 0,
        COUNT,
        "the data is {source} ({bytes} bytes), which ends inside an item of {name}, of {} bytes",
        to.layout.size
    );
    Shape::new("count", bytes / to.layout.size, room.datatype).map(Some)
}

impl Win {
    /// `op` is what will combine values there, if anything.
    #[inline(always)]
    pub(super) fn target<'a>(
        &self,
        rank: i32,
        disp: i64,
        shape: Shape<'a>,
        op: Option<Op>,
    ) -> Result<Target<'a>> {
        let part = self.part("targetRank", rank)?;
        let addressed = part.map(|_| rank);
        let mut at = 0;
        if let Some(part) = part {
            ensure!(disp >= 0, DISP, "targetDisp {disp} is negative");
            if shape.bytes > 0 {
                // Whatever is too far to compute is outside every window.
                at = bounded(i128::from(disp) * i128::from(part.unit)).unwrap_or(1 << 61);
                self.check_range(rank, disp, at, shape)?;
                self.check_element(rank, shape.datatype, op)?;
                if let Some((op, basic)) = op.zip(shape.datatype.content) {
                    self.check_sound(op, basic)?;
                }
            }
        }
        Ok(Target {
            rank: addressed.filter(|_| shape.bytes > 0),
            at,
            shape,
            addressed,
        })
    }

    #[inline(always)]
    fn check_range(&self, rank: i32, disp: i64, at: i64, shape: Shape) -> Result<()> {
        let (start, end) = (at + shape.start, at + shape.end);
        if self.flavor == Flavor::Dynamic {
            let is_possible = match rank == self.rank {
                true => lock(&self.attached).hold(&(start..end)),
                false => start >= LOWEST_ADDRESS && end < 1 << 57,
            };
            ensure!(
                is_possible,
                RMA_RANGE,
                "{shape} at targetDisp {disp} is not in memory that rank {rank} has attached; in a \
                 dynamic window, targetDisp is an address from getAddress on that rank"
            );
            return Ok(());
        }
        let part = &self.parts[rank as usize];
        let exact = move |offset| i128::from(disp) * i128::from(part.unit) + i128::from(offset);
        ensure!(
            start >= 0 && end <= part.bytes,
            RMA_RANGE,
            "{shape} at targetDisp {disp} (in units of {} bytes) reaches from byte {} to {}, but \
             the window of rank {rank} holds {}",
            part.unit,
            exact(shape.start),
            exact(shape.end),
            part.bytes
        );
        Ok(())
    }

    /// Holds the target's buffer to the rules for any other.
    #[inline(always)]
    fn check_element(&self, rank: i32, datatype: &Datatype, op: Option<Op>) -> Result<()> {
        let part = &self.parts[rank as usize];
        let (held, named) = (part.element, datatype.base);
        let computes = op.is_some_and(|op| !matches!(op, Op::Replace | Op::NoOp));
        ensure!(
            held == named
                || !computes && held.width() == named.width()
                || [held, named].contains(&Element::Byte),
            TYPE,
            "the window of rank {rank} is a buffer of {} values, but {datatype} describes {} values",
            held.java_name(),
            named.java_name()
        );
        let has_byte_order = || datatype.content.is_none_or(|it| it.width() > 1);
        ensure!(
            !(part.is_swapped && op.is_some_and(Op::is_arithmetic) && has_byte_order()),
            BUFFER,
            "the window of rank {rank} is a view in the other byte order, whose values MPI would \
             misread; use ByteOrder.nativeOrder()"
        );
        Ok(())
    }
}
