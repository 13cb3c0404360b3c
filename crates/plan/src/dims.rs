//! The most balanced process grid for a number of ranks.

use errors::{Result, ensure};

/// Fills the zeros in `dims`, non-increasing, so that the product of all entries is `count`.
///
/// The filled entries have the smallest gap between largest and smallest, and ties go to the
/// lexicographically smallest. On an error `dims` is unchanged.
pub fn balance(count: i32, dims: &mut [i32]) -> Result<()> {
    ensure!(count >= 1, DIMS, "nnodes {count} is below 1");
    let mut rest = count;
    for (axis, &size) in dims.iter().enumerate().filter(|(_, size)| **size != 0) {
        ensure!(size > 0, DIMS, "dims[{axis}] is negative: {size}");
        ensure!(
            rest % size == 0,
            DIMS,
            "the product of the fixed entries of dims, up to dims[{axis}] = {size}, does not \
             divide nnodes {count}"
        );
        rest /= size;
    }
    let axes = dims.iter().filter(|size| **size == 0).count();
    ensure!(
        axes > 0 || rest == 1,
        DIMS,
        "dims has no 0 to fill, and its product {} is not nnodes {count}",
        count / rest
    );
    let mut factors = factorise(rest as u32, axes).into_iter();
    for size in dims.iter_mut().filter(|size| **size == 0) {
        *size = factors.next().unwrap_or(1) as i32;
    }
    Ok(())
}

/// The best factors above 1 for this many axes, largest first.
fn factorise(count: u32, axes: usize) -> Vec<u32> {
    let primes = prime_factors(count);
    if axes >= primes.len() {
        // With an axis to spare the smallest entry is 1, and without one every other choice has
        // a 1 too, so nothing beats the primes themselves.
        return primes.into_iter().rev().collect();
    }
    let mut search = Search {
        divisors: divisors(&primes),
        primes,
        chosen: Vec::new(),
        best: Vec::new(),
        best_gap: u32::MAX,
    };
    search.extend(count, axes as u32);
    search.best
}

/// Visits non-increasing factorisations in lexicographic order, so the first best one wins.
struct Search {
    primes: Vec<u32>,
    divisors: Vec<u32>,
    chosen: Vec<u32>,
    best: Vec<u32>,
    best_gap: u32,
}

impl Search {
    fn extend(&mut self, rest: u32, axes: u32) {
        let ceiling = self.chosen.last().copied().unwrap_or(rest);
        if axes == 1 {
            let gap = self.chosen.first().map_or(0, |top| top.abs_diff(rest));
            if rest <= ceiling && gap < self.best_gap {
                self.best = [&self.chosen[..], &[rest]].concat();
                self.best_gap = gap;
            }
            return;
        }
        let mut primes = self.primes.iter().rev();
        let floor = primes.find(|prime| rest.is_multiple_of(**prime));
        let floor = floor.copied().unwrap_or(1);
        let first = self
            .divisors
            .partition_point(|&size| size < floor || size.saturating_pow(axes) < rest);
        for index in first..self.divisors.len() {
            let size = self.divisors[index];
            let largest = self.chosen.first().copied().unwrap_or(size);
            // To beat the best, every later entry must be at least this.
            let least = (largest + 1).saturating_sub(self.best_gap).max(1);
            if size > ceiling || least.saturating_pow(axes - 1) > rest / size {
                return;
            }
            if rest.is_multiple_of(size) {
                self.chosen.push(size);
                self.extend(rest / size, axes - 1);
                self.chosen.pop();
            }
        }
    }
}

/// Ascending, with repeats.
fn prime_factors(mut count: u32) -> Vec<u32> {
    let mut primes = Vec::new();
    let mut candidate = 2;
    while candidate * candidate <= count {
        if count.is_multiple_of(candidate) {
            primes.push(candidate);
            count /= candidate;
        } else {
            candidate += 1;
        }
    }
    primes.extend((count > 1).then_some(count));
    primes
}

/// Ascending.
fn divisors(primes: &[u32]) -> Vec<u32> {
    let mut divisors = vec![1];
    for repeats in primes.chunk_by(|a, b| a == b) {
        let known = divisors.len();
        for index in 0..known * repeats.len() {
            divisors.push(divisors[index] * repeats[0]);
        }
    }
    divisors.sort_unstable();
    divisors
}
