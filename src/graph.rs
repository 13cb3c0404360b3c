//! Natives for graph topologies.

use crate::prelude::*;
use engine::comm::Edges;

fn edges(ranks: Vec<i32>, weights: &Values<i32>, weighted: bool) -> Result<Edges> {
    let weights = weighted.then(|| weights.first(ranks.len())).transpose()?;
    Ok(Edges { ranks, weights })
}

#[native(collective)]
fn create(comm: Live<Comm>, index: Vec<i32>, edges: Vec<i32>, reorder: bool) -> Result<i64> {
    comm.create_graph(&index, &edges, reorder)
}

#[native(collective)]
fn create_distributed(
    comm: Live<Comm>,
    sources: Vec<i32>,
    degrees: Values<i32>,
    destinations: Values<i32>,
    weights: Values<i32>,
    weighted: bool,
    info: Id<Info>,
    reorder: bool,
) -> Result<i64> {
    let degrees = degrees.first(sources.len())?;
    if let Some(at) = degrees.iter().position(|&degree| degree < 0) {
        refuse!(ARG, "degrees[{at}] is negative: {}", degrees[at]);
    }
    let count = degrees.iter().map(|&degree| degree as usize).sum();
    let to = edges(destinations.first(count)?, &weights, weighted)?;
    comm.create_dist_graph((&sources, &degrees), &to, &Hints::of(info)?, reorder)
}

#[native(collective)]
fn create_adjacent(
    comm: Live<Comm>,
    sources: Vec<i32>,
    source_weights: Values<i32>,
    destinations: Vec<i32>,
    dest_weights: Values<i32>,
    weighted: bool,
    info: Id<Info>,
    reorder: bool,
) -> Result<i64> {
    let from = edges(sources, &source_weights, weighted)?;
    let to = edges(destinations, &dest_weights, weighted)?;
    comm.create_dist_graph_adjacent(&[from, to], &Hints::of(info)?, reorder)
}

#[native(local)]
fn map(comm: Live<Comm>, index: Vec<i32>, edges: Vec<i32>) -> Result<i32> {
    comm.graph_map(&index, &edges)
}

#[native(local)]
fn neighbors(comm: Live<Comm>, rank: i32) -> Result<Vec<i32>> {
    comm.graph_neighbors(rank)
}

#[native(local)]
fn is_weighted(comm: Live<Comm>) -> Result<bool> {
    Ok(comm.dist_graph_edges()?[0].weights.is_some())
}

/// The ranks at the far ends of the incoming or the outgoing edges, then the weights.
#[native(local)]
fn adjacent(comm: Live<Comm>, outgoing: bool) -> Result<Vec<i32>> {
    let Edges { ranks, weights } = comm.dist_graph_edges()?[usize::from(outgoing)].clone();
    let weights = weights.unwrap_or_else(|| vec![0; ranks.len()]);
    Ok([ranks, weights].concat())
}
