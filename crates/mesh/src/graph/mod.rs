//! A graph as METIS takes it.

mod check;

use errors::Result;
use std::ops::{Deref, Range};

/// A graph in compressed sparse rows, as given. Empty weights or sizes stand for all ones.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub offsets: Vec<i32>,
    pub neighbors: Vec<i32>,
    pub edge_weights: Vec<i32>,
    pub weight_count: usize,
    pub vertex_weights: Vec<i32>,
    pub vertex_sizes: Vec<i32>,
}

/// A graph that has passed [`Graph::check`].
#[derive(Debug)]
pub struct CheckedGraph(Graph);

impl Deref for CheckedGraph {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        &self.0
    }
}

/// The file that a graph was read from, where vertices are numbered from 1.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub file: &'a str,
    /// The line of each vertex.
    pub lines: &'a [i32],
}

impl Graph {
    pub fn vertex_count(&self) -> usize {
        self.offsets.len().saturating_sub(1)
    }

    /// Refuses the graph for its first fault, naming the vertex and, if there is one, its line.
    pub fn check(self, origin: Option<Origin>) -> Result<CheckedGraph> {
        check::all(&self, origin)?;
        Ok(CheckedGraph(self))
    }

    pub fn edges_of(&self, vertex: usize) -> Range<usize> {
        self.offsets[vertex] as usize..self.offsets[vertex + 1] as usize
    }

    pub fn edge_weight(&self, edge: usize) -> i32 {
        self.edge_weights.get(edge).copied().unwrap_or(1)
    }

    pub fn vertex_weight(&self, vertex: usize, which: usize) -> i32 {
        let weight = self.vertex_weights.get(vertex * self.weight_count + which);
        weight.copied().unwrap_or(1)
    }

    pub fn total_weight(&self, which: usize) -> i32 {
        (0..self.vertex_count())
            .map(|vertex| self.vertex_weight(vertex, which))
            .sum()
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub fn ring(vertices: i32) -> CheckedGraph {
        let offsets = Vec::from_iter((0..=vertices).map(|v| 2 * v));
        let around = |v| [(v + 1) % vertices, (v + vertices - 1) % vertices];
        let neighbors = Vec::from_iter((0..vertices).flat_map(around));
        graph(&offsets, &neighbors).check(None).unwrap()
    }

    fn graph(offsets: &[i32], neighbors: &[i32]) -> Graph {
        Graph {
            offsets: offsets.to_vec(),
            neighbors: neighbors.to_vec(),
            weight_count: 1,
            ..Graph::default()
        }
    }

    #[test]
    fn of_all_directed_graphs_on_four_vertices_just_the_undirected_ones_pass() {
        for matrix in 0..=u16::MAX {
            let has = |from: i32, to: i32| matrix >> (4 * from + to) & 1 == 1;
            let mut candidate = graph(&[0], &[]);
            for from in 0..4 {
                let row = (0..4).rev().filter(|&to| has(from, to));
                candidate.neighbors.extend(row);
                candidate.offsets.push(candidate.neighbors.len() as i32);
            }
            let undirected = (0..4).all(|a| !has(a, a) && (0..4).all(|b| has(a, b) == has(b, a)));
            assert_eq!(candidate.check(None).is_ok(), undirected, "{matrix:016b}");
        }
    }

    #[test]
    fn arrays_of_the_wrong_length_never_reach_metis() {
        let spoilers: [fn(&mut Graph); 5] = [
            |g| g.edge_weights = vec![1],
            |g| g.vertex_weights = vec![1],
            |g| g.vertex_sizes = vec![1],
            |g| g.weight_count = 0,
            |g| g.weight_count = 2,
        ];
        for spoil in spoilers {
            let mut pair = graph(&[0, 1, 2], &[1, 0]);
            spoil(&mut pair);
            assert!(
                pair.check(None)
                    .unwrap_err()
                    .to_string()
                    .contains("not as many")
            );
        }
    }
}
