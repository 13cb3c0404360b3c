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
        let mut listed = 0;
        for (row, position) in positions.as_chunks::<AXES>().0[..count].iter().enumerate() {
            rows[listed] = row as i32;
            listed += usize::from(!self.contains(position));
        }
        listed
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
