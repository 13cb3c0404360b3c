//! Sorts out particles by their positions. Which way one goes cannot be predicted, so each loop
//! writes a row to its list in any case, and counts it only if it belongs there.

/// The positions from `lower` up to but not including `upper`. A NaN is in none.
pub struct Region<const AXES: usize> {
    lower: [f64; AXES],
    upper: [f64; AXES],
}

impl<const AXES: usize> Region<AXES> {
    /// Takes the lower bounds, and then the upper.
    pub fn new(bounds: &[f64]) -> Self {
        let (bounds, _) = bounds.as_chunks::<AXES>();
        Self {
            lower: bounds[0],
            upper: bounds[1],
        }
    }

    #[inline(always)]
    fn contains(&self, position: &[f64; AXES]) -> bool {
        (0..AXES).fold(true, |all, axis| {
            all & (position[axis] >= self.lower[axis]) & (position[axis] < self.upper[axis])
        })
    }

    /// Lists those of the first `count` rows that are outside, and tells how many they are.
    pub fn list_outside(&self, positions: &[f64], count: usize, rows: &mut [i32]) -> usize {
        let positions = &positions.as_chunks::<AXES>().0[..count];
        let (done, mut listed) = self.list_fours(positions, rows);
        for (row, position) in positions.iter().enumerate().skip(done) {
            rows[listed] = row as i32;
            listed += usize::from(!self.contains(position));
        }
        listed
    }

    /// Does the first rows faster, if the processor can. Tells how many, and how many it has listed.
    fn list_fours(&self, positions: &[[f64; AXES]], rows: &mut [i32]) -> (usize, usize) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx") {
            // SAFETY: the processor has AVX.
            return unsafe { self.list_fours_avx(positions, rows) };
        }
        let _ = (positions, rows);
        (0, 0)
    }

    /// Four positions fill `AXES` vectors, over which the bounds repeat.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx")]
    fn list_fours_avx(&self, positions: &[[f64; AXES]], rows: &mut [i32]) -> (usize, usize) {
        use std::arch::x86_64::{
            _CMP_NGE_UQ, _CMP_NLT_UQ, _mm256_cmp_pd, _mm256_movemask_pd, _mm256_or_pd,
            _mm256_setr_pd,
        };
        let vector = |four: &[[f64; AXES]; 4], index: usize| {
            let lanes = &four.as_flattened()[4 * index..];
            _mm256_setr_pd(lanes[0], lanes[1], lanes[2], lanes[3])
        };
        let (lower, upper) = ([self.lower; 4], [self.upper; 4]);
        let (fours, _) = positions.as_chunks::<4>();
        let mut listed = 0;
        for (number, four) in fours.iter().enumerate() {
            let mut outside = 0;
            for index in 0..AXES {
                let below =
                    _mm256_cmp_pd::<_CMP_NGE_UQ>(vector(four, index), vector(&lower, index));
                let above =
                    _mm256_cmp_pd::<_CMP_NLT_UQ>(vector(four, index), vector(&upper, index));
                outside |= _mm256_movemask_pd(_mm256_or_pd(below, above)) << (4 * index);
            }
            let (places, mut filled) = (&mut rows[listed..listed + 4], 0);
            for lane in 0..4 {
                places[filled] = (4 * number + lane) as i32;
                filled += usize::from(outside >> (AXES * lane) & ((1 << AXES) - 1) != 0);
            }
            listed += filled;
        }
        (4 * fours.len(), listed)
    }

    pub fn first_outside(&self, positions: &[f64], rows: &[i32]) -> Option<i32> {
        let (positions, _) = positions.as_chunks::<AXES>();
        let mut rows = rows.iter().copied();
        rows.find(|&row| !self.contains(&positions[row as usize]))
    }
}

/// Two planes across an axis.
pub struct Planes {
    pub axes: usize,
    pub axis: usize,
    pub lower: f64,
    pub upper: f64,
}

impl Planes {
    /// Lists the rows below the lower plane, then those from the upper one on, and counts both.
    /// `lists` needs room for all rows twice.
    pub fn list_beyond(&self, positions: &[f64], rows: &[i32], lists: &mut [i32]) -> [usize; 2] {
        let (below, above) = lists.split_at_mut(rows.len());
        let mut counts = [0, 0];
        for &row in rows {
            let coordinate = positions[row as usize * self.axes + self.axis];
            below[counts[0]] = row;
            above[counts[1]] = row;
            counts[0] += usize::from(coordinate < self.lower);
            counts[1] += usize::from(coordinate >= self.upper);
        }
        lists.copy_within(rows.len()..rows.len() + counts[1], counts[0]);
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check<const AXES: usize>() {
        let region = Region::<AXES>::new([[0.0; AXES], [1.0; AXES]].as_flattened());
        let odd = [-1e-300, 1.0, f64::NAN, -f64::NAN, f64::INFINITY];
        for (at, coordinate) in (0..11 * AXES).flat_map(|at| odd.map(|it| (at, it))) {
            let (mut positions, mut rows) = (vec![-0.0; 12 * AXES], [-1; 11]);
            positions[at] = coordinate;
            positions[11 * AXES] = coordinate;
            assert_eq!(region.list_outside(&positions, 11, &mut rows), 1);
            assert_eq!(rows[0] as usize, at / AXES);
        }
        let mut rows = [-1; 9];
        assert_eq!(region.list_outside(&[2.0; 27], 9, &mut rows), 9);
        assert_eq!(rows, std::array::from_fn(|row| row as i32));
    }

    #[test]
    fn any_coordinate_of_any_row_can_put_it_outside() {
        check::<1>();
        check::<2>();
        check::<3>();
    }
}
