//! Ranks and coordinates in a process grid, which the standard numbers in row-major order.

use errors::{Result, ensure, refuse};

#[derive(Clone, Copy)]
pub struct Axis {
    pub length: i32,
    pub is_periodic: bool,
    /// This rank's coordinate.
    pub coord: i32,
    /// The step in rank from one coordinate to the next.
    stride: i32,
}

/// A process grid, as one of its ranks sees it.
#[derive(Clone)]
pub struct Cart {
    pub axes: Vec<Axis>,
    rank: i32,
}

impl Cart {
    pub fn new(lengths: &[i32], periodic: &[bool], rank: i32) -> Self {
        let mut stride = lengths.iter().product();
        let axes = lengths.iter().zip(periodic).map(|(&length, &is_periodic)| {
            stride /= length;
            Axis {
                length,
                is_periodic,
                coord: rank / stride % length,
                stride,
            }
        });
        let axes = axes.collect();
        Self { axes, rank }
    }

    /// The source and the destination of a shift; `None` lies beyond an open edge.
    #[inline]
    pub fn shift(&self, direction: i32, distance: i32) -> Result<[Option<i32>; 2]> {
        let Some(axis) = self.axes.get(direction as usize) else {
            let axes = self.axes.len();
            refuse!(
                DIMS,
                "direction {direction} is not an axis of this grid of {axes} axes"
            );
        };
        let partner = |step: i64| {
            let coord = axis.wrap(i64::from(axis.coord) + step)?;
            Some(self.rank + (coord - axis.coord) * axis.stride)
        };
        Ok([partner(-i64::from(distance)), partner(distance.into())])
    }

    /// The coordinates of a rank of the grid as bit fields, the first axis lowest, each as wide as
    /// its largest value needs. They always fit, as the product of the lengths is an `i32`.
    #[inline]
    pub fn packed_coords(&self, rank: i32) -> i64 {
        let (mut rest, mut packed) = (rank as u32, 0);
        for length in self.axes.iter().rev().map(|axis| axis.length as u32) {
            packed = packed << (32 - (length - 1).leading_zeros()) | i64::from(rest % length);
            rest /= length;
        }
        packed
    }

    /// `coords` has at least an entry for each axis.
    #[inline]
    pub fn rank_at(&self, coords: &[i32]) -> Result<i32> {
        let mut rank = 0;
        for (index, axis) in self.axes.iter().enumerate() {
            let (coord, length) = (coords[index], axis.length);
            let wrapped = axis.wrap(coord.into());
            ensure!(
                wrapped.is_some(),
                ARG,
                "coords[{index}] is {coord}, outside an axis of length {length} that is not periodic"
            );
            rank += wrapped.unwrap_or(0) * axis.stride;
        }
        Ok(rank)
    }
}

impl Axis {
    #[inline]
    fn wrap(&self, coord: i64) -> Option<i32> {
        let length = i64::from(self.length);
        if (0..length).contains(&coord) {
            return Some(coord as i32);
        }
        self.is_periodic.then(|| coord.rem_euclid(length) as i32)
    }
}
