//! Where boxes of cells lie in a field and in a message, run by contiguous run.

/// A run of up to this many elements costs a cache miss more than it costs to copy.
const SHORT_RUN: usize = 8;

/// A field's place among those that share a message, in bytes an element.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// This field's element.
    pub width: usize,
    /// One element of each earlier field.
    pub before: usize,
    /// One element of every field.
    pub total: usize,
}

impl Slot {
    pub fn alone(width: usize) -> Self {
        Self {
            width,
            before: 0,
            total: width,
        }
    }
}

/// Where a box lies in messages, in elements. A region holds each field's `span` in turn.
#[derive(Clone, Copy, Debug)]
pub struct Wire {
    pub region: usize,
    pub span: usize,
    /// The box's first element within the span.
    pub inner: usize,
}

impl Wire {
    fn byte(self, slot: Slot) -> usize {
        self.region * slot.total + self.span * slot.before + self.inner * slot.width
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Axis {
    count: usize,
    field_stride: usize,
    wire_stride: usize,
}

impl Axis {
    const SINGLE: Self = Self {
        count: 1,
        field_stride: 0,
        wire_stride: 0,
    };

    fn step(self, width: usize) -> Offsets {
        (self.field_stride * width, self.wire_stride * width)
    }
}

/// One box, or two of one shape that are visited together.
#[derive(Clone, Debug)]
pub struct Sweep {
    axes: Vec<Axis>,
    run: usize,
    first: (usize, Wire),
    twin: Option<(usize, Wire)>,
}

impl Sweep {
    /// A box of `counts` elements that starts at element `start` of the field.
    pub fn new(
        counts: &[usize],
        (start, field_strides): (usize, &[usize]),
        (wire, wire_strides): (Wire, &[usize]),
    ) -> Self {
        let mut axes: Vec<Axis> = (0..counts.len())
            .filter(|&axis| counts[axis] != 1)
            .map(|axis| Axis {
                count: counts[axis],
                field_stride: field_strides[axis],
                wire_stride: wire_strides[axis],
            })
            .collect();
        let mut run = 1;
        while let Some(axis) = axes.pop_if(|a| a.field_stride == run && a.wire_stride == run) {
            run *= axis.count;
        }
        Self {
            axes,
            run,
            first: (start, wire),
            twin: None,
        }
    }

    /// Calls `visit` for each line along the innermost axis.
    fn each_line(&self, slot: Slot, visit: &mut dyn FnMut(Line)) {
        let bytes = |(start, wire): (usize, Wire)| (start * slot.width, wire.byte(slot));
        let (innermost, outer) = self.axes.split_last().unwrap_or((&Axis::SINGLE, &[]));
        let line = Line {
            count: innermost.count,
            run: self.run * slot.width,
            step: innermost.step(slot.width),
            first: bytes(self.first),
            twin: self.twin.map(bytes),
        };
        walk(outer, slot.width, line, visit);
    }
}

fn walk(axes: &[Axis], width: usize, mut line: Line, visit: &mut dyn FnMut(Line)) {
    let Some((axis, inner)) = axes.split_first() else {
        return visit(line);
    };
    let step = axis.step(width);
    for _ in 0..axis.count {
        walk(inner, width, line, visit);
        line.first = add(line.first, step);
        line.twin = line.twin.map(|twin| add(twin, step));
    }
}

/// Bytes in the field, and in the message.
pub type Offsets = (usize, usize);

fn add(at: Offsets, step: Offsets) -> Offsets {
    (at.0 + step.0, at.1 + step.1)
}

/// Evenly spaced runs of `run` bytes, with those of the twin box if there is one.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub count: usize,
    pub run: usize,
    pub step: Offsets,
    pub first: Offsets,
    pub twin: Option<Offsets>,
}

impl Line {
    /// Where the last byte ends.
    pub fn end(&self) -> Offsets {
        let (twin, steps) = (self.twin.unwrap_or(self.first), self.count - 1);
        let last = (self.first.0.max(twin.0), self.first.1.max(twin.1));
        add(
            last,
            (
                steps * self.step.0 + self.run,
                steps * self.step.1 + self.run,
            ),
        )
    }

    #[inline(always)]
    pub fn each_run(self, mut visit: impl FnMut(Offsets)) {
        let at = |start: Offsets, i: usize| add(start, (i * self.step.0, i * self.step.1));
        match self.twin {
            None => (0..self.count).for_each(|i| visit(at(self.first, i))),
            Some(twin) => (0..self.count).for_each(|i| {
                visit(at(self.first, i));
                visit(at(twin, i));
            }),
        }
    }
}

/// Boxes that are always moved together, in a fixed order.
#[derive(Clone, Debug, Default)]
pub struct Sweeps(Vec<Sweep>);

impl Sweeps {
    /// Adds a box. Opposite faces across the last axis share cache lines and pages, so one pass
    /// over both costs little more than a pass over one.
    pub fn push(&mut self, sweep: Sweep) {
        match self.0.last_mut() {
            Some(last)
                if last.twin.is_none()
                    && sweep.run <= SHORT_RUN
                    && (last.run, &last.axes) == (sweep.run, &sweep.axes) =>
            {
                last.twin = Some(sweep.first);
            }
            _ => self.0.push(sweep),
        }
    }

    pub fn each_line(&self, slot: Slot, mut visit: impl FnMut(Line)) {
        for sweep in &self.0 {
            sweep.each_line(slot, &mut visit);
        }
    }
}
