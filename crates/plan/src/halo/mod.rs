//! The messages of a halo exchange, worked out once from the shape of a block.
//!
//! Every direction of travel has a box of owned cells that leaves and a box of ghosts that
//! arrives. All the boxes for one rank share a message, except for slabs. Both ends list their
//! messages in the order of the directions, so they match with no tag.

mod combine;
mod sweep;

pub use combine::Combine;
use std::ops::Range;
pub use sweep::{Line, Slot, Sweeps};
use sweep::{Sweep, Wire};

/// Below this many elements, packing a face costs less than a message of its own.
const MIN_SLAB: usize = 512;

/// A direction of travel and the ranks on either side, if there are any.
pub struct Route {
    /// -1, 0 or 1 for each axis.
    pub steps: Vec<i32>,
    pub to: Option<i32>,
    pub from: Option<i32>,
}

#[derive(Debug)]
pub struct Message {
    pub peer: i32,
    /// Its place among the messages of its side, in elements.
    pub elements: Range<usize>,
    /// For a slab, the element of the field from which it can travel with no copy.
    pub in_field: Option<usize>,
}

/// The owned cells that neighbours see, or the ghosts.
#[derive(Debug, Default)]
pub struct Side {
    /// Slabs come first.
    pub messages: Vec<Message>,
    /// The elements of the wrapped boxes and of all messages.
    pub elements: usize,
    /// Those of the wrapped boxes, which come first, alike on both sides.
    pub wrapped_elements: usize,
    /// Boxes that wrap around to this rank.
    pub wrapped: Sweeps,
    /// Boxes that are always packed.
    pub packed: Sweeps,
    /// Large faces across the first axis. They travel as whole planes of the field, which are
    /// contiguous, although each has a rim of other ghosts that mean nothing to the receiver.
    pub slabs: Sweeps,
    /// The rims, which a receiver puts back after a slab has landed on them.
    pub rims: Sweeps,
}

#[derive(Debug)]
pub struct HaloPlan {
    /// The elements of a field.
    pub length: usize,
    pub owned: Side,
    pub ghosts: Side,
    /// The wrapped boxes again, straight from owned cells to ghosts.
    pub wraps: Sweeps,
}

impl HaloPlan {
    /// Plans for a block of `sizes` with `widths` ghosts at each end. The values of a cell are one
    /// more axis, of width 0. No width may exceed its size.
    pub fn new(rank: i32, sizes: &[usize], widths: &[usize], routes: &[Route]) -> Self {
        let layout = Layout::new(sizes, widths);
        let mut wraps = Sweeps::default();
        for route in routes.iter().filter(|route| route.to == Some(rank)) {
            let (ghosts, owned) = (layout.arriving(&route.steps), layout.leaving(&route.steps));
            let wire = Wire {
                region: layout.start(&owned),
                span: 0,
                inner: 0,
            };
            wraps.push(layout.sweep(&ghosts, wire, &layout.strides));
        }
        let leaving = routes
            .iter()
            .filter_map(|r| Some(layout.face(r, r.to?, Layout::leaving)));
        let arriving = routes
            .iter()
            .filter_map(|r| Some(layout.face(r, r.from?, Layout::arriving)));
        Self {
            length: layout.padded.iter().product(),
            owned: layout.side(rank, leaving.collect()),
            ghosts: layout.side(rank, arriving.collect()),
            wraps,
        }
    }

    pub fn has_slabs(&self) -> bool {
        self.owned
            .messages
            .first()
            .is_some_and(|message| message.in_field.is_some())
    }
}

type Cells = Vec<Range<usize>>;

struct Face {
    peer: i32,
    cells: Cells,
    across_first_axis: bool,
}

struct Layout<'a> {
    sizes: &'a [usize],
    widths: &'a [usize],
    padded: Vec<usize>,
    strides: Vec<usize>,
}

fn counts(cells: &Cells) -> Vec<usize> {
    cells.iter().map(Range::len).collect()
}

fn volume(cells: &Cells) -> usize {
    cells.iter().map(Range::len).product()
}

fn strides(shape: &[usize]) -> Vec<usize> {
    (1..=shape.len())
        .map(|next| shape[next..].iter().product())
        .collect()
}

impl<'a> Layout<'a> {
    fn new(sizes: &'a [usize], widths: &'a [usize]) -> Self {
        let padded: Vec<usize> = sizes.iter().zip(widths).map(|(n, w)| n + 2 * w).collect();
        Self {
            sizes,
            widths,
            strides: strides(&padded),
            padded,
        }
    }

    fn cells(&self, steps: &[i32], range: fn(i32, usize, usize) -> Range<usize>) -> Cells {
        let step = |axis: usize| steps.get(axis).copied().unwrap_or(0);
        (0..self.sizes.len())
            .map(|a| range(step(a), self.sizes[a], self.widths[a]))
            .collect()
    }

    fn leaving(&self, steps: &[i32]) -> Cells {
        self.cells(steps, |step, size, width| match step {
            0 => width..width + size,
            1.. => size..size + width,
            _ => width..2 * width,
        })
    }

