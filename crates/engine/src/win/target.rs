//! The target of a one-sided operation, which the origin checks since MPI does not.

use super::directory::Regions;
use super::{Flavor, Order, Win};
use crate::buffer::Shape;
use crate::datatype::Datatype;
use crate::op::Op;
use codes::Element;
use errors::{Result, ensure, out_of_line, refuse};
use handles::lock;
use layout::bounded;
use std::ops::ControlFlow;

/// Items that lie within a rank's window, as far as can be known.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    /// Nothing if no data is to move.
    pub(super) rank: Option<i32>,
    /// In bytes from the window's start.
    pub(super) at: i64,
    pub(super) shape: Shape<'a>,
    pub(super) order: Order,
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

/// For a datatype whose gaps lie between attached buffers, all of one byte order.
fn find_runs(regions: &Regions, at: i64, shape: Shape) -> Option<Order> {
    let mut order = None;
    let outcome = shape.visit(&mut |runs| {
        (0..runs.times).try_for_each(|index| {
            let start = at + runs.at + index * runs.stride;
            match regions.holding(start..start + runs.len) {
                Some(it) if *order.get_or_insert(it.order) == it.order => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        })
    });
    order.filter(|_| outcome.is_continue())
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
        let (mut at, mut order) = (0, Order::Native);
        if let Some(part) = part {
            ensure!(disp >= 0, DISP, "targetDisp {disp} is negative");
            if shape.bytes > 0 {
                // Whatever is too far to compute is outside every window.
                at = bounded(i128::from(disp) * i128::from(part.unit)).unwrap_or(1 << 61);
                order = match self.flavor {
                    Flavor::Dynamic => {
                        out_of_line(move || self.find_attached(rank, disp, at, shape))?
                    }
                    _ => self
                        .check_range(rank, disp, at, shape)
                        .map(|()| part.order)?,
                };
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
            order,
            addressed,
        })
    }

    /// Tells the byte order of the attached buffer that holds the items.
    fn find_attached(&self, rank: i32, disp: i64, at: i64, shape: Shape) -> Result<Order> {
        let whole = |regions: &Regions| {
            regions
                .holding(at + shape.start..at + shape.end)
                .map(|it| it.order)
        };
        let found = match self.directory.as_ref().filter(|_| rank != self.rank) {
            Some(directory) => {
                directory.inspect(rank, |it| whole(it).or_else(|| find_runs(it, at, shape)))?
            }
            None => whole(&lock(&self.attached)),
        };
        match found {
            Some(order) => Ok(order),
            None => refuse!(
                RMA_RANGE,
                "{shape} at targetDisp {disp} is not in memory that rank {rank} has attached; in a \
                 dynamic window, targetDisp is an address from getAddress on that rank"
            ),
        }
    }

    #[inline(always)]
    fn check_range(&self, rank: i32, disp: i64, at: i64, shape: Shape) -> Result<()> {
        let (start, end) = (at + shape.start, at + shape.end);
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
        Ok(())
    }
}
