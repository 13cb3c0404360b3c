//! Lowers the cut of a finished partition by moving single vertices across its borders.
//!
//! METIS 5.2 stops at the first plateau, which on graphs of low degree leaves the cut up to 8% above
//! that of 5.1. This also takes moves that gain nothing, since they open the way to some that do.

use super::graph::CheckedGraph;
use errors::{Result, filled, reserved};
use std::ops::RangeInclusive;

const PASSES: u32 = 10;

/// How heavy the parts may be.
pub struct Balance<'a> {
    pub parts: usize,
    /// For each vertex weight, the heaviest that a part may be, as a multiple of its share.
    pub imbalances: &'a [f32],
    /// Each part's share of the weight, or empty for equal parts.
    pub fractions: &'a [f32],
}

/// Never raises the cut, and never takes a part's weight out of its bounds or further from them.
pub fn polish(graph: &CheckedGraph, balance: &Balance, part_of: &mut [i32]) -> Result<()> {
    let mut loads = Loads::new(graph, balance, part_of)?;
    let mut worth_a_look = filled(true, part_of.len())?;
    let mut ties_to = filled(0, balance.parts)?;
    let mut bordering = reserved(balance.parts)?;
    for pass in 0..PASSES {
        for vertex in 0..part_of.len() {
            if !std::mem::take(&mut worth_a_look[vertex]) {
                continue;
            }
            for edge in graph.edges_of(vertex) {
                let part = part_of[graph.neighbors[edge] as usize] as usize;
                if ties_to[part] == 0 {
                    bordering.push(part);
                }
                ties_to[part] += graph.edge_weight(edge);
            }
            let home = part_of[vertex] as usize;
            let mut best = (ties_to[home] - 1, home);
            let staying = ties_to[home];
            for part in bordering.drain(..) {
                let ties = std::mem::take(&mut ties_to[part]);
                if part != home && ties >= staying {
                    worth_a_look[vertex] = true;
                    if ties > best.0 && loads.allow(vertex, home, part) {
                        best = (ties, part);
                    }
                }
            }
            let (ties, part) = best;
            if ties > staying || (ties == staying && takes_a_level_step(vertex, pass)) {
                loads.shift(vertex, home, part);
                part_of[vertex] = part as i32;
                for &neighbor in &graph.neighbors[graph.edges_of(vertex)] {
                    worth_a_look[neighbor as usize] = true;
                }
            }
        }
    }
    Ok(())
}

/// Three times in four, by a hash. Always stepping would only undo the previous pass.
fn takes_a_level_step(vertex: usize, pass: u32) -> bool {
    let mixed = (vertex as u32 ^ pass.wrapping_mul(0x85EB_CA6B)).wrapping_mul(0x9E37_79B9);
    mixed >> 30 != 0
}

/// Each part's total of each vertex weight, and the range that it should stay in.
struct Loads<'a> {
    graph: &'a CheckedGraph,
    loads: Vec<i32>,
    bounds: Vec<RangeInclusive<i32>>,
}

impl<'a> Loads<'a> {
    fn new(graph: &'a CheckedGraph, balance: &Balance, part_of: &[i32]) -> Result<Self> {
        let count = graph.weight_count;
        let mut loads = filled(0, balance.parts * count)?;
        let mut bounds = filled(0..=0, loads.len())?;
        for which in 0..count {
            for (vertex, &part) in part_of.iter().enumerate() {
                loads[part as usize * count + which] += graph.vertex_weight(vertex, which);
            }
            let total = f64::from(graph.total_weight(which));
            let imbalance = f64::from(balance.imbalances[which]);
            for part in 0..balance.parts {
                let fraction = balance.fractions.get(part).map(|&it| f64::from(it));
                let share = total * fraction.unwrap_or(1.0 / balance.parts as f64);
                bounds[part * count + which] =
                    (share / imbalance).ceil() as i32..=(share * imbalance) as i32;
            }
        }
        Ok(Self {
            graph,
            loads,
            bounds,
        })
    }

    fn allow(&self, vertex: usize, from: usize, to: usize) -> bool {
        let count = self.graph.weight_count;
        (0..count).all(|which| {
            let weight = self.graph.vertex_weight(vertex, which);
            let (from, to) = (from * count + which, to * count + which);
            weight == 0
                || (self.loads[from] - weight >= *self.bounds[from].start()
                    && self.loads[to] + weight <= *self.bounds[to].end())
        })
    }

    fn shift(&mut self, vertex: usize, from: usize, to: usize) {
        let count = self.graph.weight_count;
        for which in 0..count {
            let weight = self.graph.vertex_weight(vertex, which);
            self.loads[from * count + which] -= weight;
            self.loads[to * count + which] += weight;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::tests::ring;

    fn polished(imbalance: f32, mut part_of: Vec<i32>) -> (usize, i32) {
        let count = part_of.len();
        let balance = Balance {
            parts: 2,
            imbalances: &[imbalance],
            fractions: &[],
        };
        polish(&ring(count as i32), &balance, &mut part_of).unwrap();
        let cut = (0..count).filter(|&v| part_of[v] != part_of[(v + 1) % count]);
        (cut.count(), part_of.iter().sum())
    }

    #[test]
    fn crosses_a_plateau_within_the_bounds() {
        // No single move gains anything: each stripe is two wide.
        let stripes = || (0..40).map(|v| v / 2 % 2).collect();
        let (cut, second_part) = polished(1.25, stripes());
        assert!(
            cut <= 10 && (16..=24).contains(&second_part),
            "{cut} {second_part}"
        );
        assert_eq!(polished(1.0, stripes()), (20, 20));
    }
}
