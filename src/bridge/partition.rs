//! Natives of `mpi.mesh.Graph` and `Partition`. They work on copies, so nothing stays pinned.

use super::prelude::*;
use crate::mesh::partition::{self, Goal, Method};
use crate::plan::graph::{Graph, Origin};
use crate::plan::polish::Balance;

/// With an empty `file`, the graph was not read from one.
#[native(anytime)]
fn check_graph(
    offsets: Vec<i32>,
    neighbors: Vec<i32>,
    edge_weights: Vec<i32>,
    weight_count: i32,
    vertex_weights: Vec<i32>,
    vertex_sizes: Vec<i32>,
    file: String,
    lines: Vec<i32>,
) -> Result<()> {
    let weight_count = weight_count as usize;
    let graph = Graph {
        offsets,
        neighbors,
        edge_weights,
        weight_count,
        vertex_weights,
        vertex_sizes,
    };
    let origin = Origin {
        file: &file,
        lines: &lines,
    };
    graph.check((!file.is_empty()).then_some(origin)).map(drop)
}

/// `method` is as in `mpi.mesh.Partitioner`.
#[native(anytime)]
fn partition(
    offsets: Vec<i32>,
    neighbors: Vec<i32>,
    edge_weights: Vec<i32>,
    weight_count: i32,
    vertex_weights: Vec<i32>,
    vertex_sizes: Vec<i32>,
    method: i32,
    parts: i32,
    seed: i32,
    imbalances: Vec<f64>,
    fractions: Vec<f64>,
) -> Result<Vec<i32>> {
    let weight_count = weight_count as usize;
    let graph = Graph {
        offsets,
        neighbors,
        edge_weights,
        weight_count,
        vertex_weights,
        vertex_sizes,
    };
    let goal = Goal {
        method: [Method::LeastCut, Method::LeastVolume, Method::Bisection][method as usize],
        seed,
        balance: Balance {
            parts: parts as usize,
            imbalances: &floats(imbalances),
            fractions: &floats(fractions),
        },
    };
    partition::partition(&graph.check(None)?, &goal)
}

fn floats(values: Vec<f64>) -> Vec<f32> {
    values.into_iter().map(|it| it as f32).collect()
}