    fn arriving(&self, steps: &[i32]) -> Cells {
        self.cells(steps, |step, size, width| match step {
            0 => width..width + size,
            1.. => 0..width,
            _ => width + size..2 * width + size,
        })
    }

    fn face(&self, route: &Route, peer: i32, cells: fn(&Self, &[i32]) -> Cells) -> Face {
        let across_first_axis = route.steps[1..].iter().all(|&step| step == 0);
        Face {
            peer,
            cells: cells(self, &route.steps),
            across_first_axis,
        }
    }

    fn start(&self, cells: &Cells) -> usize {
        cells
            .iter()
            .zip(&self.strides)
            .map(|(range, stride)| range.start * stride)
            .sum()
    }

    fn sweep(&self, cells: &Cells, wire: Wire, wire_strides: &[usize]) -> Sweep {
        Sweep::new(
            &counts(cells),
            (self.start(cells), &self.strides),
            (wire, wire_strides),
        )
    }

    /// Neighbours across the first axis have planes of one shape, so both ends decide alike.
    fn is_slab(&self, face: &Face) -> bool {
        let (wanted, planes) = (volume(&face.cells), self.widths[0] * self.strides[0]);
        face.across_first_axis && wanted >= MIN_SLAB && planes - wanted <= wanted / 8
    }

    fn side(&self, rank: i32, faces: Vec<Face>) -> Side {
        let (wrapped, remote): (Vec<_>, Vec<_>) = faces.iter().partition(|face| face.peer == rank);
        let (slabs, packed): (Vec<_>, Vec<_>) = remote.into_iter().partition(|f| self.is_slab(f));
        let mut side = Side::default();
        for face in wrapped {
            side.wrapped.push(self.dense_sweep(face, side.elements));
            side.elements += volume(&face.cells);
        }
        side.wrapped_elements = side.elements;
        for face in slabs {
            self.add_slab(&mut side, face);
        }
        let mut by_peer: Vec<usize> = (0..packed.len()).collect();
        by_peer.sort_by_key(|&face| packed[face].peer);
        let mut regions = vec![0; packed.len()];
        for shared in by_peer.chunk_by(|&a, &b| packed[a].peer == packed[b].peer) {
            let first = side.elements;
            for &face in shared {
                regions[face] = side.elements;
                side.elements += volume(&packed[face].cells);
            }
            let peer = packed[shared[0]].peer;
            side.messages.push(Message {
                peer,
                elements: first..side.elements,
                in_field: None,
            });
        }
        for (face, region) in packed.into_iter().zip(regions) {
            side.packed.push(self.dense_sweep(face, region));
        }
        side
    }

    fn dense_sweep(&self, face: &Face, region: usize) -> Sweep {
        let wire = Wire {
            region,
            span: volume(&face.cells),
            inner: 0,
        };
        self.sweep(&face.cells, wire, &strides(&counts(&face.cells)))
    }

    fn add_slab(&self, side: &mut Side, face: &Face) {
        let origin = face.cells[0].start * self.strides[0];
        let (region, span) = (side.elements, self.widths[0] * self.strides[0]);
        let sweep = |cells: &Cells| {
            self.sweep(
                cells,
                Wire {
                    region,
                    span,
                    inner: self.start(cells) - origin,
                },
                &self.strides,
            )
        };
        side.slabs.push(sweep(&face.cells));
        let mut rim = face.cells.clone();
        for axis in (1..rim.len()).rev().filter(|&axis| self.widths[axis] > 0) {
            let (width, padded) = (self.widths[axis], self.padded[axis]);
            for end in [0..width, padded - width..padded] {
                rim[axis] = end;
                side.rims.push(sweep(&rim));
            }
            rim[axis] = 0..padded;
        }
        side.elements += span;
        let elements = region..side.elements;
        side.messages.push(Message {
            peer: face.peer,
            elements,
            in_field: Some(origin),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rank 0 of two along a periodic first axis, with a second axis that wraps onto itself.
    fn plan(across: usize) -> HaloPlan {
        let steps = (-1..=1).flat_map(|i| (-1..=1).map(move |j| vec![i, j]));
        let routes: Vec<Route> = steps
            .filter(|steps| *steps != [0, 0])
            .map(|steps| {
                let peer = Some(i32::abs(steps[0]));
                Route {
                    steps,
                    to: peer,
                    from: peer,
                }
            })
            .collect();
        HaloPlan::new(0, &[4, across, 1], &[1, 1, 0], &routes)
    }

    fn messages(side: &Side) -> Vec<(usize, Option<usize>)> {
        side.messages
            .iter()
            .map(|it| (it.elements.len(), it.in_field))
            .collect()
    }

    #[test]
    fn small_faces_for_one_rank_share_a_message() {
        assert_eq!(messages(&plan(10).owned), [(24, None)]);
    }

    #[test]
    fn large_faces_travel_as_whole_planes() {
        let plan = plan(998);
        assert_eq!(
            messages(&plan.owned),
            [(1000, Some(1000)), (1000, Some(4000)), (4, None)]
        );
        assert_eq!(
            messages(&plan.ghosts),
            [(1000, Some(5000)), (1000, Some(0)), (4, None)]
        );
    }
}
