//! Natives of `mpi.mesh.Graph` and `Partition`. They work on copies, so nothing stays pinned.

use crate::graph::{Graph, Origin};
use crate::partition::{self, Goal};
use crate::polish::Balance;
use codes::PartitionMethod;
use errors::Result;
use jvm::native;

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

#[native(anytime)]
fn partition(
    offsets: Vec<i32>,
    neighbors: Vec<i32>,
    edge_weights: Vec<i32>,
    weight_count: i32,
    vertex_weights: Vec<i32>,
    vertex_sizes: Vec<i32>,
    method: PartitionMethod,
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
        method,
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
